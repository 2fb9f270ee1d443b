"""A model as a Python module that needs only the standard library."""

import keyword
from collections.abc import Iterable

from core.exports.conditions import Dialect, create_identifiers, format_branches, format_selection
from core.exports.preprocessing import (
    describe_rules,
    format_comments,
    format_terms,
    list_input_names,
    list_preprocessed_columns,
    list_source_columns,
)
from core.exports.request import ExportRequest
from core.modeling.facies_model import FaciesModel
from data.models.derived_logs import DERIVED_DECIMALS

_DIALECT = Dialect(
    quote_string=repr,
    missing_template="{} is None",
    present_template="{} is not None",
    format_membership=lambda variable, names: f"{variable} in {names!r}",
    join_and=" and ".join,
    join_or=lambda expressions: f"({' or '.join(expressions)})",
    needs_presence_check=True,
)

# The arithmetic is that of `data.models.normalisation`, step for step, so that results are equal.
_NORMALISE_GR_SOURCE = '''
def compute_percentile(sorted_values, fraction):
    position = (len(sorted_values) - 1) * fraction
    index = int(position)
    weight = position - index
    lower, upper = sorted_values[index], sorted_values[min(index + 1, len(sorted_values) - 1)]
    step = upper - lower
    return lower + step * weight if weight < 0.5 else upper - step * (1 - weight)


def normalise_gr(values, reference_values):
    """Return GR_NORMALISED for the measured GR of one whole well."""
    sorted_values = sorted(value for value in reference_values if not is_missing(value))
    if not sorted_values:
        raise ValueError("The well has no GR in the reference zone or interval.")
    p5, p95 = (compute_percentile(sorted_values, fraction) for fraction in (0.05, 0.95))
    if p5 == p95:
        return values
    low, high = GR_REFERENCE
    return [
        None
        if is_missing(value)
        else round((low + (value - p5) / (p95 - p5) * (high - low)) * 10000) / 10000
        for value in values
    ]
'''

_PREDICT_WELL_SOURCE = '''
def is_missing(value):
    return value is None or value != value


def predict_well(logs):
    """Return the facies of each sample of one whole well, or None where Cutoffs leaves it blank.

    `logs` is a dict or a DataFrame that has each of LOGS as measured, and any of OPTIONAL_LOGS.
    """
    columns = {name: list(logs[name]) for name in LOGS}
    for name, values in columns.items():
        if all(map(is_missing, values)):
            raise ValueError(f"The well has no {name}, which the tree needs.")
    for name in OPTIONAL_LOGS:
        columns[name] = list(logs[name]) if name in logs else [None] * len(columns[LOGS[0]])
    rows = [
        {name: None if is_missing(value) else value for name, value in zip(columns, sample)}
        for sample in zip(*columns.values())
    ]
'''


def _format_facies_function(model: FaciesModel) -> str:
    parameters = create_identifiers(list_input_names(model), keyword.kwlist)
    *branches, default = format_branches(model.tree, parameters, _DIALECT)
    lines = [
        f"def facies({', '.join(parameters)}):",
        '    """Return the facies of one sample. Pass None or NaN for a missing value."""',
        *(f"    {name} = None if {name} != {name} else {name}" for name in parameters),
        *(f"    if {premise}:\n        return {literal}" for premise, literal in branches),
        f"    return {default.facies_literal}",
    ]
    return "\n".join(lines)


def _format_row_variables(names: Iterable[str]) -> dict[str, str]:
    return {name: f"row[{name!r}]" for name in names}


def _format_row_function(model: FaciesModel) -> str:
    variables = _format_row_variables(list_preprocessed_columns(model))

    def format_missing_test(names: Iterable[str]) -> str:
        return " or ".join(f"{variables[name]} is None" for name in names)

    lines = ["def predict_row(row):"]
    for item in model.preprocessing.derived_logs:
        value, scale = format_terms(item, variables), 10**DERIVED_DECIMALS
        value = f"min(max({value}, 0), 1)" if item.is_clipped else f"({value})"
        lines += [
            f"    if {format_missing_test(item.source_logs)}:",
            f"        {variables[item.name]} = None",
            "    else:",
            f"        {variables[item.name]} = round({value} * {scale}) / {scale}",
        ]
    if model.selection:
        test = format_selection(model.selection, variables, _DIALECT)
        lines += [f"    if not ({test}):", "        return None"]
    lines += [
        f"    if {format_missing_test(model.logs[:2])}:",
        "        return None",
        f"    return facies({', '.join(variables[name] for name in model.logs)})",
    ]
    return "\n".join(lines)


def _format_well_function(model: FaciesModel) -> str:
    lines = [_PREDICT_WELL_SOURCE.strip()]
    if reference := model.gr_reference:
        variables = _format_row_variables(reference.rows.list_columns())
        test = f" if {format_selection(reference.rows, variables, _DIALECT)}" if variables else ""
        lines += [
            f'    reference_values = [row["GR"] for row in rows{test}]',
            '    for row, value in zip(rows, normalise_gr(columns["GR"], reference_values)):',
            '        row["GR"] = None if is_missing(value) else value',
        ]
    return "\n".join([*lines, "    return [predict_row(row) for row in rows]"])


def write_python(request: ExportRequest) -> str:
    model, reference = request.model, request.model.gr_reference
    codes = {facies.name: facies.code for facies in model.classes}
    reference_logs = reference.rows.list_columns() if reference else []
    logs = list(dict.fromkeys([*list_source_columns(model, required_only=True), *reference_logs]))
    header = [
        # Python would take "coding: NAME" in a leading comment, such as a unit, as the encoding.
        '"""Facies rules from Cutoffs."""',
        "",
        *format_comments(describe_rules(request, request.field.wells), "#"),
        "",
        f"LOGS = {logs!r}",
        f"OPTIONAL_LOGS = {[name for name in list_source_columns(model) if name not in logs]!r}",
        f"FACIES_CODES = {codes!r}",
    ]
    functions = [_format_facies_function(model), _format_row_function(model)]
    if reference:
        header.append(f"GR_REFERENCE = {float(reference.low), float(reference.high)}")
        functions.append(_NORMALISE_GR_SOURCE.strip())
    return "\n\n\n".join(["\n".join(header), *functions, _format_well_function(model)]) + "\n"
