"""Shorten a fitted tree's thresholds, using the training values alone."""

from dataclasses import replace

import numpy as np

from cart import Tree
from cart.lowlevel import Array

_SIGNIFICANT_DIGITS = 7
_MAX_DECIMALS = 12
_PROBE_SIZE = 64


def find_resolution_decimals(values: Array) -> int | None:
    """Return the fewest decimals that write all `values` exactly, or None if there are too many."""
    probe = values[:: len(values) // _PROBE_SIZE + 1]
    for decimals in range(_MAX_DECIMALS):
        if all(np.array_equal(part.round(decimals), part) for part in (probe, values)):
            return decimals
    return None


def shorten_thresholds(tree: Tree, sorted_values: Array) -> Tree:
    """Replace each threshold by the shortest decimal that acts as it does.

    No training value changes side. Nor does any other number with as many decimals as the training
    values have, unless that would take more than `_SIGNIFICANT_DIGITS` digits. `sorted_values` is
    the training matrix with each column sorted.
    """
    thresholds = tree.splits.threshold.copy()
    for feature, column in enumerate(sorted_values.T):
        nodes = np.flatnonzero((tree.splits.feature == feature) & np.isfinite(thresholds))
        if len(nodes):
            values = column[: np.searchsorted(column, np.inf)]  # NaN sorts last
            thresholds[nodes] = _shorten_feature_thresholds(thresholds[nodes], values)
    return replace(tree, splits=replace(tree.splits, threshold=thresholds))


def _shorten_feature_thresholds(exact: Array, values: Array) -> Array:
    magnitude = np.floor(np.log10(np.maximum(np.abs(exact), 10.0**-_MAX_DECIMALS)))
    tolerance = 0.5 * 10 ** (magnitude + 1 - _SIGNIFICANT_DIGITS)
    lower, upper = exact - tolerance, exact + tolerance
    is_on_tick = np.zeros(len(exact), bool)
    if (decimals := find_resolution_decimals(values)) is not None:
        ticks_per_unit = 10.0**decimals
        ticks = np.rint(exact * ticks_per_unit)
        ticks -= ticks / ticks_per_unit > exact
        is_coarse = 1 / ticks_per_unit > 4 * tolerance
        lower = np.where(is_coarse, ticks / ticks_per_unit, lower)
        upper = np.where(is_coarse, (ticks + 1) / ticks_per_unit, upper)
        is_on_tick = is_coarse & (exact - lower < tolerance)  # such as 50, between 30 and 70
    bounded_values = np.concatenate([[-np.inf], values, [np.inf]])
    upper_indices = np.searchsorted(bounded_values, exact, side="right")
    lower = np.maximum(lower, bounded_values[upper_indices - 1])
    upper = np.minimum(upper, bounded_values[upper_indices])
    shortest = exact
    for decimals in range(_MAX_DECIMALS, -1, -1):
        rounded = np.round(lower / 2 + upper / 2, decimals)
        shortest = np.where((lower < rounded) & (rounded < upper), rounded, shortest)
    return np.where(is_on_tick, lower, shortest)
