"""A user's corrections to what the readers infer from their files."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, StringConstraints

from data.cache_keys import FieldsCacheKey
from data.models.field import Role
from data.models.normalisation import GrReference

KEEP = "keep"
"""The curve type of a curve that is imported under its own name."""
IGNORE = "ignore"
"""The curve type of a curve that is not imported."""

type TableKind = Literal["logs", "tops", "intervals", "ignore"]
"""A table's rows are samples, depths from which a label holds, or have a top and a base."""

TABLE_KINDS: tuple[TableKind, ...] = get_args(TableKind.__value__)

GR_SETTINGS = frozenset({"gr_zone", "gr_top", "gr_base", "gr_key_well"})

type _HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class ImportOverrides(FieldsCacheKey, BaseModel):
    """Settings that take precedence over inference. `storage.overrides_format` stores them.

    Attributes
    ----------
    title
        The title of the field.
    curve_types
        By `Curve.key`, in every file: a key of `mnemonics.ALIASES`, `KEEP` or `IGNORE`.
    curve_units
        By `Curve.key`, in every file: the name or a spelling of a `Unit`.
    file_curve_types, file_curve_units
        The same for one table, by `RawTable.source`. These take precedence.
    table_kinds
        By `RawTable.source`: what its rows are.
    well_pairs
        By a well's name in a file: its name in the field, or "" to leave its rows out.
    depth_unit
        The name or a spelling of the `Unit` of the depths in each table that states none.
    facies_names
        By label in the files: its new name. Equal names merge, and "" removes the label.
    excluded_facies
        Labels in the files that are removed, whatever their entry in `facies_names`.
    facies_colours
        By facies name: a colour as `#rrggbb`.
    well_roles
        By well name: its role.
    top_depths, base_depths
        By well name: the inclusive limits, in metres, of the depths to keep.
    normalise_gr
        Whether to rescale each well's GR to common percentiles.
    gr_reference
        Those percentiles, if they are pinned. Otherwise they are fitted to the training wells.
    gr_zone, gr_top, gr_base
        The zone, and the inclusive depths, within which each well's percentiles are taken.
    gr_key_well
        The training well whose percentiles the others are given, or "" for the medians over all.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    title: Annotated[str, StringConstraints(max_length=80)] = ""
    curve_types: dict[str, str] = {}
    curve_units: dict[str, str] = {}
    file_curve_types: dict[str, dict[str, str]] = {}
    file_curve_units: dict[str, dict[str, str]] = {}
    table_kinds: dict[str, TableKind] = {}
    well_pairs: dict[str, str] = {}
    depth_unit: str = ""
    facies_names: dict[str, str] = {}
    excluded_facies: tuple[str, ...] = ()
    facies_colours: dict[str, _HexColour] = {}
    well_roles: dict[str, Role] = {}
    top_depths: dict[str, float] = {}
    base_depths: dict[str, float] = {}
    normalise_gr: bool = False
    gr_reference: GrReference | None = None
    gr_zone: str = ""
    gr_top: float | None = None
    gr_base: float | None = None
    gr_key_well: str = ""

    def get_curve_types(self, source: str) -> dict[str, str]:
        """Return the types that apply to the table `source`, by `Curve.key`."""
        return self.curve_types | self.file_curve_types.get(source, {})

    def get_curve_units(self, source: str) -> dict[str, str]:
        """Return the units that apply to the table `source`, by `Curve.key`. "" means none."""
        return self.curve_units | self.file_curve_units.get(source, {})

    def rename_facies(self, label: str, code: int | None) -> str:
        """Return the new name of `label`, which may be given by its `code`, or "" to remove it."""
        if label in self.excluded_facies:
            return ""
        name_by_code = label if code is None else self.facies_names.get(str(code), label)
        return self.facies_names.get(label, name_by_code)

    def is_facies_included(self, label: str) -> bool:
        return label not in self.excluded_facies and self.facies_names.get(label) != ""
