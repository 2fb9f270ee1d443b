"""Find the best threshold on one numeric feature of one node.

The best split minimizes w_left * I_left + w_right * I_right, for a child's total weight w and
impurity I. Dropping the terms that do not depend on the threshold leaves a *score* for each child,
and the best split maximizes the sum of the two:

    Gini            sum(c^2) / w                        c: the child's weight in each class
    entropy         sum(c log2 c) - w log2 w
    squared error   sum(y - node mean)^2 / w

Moving the threshold past one sample changes one c on each side, so the cost of a step does not
depend on the number of classes. `weights=None` compiles a specialization that counts in integers.
"""

from typing import NamedTuple

import numpy as np

from cart.kernels import Array, jit_inline, jit_no_alloc
from cart.kernels.sorting import MISSING, NEW_VALUE, get_row

GINI, ENTROPY, SQUARED_ERROR = range(3)
CRITERION_CODES = frozendict(gini=GINI, entropy=ENTROPY, squared_error=SQUARED_ERROR)

TIE_TOLERANCE = 1e-12
"""Splits whose impurities differ by less than this are tied, and the first one is kept."""

_MIN_WEIGHT = 1e-300


class SplitContext(NamedTuple):
    """The criterion, target and work buffers. Arrays that the criterion does not use are empty."""

    criterion: int
    min_samples_leaf: int
    labels: Array  # [row]: class index
    values: Array  # [row]: regression target
    entropy_table: Array  # [c]: c log2 c
    class_totals: Array  # [class]: weight in the current node
    left_totals: Array  # [class]: weight left of the current threshold


class NodeSummary(NamedTuple):
    """The statistics of one node's samples."""

    weight: float
    mean: float
    score: float
    tolerance: float  # TIE_TOLERANCE in units of score
    is_impure: bool


@jit_inline
def compute_x_log_x(x: float) -> float:
    """Return x log2 x, or 0 if x <= 0."""
    return x * np.log2(x) if x > 0 else 0.0


@jit_inline
def get_weight(row: np.uint64, weights: Array | None) -> float:
    """Return the weight of `row`: the integer 1 if `weights` is None."""
    if weights is None:
        return 1
    return weights[row]  # type: ignore[no-any-return]


@jit_inline
def _compute_entropy_term(weight: float, entropy_table: Array, weights: Array | None) -> float:
    if weights is None:
        return entropy_table[np.uint64(weight)]  # type: ignore[no-any-return]
    return compute_x_log_x(weight)


@jit_no_alloc
def summarize_node(entries: Array, context: SplitContext, weights: Array | None) -> NodeSummary:
    """Return the summary of the samples in `entries`, and fill `context.class_totals`."""
    node_weight = 0.0
    if context.criterion == SQUARED_ERROR:
        origin = context.values[get_row(entries[0])]  # summing offsets avoids cancellation
        offset_sum = square_sum = 0.0
        for entry in entries:
            weight = get_weight(get_row(entry), weights)
            offset = context.values[get_row(entry)] - origin
            node_weight += weight
            offset_sum += weight * offset
            square_sum += weight * offset * offset
        squared_error = abs(square_sum - offset_sum * offset_sum / node_weight)
        mean = origin + offset_sum / node_weight
        return NodeSummary(node_weight, mean, 0.0, TIE_TOLERANCE * squared_error, square_sum > 0)

    context.class_totals[:] = 0
    for entry in entries:
        context.class_totals[context.labels[get_row(entry)]] += get_weight(get_row(entry), weights)
    term_sum, present_class_count = 0.0, 0
    for total in context.class_totals:
        node_weight += total
        present_class_count += total > 0
        if context.criterion == GINI:
            term_sum += total * total
        else:
            term_sum += _compute_entropy_term(total, context.entropy_table, weights)
    if context.criterion == GINI:
        score = term_sum / node_weight
    else:
        score = term_sum - compute_x_log_x(node_weight)
    is_impure = present_class_count > 1
    return NodeSummary(node_weight, 0.0, score, TIE_TOLERANCE * node_weight, is_impure)


