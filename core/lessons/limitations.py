"""Lesson 9: the cost of a diagonal boundary, of many facies, and of a rare one."""

import numpy as np

from cart.lowlevel import Array
from core.lessons.impurity import count_training_facies
from core.modeling.experiment import EvaluatedTree, Experiment


def count_leaves_by_facies(evaluated: EvaluatedTree) -> Array:
    tree, facies_count = evaluated.tree, len(evaluated.experiment.field.facies)
    return np.bincount(tree.class_index[tree.splits.leaves], minlength=facies_count)


def find_rarest_facies(experiment: Experiment) -> int:
    """Return the index of the facies with the fewest training samples, of those that have any."""
    counts = count_training_facies(experiment)
    return int(np.where(counts > 0, counts, np.inf).argmin())


def compute_first_prediction_depths(experiment: Experiment) -> Array:
    """Return for each facies the least depth at which CART predicts it, or -1 if it never does.

    The root counts only if it is a leaf.
    """
    tree = experiment.get_cart_tree().tree
    first_node = 1 if tree.max_depth else 0
    depths = np.full(len(experiment.field.facies), tree.max_depth + 1)
    np.minimum.at(depths, tree.class_index[first_node:], tree.splits.depth[first_node:])
    return np.where(depths > tree.max_depth, -1, depths)


def count_leaves_for_score(experiment: Experiment, min_score: float) -> int:
    """Count the leaves of the shallowest tree with `min_score` in training, or of the full tree."""
    is_sufficient = experiment.compute_depth_curve("training") >= min_score
    depth_index = int(is_sufficient.argmax()) if is_sufficient.any() else -1
    return experiment.count_leaves_by_depth()[depth_index]
