"""Compute the order in which weakest-link pruning collapses a tree's nodes."""

import heapq

import numpy as np

from cart.kernels import Array, jit


@jit
def compute_pruning_sequence(left: Array, parent: Array, risk: Array) -> tuple[Array, Array]:
    """Return each step's alpha (step 0 is the unpruned tree), and each node's collapse step.

    A node's effective alpha is (its risk - the risk of its leaves) / (number of leaves - 1).
    Collapsing a node can only raise its ancestors' alphas, so a stale heap entry is updated when
    it is popped.
    """
    node_count = len(left)
    subtree_gain, split_count = np.zeros(node_count), np.zeros(node_count, np.int64)
    heap = [(0.0, 0, 0) for _ in range(0)]
    for node in range(node_count - 1, -1, -1):
        child = left[node]
        if child:
            gain = max(risk[node] - risk[child] - risk[child + 1], 0.0)
            subtree_gain[node] = gain + subtree_gain[child] + subtree_gain[child + 1]
            split_count[node] = 1 + split_count[child] + split_count[child + 1]
            heapq.heappush(heap, (subtree_gain[node] / split_count[node], node, split_count[node]))

    alphas, collapse_step = np.zeros(len(heap) + 1), np.zeros(node_count, np.int64)
    step = 0
    while heap:
        alpha, node, queued_split_count = heapq.heappop(heap)
        if split_count[node] != queued_split_count:
            if split_count[node]:
                alpha = subtree_gain[node] / split_count[node]
                heapq.heappush(heap, (alpha, node, split_count[node]))
            continue
        step += 1
        alphas[step] = max(alphas[step - 1], alpha)
        ancestor = node
        while ancestor:
            ancestor = parent[ancestor]
            subtree_gain[ancestor] -= subtree_gain[node]
            split_count[ancestor] -= queued_split_count
        stack = [node]
        while stack:
            descendant = stack.pop()
            if split_count[descendant]:
                split_count[descendant], collapse_step[descendant] = 0, step
                stack.append(left[descendant] + 0)  # + 0 widens int32 to the list's int64
                stack.append(left[descendant] + 1)
    return alphas[: step + 1], collapse_step
