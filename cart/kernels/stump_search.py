"""Find the minimum-error stump (depth-1 tree) on each side of a root split that keeps changing.

Each feature's sorted samples are divided into blocks, with a histogram by side and class. Changing
the root split updates only the samples that change side. The histograms give an upper bound on the
correctly classified weight of any threshold in a block, so only the few blocks whose bound exceeds
the best so far are scanned.
"""

from typing import NamedTuple

import numpy as np

from cart.kernels import Array, jit, jit_inline, jit_no_alloc
from cart.kernels.sorting import NEW_VALUE, ROW_SHIFT, get_row

type Split = tuple[int, int]
"""(feature, a row with the highest value that goes left)"""

NO_SPLIT = (-1, 0)
LEFT, RIGHT = 0, 1

# The rows of `SearchState.block_buffers`.
_BOUNDS, _MAX_PREFIX, _MAX_SUFFIX = range(3)


class SearchState(NamedTuple):
    """The samples of one node, with histograms for the two sides of its current split."""

    order: Array
    labels: Array
    weights: Array
    tolerance: float
    row_sides: Array  # [row]: LEFT or RIGHT
    row_blocks: Array  # [row, feature]
    block_starts: Array  # [feature, block]; equal values are always in the same block
    histograms: Array  # [side, feature, class, block]
    class_totals: Array  # [side, class]
    feature_bounds: Array  # [side, feature]: an upper bound on a stump's correct weight
    prefix_sums: Array  # [class, block]: buffer for the weight before each block
    block_buffers: Array  # [3, block]
    running_totals: Array  # [class]: buffer
    candidate_classes: Array  # [class]: buffer


