"""Two-point GR normalisation: a well's P5 and P95 are mapped to those of a reference."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from data.cache_keys import FieldsCacheKey
from data.models.row_selection import ALL_ROWS, RowSelection

GR_QUANTILES = (0.05, 0.95)
NORMALISED_GR_DECIMALS = 4


@dataclass(frozen=True)
class GrReference(FieldsCacheKey):
    """The P5 (`low`) and P95 (`high`) of every well after normalisation, in API.

    Percentiles are taken over `rows`, the reference zone or interval. `key_well` is the well that
    gave `low` and `high`, or "" if they are medians over several.
    """

    low: float
    high: float
    rows: RowSelection = ALL_ROWS
    key_well: str = ""


def select_reference_gr(table: pd.DataFrame, rows: RowSelection) -> NDArray[np.float64]:
    """Return the GR values in the `rows` of one well's `table`, without missing ones."""
    values = np.asarray(table["GR"], float)
    return values[rows.compute_mask(table, len(table)) & ~np.isnan(values)]


def compute_gr_percentiles(values: ArrayLike) -> tuple[float, float] | None:
    """Return the P5 and P95 of one well's GR, or None if they are equal or `values` is all NaN."""
    array = np.asarray(values, float)
    array = array[~np.isnan(array)]
    if not len(array):
        return None
    low, high = np.quantile(array, GR_QUANTILES)
    return (float(low), float(high)) if low < high else None


def fit_gr_reference(values_by_well: Iterable[ArrayLike]) -> GrReference | None:
    """Return the median P5 and P95 over the wells, or None if no well has percentiles."""
    percentiles = list(filter(None, map(compute_gr_percentiles, values_by_well)))
    if not percentiles:
        return None
    low, high = np.median(percentiles, axis=0)
    return GrReference(float(low), float(high))


def normalise_gr(
    gr: ArrayLike, source_table: pd.DataFrame, reference: GrReference
) -> NDArray[np.float64]:
    """Return measured `gr` rescaled to `reference`, by the percentiles of a `gr_source_table`.

    It is unchanged if P5 and P95 are equal, and NaN if the well has no GR in `reference.rows`.
    """
    array, values = np.asarray(gr, float), select_reference_gr(source_table, reference.rows)
    if (percentiles := compute_gr_percentiles(values)) is None:
        return array if len(values) else np.full(len(array), np.nan)
    low, high = percentiles
    fractions = (array - low) / (high - low)
    rescaled = reference.low + fractions * (reference.high - reference.low)
    return np.asarray(rescaled.round(NORMALISED_GR_DECIMALS))
