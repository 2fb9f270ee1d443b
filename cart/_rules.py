"""Express a tree as conditions, rules and decision paths."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any

import numpy as np

from cart._features import Feature
from cart._tree import Tree

type _ConditionsByFeature = dict[int, Condition]


def format_exact(number: float, min_decimals: int = 0) -> str:
    """Return the shortest string that parses back to `number`, padded to `min_decimals`."""
    if number and not 1e-9 < abs(number) < 1e16:
        return repr(float(number))
    # Adding 0.0 turns -0.0 into 0.0.
    integer_part, _, fraction = np.format_float_positional(number + 0.0, trim="-").partition(".")
    return f"{integer_part}.{fraction:0<{min_decimals}}".rstrip(".")


@dataclass(frozen=True)
class Condition:
    """A constraint on one feature. ``a & b`` intersects two constraints on the same feature.

    Attributes
    ----------
    feature : int
        The index of the feature.
    column : Feature
        Its name and categories.
    low, high : float
        A numeric value must satisfy ``low < value <= high``.
    among : tuple or None
        The categories that are allowed; None allows all that are not in `outside`.
    outside : tuple
        The categories that are excluded.
    missing : bool
        Whether a missing value satisfies the condition.
    """

    feature: int
    column: Feature
    low: float = -inf
    high: float = inf
    among: tuple[Hashable, ...] | None = None
    outside: tuple[Hashable, ...] = ()
    missing: bool = True

    def __and__(self, other: Condition) -> Condition:
        outside = self.outside + tuple(item for item in other.outside if item not in self.outside)
        among = other.among if self.among is None else self.among
        if among is not None:
            allowed = among if other.among is None else other.among
            among = tuple(item for item in among if item in allowed and item not in outside)
            outside = ()
        low, high = max(self.low, other.low), min(self.high, other.high)
        missing = self.missing and other.missing
        return Condition(self.feature, self.column, low, high, among, outside, missing)

    @property
    def admits_none(self) -> bool:
        """Whether no non-missing value satisfies the condition."""
        return self.low >= self.high or self.among == ()

    @property
    def admits_all(self) -> bool:
        """Whether every non-missing value satisfies the condition."""
        return (self.low, self.high, self.among, self.outside) == (-inf, inf, None, ())

    def text(
        self, unit: str = "", *, missing: bool | None = None, decimals: int = 0, at_most: str = "<="
    ) -> str:
        """Format the condition, with thresholds that parse back exactly.

        Parameters
        ----------
        unit : str, default=""
            The unit to print after the last threshold.
        missing : bool, optional
            Whether to append "or missing" if a missing value satisfies the condition. By default
            it is appended if the feature had missing values in training.
        decimals : int, default=0
            The minimum number of decimals in a threshold.
        at_most : str, default="<="
            The symbol for "less than or equal to".

        Returns
        -------
        str
            For example ``25 < GR <= 45.25 API``.
        """
        name, unit = self.column.name, f" {unit}".rstrip()
        low, high = format_exact(self.low, decimals), format_exact(self.high, decimals)
        if self.admits_none and (self.low == inf or self.among == ()):
            return f"{name} is missing"
        if self.admits_all:
            return f"{name} is not missing"
        if self.among is not None:
            expression = f"{name} in {{{', '.join(map(repr, self.among))}}}"
        elif self.outside:
            expression = f"{name} not in {{{', '.join(map(repr, self.outside))}}}"
        elif self.high == inf:
            expression = f"{name} > {low}{unit}"
        elif self.low == -inf:
            expression = f"{name} {at_most} {high}{unit}"
        else:
            expression = f"{low} < {name} {at_most} {high}{unit}"
        show_missing = self.column.has_missing if missing is None else missing
        return f"({expression} or missing)" if self.missing and show_missing else expression

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Rule:
    """The conjunction of conditions that selects a node's samples, and the node's prediction.

    Attributes
    ----------
    node : int
        The index of the node in the tree.
    conditions : tuple of Condition
        At most one for each feature, in feature order.
    prediction : object
        A class label, or the mean in regression.
    samples : int
        The number of training samples in the node.
    """

    node: int
    conditions: tuple[Condition, ...]
    prediction: Any
    samples: int

    def format_premise(self, units: Mapping[str, str] | None = None, **options: Any) -> str:
        """Format the conditions joined by AND, or "anything" if there are none.

        Parameters
        ----------
        units : mapping of str to str, optional
            Units by feature name.
        **options
            `missing`, `decimals` and `at_most`, as in `Condition.text`.

        Returns
        -------
        str
        """
        units = units or {}
        expressions = [
            condition.text(units.get(condition.column.name, ""), **options)
            for condition in self.conditions
        ]
        return " AND ".join(expressions) or "anything"

    def text(self, units: Mapping[str, str] | None = None, **options: Any) -> str:
        """Format the rule as ``IF premise THEN prediction``.

        Parameters
        ----------
        units : mapping of str to str, optional
            Units by feature name.
        **options
            `missing`, `decimals` and `at_most`, as in `Condition.text`.

        Returns
        -------
        str
        """
        return f"IF {self.format_premise(units, **options)} THEN {self.prediction}"

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Step:
    """One split on a sample's decision path.

    Attributes
    ----------
    node : int
        The index of the node in the tree.
    question : Condition
        The condition for going to the left child.
    answer : bool
        Whether the sample satisfies it.
    """

    node: int
    question: Condition
    answer: bool


def get_split_condition(tree: Tree, node: int, *, is_left: bool = True) -> Condition:
    """Return the condition that sends a sample from `node` to its left or right child."""
    splits = tree.splits
    index = int(splits.feature[node])
    feature = splits.features[index]
    missing = bool(splits.missing_left[node]) == is_left
    if feature.categories is None:
        threshold = float(splits.threshold[node])
        if is_left:
            return Condition(index, feature, high=threshold, missing=missing)
        return Condition(index, feature, low=threshold, missing=missing)
    codes = np.sort(splits.get_category_codes(node))
    left_categories = tuple(feature.categories[code] for code in codes)
    if is_left:
        return Condition(index, feature, among=left_categories, missing=missing)
    return Condition(index, feature, outside=left_categories, missing=missing)


def get_path_steps(tree: Tree, node: int) -> list[Step]:
    """Return the steps from the root to `node`."""
    return [
        Step(parent, get_split_condition(tree, parent), bool(child == tree.splits.left[parent]))
        for parent, child in pairwise(tree.splits.get_path_nodes(node))
    ]


def _merge_condition(
    conditions: _ConditionsByFeature, condition: Condition
) -> _ConditionsByFeature:
    if condition.feature in conditions:
        condition = conditions[condition.feature] & condition
    return conditions | {condition.feature: condition}


def _create_rule(tree: Tree, node: int, conditions: _ConditionsByFeature) -> Rule:
    sorted_conditions = tuple(conditions[feature] for feature in sorted(conditions))
    prediction = tree.prediction[node : node + 1].tolist()[0]  # a Python object for any dtype
    return Rule(node, sorted_conditions, prediction, int(tree.sample_count[node]))


def get_node_rule(tree: Tree, node: int) -> Rule:
    """Return the rule of `node`, which may be a leaf or an internal node."""
    conditions: _ConditionsByFeature = {}
    for step in get_path_steps(tree, node):
        condition = get_split_condition(tree, step.node, is_left=step.answer)
        conditions = _merge_condition(conditions, condition)
    return _create_rule(tree, int(node), conditions)


def iterate_rules(tree: Tree) -> Iterator[Rule]:
    """Yield the rule of each leaf, from left to right."""
    stack: list[tuple[int, _ConditionsByFeature]] = [(0, {})]
    while stack:
        node, conditions = stack.pop()
        if left_child := int(tree.splits.left[node]):
            for child, is_left in (left_child + 1, False), (left_child, True):
                condition = get_split_condition(tree, node, is_left=is_left)
                stack.append((child, _merge_condition(conditions, condition)))
        else:
            yield _create_rule(tree, node, conditions)
