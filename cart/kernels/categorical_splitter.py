"""Find the best partition of a categorical feature's values into two subsets."""

import numpy as np

from cart.kernels import Array, jit, jit_no_alloc
from cart.kernels.sorting import NEW_VALUE, get_row
from cart.kernels.splitter import (
    ENTROPY,
    SQUARED_ERROR,
    NodeSummary,
    SplitContext,
    compute_x_log_x,
    get_weight,
)

MAX_EXHAUSTIVE_CATEGORIES = 12

# The columns of a table of totals: the sample count, the weight, and then the weight in each class
# (in regression, one column with the weighted sum of y - node mean).
_COUNT, _WEIGHT, _FIRST_CLASS = range(3)


@jit
def _compute_category_totals(
    entries: Array, context: SplitContext, weights: Array | None, summary: NodeSummary
) -> Array:
    category_count = 1
    for entry in entries[1:]:
        category_count += entry & NEW_VALUE
    totals = np.zeros((category_count, _FIRST_CLASS + max(len(context.class_totals), 1)))
    category = -1
    for entry in entries:
        category += category < 0 or entry & NEW_VALUE
        row = get_row(entry)
        weight = get_weight(row, weights)
        totals[category, _COUNT] += 1
        totals[category, _WEIGHT] += weight
        if context.criterion == SQUARED_ERROR:
            totals[category, _FIRST_CLASS] += weight * (context.values[row] - summary.mean)
        else:
            totals[category, _FIRST_CLASS + context.labels[row]] += weight
    return totals


@jit_no_alloc
def _move_category(
    category: int, category_totals: Array, sides: Array, side_totals: Array, context: SplitContext
) -> float:
    """Move `category` to the other side, and return the split's score as `splitter` defines it."""
    for column in range(category_totals.shape[1]):
        side_totals[sides[category], column] -= category_totals[category, column]
        side_totals[1 - sides[category], column] += category_totals[category, column]
    sides[category] = 1 - sides[category]

    score = 0.0
    for totals in side_totals:
        if totals[_COUNT] < context.min_samples_leaf or totals[_WEIGHT] <= 0:
            return -np.inf
        for total in totals[_FIRST_CLASS:]:
            if context.criterion == ENTROPY:
                score += compute_x_log_x(total)
            else:
                score += total**2 / totals[_WEIGHT]
        if context.criterion == ENTROPY:
            score -= compute_x_log_x(totals[_WEIGHT])
    return score


@jit_no_alloc
def _assign_all_right(category_totals: Array, sides: Array, side_totals: Array) -> None:
    sides[:] = 1
    side_totals[:] = 0
    for totals in category_totals:
        for column in range(len(totals)):
            side_totals[1, column] += totals[column]


@jit
def find_best_subset(
    entries: Array,
    context: SplitContext,
    weights: Array | None,
    summary: NodeSummary,
    best_score: float,
    best_sides: Array,
) -> float:
    """Return the best subset's score, or `best_score` if none exceeds it.

    On an improvement, `best_sides` receives each category's side: 0 for left, 1 for right. The side
    with less weight is the left, so that an unknown category goes with the majority.

    Up to MAX_EXHAUSTIVE_CATEGORIES, every subset is evaluated, in Gray-code order so that each step
    moves one category. Above it, the categories are ranked by their proportion of each class in
    turn, and every prefix of each ranking is evaluated. That is still exact for two classes and for
    regression (Breiman et al., 1984).
    """
    category_totals = _compute_category_totals(entries, context, weights, summary)
    category_count, column_count = category_totals.shape
    sides, side_totals = np.empty(category_count, np.uint8), np.empty((2, column_count))
    best_left_weight = 0.0
    is_exhaustive = category_count <= MAX_EXHAUSTIVE_CATEGORIES
    ranking = np.empty(0, np.int64)

    for column in range(_FIRST_CLASS, _FIRST_CLASS + 1 if is_exhaustive else column_count):
        _assign_all_right(category_totals, sides, side_totals)
        if not is_exhaustive:
            if context.criterion != SQUARED_ERROR and side_totals[1, column] == 0:
                continue
            proportions = category_totals[:, column] / category_totals[:, _WEIGHT]
            ranking = np.argsort(proportions, kind="mergesort")
        for step in range(1, 1 << (category_count - 1) if is_exhaustive else category_count):
            category = 0 if is_exhaustive else ranking[step - 1]
            while is_exhaustive and not step >> category & 1:
                category += 1
            score = _move_category(category, category_totals, sides, side_totals, context)
            if score > best_score + summary.tolerance:
                best_score, best_left_weight = score, side_totals[0, _WEIGHT]
                for category in range(category_count):
                    best_sides[category] = sides[category]

    if 2 * best_left_weight > summary.weight:
        for category in range(category_count):
            best_sides[category] ^= 1
    return best_score
