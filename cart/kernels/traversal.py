"""Validate a tree's structure, and traverse it.

The other kernels rely on the invariant that `find_invalid_node` checks: a node's children are
consecutive and follow it. A forward pass thus visits parents first, and a backward pass children.
"""

import numpy as np

from cart.kernels import Array, jit, jit_no_alloc

_BATCH_SIZE = 128


@jit
def find_invalid_node(
    feature: Array, left: Array, category_offsets: Array, feature_count: int
) -> int:
    """Return the first node with an invalid parent, child, feature or category range, or -1."""
    has_parent = np.zeros(len(left), np.bool_)
    for node in range(len(left)):
        child = left[node]
        if has_parent[node] != (node > 0) or not 0 <= feature[node] < feature_count:
            return node
        if not 0 <= category_offsets[node] <= category_offsets[node + 1]:
            return node
        if child != 0:
            if not node < child < len(left) - 1 or has_parent[child] or has_parent[child + 1]:
                return node
            has_parent[child] = has_parent[child + 1] = True
    return -1


@jit_no_alloc
def _contains_code(codes: Array, value: float) -> bool:
    for code in codes:  # noqa: SIM110 (Numba cannot compile a generator here)
        if code == value:
            return True
    return False


@jit
def find_leaves(
    matrix: Array,
    feature: Array,
    threshold: Array,
    left: Array,
    missing_left: Array | None,
    category_offsets: Array,
    category_codes: Array | None,
) -> Array:
    """Return each row's leaf. A row goes left if `value <= threshold` or its category is listed.

    A batch of rows descends one level at a time. The rows' steps are independent, so the processor
    pipelines them, and there is no left-or-right branch to mispredict. Passing None for
    `missing_left` or `category_codes` compiles a specialization without that test.
    """
    leaves = np.zeros(len(matrix), np.int32)
    rows, nodes = np.empty(_BATCH_SIZE, np.uint64), np.empty(_BATCH_SIZE, np.uint32)
    for start in range(0, len(matrix) if left[0] else 0, _BATCH_SIZE):
        active_count = np.uint64(min(_BATCH_SIZE, len(matrix) - start))
        for index in range(active_count):
            rows[index], nodes[index] = start + index, 0
        while active_count:
            next_count = np.uint64(0)
            for index in range(active_count):
                row, node = rows[index], nodes[index]
                value = matrix[row, np.uint32(feature[node])]
                goes_right = not value <= threshold[node]
                if missing_left is not None and value != value:
                    goes_right = not missing_left[node]
                if category_codes is not None:
                    codes = category_codes[category_offsets[node] : category_offsets[node + 1]]
                    goes_right &= not _contains_code(codes, value)
                child = np.uint32(left[node] + goes_right)
                leaves[row], rows[next_count], nodes[next_count] = child, row, child
                next_count += np.uint64(left[child] != 0)
            active_count = next_count
    return leaves


@jit
def compute_parents_and_depths(left: Array) -> tuple[Array, Array]:
    """Return each node's parent and depth. The root is its own parent."""
    parent, depth = np.zeros(len(left), np.int32), np.zeros(len(left), np.int32)
    for node in range(len(left)):
        child = left[node]
        if child:
            parent[child] = parent[child + 1] = node
            depth[child] = depth[child + 1] = depth[node] + 1
    return parent, depth


@jit
def map_pruned_nodes(parent: Array, collapse_mask: Array) -> Array:
    """Map each node to its highest ancestor in `collapse_mask`, or to itself if it has none."""
    mapping = np.zeros(len(parent), np.int32)
    for node in range(1, len(parent)):
        ancestor = mapping[parent[node]]
        mapping[node] = ancestor if collapse_mask[ancestor] else node
    return mapping
