"""The "model" object of saved-tree format 2. Its keys are the format's, not attribute names."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from cart import Tree
from core.modeling.facies_model import FaciesModel, ModelInput, Provenance
from core.modeling.preprocessing import Preprocessing
from core.modeling.settings import Criterion, TreeSettings
from data.models.columns import CATEGORICAL_COLUMNS
from data.models.derived_logs import DerivedLog, Term
from data.models.facies import SYMBOLS, Facies
from data.models.normalisation import GrReference
from data.models.row_selection import RowFilter, RowSelection


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class _InputRecord(_Record):
    name: str
    unit: str


class _FilterRecord(_Record):
    log: str
    low: float | None
    high: float | None
    keeps_missing: bool


class _SelectionRecord(_Record):
    zones: tuple[str, ...] = ()
    filters: tuple[_FilterRecord, ...] = ()

    def create_selection(self) -> RowSelection:
        if names := {item.log for item in self.filters}.intersection(CATEGORICAL_COLUMNS):
            raise ValueError(f"it has a filter on {min(names)}, which is not a log")
        return RowSelection(self.zones, tuple(RowFilter(**dict(item)) for item in self.filters))


class _TermRecord(_Record):
    log: str
    offset: float
    divisor: float

    @model_validator(mode="after")
    def validate_term(self) -> Self:
        if self.divisor == 0 or self.log in CATEGORICAL_COLUMNS:
            raise ValueError(f"{self.log} cannot be divided by {self.divisor}")
        return self


class _DerivedLogRecord(_Record):
    name: Annotated[str, StringConstraints(min_length=1)]
    terms: Annotated[tuple[_TermRecord, ...], Field(min_length=1)]
    is_clipped: bool

    def create_derived_log(self) -> DerivedLog:
        terms = tuple(Term(**dict(term)) for term in self.terms)
        return DerivedLog(self.name, terms, is_clipped=self.is_clipped)


class _GrReferenceRecord(_Record):
    p5: float
    p95: float
    rows: _SelectionRecord = _SelectionRecord()
    key_well: str = ""

    @model_validator(mode="after")
    def validate_order(self) -> Self:
        if self.p5 >= self.p95:
            raise ValueError(f"p5 ({self.p5}) must be below p95 ({self.p95})")
        return self


class _FaciesRecord(_Record):
    name: str
    code: int
    colour: Annotated[str, StringConstraints(pattern="^#[0-9a-fA-F]{6}$")]
    symbol: str

    @field_validator("symbol")
    @classmethod
    def validate_symbol(cls, symbol: str) -> str:
        if symbol not in SYMBOLS:
            raise ValueError(f"expected one of {', '.join(SYMBOLS)}")
        return symbol


class _SettingsRecord(_Record):
    criterion: Criterion
    min_samples_leaf: int
    ccp_alpha: float
    balance_classes: bool
    balanced_accuracy: bool


class _ModelRecord(_Record):
    inputs: tuple[_InputRecord, ...]
    gr_reference: _GrReferenceRecord | None
    facies: tuple[_FaciesRecord, ...]
    training_wells: tuple[str, ...]
    settings: _SettingsRecord | None
    baseline_facies: str
    derived_logs: tuple[_DerivedLogRecord, ...] = ()
    selection: _SelectionRecord = _SelectionRecord()
    source_units: dict[str, str] = {}


def encode_metadata(model: FaciesModel) -> dict[str, Any]:
    """Return everything in `model` but its tree, as JSON-compatible data. Defaults are omitted."""
    reference, provenance = model.gr_reference, model.provenance
    record = {
        "inputs": model.inputs,
        "gr_reference": reference
        and {
            "p5": reference.low,
            "p95": reference.high,
            "rows": reference.rows,
            "key_well": reference.key_well,
        },
        "facies": model.classes,
        "training_wells": provenance.training_wells,
        "settings": provenance.settings,
        "baseline_facies": provenance.baseline_facies,
        "derived_logs": model.preprocessing.derived_logs,
        "selection": model.selection,
        "source_units": dict(model.preprocessing.source_units),
    }
    return _ModelRecord.model_validate(record, from_attributes=True).model_dump(
        exclude_defaults=True
    )


def _decode_preprocessing(record: _ModelRecord, input_names: list[str]) -> Preprocessing:
    reference = None
    if stored := record.gr_reference:
        rows = stored.rows.create_selection()
        reference = GrReference(stored.p5, stored.p95, rows, stored.key_well)
    derived_logs = tuple(item.create_derived_log() for item in record.derived_logs)
    preprocessing = Preprocessing(
        reference,
        derived_logs,
        record.selection.create_selection(),
        tuple(record.source_units.items()),
    )
    source_names = preprocessing.list_source_columns(input_names)
    if reference and "GR" not in source_names:
        raise ValueError("it has a gr_reference, but GR is not one of its inputs")
    used_names = {*input_names, *preprocessing.selection.list_columns()}
    for item in derived_logs:
        if item.name not in used_names or item.name in (*source_names, *CATEGORICAL_COLUMNS):
            raise ValueError(f"its derived log {item.name} is unused, or is also a measured log")
    return preprocessing


def decode_metadata(metadata: Any, tree: Tree, title: str, cache_key: str) -> FaciesModel:
    """Return the model of `tree`. Raises ValueError if `metadata` is invalid or contradicts it."""
    record = _ModelRecord.model_validate(metadata)
    input_names = [item.name for item in record.inputs]
    if input_names != [feature.name for feature in tree.features]:
        raise ValueError(f"its inputs ({', '.join(input_names)}) are not the tree's columns")
    facies_names = [item.name for item in record.facies]
    if tree.classes is None or facies_names != tree.classes.tolist():
        raise ValueError(f"its facies ({', '.join(facies_names)}) are not the tree's classes")
    if len({item.code for item in record.facies}) < len(record.facies):
        raise ValueError("two of its facies have the same code")
    return FaciesModel(
        tree,
        tuple(ModelInput(item.name, item.unit) for item in record.inputs),
        _decode_preprocessing(record, input_names),
        tuple(Facies(**dict(item)) for item in record.facies),
        Provenance(
            record.training_wells,
            None if record.settings is None else TreeSettings(**dict(record.settings)),
            record.baseline_facies,
        ),
        title,
        cache_key,
    )
