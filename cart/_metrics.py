"""Score a tree, and every truncated or pruned version of it, in one pass over the samples."""

import numpy as np

from cart._pruning import PruningPath
from cart._targets import Target
from cart._tree import Tree
from cart.kernels import Array


class NodeLosses:
    """The loss that each node would incur as a leaf. A subtree's loss is the sum over its leaves.

    The score is ``1 - loss / normaliser``: accuracy in classification, and R^2 in regression.

    Parameters
    ----------
    tree : Tree
        The tree whose predictions are scored.
    leaves : int32 ndarray of shape (n_samples,)
        The leaf of each evaluation sample.
    target : Target
        The true value and weight of each evaluation sample.

    Attributes
    ----------
    evaluated_tree : Tree
        The same splits, with the statistics of the evaluation samples.
    per_node : ndarray of shape (n_nodes,)
        The misclassified weight, or the weighted sum of squared errors.
    normaliser : float
        The total weight, or the total sum of squares.
    """

    def __init__(self, tree: Tree, leaves: Array, target: Target) -> None:
        self.tree = tree
        evaluated = Tree.from_samples(tree.splits, tree.criterion, leaves, target)
        self.evaluated_tree = evaluated
        if tree.classes is None:
            squared_bias = (evaluated.value - tree.value) ** 2
            self.per_node = evaluated.weight * (evaluated.impurity + squared_bias)
            self.normaliser = float(evaluated.weight[0] * evaluated.impurity[0])
        else:
            correct_weight = evaluated.value[np.arange(tree.node_count), tree.class_index]
            self.per_node = evaluated.weight - correct_weight
            self.normaliser = float(evaluated.weight[0])

    def _convert_to_score(self, loss: Array) -> Array:
        if not self.normaliser:
            return np.where(loss == 0, 1.0, 0.0)
        return (self.normaliser - loss) / self.normaliser

    def compute_score(self) -> float:
        """Return the score of the full tree."""
        return float(self._convert_to_score(self.per_node[self.tree.splits.leaves].sum()))

    def compute_loss_by_depth(self) -> Array:
        """Return the loss of the tree truncated to each depth from 0 to its `max_depth`."""
        depth, is_leaf = self.tree.splits.depth, self.tree.splits.left == 0
        leaf_loss = np.cumsum(np.bincount(depth, self.per_node * is_leaf))
        loss: Array = leaf_loss + np.bincount(depth, self.per_node * ~is_leaf)
        return loss

    def compute_score_by_depth(self) -> Array:
        """Return the score of the tree truncated to each depth from 0 to its `max_depth`."""
        return self._convert_to_score(self.compute_loss_by_depth())

    def compute_score_by_alpha(self, path: PruningPath) -> Array:
        """Return the score at each step of `path`, the tree's pruning path."""
        return self._convert_to_score(path.sum_over_leaves(self.per_node, self.tree))


def compute_confusion_matrix(
    true_labels: Array, predicted_labels: Array, class_count: int
) -> Array:
    """Count samples by true class (rows) and predicted class (columns), given class indices."""
    flat_indices = true_labels.astype(np.intp) * class_count + predicted_labels
    return np.bincount(flat_indices, minlength=class_count**2).reshape(class_count, class_count)
