"""A tree's conditions as boolean expressions, which match its routing of missing values too."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from cart import Condition, Tree
from cart.lowlevel import format_exact
from core.modeling.merged_rules import iterate_merged_rules
from data.models.columns import ZONE
from data.models.row_selection import RowFilter, RowSelection


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """The syntax of boolean expressions in one language.

    Attributes
    ----------
    quote_string
        Returns a string literal.
    missing_template, present_template
        Tests of whether the variable at `{}` is missing or present.
    format_membership
        Returns a test of whether a variable equals one of some category names.
    join_and, join_or
        Return the conjunction and the disjunction of some expressions.
    needs_presence_check
        Whether a variable must be tested for presence before it is compared.
    format_number
        Returns a numeric literal.
    """

    quote_string: Callable[[str], str]
    missing_template: str
    present_template: str
    format_membership: Callable[[str, list[str]], str]
    join_and: Callable[[list[str]], str]
    join_or: Callable[[list[str]], str]
    needs_presence_check: bool
    format_number: Callable[[float], str] = format_exact


class Branch(NamedTuple):
    """The expression that selects a leaf, and the leaf's facies as a string literal."""

    premise: str
    facies_literal: str


def quote_text(text: str, quote_mark: str) -> str:
    """Enclose `text` in `quote_mark`, and escape each one inside it by doubling."""
    return quote_mark + text.replace(quote_mark, 2 * quote_mark) + quote_mark


def create_identifiers(log_names: Sequence[str], reserved_names: Collection[str]) -> list[str]:
    """Return a distinct, valid identifier for each of `log_names`."""
    identifiers: list[str] = []
    for log_name in log_names:
        identifier = re.sub(r"\W", "_", log_name, flags=re.ASCII)
        if not identifier[0].isalpha():
            identifier = f"log_{identifier}"
        while identifier in identifiers or identifier in reserved_names:
            identifier += "_"
        identifiers.append(identifier)
    return identifiers


def format_condition(condition: Condition, variable: str, dialect: Dialect) -> str:
    missing_test = dialect.missing_template.format(variable)
    present_test = dialect.present_template.format(variable)
    if condition.admits_none and (condition.low == inf or condition.among == ()):
        return missing_test
    if condition.admits_all:
        return present_test

    comparisons = []
    if condition.low > -inf:
        comparisons.append(f"{variable} > {dialect.format_number(condition.low)}")
    if condition.high < inf:
        comparisons.append(f"{variable} <= {dialect.format_number(condition.high)}")
    if categories := condition.among or condition.outside:
        membership = dialect.format_membership(variable, list(map(str, categories)))
        comparisons.append(membership if condition.among else f"not ({membership})")

    return _join_comparisons(comparisons, variable, dialect, admits_missing=condition.missing)


def _join_comparisons(
    comparisons: list[str], variable: str, dialect: Dialect, *, admits_missing: bool
) -> str:
    if admits_missing:
        missing_test = dialect.missing_template.format(variable)
        return dialect.join_or([missing_test, dialect.join_and(comparisons)])
    if dialect.needs_presence_check:
        return dialect.join_and([dialect.present_template.format(variable), *comparisons])
    return dialect.join_and(comparisons)


def format_bounds(
    row_filter: RowFilter, variable: str, format_number: Callable[[float], str] = format_exact
) -> list[str]:
    bounds = {">=": row_filter.low, "<=": row_filter.high}
    return [
        f"{variable} {operator} {format_number(bound)}"
        for operator, bound in bounds.items()
        if bound is not None
    ]


def format_selection(
    selection: RowSelection, variables: Mapping[str, str], dialect: Dialect
) -> str:
    """Return the test of whether a row is in `selection`, which must not be ALL_ROWS."""
    tests = []
    if selection.zones:
        tests.append(dialect.format_membership(variables[ZONE], list(selection.zones)))
    for item in selection.filters:
        variable = variables[item.log]
        comparisons = format_bounds(item, variable, dialect.format_number)
        comparisons = comparisons or [dialect.present_template.format(variable)]
        tests.append(
            _join_comparisons(comparisons, variable, dialect, admits_missing=item.keeps_missing)
        )
    return dialect.join_and(tests)


def format_branches(tree: Tree, variables: Sequence[str], dialect: Dialect) -> list[Branch]:
    """Return one branch for each merged leaf. `variables` has one name for each feature."""
    branches = []
    for rule in iterate_merged_rules(tree):
        expressions = [
            format_condition(condition, variables[condition.feature], dialect)
            for condition in rule.conditions
        ]
        facies_literal = dialect.quote_string(str(rule.prediction))
        branches.append(Branch(dialect.join_and(expressions), facies_literal))
    return branches
