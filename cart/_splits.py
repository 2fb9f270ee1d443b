"""The structure of a tree: its nodes' splits and children, without sample statistics."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from cart._features import Feature
from cart.kernels import Array, traversal

_ARRAY_DTYPES = frozendict[str, type](
    feature=np.int32,
    threshold=np.float64,
    left=np.int32,
    missing_left=np.bool_,
    category_offsets=np.int32,
    category_codes=np.int32,
)


@dataclass(frozen=True, eq=False)
class Splits:
    """A tree's splits, as parallel arrays indexed by node. Node 0 is the root.

    The kernels index with these arrays without bounds checks, so they are validated on
    construction and are read-only afterwards.

    Attributes
    ----------
    features : tuple of Feature
        The description of each column of the encoded matrix.
    feature : ndarray of shape (n_nodes,)
        The index of the feature that each node tests.
    threshold : ndarray of shape (n_nodes,)
        A sample goes left when ``value <= threshold``. NaN for a leaf or a categorical split;
        infinity for a split of missing values from all others.
    left : ndarray of shape (n_nodes,)
        The left child, or 0 for a leaf. The right child is ``left + 1``.
    missing_left : ndarray of shape (n_nodes,)
        Whether a missing value goes left.
    category_offsets : ndarray of shape (n_nodes + 1,)
        The bounds of each node's slice of `category_codes`.
    category_codes : ndarray
        The codes of the categories that go left, concatenated over the nodes.
    """

    features: tuple[Feature, ...]
    feature: Array
    threshold: Array
    left: Array
    missing_left: Array
    category_offsets: Array
    category_codes: Array

    def __post_init__(self) -> None:
        node_count, code_count = len(self.left), len(self.category_codes)
        if not node_count:
            raise ValueError("left is empty, but a tree has at least one node.")
        lengths = {"category_offsets": node_count + 1, "category_codes": code_count}
        for name, dtype in _ARRAY_DTYPES.items():
            array: Array = np.array(getattr(self, name), dtype)
            expected_shape = (lengths.get(name, node_count),)
            if array.shape != expected_shape:
                raise ValueError(
                    f"{name} has shape {array.shape}, but a tree of {node_count} nodes requires "
                    f"{expected_shape}."
                )
            array.setflags(write=False)
            object.__setattr__(self, name, array)
        if self.category_offsets[-1] != code_count:
            raise ValueError(
                f"category_offsets ends at {self.category_offsets[-1]}, but category_codes has "
                f"length {code_count}."
            )
        node = traversal.find_invalid_node(
            self.feature, self.left, self.category_offsets, len(self.features)
        )
        if node >= 0:
            raise ValueError(
                f"Node {node} of the tree has an impossible column, parent or child: "
                f"feature={self.feature[node]}, left={self.left[node]}."
            )

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickle through the constructor, which validates the arrays and makes them read-only.
        return Splits, tuple(getattr(self, field.name) for field in fields(self))

    def __len__(self) -> int:
        return len(self.left)

    @cached_property
    def _parents_and_depths(self) -> tuple[Array, Array]:
        parent, depth = traversal.compute_parents_and_depths(self.left)
        parent.setflags(write=False)
        return parent, depth

    @property
    def parent(self) -> Array:
        """The parent of each node. The root is its own parent."""
        return self._parents_and_depths[0]

    @property
    def depth(self) -> Array:
        """The depth of each node. The root has depth 0."""
        return self._parents_and_depths[1]

    @cached_property
    def leaves(self) -> Array:
        """The indices of the leaves, ascending."""
        return np.flatnonzero(self.left == 0)

    def get_category_codes(self, node: int) -> Array:
        """Return the codes of the categories that go left at `node`."""
        return self.category_codes[self.category_offsets[node] : self.category_offsets[node + 1]]

    def get_path_nodes(self, node: int) -> list[int]:
        """Return the nodes from the root to `node`, both included."""
        path = [int(node)]
        while path[-1]:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def find_leaves(self, matrix: Array, *, assume_finite: bool = False) -> Array:
        """Return the leaf of each row of `matrix`. `assume_finite` skips the scan for NaN."""
        if matrix.ndim != 2 or matrix.shape[1] != len(self.features):
            raise ValueError(
                f"matrix must have shape (n_samples, {len(self.features)}), got {matrix.shape}."
            )
        matrix = matrix.view()
        matrix.setflags(write=False)  # one compiled version then serves read-only input too
        has_missing = not assume_finite and np.isnan(matrix.min(initial=0))
        return traversal.find_leaves(
            matrix,
            self.feature,
            self.threshold,
            self.left,
            self.missing_left if has_missing else None,
            self.category_offsets,
            self.category_codes if len(self.category_codes) else None,
        )

    def map_pruned_nodes(self, collapse_mask: Array) -> Array:
        """Map each node to its highest ancestor in `collapse_mask`, or to itself if it has none."""
        if collapse_mask.shape != self.left.shape:
            raise ValueError(
                f"collapse_mask must have shape {self.left.shape}, got {collapse_mask.shape}."
            )
        return traversal.map_pruned_nodes(self.parent, collapse_mask)

    def get_subtree_mask(self, node: int) -> Array:
        """Return a mask of shape (n_nodes,) that selects `node` and its descendants."""
        mask: Array = self.map_pruned_nodes(np.arange(len(self)) == node) == node
        return mask
