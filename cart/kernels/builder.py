"""Build a CART tree: apply each node's best split, and repeat on its two children."""

import heapq
from typing import NamedTuple

import numpy as np

from cart.kernels import Array, jit, jit_no_alloc
from cart.kernels.categorical_splitter import find_best_subset
from cart.kernels.partitioner import partition_entries
from cart.kernels.sorting import MISSING, NEW_VALUE, get_row
from cart.kernels.splitter import (
    SplitContext,
    find_best_threshold,
    move_missing_first,
    summarize_node,
)

NODE_DTYPE = np.dtype(
    [
        ("start", np.int32),  # the node's samples are order[parent_feature, start:stop]
        ("stop", np.int32),
        ("parent_feature", np.int32),
        ("depth", np.int32),
        ("feature", np.int32),  # the feature of the best split
        ("left_count", np.int32),
        ("lower_row", np.int32),  # the rows adjacent to the threshold; -1 if there is none
        ("upper_row", np.int32),
        ("left", np.int32),  # the left child, or 0 for a leaf; the right child is left + 1
        ("missing_left", np.bool_),
    ],
    align=True,
)


class GrowthLimits(NamedTuple):
    """The stopping criteria. The length of the `nodes` array limits the number of leaves."""

    max_depth: int
    min_samples_split: int
    min_gain: float
    best_first: bool


@jit
def build_nodes(
    order: Array,
    context: SplitContext,
    weights: Array | None,
    is_categorical: Array | None,
    limits: GrowthLimits,
    nodes: Array,
) -> tuple[int, Array, list[tuple[int, int]]]:
    """Fill `nodes`. Return the node count, each row's leaf, and the categories that go left.

    A category is given as (node, a row that has the category). Splittable nodes are kept in a
    priority queue: by gain if `limits.best_first`, and otherwise newest first for cache locality.
    """
    row_count = order.shape[1]
    buffer, goes_right = np.empty(row_count, np.uint32), np.empty(row_count, np.uint8)
    # Numba infers the element type of an empty list from a comprehension.
    category_rows = [(0, 0) for _ in range(0)]
    frontier = [(0.0, 0) for _ in range(0)]
    _initialize_node(nodes[0], 0, row_count, 0, 0)
    node_count, searched_count = 1, 0

    while node_count + 2 <= len(nodes):
        for index in range(searched_count, node_count):
            gain = _find_best_split(
                nodes[index], order, context, weights, is_categorical, limits, buffer
            )
            if gain >= limits.min_gain:
                priority = -gain if limits.best_first else -float(node_count)
                heapq.heappush(frontier, (priority, index))
        if not frontier:
            break
        index = heapq.heappop(frontier)[1]
        node = nodes[index]
        if is_categorical is not None and is_categorical[node.feature]:
            for row in _assign_categorical_sides(node, order, context, weights, goes_right, buffer):
                category_rows.append((index, row))
        else:
            _assign_numeric_sides(node, order, goes_right, buffer)
        _partition_node(node, order, goes_right, buffer, limits)
        boundary = node.start + node.left_count
        _initialize_node(nodes[node_count], node.start, boundary, node.feature, node.depth + 1)
        _initialize_node(nodes[node_count + 1], boundary, node.stop, node.feature, node.depth + 1)
        node.left, searched_count, node_count = node_count, node_count, node_count + 2

    leaves = buffer.view(np.int32)
    _finalize_leaves(nodes[:node_count], order, leaves)
    return node_count, leaves, category_rows


@jit_no_alloc
def _initialize_node(
    node: np.record, start: int, stop: int, parent_feature: int, depth: int
) -> None:
    node.start, node.stop, node.parent_feature, node.depth = start, stop, parent_feature, depth
    node.left, node.lower_row, node.upper_row, node.missing_left = 0, -1, -1, False