@jit_inline
def _scan_thresholds(
    criterion: int,
    entries: Array,
    context: SplitContext,
    weights: Array | None,
    summary: NodeSummary,
    best_score: float,
    scores: Array | None,
) -> tuple[int, float]:
    """Move the samples from the right child to the left one by one, scoring each split."""
    labels, table = context.labels, context.entropy_table
    class_totals, left_totals = context.class_totals, context.left_totals
    left_totals[:] = 0
    # Zero in the type of the weights, so that unweighted sums stay integers.
    left_squares = right_squares = left_weight = get_weight(get_row(entries[0]), weights) * 0
    left_sum = term_sum = 0.0
    for total in class_totals:
        if criterion == GINI:
            right_squares += total * total
        elif criterion == ENTROPY:
            term_sum += _compute_entropy_term(total, table, weights)

    best_left_count, required_score = 0, best_score + summary.tolerance
    for index in range(len(entries) - context.min_samples_leaf):
        row = get_row(entries[index])
        weight = get_weight(row, weights)
        left_weight += weight
        right_weight = summary.weight - left_weight
        if weights is not None:
            right_weight = max(right_weight, _MIN_WEIGHT)

        if criterion == SQUARED_ERROR:  # centered on the mean, the right sum is -left_sum
            left_sum += weight * (context.values[row] - summary.mean)
            score = left_sum * left_sum * summary.weight / (left_weight * right_weight)
            if weights is not None and right_weight < TIE_TOLERANCE * summary.weight:
                score = 0.0  # right_weight is only rounding error
        else:
            class_left = left_totals[labels[row]]
            class_right = class_totals[labels[row]] - class_left
            left_totals[labels[row]] = class_left + weight
            if criterion == ENTROPY:
                term_sum += (
                    _compute_entropy_term(class_left + weight, table, weights)
                    - _compute_entropy_term(class_left, table, weights)
                    + _compute_entropy_term(class_right - weight, table, weights)
                    - _compute_entropy_term(class_right, table, weights)
                )
                score = (
                    term_sum
                    - _compute_entropy_term(left_weight, table, weights)
                    - _compute_entropy_term(right_weight, table, weights)
                )
            else:  # (c + w)^2 - c^2 = w (2c + w)
                left_squares += weight * (2 * class_left + weight)
                right_squares -= weight * (2 * class_right - weight)
                clamped_squares = float(right_squares)
                if weights is not None:  # rounding error can leave the feasible range
                    clamped_squares = min(max(clamped_squares, 0.0), right_weight * right_weight)
                score = (left_squares * right_weight + clamped_squares * left_weight) / (
                    left_weight * right_weight
                )

        if scores is not None:
            scores[index] = score
        if (
            score > required_score
            and entries[index + 1] & NEW_VALUE
            and index + 1 >= context.min_samples_leaf
        ):
            best_left_count, best_score = index + 1, score
            required_score = score + summary.tolerance
    return best_left_count, best_score


@jit_no_alloc
def find_best_threshold(
    entries: Array,
    context: SplitContext,
    weights: Array | None,
    summary: NodeSummary,
    best_score: float,
    scores: Array | None,
) -> tuple[int, float]:
    """Return the best split's left sample count and score, or (0, `best_score`) if none exceeds it.

    `scores`, if not None, receives the score of the split after each entry.
    """
    if context.criterion == GINI:
        return _scan_thresholds(GINI, entries, context, weights, summary, best_score, scores)
    if context.criterion == ENTROPY:
        return _scan_thresholds(ENTROPY, entries, context, weights, summary, best_score, scores)
    return _scan_thresholds(SQUARED_ERROR, entries, context, weights, summary, best_score, scores)


@jit_no_alloc
def move_missing_first(entries: Array, buffer: Array) -> Array:
    """Copy `entries` to `buffer`, of the same length, with the missing values first.

    Scanning the copy evaluates every threshold with the missing values on the left.
    """
    present_count = len(entries)
    while present_count > 0 and entries[present_count - 1] & MISSING:
        present_count -= 1
    missing_count = len(entries) - present_count
    for index in range(missing_count):
        buffer[index] = entries[present_count + index]
    for index in range(present_count):
        buffer[missing_count + index] = entries[index]
    if present_count:  # the scan of `entries` already evaluates missing against present
        buffer[missing_count] &= ~NEW_VALUE
    return buffer


def compute_midpoints(lower: Array, upper: Array) -> Array:
    """Return thresholds midway between adjacent values, with `lower <= threshold < upper`.

    Where `upper` is NaN the threshold is infinity, which separates present from missing values.
    """
    thresholds = np.array(lower, np.float64)
    _move_to_midpoints(thresholds, np.ascontiguousarray(upper, np.float64))
    return thresholds


@jit_no_alloc
def _move_to_midpoints(thresholds: Array, upper: Array) -> None:
    for index in range(len(thresholds)):
        midpoint = thresholds[index] / 2 + upper[index] / 2
        rounded = np.rint(midpoint * 1e6) / 1e6  # 60.995, not 60.995000000000005
        midpoint = rounded if abs(rounded - midpoint) <= 3e-16 * abs(midpoint) else midpoint
        if np.isnan(upper[index]):
            thresholds[index] = np.inf
        elif thresholds[index] <= midpoint < upper[index]:
            thresholds[index] = midpoint
