"""Lesson 5: singleton leaves, the pruning curve, and the leakage of a split by rows."""

from typing import NamedTuple

import numpy as np

from cart import DecisionTreeClassifier
from cart.lowlevel import Array, compute_pruning_path
from core.lessons.importance import include_all_logs
from core.modeling.experiment import EvaluatedTree, Experiment
from data.caching import cache_results

CCP_ALPHAS = (0.0, *(float(f"{alpha:.2g}") for alpha in np.geomspace(2e-5, 0.05, 20)))
LEAF_SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500)


class PruningCurves(NamedTuple):
    """The scores of the full tree at each of CCP_ALPHAS."""

    training: Array
    validation: Array


class ValidationSplitScores(NamedTuple):
    """A full tree's accuracy on the same held-out rows, under two ways of splitting the data."""

    by_rows: float  # the other rows of their well are in training
    by_well: float  # no row of their well is in training


def find_singleton_leaves(evaluated: EvaluatedTree) -> Array:
    """Return the leaves that have exactly one training sample."""
    leaves = evaluated.tree.splits.leaves
    return np.extract(evaluated.tree.sample_count[leaves] == 1, leaves)


def find_singleton_window(evaluated: EvaluatedTree) -> tuple[float, float, float, float] | None:
    """Return the x and y bounds of a small window centred on a singleton leaf, if there is one."""
    sample_leaves, experiment = evaluated.get_leaves("training"), evaluated.experiment
    singleton_leaves = find_singleton_leaves(evaluated)
    if not len(singleton_leaves):
        return None
    points = experiment.get_samples().matrix[np.isin(sample_leaves, singleton_leaves)]
    median_point = points[np.argsort(points[:, 0])[len(points) // 2]]
    bounds = []
    for scale, value in zip(experiment.scales, median_point, strict=True):
        axis_length = np.ptp(scale.to_axis_coordinates((scale.low, scale.high)))
        half_width = axis_length * 2.5 / len(sample_leaves) ** 0.5
        centre = scale.to_axis_coordinates(value)
        bounds += [scale.from_axis_coordinate(centre + sign * half_width) for sign in (-1, 1)]
    x_low, x_high, y_low, y_high = bounds
    return x_low, x_high, y_low, y_high


@cache_results(8)
def compute_pruning_curves(experiment: Experiment) -> PruningCurves:
    """Score each pruning of the full tree. The `ccp_alpha` of `experiment` is ignored."""
    full_tree = experiment.with_settings(ccp_alpha=0.0).get_cart_tree()
    path = compute_pruning_path(full_tree.tree)
    steps = np.append(0, np.searchsorted(path.ccp_alphas, CCP_ALPHAS[1:], side="right") - 1)
    return PruningCurves(
        full_tree.get_losses("training").compute_score_by_alpha(path)[steps],
        full_tree.get_losses("validation").compute_score_by_alpha(path)[steps],
    )


@cache_results(4)
def compare_validation_splits(experiment: Experiment) -> ValidationSplitScores:
    """Score a full tree on every log, on a random fifth of the validation well's rows."""
    experiment = include_all_logs(experiment)
    training, validation = experiment.get_samples(), experiment.get_samples("validation")
    is_tested = np.random.default_rng(0).permutation(len(validation)) % 5 == 0

    def compute_accuracy(is_leaked: Array) -> float:
        X = np.concatenate([training.matrix, validation.matrix[is_leaked]])
        y = np.concatenate([training.facies_indices, validation.facies_indices[is_leaked]])
        model = DecisionTreeClassifier().fit(X, y)
        return model.score(validation.matrix[is_tested], validation.facies_indices[is_tested])

    return ValidationSplitScores(
        by_rows=compute_accuracy(~is_tested), by_well=compute_accuracy(np.zeros_like(is_tested))
    )