@jit_no_alloc
def _find_best_split(
    node: np.record,
    order: Array,
    context: SplitContext,
    weights: Array | None,
    is_categorical: Array | None,
    limits: GrowthLimits,
    buffer: Array,
) -> float:
    """Store the best split in `node`. Return its gain in score, or -inf if there is no split.

    Ties go to the first feature, then to missing values on the right, then to the lowest threshold.
    """
    if node.depth >= limits.max_depth or node.stop - node.start < limits.min_samples_split:
        return -np.inf
    summary = summarize_node(order[0, node.start : node.stop], context, weights)
    if not summary.is_impure:
        return -np.inf

    best_score = -np.inf
    for feature in range(len(order)):
        entries = order[feature, node.start : node.stop]
        if is_categorical is not None and is_categorical[feature]:
            score = find_best_subset(entries, context, weights, summary, best_score, buffer)
            if score > best_score:
                node.feature, best_score = feature, score
            continue
        for missing_left in range(2 if entries[-1] & MISSING else 1):
            scan_order = (
                move_missing_first(entries, buffer[: len(entries)]) if missing_left else entries
            )
            left_count, best_score = find_best_threshold(
                scan_order, context, weights, summary, best_score, None
            )
            if left_count:
                node.feature, node.left_count, node.missing_left = feature, left_count, missing_left
    if best_score > -np.inf:
        return max(best_score - summary.score, 0.0) + summary.tolerance
    return -np.inf


@jit_no_alloc
def _assign_numeric_sides(node: np.record, order: Array, goes_right: Array, buffer: Array) -> None:
    """Set `goes_right` for the node's rows, and store the rows adjacent to its threshold."""
    entries = order[node.feature, node.start : node.stop]
    scan_order = (
        move_missing_first(entries, buffer[: len(entries)]) if node.missing_left else entries
    )
    for index in range(len(scan_order)):
        goes_right[get_row(scan_order[index])] = index >= node.left_count
    node.lower_row = get_row(scan_order[node.left_count - 1])
    node.upper_row = get_row(scan_order[node.left_count])
    if not entries[-1] & MISSING:  # with none in training, missing values go to the larger child
        node.missing_left = 2 * node.left_count > len(entries)


@jit
def _assign_categorical_sides(
    node: np.record,
    order: Array,
    context: SplitContext,
    weights: Array | None,
    goes_right: Array,
    sides: Array,
) -> list[int]:
    """Set `goes_right` for the node's rows. Return one row for each category that goes left."""
    entries = order[node.feature, node.start : node.stop]
    summary = summarize_node(entries, context, weights)
    find_best_subset(entries, context, weights, summary, -np.inf, sides)
    rows = [0 for _ in range(0)]
    category, node.left_count, node.missing_left = -1, 0, False
    for entry in entries:
        if category < 0 or entry & NEW_VALUE:
            category += 1
            if sides[category] == 0 and entry & MISSING:
                node.missing_left = True
            elif sides[category] == 0:
                rows.append(int(np.int64(get_row(entry))))
        goes_right[get_row(entry)] = sides[category]
        node.left_count += sides[category] == 0
    return rows


@jit_no_alloc
def _partition_node(
    node: np.record, order: Array, goes_right: Array, buffer: Array, limits: GrowthLimits
) -> None:
    """Partition the node's slice of each feature between its children.

    The split feature is already partitioned if it is numeric with no missing values. The other
    features are needed only if a child can be split.
    """
    larger_count = max(node.left_count, node.stop - node.start - node.left_count)
    can_split_child = node.depth + 1 < limits.max_depth and larger_count >= limits.min_samples_split
    for feature in range(len(order)):
        entries = order[feature, node.start : node.stop]
        if feature == node.feature:
            needs_partition = node.lower_row < 0 or entries[-1] & MISSING > 0
        else:
            needs_partition = can_split_child
        if needs_partition:
            partition_entries(entries, goes_right, buffer)


@jit_no_alloc
def _finalize_leaves(nodes: Array, order: Array, leaves: Array) -> None:
    """Write each row's leaf to `leaves`, and clear splits that were found but not applied."""
    for index in range(len(nodes)):
        node = nodes[index]
        if node.left == 0:
            node.feature, node.missing_left = 0, False
            for entry in order[node.parent_feature, node.start : node.stop]:
                leaves[get_row(entry)] = index
