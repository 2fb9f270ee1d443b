"""Bootstrap aggregation of decision trees."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any, Self

import numpy as np

from cart._base import BaseEstimator
from cart._estimators import DecisionTreeClassifier
from cart._features import get_feature_names
from cart._parallel import map_in_parallel
from cart._targets import Target
from cart._validation import validate_integer, validate_optional_integer
from cart.kernels import Array

_MAX_ROWS_PER_CHUNK_PAIR = 100_000


@dataclass(eq=False, repr=False)
class BaggingClassifier(BaseEstimator):
    """A majority vote of trees, each fitted to a bootstrap sample of the training rows.

    Parameters
    ----------
    estimator : DecisionTreeClassifier, optional
        The parameters of each tree. By default the trees are fully grown.
    n_estimators : int, default=100
        The number of trees.
    random_state : int or None, default=0
        The seed of the bootstrap samples. None takes a seed from the operating system.
    n_jobs : int, optional
        The number of threads; None or -1 uses every CPU. The result does not depend on it.

    Attributes
    ----------
    estimators_ : list of DecisionTreeClassifier
        The fitted trees.
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    """

    estimator: DecisionTreeClassifier | None = None
    n_estimators: int = 100
    random_state: int | None = 0
    n_jobs: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit each tree to n rows drawn with replacement from the n rows of nonzero weight.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            The training samples.
        y : array-like of shape (n_samples,)
            The class labels.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights, which are multiplied by the number of times each row is drawn.

        Returns
        -------
        self
        """
        template = DecisionTreeClassifier() if self.estimator is None else self.estimator
        if not isinstance(template, DecisionTreeClassifier):
            raise ValueError(f"estimator must be a cart.DecisionTreeClassifier, got {template!r}.")
        tree_count = validate_integer("n_estimators", self.n_estimators, 1)
        seed = validate_optional_integer("random_state", self.random_state, 0)
        matrix, features, target = template._encode_training_data(X, y, sample_weight)
        has_feature_names = get_feature_names(X) is not None
        rows = np.arange(len(matrix)) if target.weights is None else np.flatnonzero(target.weights)

        def fit_estimator(rng: np.random.Generator) -> DecisionTreeClassifier:
            sampled_rows = rows[rng.integers(len(rows), size=len(rows))]
            draw_counts = np.bincount(sampled_rows, minlength=len(matrix))
            tree = template._fit_encoded(matrix, features, target.multiply_weights(draw_counts))
            return template._clone()._set_tree(tree, has_feature_names=has_feature_names)

        generators = np.random.default_rng(seed).spawn(tree_count)
        self.estimators_ = map_in_parallel(fit_estimator, generators, self.n_jobs)
        self._set_fitted_attributes(features, target.classes, has_feature_names=has_feature_names)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Compute the proportion of trees that predict each class.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            Columns are in the order of `classes_`.
        """
        matrix, _ = self._encode_features(X)
        return self._count_votes(matrix) / len(self.estimators_)

    def predict(self, X: Any) -> Array:
        """Predict the class with the most votes; on a tie, the first in `classes_`.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.

        Returns
        -------
        ndarray of shape (n_samples,)
            Labels from `classes_`.
        """
        matrix, _ = self._encode_features(X)
        return np.asarray(self.classes_.take(self._count_votes(matrix).argmax(axis=1)))

    def staged_score(self, X: Any, y: Any) -> Array:
        """Compute the accuracy of the ensemble after each tree is added.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.
        y : array-like of shape (n_samples,)
            The true labels.

        Returns
        -------
        ndarray of shape (n_estimators,)
            Element i is the accuracy of the vote of the first i + 1 trees.
        """
        matrix, _ = self._encode_features(X)
        true_labels = self._encode_test_target(y, len(matrix)).y
        staged_votes = self._accumulate_votes(matrix)
        return np.array([np.mean(votes.argmax(axis=1) == true_labels) for votes in staged_votes])

    def _accumulate_votes(self, matrix: Array) -> Iterator[Array]:
        """Yield the vote counts after each tree: one (n_samples, n_classes) array, mutated."""
        votes = np.zeros((len(matrix), self.n_classes_), np.int32)
        row_offsets = np.arange(len(matrix)) * self.n_classes_
        for estimator in self.estimators_:
            tree = estimator.tree_
            votes.ravel()[row_offsets + tree.class_index[tree.splits.find_leaves(matrix)]] += 1
            yield votes

    def _count_votes(self, matrix: Array) -> Array:
        def count_chunk_votes(chunk: Array) -> Array:
            return list(self._accumulate_votes(chunk))[-1]

        chunks = np.array_split(matrix, 2 * ceil(len(matrix) / _MAX_ROWS_PER_CHUNK_PAIR))
        return np.concatenate(map_in_parallel(count_chunk_votes, chunks, self.n_jobs))

    def _score_encoded(self, matrix: Array, target: Target) -> float:
        is_correct = self._count_votes(matrix).argmax(axis=1) == target.y
        return float(np.average(is_correct, weights=target.weights))
