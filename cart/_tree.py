"""The tree type shared by manually built, greedy and optimal trees."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from cart._features import Feature
from cart._impurity import IMPURITY_FUNCTIONS, compute_proportions
from cart._splits import Splits
from cart._targets import Target
from cart.kernels import Array, node_statistics


@dataclass(frozen=True, eq=False)
class Tree:
    """A binary decision tree: its splits, and the statistics of each node's training samples.

    Node 0 is the root. A node's two children are consecutive and have higher indices than it.

    Attributes
    ----------
    splits : Splits
        The feature, threshold and children of each node.
    criterion : {"gini", "entropy", "squared_error"}
        The measure that `impurity` reports.
    classes : ndarray of shape (n_classes,) or None
        The class labels; None in regression.
    sample_count : ndarray of shape (n_nodes,)
        The number of samples in each node.
    value : ndarray of shape (n_nodes, n_classes) or (n_nodes,)
        The total weight of each class, or in regression the weighted mean.
    moments : ndarray of shape (n_nodes, 2) or None
        In regression, each node's total weight and variance.
    """

    splits: Splits
    criterion: str
    classes: Array | None
    sample_count: Array
    value: Array
    moments: Array | None = field(default=None, repr=False)

    @classmethod
    def from_samples(cls, splits: Splits, criterion: str, leaves: Array, target: Target) -> Tree:
        """Create a tree by accumulating samples in the nodes of `splits`.

        Parameters
        ----------
        splits : Splits
            The structure of the tree.
        criterion : {"gini", "entropy", "squared_error"}
            The impurity measure.
        leaves : int32 ndarray of shape (n_samples,)
            The leaf of each sample.
        target : Target
            The target value and weight of each sample.

        Returns
        -------
        Tree
        """
        if len(leaves) != len(target.y):
            raise ValueError(f"leaves has {len(leaves)} samples, but target has {len(target.y)}.")
        # The unsigned view makes one comparison reject negative indices too.
        if len(leaves) and leaves.view(np.uint32).max() >= len(splits):
            raise ValueError(
                f"leaves must contain node indices in [0, {len(splits)}), got values from "
                f"{leaves.min()} to {leaves.max()}."
            )
        if target.classes is not None:
            sample_count, class_totals = node_statistics.accumulate_class_totals(
                splits.left, leaves, target.y, target.weights, len(target.classes)
            )
            return cls(splits, criterion, target.classes, sample_count, class_totals)
        sample_count, weight, mean, squared_error = node_statistics.accumulate_moments(
            splits.left, leaves, target.y, target.weights
        )
        variance = squared_error / np.where(weight > 0, weight, 1)
        return cls(splits, criterion, None, sample_count, mean, np.column_stack([weight, variance]))

    def __post_init__(self) -> None:
        node_count = len(self.splits)
        _validate_shape("sample_count", self.sample_count, (node_count,))
        if self.classes is None:
            _validate_shape("value", self.value, (node_count,))
            _validate_shape("moments", self.moments, (node_count, 2))
        elif not len(self.classes):
            raise ValueError("classes is empty, but a classification tree has at least one class.")
        else:
            _validate_shape("value", self.value, (node_count, len(self.classes)))

    @property
    def features(self) -> tuple[Feature, ...]:
        """The description of each column of X."""
        return self.splits.features

    @property
    def node_count(self) -> int:
        """The number of nodes, leaves included."""
        return len(self.splits)

    @property
    def n_leaves(self) -> int:
        """The number of leaves."""
        return (len(self.splits) + 1) // 2

    @property
    def max_depth(self) -> int:
        """The depth of the deepest leaf; 0 if the root is a leaf."""
        return int(self.splits.depth.max())

    @cached_property
    def weight(self) -> Array:
        """The total sample weight of each node, of shape (n_nodes,)."""
        weight: Array = self.value.sum(axis=1) if self.moments is None else self.moments[:, 0]
        return weight

    @cached_property
    def impurity(self) -> Array:
        """The Gini impurity, entropy in bits or variance of each node, of shape (n_nodes,)."""
        if self.moments is None:
            return IMPURITY_FUNCTIONS[self.criterion](self.value)
        return self.moments[:, 1]

    @cached_property
    def class_index(self) -> Array:
        """The index in `classes` of each node's majority class, of shape (n_nodes,).

        A tie goes to the first class. An empty node inherits its parent's class.
        """
        return node_statistics.find_majority_classes(self.value, self.splits.parent)

    @cached_property
    def prediction(self) -> Array:
        """The class label or mean that each node predicts as a leaf, of shape (n_nodes,)."""
        return self.value if self.classes is None else self.classes[self.class_index]

    @cached_property
    def proportions(self) -> Array:
        """Class proportions, of shape (n_nodes, n_classes). An empty node inherits its parent's."""
        proportions = compute_proportions(self.value)
        for node in np.flatnonzero(self.weight == 0):
            proportions[node] = proportions[self.splits.parent[node]]
        return proportions

    @cached_property
    def gain(self) -> Array:
        """The weighted impurity decrease of each split, of shape (n_nodes,); 0 for a leaf.

        For weight ``w`` and impurity ``I`` it is
        ``(w * I - w_left * I_left - w_right * I_right) / w_root``.
        """
        risk, left = self.impurity * self.weight / self.weight[0], self.splits.left
        right = np.minimum(left + 1, len(left) - 1)
        return np.where(left > 0, np.maximum(risk - risk[left] - risk[right], 0.0), 0.0)

    @property
    def importances(self) -> Array:
        """Each feature's proportion of the total `gain`, of shape (n_features,)."""
        return compute_proportions(np.bincount(self.splits.feature, self.gain, len(self.features)))

    def collapse_nodes(self, collapse_mask: Array) -> Tree:
        """Turn nodes into leaves and remove their descendants.

        Parameters
        ----------
        collapse_mask : boolean ndarray of shape (n_nodes,)
            The nodes to turn into leaves.

        Returns
        -------
        Tree
            A new tree, whose nodes are renumbered in their original order.
        """
        splits = self.splits
        is_retained = splits.map_pruned_nodes(collapse_mask) == np.arange(len(splits))
        is_split = is_retained & ~collapse_mask & (splits.left > 0)
        category_counts = np.diff(splits.category_offsets)
        pruned_splits = Splits(
            splits.features,
            feature=np.where(is_split, splits.feature, 0)[is_retained],
            threshold=np.where(is_split, splits.threshold, np.nan)[is_retained],
            left=np.where(is_split, (np.cumsum(is_retained) - 1)[splits.left], 0)[is_retained],
            missing_left=(is_split & splits.missing_left)[is_retained],
            category_offsets=np.append(0, np.cumsum((category_counts * is_split)[is_retained])),
            category_codes=splits.category_codes[np.repeat(is_split, category_counts)],
        )
        return Tree(
            pruned_splits,
            self.criterion,
            self.classes,
            self.sample_count[is_retained],
            self.value[is_retained],
            None if self.moments is None else self.moments[is_retained],
        )

    def truncate_to_depth(self, depth: int | None) -> Tree:
        """Remove the nodes that are deeper than `depth`.

        Parameters
        ----------
        depth : int or None
            The maximum depth of the result. None removes nothing.

        Returns
        -------
        Tree
            For a greedy tree without `max_leaf_nodes` or `ccp_alpha`, the tree that
            ``max_depth=depth`` grows.
        """
        if depth is None or depth >= self.max_depth:
            return self
        return self.collapse_nodes(self.splits.depth >= depth)

    def with_rounded_thresholds(self, sorted_values: Array) -> Tree:
        """Round each threshold to the fewest decimals at which no given value changes side.

        Parameters
        ----------
        sorted_values : ndarray of shape (n_samples, n_features)
            The values, with each column sorted independently: ``np.sort(matrix, axis=0)``.

        Returns
        -------
        Tree
        """
        threshold = self.splits.threshold.copy()
        for feature in range(len(self.features)):
            nodes = np.flatnonzero((self.splits.feature == feature) & np.isfinite(threshold))
            values = sorted_values[:, feature]
            upper_indices = np.searchsorted(values, threshold[nodes], side="right")
            is_in_range = (upper_indices > 0) & (upper_indices < len(values))
            nodes, upper_indices = nodes[is_in_range], upper_indices[is_in_range]
            lower, upper = values[upper_indices - 1], values[upper_indices]
            for decimals in range(12, -1, -1):
                rounded = np.round(lower / 2 + upper / 2, decimals)
                is_between = (lower < rounded) & (rounded < upper)
                threshold[nodes[is_between]] = rounded[is_between]
        return replace(self, splits=replace(self.splits, threshold=threshold))


def _validate_shape(name: str, array: Array | None, expected_shape: tuple[int, ...]) -> None:
    shape = None if array is None else array.shape
    if shape != expected_shape:
        raise ValueError(f"{name} must have shape {expected_shape}, got {shape}.")
