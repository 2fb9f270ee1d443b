"""Lesson 6: impurity importance and permutation importance."""

from dataclasses import dataclass

import numpy as np

import cart
from cart.lowlevel import Array
from core.modeling.experiment import EvaluatedTree, Experiment
from data.caching import cache_results

NOISE_LOG = "Pure noise"

_MAX_LOGS = 8


@dataclass(frozen=True, eq=False)
class LogImportances:
    """Arrays with one item for each of `logs`."""

    logs: tuple[str, ...]
    impurity: Array  # the share of the total gain in training
    permutation: Array  # the validation accuracy that is lost when the log is shuffled
    split_counts: Array


def include_all_logs(experiment: Experiment) -> Experiment:
    """Return an experiment on the same rows with the field's other logs, up to _MAX_LOGS in all."""
    suggested_names = [log.name for log in experiment.field.logs if not log.is_auxiliary]
    names = dict.fromkeys([*experiment.logs, *suggested_names])
    return Experiment(experiment.field, tuple(names)[:_MAX_LOGS])


@cache_results(16)
def compute_importances(
    experiment: Experiment, max_depth: int | None, *, add_noise: bool
) -> LogImportances:
    """Fit a tree and measure its logs. With `add_noise`, the last one is NOISE_LOG."""
    training, validation = experiment.get_samples(), experiment.get_samples("validation")
    logs, X_training, X_validation = experiment.logs, training.matrix, validation.matrix
    if add_noise:
        rng = np.random.default_rng(0)
        logs = (*logs, NOISE_LOG)
        X_training = np.column_stack([X_training, rng.normal(size=len(training))])
        X_validation = np.column_stack([X_validation, rng.normal(size=len(validation))])
    model = cart.DecisionTreeClassifier(max_depth=max_depth)
    model.fit(X_training, training.facies_indices)
    permutation = cart.permutation_importance(model, X_validation, validation.facies_indices)
    splits = model.tree_.splits
    split_counts = np.bincount(splits.feature[splits.left > 0], minlength=len(logs))
    return LogImportances(
        logs, model.feature_importances_, permutation.importances_mean, split_counts
    )


def shuffle_feature(experiment: Experiment, feature: int) -> Array:
    """Return a copy of the validation matrix with one fixed permutation applied to `feature`."""
    matrix = experiment.get_samples("validation").matrix.copy()
    np.random.default_rng(0).shuffle(matrix[:, feature])
    return matrix


def compute_shuffled_accuracy(evaluated: EvaluatedTree, feature: int) -> float:
    """Return the validation accuracy after `shuffle_feature`."""
    tree, experiment = evaluated.tree, evaluated.experiment
    predictions = tree.class_index[tree.splits.find_leaves(shuffle_feature(experiment, feature))]
    return float(np.mean(predictions == experiment.get_samples("validation").facies_indices))