@jit
def create_search_state(
    order: Array, labels: Array, weights: Array, class_count: int, tolerance: float
) -> SearchState:
    """Divide the samples in `order` into blocks, with every sample on the RIGHT side."""
    feature_count, row_count = order.shape
    block_count = 16 * max(int(np.sqrt(row_count / class_count) / 7), 1)
    block_size = -(-row_count // block_count)
    row_blocks = np.empty((len(labels), feature_count), np.uint16)
    block_starts = np.full((feature_count, block_count + 1), row_count, np.int64)
    histograms = np.zeros((2, feature_count, class_count, block_count))
    class_totals = np.zeros((2, class_count))
    for feature in range(feature_count):
        block = block_starts[feature, 0] = 0
        for index in range(row_count):
            entry = order[feature, index]
            if index - block_starts[feature, block] >= block_size and entry & NEW_VALUE:
                block += 1
                block_starts[feature, block] = index
            row = get_row(entry)
            row_blocks[row, feature] = block
            histograms[RIGHT, feature, labels[row], block] += weights[row]
            if feature == 0:
                class_totals[RIGHT, labels[row]] += weights[row]
    return SearchState(
        order=order,
        labels=labels,
        weights=weights,
        tolerance=tolerance,
        row_sides=np.ones(len(labels), np.uint8),
        row_blocks=row_blocks,
        block_starts=block_starts,
        histograms=histograms,
        class_totals=class_totals,
        feature_bounds=np.full((2, feature_count), np.inf),
        prefix_sums=np.zeros((class_count, block_count + 1)),
        block_buffers=np.zeros((3, block_count)),
        running_totals=np.zeros(class_count),
        candidate_classes=np.zeros(class_count, np.uint16),
    )


@jit_no_alloc
def move_samples(state: SearchState, entries: Array, side: int) -> None:
    """Move the samples in `entries` to `side`, and raise that side's bounds by their weight."""
    destination, source, moved_weight = state.histograms[side], state.histograms[1 - side], 0.0
    for entry in entries:
        row = get_row(entry)
        label, weight = state.labels[row], state.weights[row]
        state.row_sides[row] = side
        state.class_totals[side, label] += weight
        state.class_totals[1 - side, label] -= weight
        moved_weight += weight
        for feature in range(len(state.order)):
            block = state.row_blocks[row, feature]
            destination[feature, label, block] += weight
            source[feature, label, block] -= weight
    for feature in range(len(state.order)):
        state.feature_bounds[side, feature] += moved_weight


@jit_inline
def _select_max(first: float, second: float) -> float:
    """Return the maximum without the NaN handling of `max`, which prevents vectorization."""
    return first if first > second else second


@jit_inline
def _compute_block_bounds(state: SearchState, side: int, feature: int, classes: Array) -> None:
    """Bound each block by max over classes a != b of (a up to its end) + (b from its start)."""
    bounds = state.block_buffers[_BOUNDS]
    max_prefix, max_suffix = state.block_buffers[_MAX_PREFIX], state.block_buffers[_MAX_SUFFIX]
    state.block_buffers[:] = -np.inf
    for label in classes:
        histogram, prefix_sums = state.histograms[side, feature, label], state.prefix_sums[label]
        total = 0.0
        for block in range(len(histogram)):
            total += histogram[block]
            prefix_sums[block + 1] = total
        for block in range(len(histogram)):
            prefix, suffix = prefix_sums[block + 1], total - prefix_sums[block]
            pair_bound = _select_max(max_prefix[block] + suffix, max_suffix[block] + prefix)
            bounds[block] = _select_max(bounds[block], pair_bound)
            max_prefix[block] = _select_max(max_prefix[block], prefix)
            max_suffix[block] = _select_max(max_suffix[block], suffix)


@jit_inline
def _scan_block(
    state: SearchState, side: int, feature: int, block: int, classes: Array, best_correct: float
) -> tuple[float, int]:
    """Return the block's best correct weight and position, or (`best_correct`, 0) if no better."""
    entries, class_totals = state.order[feature], state.class_totals[side]
    running_totals = state.running_totals
    for label in classes:
        running_totals[label] = state.prefix_sums[label, block]
    # After a threshold that is `deficit` below the best, that much weight can be skipped.
    best_position, deficit = 0, -np.inf
    stop = min(state.block_starts[feature, block + 1], len(entries) - 1)
    for index in range(state.block_starts[feature, block], stop):
        row = get_row(entries[index])
        weight = state.weights[row] * (state.row_sides[row] == side)  # branchless
        running_totals[state.labels[row]] += weight
        deficit -= weight
        if deficit < 0 and entries[index + 1] & NEW_VALUE:
            correct = max_prefix = max_suffix = -np.inf
            for label in classes:
                prefix, suffix = running_totals[label], class_totals[label] - running_totals[label]
                pair_correct = _select_max(max_prefix + suffix, max_suffix + prefix)
                correct = _select_max(correct, pair_correct)
                max_prefix = _select_max(max_prefix, prefix)
                max_suffix = _select_max(max_suffix, suffix)
            if correct > best_correct + state.tolerance:
                best_correct, best_position = correct, index + 1
            deficit = best_correct - correct
    return best_correct, best_position


@jit_no_alloc
def find_best_stump(state: SearchState, side: int) -> tuple[float, Split]:
    """Return the minimum error on `side` with at most one split, and that split or NO_SPLIT."""
    class_totals, feature_bounds = state.class_totals[side], state.feature_bounds[side]
    block_bounds = state.block_buffers[_BOUNDS]
    side_weight = majority_weight = 0.0
    for total in class_totals:
        side_weight += total
        majority_weight = _select_max(majority_weight, total)
    best_correct, best_split = majority_weight, NO_SPLIT

    # Iteration -1 of both loops visits the highest bound, whose result prunes the most.
    first_feature = _find_argmax(feature_bounds)
    for feature_step in range(-1, len(feature_bounds)):
        feature = first_feature if feature_step < 0 else feature_step
        if (
            feature_bounds[feature] <= best_correct + state.tolerance
            or feature_step == first_feature
        ):
            continue
        # Exclude each class that cannot exceed best_correct even paired with the majority class.
        candidate_count, excluded_bound = 0, majority_weight
        for label in range(len(class_totals)):
            if class_totals[label] + majority_weight > best_correct:
                state.candidate_classes[candidate_count] = label
                candidate_count += 1
            else:
                excluded_bound = _select_max(excluded_bound, class_totals[label] + majority_weight)
        classes = state.candidate_classes[:candidate_count]
        _compute_block_bounds(state, side, feature, classes)
        first_block = _find_argmax(block_bounds)
        for block_step in range(-1, len(block_bounds)):
            block = first_block if block_step < 0 else block_step
            if block_bounds[block] > best_correct + state.tolerance and block_step != first_block:
                best_correct, position = _scan_block(
                    state, side, feature, block, classes, best_correct
                )
                if position:
                    best_split = get_split(state.order, feature, position)
        feature_bound = _select_max(block_bounds[first_block], excluded_bound)
        feature_bounds[feature] = min(feature_bound, best_correct)
    return side_weight - best_correct, best_split


@jit_inline
def _find_argmax(values: Array) -> int:
    max_index, max_value = 0, values[0]
    for index in range(1, len(values)):
        if values[index] > max_value:
            max_index, max_value = index, values[index]
    return max_index


@jit_inline
def get_split(order: Array, feature: int, position: int) -> Split:
    """Return the split that sends the first `position` samples of `feature` left."""
    return feature, np.int64(order[feature, position - 1]) >> ROW_SHIFT  # type: ignore[return-value]
