"""The greedy CART classifier and regressor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from cart._features import Feature
from cart._growth import CandidateSplits, GrowthParameters, find_candidate_splits, grow_tree
from cart._pruning import PruningPath, compute_pruning_path
from cart._targets import ClassWeight, Target
from cart._tree import Tree
from cart._tree_estimator import TreeClassifier, TreeEstimator
from cart._validation import (
    resolve_sample_count,
    validate_integer,
    validate_non_negative,
    validate_optional_integer,
)
from cart.kernels import Array


@dataclass(eq=False, repr=False, kw_only=True)
class _GreedyTreeEstimator(TreeEstimator):
    """The parameters and methods shared by the classifier and the regressor."""

    _criteria: ClassVar[tuple[str, ...]]

    criterion: str
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_leaf: float = 1
    min_samples_split: float = 2
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    categorical_features: Sequence[int | str] | None = None
    random_state: Any = None

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> PruningPath:
        """Fit an unpruned tree, and compute its minimal cost-complexity pruning path.

        Each step collapses the node t with the least effective alpha,
        ``(R(t) - R(T_t)) / (n_leaves(T_t) - 1)``, where ``T_t`` is the subtree under t and ``R``
        is the total weighted impurity of the leaves. The estimator is not modified.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            The training samples.
        y : array-like of shape (n_samples,)
            The target values.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights; 1 by default.

        Returns
        -------
        PruningPath
            With `ccp_alphas`, `impurities` and `n_leaves`, each of shape (n_steps,).
        """
        return compute_pruning_path(self._clone(ccp_alpha=0.0).fit(X, y, sample_weight).tree_)

    def candidate_cutoffs(
        self, X: Any, y: Any, node: int = 0, sample_weight: Any = None
    ) -> list[CandidateSplits]:
        """List every threshold available to a node, with the impurity that it would leave.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_features)
            The training samples.
        y : array-like of shape (n_samples,)
            The target values.
        node : int, default=0
            A node index in `tree_`. Only the samples that reach it are used.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights; 1 by default.

        Returns
        -------
        list of CandidateSplits
            One for each numeric feature, with `column`, `cutoffs` and `impurities`.
        """
        matrix, _ = self._encode_features(X)
        splits = self.tree_.splits
        if validate_integer("node", node, 0) >= len(splits):
            raise ValueError(f"node must be less than the node count {len(splits)}, got {node}.")
        target = self._encode_training_target(y, len(matrix), sample_weight)
        target = self._apply_class_weight(target)
        row_mask = splits.get_subtree_mask(node)[splits.find_leaves(matrix)]
        if not row_mask.any():
            raise ValueError(f"No sample of X reaches node {node}.")
        parameters = self._validate_parameters(len(matrix))
        return find_candidate_splits(
            matrix[row_mask], self.features_, target.select_rows(row_mask), parameters
        )

    def _validate_parameters(self, row_count: int) -> GrowthParameters:
        if not isinstance(self.criterion, str) or self.criterion not in self._criteria:
            raise ValueError(f"criterion must be one of {self._criteria}, got {self.criterion!r}.")
        return GrowthParameters(
            "entropy" if self.criterion == "log_loss" else self.criterion,
            validate_optional_integer("max_depth", self.max_depth, 1),
            validate_optional_integer("max_leaf_nodes", self.max_leaf_nodes, 2),
            resolve_sample_count("min_samples_leaf", self.min_samples_leaf, 1, row_count),
            resolve_sample_count("min_samples_split", self.min_samples_split, 2, row_count),
            validate_non_negative("min_impurity_decrease", self.min_impurity_decrease),
            validate_non_negative("ccp_alpha", self.ccp_alpha),
        )

    def _fit_encoded(self, matrix: Array, features: tuple[Feature, ...], target: Target) -> Tree:
        return grow_tree(matrix, features, target, self._validate_parameters(len(matrix)))


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeClassifier(_GreedyTreeEstimator, TreeClassifier):
    """An exact CART classifier.

    Each node takes the split that minimizes ``w_left * I_left + w_right * I_right``, for a child's
    total weight ``w`` and impurity ``I``, over every midpoint of every feature.

    Parameters
    ----------
    criterion : {"gini", "entropy", "log_loss"}, default="gini"
        The impurity of class proportions ``p``: ``1 - sum(p ** 2)`` for "gini", and
        ``-sum(p * log2(p))`` for the other two.
    max_depth : int, optional
        The maximum depth, >= 1. Unlimited by default.
    max_leaf_nodes : int, optional
        The maximum number of leaves, >= 2. If set, the tree is grown best-first.
    min_samples_leaf : int or float, default=1
        The minimum number of samples in a leaf. A float is a fraction of n_samples, rounded up.
    min_samples_split : int or float, default=2
        The minimum number of samples in a node that is split, or a fraction as above.
    min_impurity_decrease : float, default=0.0
        The minimum ``(w * I - w_left * I_left - w_right * I_right) / w_root`` of a split.
    ccp_alpha : float, default=0.0
        The cost of a leaf in minimal cost-complexity pruning. Zero prunes nothing.
    categorical_features : sequence of int or str, optional
        Columns to treat as categorical, besides those of strings, booleans or pandas categories.
    random_state : object, optional
        Ignored, because fitting is deterministic. Accepted for compatibility with scikit-learn.
    class_weight : dict or "balanced", optional
        A factor on the sample weights of each class. "balanced" uses
        ``n_samples / (n_classes * class_count)``.

    Attributes
    ----------
    tree_ : Tree
        The fitted tree.
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    n_classes_, n_features_in_ : int
        The numbers of classes and of features.
    feature_names_in_ : ndarray of shape (n_features,)
        Defined only if X was a DataFrame whose column names are all strings.

    Examples
    --------
    >>> tree = DecisionTreeClassifier().fit([[30], [60], [90]], ["sand", "sand", "shale"])
    >>> print(tree.rules()[0])
    IF feature_0 <= 75 THEN sand
    """

    _criteria = ("gini", "entropy", "log_loss")

    criterion: str = "gini"
    class_weight: ClassWeight = None


@dataclass(eq=False, repr=False, kw_only=True)
class DecisionTreeRegressor(_GreedyTreeEstimator):
    """An exact CART regressor. Each leaf predicts the weighted mean of its training samples.

    Parameters
    ----------
    criterion : {"squared_error"}, default="squared_error"
        The impurity ``I`` is the weighted variance, ``sum(w * (y - mean) ** 2) / sum(w)``.
    max_depth : int, optional
        The maximum depth, >= 1. Unlimited by default.
    max_leaf_nodes : int, optional
        The maximum number of leaves, >= 2. If set, the tree is grown best-first.
    min_samples_leaf : int or float, default=1
        The minimum number of samples in a leaf. A float is a fraction of n_samples, rounded up.
    min_samples_split : int or float, default=2
        The minimum number of samples in a node that is split, or a fraction as above.
    min_impurity_decrease : float, default=0.0
        The minimum ``(w * I - w_left * I_left - w_right * I_right) / w_root`` of a split.
    ccp_alpha : float, default=0.0
        The cost of a leaf in minimal cost-complexity pruning. Zero prunes nothing.
    categorical_features : sequence of int or str, optional
        Columns to treat as categorical, besides those of strings, booleans or pandas categories.
    random_state : object, optional
        Ignored, because fitting is deterministic. Accepted for compatibility with scikit-learn.

    Attributes
    ----------
    tree_ : Tree
        The fitted tree.
    n_features_in_ : int
        The number of features.
    feature_names_in_ : ndarray of shape (n_features,)
        Defined only if X was a DataFrame whose column names are all strings.

    Examples
    --------
    >>> tree = DecisionTreeRegressor(max_depth=1).fit([[1], [2], [9]], [1.0, 2.0, 8.0])
    >>> tree.predict([[0], [10]]).tolist()
    [1.5, 8.0]
    """

    _criteria = ("squared_error",)
    _estimator_type = "regressor"

    criterion: str = "squared_error"


def wrap_tree(tree: Tree) -> TreeEstimator:
    """Return a fitted estimator that predicts with `tree` and checks DataFrame column names."""
    estimator_type = DecisionTreeRegressor if tree.classes is None else DecisionTreeClassifier
    return estimator_type(criterion=tree.criterion)._set_tree(tree, has_feature_names=True)
