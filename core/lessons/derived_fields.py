"""Copies of a field with a log rescaled, zones added, or labels changed."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cart.lowlevel import Array
from core.modeling.experiment import Experiment
from data.caching import cache_results
from data.models.columns import FACIES, ZONE
from data.models.derived_logs import Term, sum_terms
from data.models.facies import Facies
from data.models.field import Field

RESCALE_FACTOR = 1000

_FALLBACK_ZONES = ("Upper third", "Middle third", "Lower third")
_DIAGONAL_FACIES = (
    Facies("One side", "#D55E00", "diamond"),
    Facies("Other side", "#56B4E9", "circle"),
)


def _derive_field(
    field: Field,
    revision_suffix: str,
    column: str,
    compute_column: Callable[[pd.DataFrame], Any],
    **field_changes: Any,
) -> Field:
    """Return `field` with `column` recomputed in every well.

    `revision_suffix` must identify the change, because the revision is part of the cache key.
    """
    wells = tuple(
        replace(well, table=well.table.assign(**{column: compute_column(well.table)}))
        for well in field.wells
    )
    revision = f"{field.revision}, {revision_suffix}"
    return replace(field, wells=wells, revision=revision, **field_changes)


@cache_results(2)
def rescale_log(field: Field, log_name: str) -> Field:
    """Return `field` with one log multiplied by RESCALE_FACTOR, such as density in kg/m³."""
    original = field.get_log(log_name)
    low, high = (
        None if bound is None else RESCALE_FACTOR * bound for bound in (original.low, original.high)
    )
    unit = "kg/m³" if log_name == "RHOB" else f"{original.unit} / {RESCALE_FACTOR}".strip()
    rescaled = replace(original, unit=unit, low=low, high=high)
    return _derive_field(
        field,
        f"{RESCALE_FACTOR} {log_name}",
        log_name,
        lambda table: RESCALE_FACTOR * table[log_name],
        logs=tuple(rescaled if log is original else log for log in field.logs),
    )


def has_training_zones(field: Field) -> bool:
    """Return whether any training well has more than one zone."""
    return field.has_zones and any(
        well.table[ZONE].nunique() > 1 for well in field.get_wells("training")
    )


@cache_results(2)
def ensure_zones(field: Field) -> Field:
    """Return `field` if it has training zones, or else with thirds of each well as its zones."""
    if has_training_zones(field):
        return field

    def compute_zones(table: pd.DataFrame) -> pd.Categorical:
        labelled_counts = table[FACIES].notna().cumsum().to_numpy()
        codes = len(_FALLBACK_ZONES) * labelled_counts // (labelled_counts.max(initial=0) + 1)
        return pd.Categorical.from_codes(codes, list(_FALLBACK_ZONES))

    return _derive_field(field, "thirds", ZONE, compute_zones)


@cache_results(4)
def restrict_labels_to_zones(field: Field, zones: tuple[Hashable, ...], *, inside: bool) -> Field:
    """Return `field` with facies labels only inside `zones`, or only outside them."""
    return _derive_field(
        field,
        f"{zones} {inside}",
        FACIES,
        lambda table: table[FACIES].where(table[ZONE].isin(zones) == inside),
    )


def compute_diagonal(experiment: Experiment) -> tuple[Array, Array]:
    """Return the 5th and 95th percentiles of x, and those of y, in axis coordinates."""
    corners = np.quantile(experiment.get_samples().matrix[:, :2], [0.05, 0.95], axis=0)
    x_scale, y_scale = experiment.scales
    return x_scale.to_axis_coordinates(corners[:, 0]), y_scale.to_axis_coordinates(corners[:, 1])


@cache_results(2)
def relabel_by_diagonal(experiment: Experiment) -> Field:
    """Return the field with each labelled sample relabelled by its side of `compute_diagonal`."""
    (x_start, x_end), (y_start, y_end) = compute_diagonal(experiment)
    # The derived log that one cutoff, at 0, would split. A constant log has no range to divide by.
    terms = (
        Term(experiment.logs[1], y_start, y_end - y_start or 1),
        Term(experiment.logs[0], x_start, x_start - x_end or -1),
    )

    def compute_facies(table: pd.DataFrame) -> pd.Categorical:
        coordinates = {
            scale.log.name: scale.to_axis_coordinates(table[scale.log.name].to_numpy())
            for scale in experiment.scales
        }
        is_above = sum_terms(terms, coordinates) > 0
        codes = np.where(table[FACIES].notna(), is_above, -1)
        return pd.Categorical.from_codes(codes, [facies.name for facies in _DIAGONAL_FACIES])

    revision_suffix = f"diagonal {experiment.logs}"
    return _derive_field(
        experiment.field, revision_suffix, FACIES, compute_facies, facies=_DIAGONAL_FACIES
    )
