"""Minimal cost-complexity pruning: keep the subtree that minimizes impurity + alpha * n_leaves."""

from dataclasses import dataclass

import numpy as np

from cart._tree import Tree
from cart.kernels import Array
from cart.kernels.pruning import compute_pruning_sequence


@dataclass(frozen=True, eq=False)
class PruningPath:
    """The nested subtrees of weakest-link pruning. Step 0 is the unpruned tree.

    Attributes
    ----------
    ccp_alphas : ndarray of shape (n_steps,)
        The effective alpha of each step, non-decreasing.
    impurities : ndarray of shape (n_steps,)
        The total weighted impurity of the leaves after each step.
    n_leaves : ndarray of shape (n_steps,)
        The number of leaves after each step.
    collapse_step : ndarray of shape (n_nodes,)
        The first step after which each node is not a split.
    """

    ccp_alphas: Array
    impurities: Array
    n_leaves: Array
    collapse_step: Array

    def __getitem__(self, name: str) -> Array:
        """Support ``path["ccp_alphas"]``, as scikit-learn does."""
        array: Array = vars(self)[name]
        return array

    def sum_over_leaves(self, node_values: Array, tree: Tree) -> Array:
        """Sum `node_values`, of shape (n_nodes,), over the leaves of each step's subtree."""
        return _sum_over_leaves(node_values, tree, self.collapse_step, len(self.ccp_alphas))


def _sum_over_leaves(
    node_values: Array, tree: Tree, collapse_step: Array, step_count: int
) -> Array:
    # A node is a leaf from the step that collapses it until the step that collapses its parent.
    added = np.bincount(collapse_step, node_values, step_count)
    removed = np.bincount(collapse_step[tree.splits.parent[1:]], node_values[1:], step_count)
    return np.cumsum(added - removed)


def compute_pruning_path(tree: Tree) -> PruningPath:
    """Return the cost-complexity pruning path of `tree`."""
    risk = tree.impurity * tree.weight / tree.weight[0]
    alphas, collapse_step = compute_pruning_sequence(tree.splits.left, tree.splits.parent, risk)
    leaf_counts = _sum_over_leaves(np.ones(len(risk)), tree, collapse_step, len(alphas))
    impurities = np.maximum(_sum_over_leaves(risk, tree, collapse_step, len(alphas)), 0)
    return PruningPath(alphas, impurities, leaf_counts.round().astype(int), collapse_step)


def prune_tree(tree: Tree, ccp_alpha: float) -> Tree:
    """Collapse every node whose effective alpha is at most `ccp_alpha`. Zero prunes nothing."""
    if ccp_alpha <= 0:
        return tree
    path = compute_pruning_path(tree)
    return tree.collapse_nodes(path.ccp_alphas[path.collapse_step] <= ccp_alpha)
