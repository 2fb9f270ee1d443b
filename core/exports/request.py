"""What every export is written from."""

import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from cart.lowlevel import Array
from core.modeling.beds import merge_thin_beds
from core.modeling.facies_model import FaciesModel
from core.modeling.metrics import ScoreReport, evaluate_model
from data.errors import DataError
from data.models.columns import DEPTH
from data.models.field import SCORED_ROLES, Field, Role, Well


@dataclass(frozen=True, eq=False, repr=False)
class ExportRequest:
    """A model, and the field that it is applied to. The model may come from another field.

    Attributes
    ----------
    well_names
        The wells to predict. Empty means the validation well.
    min_bed_thickness
        In metres. It applies to the predictions of a well, never to rules or scores.
    open_blind
        Whether the blind wells are scored.
    """

    model: FaciesModel
    field: Field
    well_names: tuple[str, ...] = ()
    _: KW_ONLY
    min_bed_thickness: float = 0
    open_blind: bool = False

    def __post_init__(self) -> None:
        for name in self.well_names:
            self.field.get_well(name)
        if not 0 <= self.min_bed_thickness < math.inf:
            raise DataError(
                f"The minimum bed thickness must be 0 or more, got {self.min_bed_thickness}."
            )
        if self.open_blind and not self.field.get_wells("blind"):
            raise DataError(f"{self.field.title} has no blind well to open.")

    @property
    def wells(self) -> tuple[Well, ...]:
        return tuple(map(self.field.get_well, self.well_names)) or (self.field.validation_well,)

    @cached_property
    def score_reports(self) -> tuple[ScoreReport, ...]:
        """The scores of each role that has labelled wells and may be shown."""
        roles: tuple[Role, ...] = (*SCORED_ROLES, "blind") if self.open_blind else SCORED_ROLES
        reports = (evaluate_model(self.model, self.field, role) for role in roles)
        return tuple(report for report in reports if report is not None)

    def predict_well(self, well: Well) -> Array:
        """Return `model.predict_well(well)`, with `min_bed_thickness` applied."""
        depths = well.table[DEPTH].to_numpy()
        return merge_thin_beds(depths, self.model.predict_well(well), self.min_bed_thickness)
