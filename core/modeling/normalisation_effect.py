"""What GR normalisation does to a field's histograms and to CART's validation score."""

from dataclasses import dataclass, replace

import numpy as np

from cart.lowlevel import Array
from core.modeling.derivation import add_derived_logs, select_derived_logs
from core.modeling.experiment import Experiment
from data.caching import cache_results
from data.models.columns import FACIES
from data.models.field import Field, Role, Well
from data.models.quantities import create_log
from data.models.row_selection import RowSelection

_BIN_COUNT = 50
_NOTABLE_LOSS = 0.02  # of accuracy


@dataclass(frozen=True)
class ScoreChange:
    """CART's validation score with GR as measured, and with it normalised."""

    before: float
    after: float

    @property
    def is_worse(self) -> bool:
        return self.after <= self.before - _NOTABLE_LOSS

    def describe_change(self) -> str:
        text = (
            f"CART's validation score is {self.before:.1%} with GR as measured, and "
            f"{self.after:.1%} with it normalised."
        )
        if not self.is_worse:
            return text
        return (
            f"Normalisation makes the tree worse. {text} Take the percentiles from a zone or "
            "interval that has the same rocks in every well, or leave GR as measured."
        )


@dataclass(frozen=True, eq=False)
class GrHistogram:
    """The fraction of a well's rows between each two of `edges`, before and after normalisation."""

    role: Role
    edges: Array
    before: Array
    after: Array


@cache_results(2)
def restore_measured_gr(field: Field) -> Field:
    """Return `field` as it is without normalisation, and without its derived logs."""
    derived_names = [item.name for item in field.derived_logs]
    wells = tuple(
        replace(well, table=well.measured_table.drop(columns=derived_names), measured_gr=None)
        for well in field.wells
    )
    logs = tuple(
        create_log("GR") if log.name == "GR" else log
        for log in field.logs
        if log.name not in derived_names
    )
    return replace(field, wells=wells, logs=logs, gr_reference=None, derived_logs=())


def _compute_validation_score(experiment: Experiment, max_depth: int | None) -> float:
    # A leaf limit that cannot bind gives the same tree without growing it to full depth first.
    # Pruning needs the full tree.
    max_leaf_nodes = 2**max_depth if max_depth and not experiment.settings.ccp_alpha else None
    return experiment.get_cart_tree(max_depth, max_leaf_nodes).compute_score("validation")


def compare_validation_scores(experiment: Experiment, max_depth: int | None) -> ScoreChange | None:
    """Return None if the field is not normalised, or either tree cannot be scored."""
    if experiment.field.gr_reference is None:
        return None
    measured_field = restore_measured_gr(experiment.field)
    columns = [*experiment.logs, *experiment.selection.list_columns()]
    if select_derived_logs(experiment.field, columns):
        measured_field = add_derived_logs(measured_field)
    experiments = replace(experiment, field=measured_field), experiment
    if not all(
        item.has_samples("training") and item.has_samples("validation") for item in experiments
    ):
        return None
    return ScoreChange(*(_compute_validation_score(item, max_depth) for item in experiments))


def _select_classified_gr(well: Well, selection: RowSelection) -> tuple[Array, Array]:
    """Return measured and normalised GR in the selected rows: the labelled ones, if it has any."""
    mask = selection.compute_mask(well.table, len(well.table))
    if well.is_labelled:
        mask &= well.table[FACIES].notna().to_numpy()
    before, after = (table["GR"].to_numpy()[mask] for table in (well.measured_table, well.table))
    return before[~np.isnan(before)], after[~np.isnan(after)]


@cache_results(2)
def compute_gr_histograms(field: Field, selection: RowSelection) -> tuple[GrHistogram, ...]:
    """Return a histogram for each well that is not blind. All have the same edges."""
    wells = [
        well for role in ("unused", "training", "validation") for well in field.get_wells(role)
    ]
    pairs = [_select_classified_gr(well, selection) for well in wells]
    limits = [np.quantile(values, [0.01, 0.99]) for pair in pairs for values in pair if len(values)]
    edges = np.histogram_bin_edges(np.ravel(limits), _BIN_COUNT)
    return tuple(
        GrHistogram(
            well.role,
            edges,
            *(np.histogram(values, edges)[0] / max(len(values), 1) for values in pair),
        )
        for well, pair in zip(wells, pairs, strict=True)
    )
