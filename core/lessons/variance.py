"""Lesson 7: trees fitted to bootstrap samples, and their vote."""

import math

import numpy as np

from cart import BaggingClassifier, Tree
from cart.lowlevel import Array
from core.modeling.experiment import Experiment
from data.caching import cache_results

SHALLOW_DEPTH = 2
MAX_ENSEMBLE_SIZE = 100
MAX_ENSEMBLE_ROWS = 100_000  # MAX_ENSEMBLE_SIZE full trees on more rows would need gigabytes


@cache_results(16)
def fit_bootstrap_tree(experiment: Experiment, seed: int) -> Tree:
    """Return the full tree on one bootstrap sample. Its classes are indices of facies."""
    samples = experiment.get_samples()
    ensemble = BaggingClassifier(n_estimators=1, random_state=seed)
    ensemble.fit(samples.matrix, samples.facies_indices)
    return ensemble.estimators_[0].tree_.with_rounded_thresholds(np.sort(samples.matrix, axis=0))


def compute_disagreement(experiment: Experiment, seed: int, max_depth: int | None) -> float:
    """Return the share of validation predictions that differ between `seed` and `seed + 1`."""
    matrix = experiment.get_samples("validation").matrix

    def predict_facies(tree_seed: int) -> Array:
        tree = fit_bootstrap_tree(experiment, tree_seed).truncate_to_depth(max_depth)
        return tree.prediction.take(tree.splits.find_leaves(matrix))

    return float(np.mean(predict_facies(seed) != predict_facies(seed + 1)))


@cache_results(4)
def compute_ensemble_scores(experiment: Experiment) -> Array:
    """Return the validation score of a vote of 1, 2, ..., MAX_ENSEMBLE_SIZE full trees."""
    training, validation = experiment.get_samples(), experiment.get_samples("validation")
    stride = math.ceil(len(training) / MAX_ENSEMBLE_ROWS)
    ensemble = BaggingClassifier(n_estimators=MAX_ENSEMBLE_SIZE)
    ensemble.fit(training.matrix[::stride], training.facies_indices[::stride])
    return ensemble.staged_score(validation.matrix, validation.facies_indices)
