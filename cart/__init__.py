"""Exact decision trees on NumPy and Numba, with scikit-learn's API. See docs/cart.md."""

from cart._bagging import BaggingClassifier
from cart._base import NotFittedError
from cart._estimators import DecisionTreeClassifier, DecisionTreeRegressor
from cart._export import export_text
from cart._impurity import entropy, gini
from cart._inspection import leave_one_group_out, permutation_importance
from cart._optimal_estimator import OptimalTreeClassifier, UnprovenWarning
from cart._rules import Condition, Rule, Step
from cart._serialization import from_json, to_json
from cart._tree import Tree

__all__ = [
    "BaggingClassifier",
    "Condition",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "NotFittedError",
    "OptimalTreeClassifier",
    "Rule",
    "Step",
    "Tree",
    "UnprovenWarning",
    "entropy",
    "export_text",
    "from_json",
    "gini",
    "leave_one_group_out",
    "permutation_importance",
    "to_json",
]
