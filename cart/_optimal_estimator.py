"""The estimator for the exact optimal tree."""

import warnings
from dataclasses import dataclass

from cart._features import Feature
from cart._optimal import find_optimal_tree
from cart._targets import ClassWeight, Target
from cart._tree import Tree
from cart._tree_estimator import TreeClassifier
from cart._validation import validate_integer, validate_non_negative
from cart.kernels import Array


class UnprovenWarning(UserWarning):
    """Issued when the search reaches `time_limit` before it proves a tree optimal."""


@dataclass(eq=False, repr=False)
class OptimalTreeClassifier(TreeClassifier):
    """The tree of bounded depth that minimizes ``sum(w * (y != prediction))`` in training.

    The search is an exact branch and bound over every midpoint of every feature. Training
    features must be numeric, with no missing values.

    Parameters
    ----------
    max_depth : {1, 2, 3}, default=2
        The maximum depth.
    time_limit : float or None, default=60.0
        Seconds after which a depth-3 search keeps its best tree and issues `UnprovenWarning`.
        That tree is never worse than the greedy one. None means no limit.
    class_weight : dict or "balanced", optional
        A factor on the sample weights ``w`` of each class, as in `DecisionTreeClassifier`.

    Attributes
    ----------
    tree_ : Tree
        The fitted tree.
    proven_optimal_ : bool
        Whether the search completed.
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> OptimalTreeClassifier(max_depth=2).fit(X, y).score(X, y)
    1.0
    """

    _allows_missing = False

    max_depth: int = 2
    time_limit: float | None = 60.0
    class_weight: ClassWeight = None

    def _fit_encoded(self, matrix: Array, features: tuple[Feature, ...], target: Target) -> Tree:
        if validate_integer("max_depth", self.max_depth, 1) > 3:
            raise ValueError(f"max_depth must be 1, 2 or 3, got {self.max_depth}.")
        time_limit = self.time_limit
        if time_limit is not None:
            time_limit = validate_non_negative("time_limit", time_limit)
        tree, self.proven_optimal_ = find_optimal_tree(
            matrix, features, target, self.max_depth, time_limit
        )
        if not self.proven_optimal_:
            warnings.warn(
                f"The search stopped at time_limit={time_limit:g} s. The best tree found so far is "
                "unproven: one with a lower training error may exist.",
                UnprovenWarning,
                stacklevel=3,
            )
        return tree
