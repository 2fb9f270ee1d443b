"""Grouped cross-validation and permutation importance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cart._base import BaseEstimator
from cart._metrics import NodeLosses
from cart._parallel import map_in_parallel
from cart._targets import Target, factorize_labels, validate_vector
from cart._tree import Tree
from cart._tree_estimator import TreeEstimator
from cart._validation import validate_integer, validate_optional_integer
from cart.kernels import Array


@dataclass(frozen=True, eq=False)
class GroupScores:
    """The result of `leave_one_group_out`.

    Attributes
    ----------
    groups : ndarray of shape (n_groups,)
        The sorted group labels.
    scores : ndarray of shape (n_groups,) or (n_groups, n_depths)
        The score on each group of a tree fitted to all the others.
    """

    groups: Array
    scores: Array


@dataclass(frozen=True, eq=False)
class PermutationImportances:
    """The result of `permutation_importance`.

    Attributes
    ----------
    importances : ndarray of shape (n_features, n_repeats)
        The decrease in score for each permutation of each feature.
    """

    importances: Array

    @property
    def importances_mean(self) -> Array:
        """The mean over repeats, of shape (n_features,)."""
        return np.asarray(self.importances.mean(axis=1))

    @property
    def importances_std(self) -> Array:
        """The standard deviation over repeats, of shape (n_features,)."""
        return np.asarray(self.importances.std(axis=1))


def leave_one_group_out(
    estimator: TreeEstimator,
    X: Any,
    y: Any,
    groups: Any,
    *,
    depths: Sequence[int] | None = None,
    balanced: bool = False,
    n_jobs: int | None = None,
) -> GroupScores:
    """Cross-validate a tree by holding out each group, such as a well, in turn.

    Parameters
    ----------
    estimator : DecisionTreeClassifier, DecisionTreeRegressor or OptimalTreeClassifier
        Supplies the parameters. It need not be fitted, and is not modified.
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples.
    y : array-like of shape (n_samples,)
        The target values.
    groups : array-like of shape (n_samples,)
        The group of each sample. There must be at least two groups.
    depths : sequence of int, optional
        Score each tree truncated to each of these depths, without refitting.
    balanced : bool, default=False
        Score a classifier by its mean recall over the classes in the held-out group.
    n_jobs : int, optional
        The number of threads; None or -1 uses every CPU. The result does not depend on it.

    Returns
    -------
    GroupScores
        With `groups`, and `scores` of shape (n_groups,), or (n_groups, n_depths) with `depths`.
    """
    matrix, features, target = estimator._clone()._encode_training_data(X, y, None)
    target = Target(target.y, target.classes)  # class weights are recomputed for each fold
    group_labels, group_indices = factorize_labels(
        validate_vector(groups, len(matrix), "groups"), "groups"
    )
    if len(group_labels) < 2:
        raise ValueError(f"groups must contain at least two groups, got {group_labels.tolist()}.")
    if balanced and target.classes is None:
        raise ValueError(f"balanced=True requires a classifier, got {estimator!r}.")
    if depths is not None:
        depths = [validate_integer("depth", depth, 0) for depth in depths]

    def fit_tree(row_mask: Array) -> Tree:
        training_target = estimator._apply_class_weight(target.select_rows(row_mask))
        return estimator._clone()._fit_encoded(matrix[row_mask], features, training_target)

    scores = score_held_out_groups(
        fit_tree, matrix, target, group_indices, depths, balanced=balanced, n_jobs=n_jobs
    )
    return GroupScores(group_labels, scores)


def score_held_out_groups(
    fit_tree: Callable[[Array], Tree],
    matrix: Array,
    target: Target,
    group_indices: Array,
    depths: Sequence[int] | None,
    *,
    balanced: bool,
    n_jobs: int | None = None,
) -> Array:
    """Return the scores of `leave_one_group_out` for encoded input.

    `fit_tree` takes a boolean mask of the training rows, of shape (n_samples,).
    """

    def score_group(group_index: int) -> Array | float:
        test_mask = group_indices == group_index
        tree = fit_tree(~test_mask)
        class_weight = "balanced" if balanced else None
        test_target = target.select_rows(test_mask).with_class_weight(class_weight)
        losses = NodeLosses(tree, tree.splits.find_leaves(matrix[test_mask]), test_target)
        if depths is None:
            return losses.compute_score()
        return losses.compute_score_by_depth().take(depths, mode="clip")

    return np.array(map_in_parallel(score_group, np.unique(group_indices), n_jobs))


def permutation_importance(
    estimator: BaseEstimator,
    X: Any,
    y: Any,
    *,
    n_repeats: int = 5,
    random_state: int | None = 0,
    sample_weight: Any = None,
    n_jobs: int | None = None,
) -> PermutationImportances:
    """Compute ``score(X, y) - score(X with column j permuted, y)`` for each feature j.

    Parameters
    ----------
    estimator : estimator
        Any fitted `cart` estimator.
    X : array-like or DataFrame of shape (n_samples, n_features)
        Samples with the training columns.
    y : array-like of shape (n_samples,)
        The true values.
    n_repeats : int, default=5
        The number of permutations of each feature.
    random_state : int or None, default=0
        The seed of the permutations. None takes a seed from the operating system.
    sample_weight : array-like of shape (n_samples,), optional
        Non-negative weights for scoring; 1 by default.
    n_jobs : int, optional
        The number of threads; None or -1 uses every CPU. The result does not depend on it.

    Returns
    -------
    PermutationImportances
        With `importances` of shape (n_features, n_repeats), and `importances_mean` and
        `importances_std` of shape (n_features,).
    """
    matrix, _ = estimator._encode_features(X)
    target = estimator._encode_test_target(y, len(matrix), sample_weight)
    repeat_count = validate_integer("n_repeats", n_repeats, 1)
    seed = validate_optional_integer("random_state", random_state, 0)
    generators = np.random.default_rng(seed).spawn(matrix.shape[1])
    baseline_score = estimator._score_encoded(matrix, target)

    def compute_score_decreases(feature: int) -> list[float]:
        permuted_matrix, decreases = matrix.copy(), []
        for _ in range(repeat_count):
            permuted_matrix[:, feature] = generators[feature].permutation(matrix[:, feature])
            decreases.append(baseline_score - estimator._score_encoded(permuted_matrix, target))
        return decreases

    importances = map_in_parallel(compute_score_decreases, range(matrix.shape[1]), n_jobs)
    return PermutationImportances(np.array(importances))
