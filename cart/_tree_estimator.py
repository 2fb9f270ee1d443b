"""The methods shared by the estimators that fit a single tree."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from cart._base import BaseEstimator
from cart._features import Feature, encode_training_features, get_feature_names
from cart._metrics import NodeLosses
from cart._rules import Rule, Step, get_path_steps, iterate_rules
from cart._targets import Target
from cart._tree import Tree
from cart._validation import validate_integer
from cart.kernels import Array


class TreeEstimator(BaseEstimator):
    """An estimator that fits one `Tree` and stores it as `tree_`."""

    tree_: Tree

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the tree to training data.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            The training samples. NaN and None are missing values; infinity is rejected.
        y : array-like of shape (n_samples,)
            Class labels of any hashable type, or numbers for a regressor.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights; 1 by default. Samples with zero weight are ignored.

        Returns
        -------
        self
        """
        tree = self._fit_encoded(*self._encode_training_data(X, y, sample_weight))
        return self._set_tree(tree, has_feature_names=get_feature_names(X) is not None)

    def apply(self, X: Any) -> Array:
        """Find the leaf of each sample.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.

        Returns
        -------
        ndarray of shape (n_samples,)
            Node indices in `tree_`.
        """
        return self._find_leaves(X).astype(np.intp)

    def predict(self, X: Any) -> Array:
        """Predict the majority class, or the mean, of each sample's leaf.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.

        Returns
        -------
        ndarray of shape (n_samples,)
            Labels from `classes_`, or numbers for a regressor.
        """
        return self._get_fitted_tree().prediction.take(self._find_leaves(X))

    def score_by_depth(
        self, X: Any, y: Any, depths: Sequence[int] | None = None, sample_weight: Any = None
    ) -> Array:
        """Score the tree truncated to each depth, without refitting.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.
        y : array-like of shape (n_samples,)
            The true values.
        depths : sequence of int, optional
            Depths >= 0; by default 1 to `get_depth()`. A greater depth scores the full tree.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights; 1 by default.

        Returns
        -------
        ndarray of shape (n_depths,)
            The result of `score` at each depth.
        """
        scores = compute_node_losses(self, X, y, sample_weight).compute_score_by_depth()
        tree_depth = len(scores) - 1
        if depths is None:
            depths = range(1, max(tree_depth, 1) + 1)
        return scores[[min(validate_integer("depth", depth, 0), tree_depth) for depth in depths]]

    def get_depth(self) -> int:
        """Return the depth of the deepest leaf; 0 if the root is a leaf."""
        return self._get_fitted_tree().max_depth

    def get_n_leaves(self) -> int:
        """Return the number of leaves."""
        return self._get_fitted_tree().n_leaves

    @property
    def feature_importances_(self) -> Array:
        """Each feature's proportion of the total impurity decrease, of shape (n_features,)."""
        return self._get_fitted_tree().importances

    def rules(self) -> list[Rule]:
        """Express the tree as if-then rules.

        Returns
        -------
        list of Rule
            One for each leaf, from left to right. Every sample satisfies exactly one.
        """
        return list(iterate_rules(self._get_fitted_tree()))

    def explain(self, sample: Any) -> list[Step]:
        """Trace the decision path of one sample.

        Parameters
        ----------
        sample : array-like or Series of shape (n_features,), or of shape (1, n_features)
            A sample with the training columns.

        Returns
        -------
        list of Step
            One for each split from the root to the sample's leaf.
        """
        if hasattr(sample, "to_frame"):
            sample = sample.to_frame().T
        leaves = self._find_leaves(sample if np.ndim(sample) == 2 else [sample])
        if len(leaves) != 1:
            raise ValueError(f"sample must have one row, got {len(leaves)}.")
        return get_path_steps(self.tree_, leaves[0])

    def _encode_training_data(
        self, X: Any, y: Any, sample_weight: Any
    ) -> tuple[Array, tuple[Feature, ...], Target]:
        matrix, features = encode_training_features(X, getattr(self, "categorical_features", None))
        target = self._encode_training_target(y, len(matrix), sample_weight)
        return matrix, features, self._apply_class_weight(target)

    def _apply_class_weight(self, target: Target) -> Target:
        return target.with_class_weight(getattr(self, "class_weight", None))

    def _fit_encoded(self, matrix: Array, features: tuple[Feature, ...], target: Target) -> Tree:
        """Return the tree for validated, encoded input."""
        raise NotImplementedError

    def _set_tree(self, tree: Tree, *, has_feature_names: bool) -> Self:
        """Mark the estimator fitted. With `has_feature_names`, DataFrame columns are checked."""
        self.tree_ = tree
        self._set_fitted_attributes(
            tree.features, tree.classes, has_feature_names=has_feature_names
        )
        return self

    def _get_fitted_tree(self) -> Tree:
        self._check_fitted()
        return self.tree_

    def _find_leaves(self, X: Any) -> Array:
        matrix, is_finite = self._encode_features(X)
        return self.tree_.splits.find_leaves(matrix, assume_finite=is_finite)

    def _score_encoded(self, matrix: Array, target: Target) -> float:
        return NodeLosses(self.tree_, self.tree_.splits.find_leaves(matrix), target).compute_score()


class TreeClassifier(TreeEstimator):
    """A `TreeEstimator` that predicts classes."""

    def predict_proba(self, X: Any) -> Array:
        """Predict class probabilities: the proportions of training weight in each sample's leaf.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            Samples with the training columns.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            Columns are in the order of `classes_`.
        """
        return self._get_fitted_tree().proportions.take(self._find_leaves(X), axis=0)


def compute_node_losses(
    estimator: TreeEstimator, X: Any, y: Any, sample_weight: Any = None
) -> NodeLosses:
    """Return the loss of each node of a fitted `estimator` on unencoded X and y."""
    leaves = estimator._find_leaves(X)
    target = estimator._encode_test_target(y, len(leaves), sample_weight)
    return NodeLosses(estimator.tree_, leaves, target)
