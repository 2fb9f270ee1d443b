"""Accumulate samples in a tree's leaves, and merge the statistics up to the root."""

import numpy as np

from cart.kernels import Array, jit


@jit
def accumulate_class_totals(
    left: Array, leaves: Array, labels: Array, weights: Array | None, class_count: int
) -> tuple[Array, Array]:
    """Return each node's sample count, and its weight in each class."""
    sample_count, totals = np.zeros(len(left), np.int64), np.zeros((len(left), class_count))
    for row in range(len(leaves)):
        leaf = np.uint32(leaves[row])
        sample_count[leaf] += 1
        totals[leaf, labels[row]] += 1.0 if weights is None else weights[row]
    for node in range(len(left) - 1, -1, -1):
        child = left[node]
        if child:
            sample_count[node] = sample_count[child] + sample_count[child + 1]
            for label in range(class_count):
                totals[node, label] = totals[child, label] + totals[child + 1, label]
    return sample_count, totals


@jit
def accumulate_moments(
    left: Array, leaves: Array, values: Array, weights: Array | None
) -> tuple[Array, Array, Array, Array]:
    """Return each node's sample count, weight, mean, and weighted sum of (y - mean)^2."""
    node_count = len(left)
    sample_count, weight = np.zeros(node_count, np.int64), np.zeros(node_count)
    origin, mean, error = np.zeros(node_count), np.zeros(node_count), np.zeros(node_count)
    for row in range(len(leaves)):  # summing offsets from a leaf's first value avoids cancellation
        leaf, row_weight = np.uint32(leaves[row]), 1.0 if weights is None else weights[row]
        if sample_count[leaf] == 0:
            origin[leaf] = values[row]
        offset = values[row] - origin[leaf]
        sample_count[leaf] += 1
        weight[leaf] += row_weight
        mean[leaf] += row_weight * offset
        error[leaf] += row_weight * offset * offset
    for node in range(node_count - 1, -1, -1):
        child = left[node]
        if child:
            sample_count[node] = sample_count[child] + sample_count[child + 1]
            weight[node] = weight[child] + weight[child + 1]
            right_fraction = weight[child + 1] / weight[node] if weight[node] else 0.0
            delta = mean[child + 1] - mean[child]
            mean[node] = mean[child] + right_fraction * delta
            between_error = weight[child] * right_fraction * delta * delta
            error[node] = error[child] + error[child + 1] + between_error
        elif weight[node]:
            error[node] = max(error[node] - mean[node] * mean[node] / weight[node], 0.0)
            mean[node] = origin[node] + mean[node] / weight[node]
    return sample_count, weight, mean, error


@jit
def find_majority_classes(class_totals: Array, parent: Array) -> Array:
    """Return each node's class of greatest weight: the first on a tie, the parent's if empty."""
    majority = np.zeros(len(class_totals), np.int32)
    for node in range(len(class_totals)):
        majority[node], max_weight = majority[parent[node]], 0.0
        for label in range(class_totals.shape[1]):
            if class_totals[node, label] > max_weight * (1 + 1e-9):  # tolerate rounding in a tie
                majority[node], max_weight = label, class_totals[node, label]
    return majority
