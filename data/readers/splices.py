"""Find the runs of a porosity curve that are in percent, when others are fractions."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

MAX_FRACTION = 1.2
"""A porosity that is commonly higher is in percent."""

_MAX_FRACTION_SPIKE = 3  # a washout can read this high in v/v
_TYPICAL_FRACTIONS = (0.03, 0.6)
_MIN_RUN_LENGTH = 10  # a shorter run cannot show its unit by itself
_MIN_JUMP_RATIO = 5


def find_porosity_factors(
    values: NDArray[np.float64], *, is_mostly_fraction: bool, is_declared_fraction: bool
) -> NDArray[np.float64]:
    """Return the factor to v/v of each of `values`: 1, 0.01, or NaN if it cannot be known.

    `values` has no NaN. A run of high values is in percent. Each run of low values beside one
    takes the unit, as a whole, in which the curve is continuous at its ends.
    """
    is_high = values > MAX_FRACTION
    if is_mostly_fraction:
        for start, stop in _list_runs(is_high):
            is_high[start:stop] &= values[start:stop].max() > _MAX_FRACTION_SPIKE
    factors = np.where(is_high, 0.01, 1.0)
    runs = _list_runs(is_high)
    low_runs = [(start, stop) for start, stop in runs if not is_high[start]]
    longest_run = max(low_runs, key=lambda run: run[1] - run[0], default=None)
    for start, stop in low_runs:
        if is_mostly_fraction and (start, stop) == longest_run:
            _extend_percent_runs(values, factors, start, stop)
        else:
            expects_fraction = is_mostly_fraction or is_declared_fraction
            factors[start:stop] = _classify_run(
                values, start, stop, expects_fraction=expects_fraction
            )
    for start, stop in runs:  # one high value between fractions is a spike, not a run
        is_single = is_high[start] and stop - start == 1 and start > 0 and stop < len(values)
        if is_single and factors[start - 1] == factors[stop] == 1:
            factors[start] = np.nan
    return factors


def _list_runs(mask: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the start and stop index of each run of equal elements."""
    return list(pairwise([0, *(np.flatnonzero(np.diff(mask)) + 1).tolist(), len(mask)]))


def _extend_percent_runs(
    values: NDArray[np.float64], factors: NDArray[np.float64], start: int, stop: int
) -> None:
    """Give the neighbouring percent runs those end values that are too high for these fractions."""
    threshold = max(_TYPICAL_FRACTIONS[1], 2 * float(np.median(values[start:stop])))
    typical_indices = start + np.flatnonzero(values[start:stop] <= threshold)
    if start > 0:
        factors[start : typical_indices[0]] = 0.01
    if stop < len(values):
        factors[typical_indices[-1] + 1 : stop] = 0.01


def _classify_run(
    values: NDArray[np.float64], start: int, stop: int, *, expects_fraction: bool
) -> float:
    """Return the factor of the low values from `start` to `stop`, which touch a percent run."""
    ends = [
        (float(values[inner]), float(values[outer]))
        for inner, outer in ((start, start - 1), (stop - 1, stop))
        if 0 <= outer < len(values)
    ]
    votes = [abs(100 * low - high) < abs(low - high) for low, high in ends]  # for a fraction
    low_bound, high_bound = _TYPICAL_FRACTIONS
    is_typical = low_bound <= np.median(values[start:stop]) <= high_bound
    is_long = stop - start >= _MIN_RUN_LENGTH
    has_jumps = all(high > _MIN_JUMP_RATIO * low for low, high in ends)
    if not expects_fraction:
        if all(votes) and is_typical and is_long:
            return 1
        # Tight rock in percent is also this low, but the curve descends to it gradually.
        is_abrupt = has_jumps and all(high > _MAX_FRACTION_SPIKE for _, high in ends)
        is_run = is_long or (all(votes) and stop - start > 1)
        return np.nan if is_typical and is_abrupt and is_run else 0.01
    if is_typical and has_jumps and (is_long or (all(votes) and len(ends) == 1)):
        return 1 if any(votes) else np.nan
    return np.nan if all(votes) else 0.01
