"""A tree as one nested If(test, a, b) that returns facies codes, for a log calculator.

The syntax follows Petrel's calculator, in which `U` is the undefined value.
"""

import math
from collections.abc import Sequence
from itertools import chain

from cart import Condition, Tree
from cart.lowlevel import format_exact, get_split_condition
from core.exports.conditions import create_identifiers, format_bounds
from core.exports.preprocessing import (
    NORMALISED_GR,
    PREDICTED_FACIES,
    describe_rules,
    format_comments,
    format_terms,
    get_column_name,
    list_preprocessed_columns,
    list_well_percentiles,
)
from core.exports.request import ExportRequest
from core.modeling.facies_model import FaciesModel
from core.modeling.merged_rules import merge_sibling_leaves
from data.errors import DataError
from data.models.columns import ZONE
from data.models.derived_logs import DERIVED_DECIMALS, DerivedLog

_MAX_TREE_DEPTH = 100
_RESERVED_NAMES = ("U", "If", "Or", "Round", PREDICTED_FACIES)


def _get_zone_code(condition: Condition, zone: object) -> int:
    assert condition.column.categories is not None
    return condition.column.categories.index(zone) + 1


def _format_test(condition: Condition, variable: str) -> str:
    """Return the test of a left child, which never orders an undefined value."""
    if condition.among is not None:
        values = [str(_get_zone_code(condition, zone)) for zone in condition.among]
        if condition.missing:
            values.append("U")
        return " Or ".join(f"{variable} = {value}" for value in values) or "1 = 0"
    if condition.high == math.inf:
        return "1 = 1" if condition.missing else f"If({variable} = U, 0, 1) = 1"
    threshold = format_exact(condition.high)
    if condition.feature < 2:  # the enclosing tests have excluded undefined values
        return f"{variable} <= {threshold}"
    substitute = threshold if condition.missing else math.ceil(condition.high) + 1
    return f"If({variable} = U, {substitute}, {variable}) <= {threshold}"


def _format_subtree(tree: Tree, node: int, variables: list[str], codes: list[int]) -> str:
    if not (left_child := int(tree.splits.left[node])):
        return str(codes[tree.class_index[node]])
    condition = get_split_condition(tree, node)
    test = _format_test(condition, variables[condition.feature])
    left, right = (
        _format_subtree(tree, child, variables, codes) for child in (left_child, left_child + 1)
    )
    return f"If({test}, {left}, {right})"


def _describe_normalisation_steps(request: ExportRequest) -> list[str]:
    if (reference := request.model.gr_reference) is None:
        return []
    low, high = format_exact(reference.low), format_exact(reference.high)
    lines = [f"First compute {NORMALISED_GR} in each well, with that well's line."]
    for row in list_well_percentiles(request.field.wells, reference):
        p5, p95 = format_exact(row.low), format_exact(row.high)
        value = f"{low} + (GR - {p5}) / ({p95} - {p5}) * ({high} - {low})"
        lines += [
            f"Well {row.well.name}:",
            f"{NORMALISED_GR} = If(GR = U, U, Round(({value}) * 10000) / 10000)",
        ]
    return lines


def _require_defined(expression: str, variables: Sequence[str]) -> str:
    """Return `expression`, or U where any of `variables` is undefined."""
    for variable in reversed(variables):
        expression = f"If({variable} = U, U, {expression})"
    return expression


def _format_derivation(derived_log: DerivedLog, variables: dict[str, str]) -> str:
    value, scale = format_terms(derived_log, variables), 10**DERIVED_DECIMALS
    value = f"If({value} < 0, 0, If({value} > 1, 1, {value}))" if derived_log.is_clipped else value
    sources = [variables[name] for name in derived_log.source_logs]
    expression = _require_defined(f"Round(({value}) * {scale}) / {scale}", sources)
    return f"{variables[derived_log.name]} = {expression}"


def _list_zones(model: FaciesModel) -> list[object]:
    """Return the zones whose codes the expression uses, in the order of those codes."""
    categories = (feature.categories or () for feature in model.tree.features)
    return list(dict.fromkeys(chain(*categories, model.selection.zones)))


def _require_selected(expression: str, model: FaciesModel, variables: dict[str, str]) -> str:
    """Return `expression`, or U outside the selection of `model`."""
    for item in reversed(model.selection.filters):
        variable, is_inside = variables[item.log], "1"
        for comparison in reversed(format_bounds(item, variable)):
            is_inside = f"If({comparison}, {is_inside}, 0)"
        test = f"If({variable} = U, {int(item.keeps_missing)}, {is_inside}) = 1"
        expression = f"If({test}, {expression}, U)"
    if codes := [_list_zones(model).index(zone) + 1 for zone in model.selection.zones]:
        test = " Or ".join(f"{variables[ZONE]} = {code}" for code in codes)
        expression = f"If({test}, {expression}, U)"
    return expression


def write_calculator(request: ExportRequest) -> str:
    """Return comments with the units and codes, a line for each derived log, and the expression."""
    model = request.model
    tree = merge_sibling_leaves(model.tree)
    if tree.max_depth > _MAX_TREE_DEPTH:
        raise DataError(
            f"A calculator expression may nest {_MAX_TREE_DEPTH} cutoffs, but the tree has depth "
            f"{tree.max_depth}. Choose a smaller depth, or take the Python or SQL."
        )
    logs = list_preprocessed_columns(model)
    column_names = [get_column_name(model, name) for name in logs]
    variables = dict(zip(logs, create_identifiers(column_names, _RESERVED_NAMES), strict=True))
    notes = [*describe_rules(request), *_describe_normalisation_steps(request)]
    for name, variable in zip(column_names, variables.values(), strict=True):
        if variable != name:
            notes.append(f"{variable} is the log {name}.")
        if name == ZONE:
            notes.append(f"{variable} must have these codes:")
            notes += [f"{code} = {zone}" for code, zone in enumerate(_list_zones(model), 1)]
    notes.append("U is the undefined value. Facies codes:")
    notes += [
        f"{facies.code} = {facies.name}"
        for facies in sorted(model.classes, key=lambda facies: facies.code)
    ]
    inputs = [variables[name] for name in model.logs]
    expression = _format_subtree(tree, 0, inputs, [facies.code for facies in model.classes])
    expression = _require_selected(_require_defined(expression, inputs[:2]), model, variables)
    lines = [
        *format_comments(notes, "#"),
        *(_format_derivation(item, variables) for item in model.preprocessing.derived_logs),
        f"{PREDICTED_FACIES} = {expression}",
    ]
    return "\n".join(lines) + "\n"
