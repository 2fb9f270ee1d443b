"""A tree as one spreadsheet formula of nested IF calls, in cells to paste at A1."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from openpyxl.utils import get_column_letter

from cart import Tree
from cart.lowlevel import format_exact, get_split_condition
from core.exports.conditions import Dialect, format_condition, format_selection, quote_text
from core.exports.preprocessing import (
    NORMALISED_GR,
    NOTE,
    WellPercentiles,
    collapse_whitespace,
    describe_rules,
    format_terms,
    get_measured_units,
    list_well_percentiles,
)
from core.exports.request import ExportRequest
from core.modeling.facies_model import FaciesModel
from core.modeling.merged_rules import merge_sibling_leaves
from core.modeling.preprocessing import Preprocessing
from data.errors import DataError
from data.models.columns import FACIES, WELL
from data.models.derived_logs import DERIVED_DECIMALS, DerivedLog
from data.models.normalisation import NORMALISED_GR_DECIMALS, GrReference
from data.models.units import NORMALISED_GR_UNIT
from data.writers.csv import escape_formula

_MAX_FORMULA_LENGTH = 8192  # Excel's limit, in characters
_MAX_TREE_DEPTH = 58  # Excel's limit of 64 nested calls, minus the blank test and one condition
_MIN_CHARACTERS_PER_LEAF = 20

type Separator = Literal[",", ";"]
type _Column = list[str]  # the cells from row 1 down


@dataclass(frozen=True)
class _Syntax:
    """Formula syntax. A locale that separates arguments with ";" has decimal commas."""

    separator: Separator

    def format_call(self, function_name: str, *arguments: str) -> str:
        return f"{function_name}({self.separator.join(arguments)})"

    def format_number(self, number: float) -> str:
        return format_exact(number).replace(".", "," if self.separator == ";" else ".")

    def combine_tests(self, function_name: str, tests: list[str]) -> str:
        return tests[0] if len(tests) == 1 else self.format_call(function_name, *tests)

    def format_membership(self, cell: str, names: list[str]) -> str:
        """Compare with EXACT, because `=` ignores case. CSV from Cutoffs has escaped names."""
        spellings = dict.fromkeys([*names, *map(_escape_cell, names)])
        tests = [self.format_call("EXACT", cell, _quote_string(name)) for name in spellings]
        return self.combine_tests("OR", tests)

    @cached_property
    def dialect(self) -> Dialect:
        return Dialect(
            quote_string=_quote_string,
            missing_template='{}=""',
            present_template='{}<>""',
            format_membership=self.format_membership,
            join_and=lambda tests: self.combine_tests("AND", tests),
            join_or=lambda tests: self.combine_tests("OR", tests),
            needs_presence_check=True,
            format_number=self.format_number,
        )


def _quote_string(text: str) -> str:
    """Return a string expression with no tab or line break, either of which would end the cell."""
    return re.sub(r"[\t\n\r]", lambda match: f'"&CHAR({ord(match[0])})&"', quote_text(text, '"'))


def _escape_cell(text: str) -> str:
    return str(escape_formula(collapse_whitespace(text)))


def _format_subtree(tree: Tree, node: int, cells: list[str], syntax: _Syntax) -> str:
    if not (left_child := int(tree.splits.left[node])):
        return syntax.dialect.quote_string(str(tree.prediction[node]))
    condition, dialect = get_split_condition(tree, node), syntax.dialect
    if condition.feature < 2:  # the enclosing test has excluded blanks
        condition = replace(condition, missing=False)
        dialect = replace(dialect, needs_presence_check=False)
    return syntax.format_call(
        "IF",
        format_condition(condition, cells[condition.feature], dialect),
        _format_subtree(tree, left_child, cells, syntax),
        _format_subtree(tree, left_child + 1, cells, syntax),
    )


def _format_tree(model: FaciesModel, cells_by_log: dict[str, str], syntax: _Syntax) -> str:
    tree = merge_sibling_leaves(model.tree)
    cells = [cells_by_log[name] for name in model.logs]
    min_length = tree.n_leaves * _MIN_CHARACTERS_PER_LEAF
    if tree.max_depth <= _MAX_TREE_DEPTH and min_length <= _MAX_FORMULA_LENGTH:
        blank_tests = [f'{cell}=""' for cell in cells[:2]]
        if model.selection:
            is_selected = format_selection(model.selection, cells_by_log, syntax.dialect)
            blank_tests.append(syntax.format_call("NOT", is_selected))
        is_blank = syntax.combine_tests("OR", blank_tests)
        subtree = _format_subtree(tree, 0, cells, syntax)
        formula = "=" + syntax.format_call("IF", is_blank, '""', subtree)
        if len(formula) <= _MAX_FORMULA_LENGTH:
            return formula
    raise DataError(
        f"A tree of {tree.n_leaves:,} rules is too large for one spreadsheet formula, which holds "
        f"{_MAX_FORMULA_LENGTH:,} characters. Choose a smaller depth, or take the Python or SQL."
    )


def _build_percentile_columns(rows: list[WellPercentiles], syntax: _Syntax) -> list[_Column]:
    return [
        ["CONSTANTS FOR WELL", *(_escape_cell(row.well.name) for row in rows)],
        ["P5 (API)", *(syntax.format_number(row.low) for row in rows)],
        ["P95 (API)", *(syntax.format_number(row.high) for row in rows)],
    ]


def _format_normalisation(
    reference: GrReference, gr_cell: str, well_cell: str, lookup_range: str, syntax: _Syntax
) -> str:
    """Return the formula of normalised GR. It gives #N/A for a well not in `lookup_range`."""
    p5, p95 = (syntax.format_call("VLOOKUP", well_cell, lookup_range, index, "0") for index in "23")
    low, high = syntax.format_number(reference.low), syntax.format_number(reference.high)
    value = f"{low}+({gr_cell}-{p5})/({p95}-{p5})*({high}-{low})"
    rounded_value = syntax.format_call("ROUND", value, str(NORMALISED_GR_DECIMALS))
    return "=" + syntax.format_call("IF", f'{gr_cell}=""', '""', rounded_value)


def _format_derivation(derived_log: DerivedLog, cells: dict[str, str], syntax: _Syntax) -> str:
    value = format_terms(derived_log, cells, syntax.format_number)
    if derived_log.is_clipped:
        value = syntax.format_call("MIN", syntax.format_call("MAX", value, "0"), "1")
    is_blank = syntax.combine_tests("OR", [f'{cells[log]}=""' for log in derived_log.source_logs])
    rounded_value = syntax.format_call("ROUND", value, str(DERIVED_DECIMALS))
    return "=" + syntax.format_call("IF", is_blank, '""', rounded_value)


def write_formula(request: ExportRequest, separator: Separator = ",") -> str:
    """Return tab-separated cells: the headings in row 1, and the formulas in row 2.

    The columns are the measured logs, any derived logs and FACIES, then any NOTE. A normalised
    model also has WELL and GR_NORMALISED after the measured logs, and a table of each well's
    percentiles after NOTE.
    """
    model, syntax = request.model, _Syntax(separator)
    derived_logs = model.preprocessing.derived_logs
    columns: list[_Column] = []
    cells: dict[str, str] = {}  # the address of each log's preprocessed value

    def append_column(name: str, heading: str, *formulas: str) -> None:
        columns.append([_escape_cell(heading), *formulas])
        cells[name] = f"{get_column_letter(len(columns))}2"

    for name, unit in get_measured_units(model).items():
        append_column(name, f"{name} ({unit})" if unit else name)
    trailing_columns = []
    if model.preprocessing != Preprocessing() or request.min_bed_thickness:
        trailing_columns.append([NOTE, _escape_cell(" ".join(describe_rules(request)))])
    if model.gr_reference:
        percentiles = list_well_percentiles(request.field.wells, model.gr_reference)
        trailing_columns += _build_percentile_columns(percentiles, syntax)
        # WELL, GR_NORMALISED and FACIES are yet to be appended.
        column_count = len(columns) + 3 + len(derived_logs) + len(trailing_columns)
        first, last = get_column_letter(column_count - 2), get_column_letter(column_count)
        lookup_range = f"${first}$1:${last}${len(percentiles) + 1}"
        append_column(WELL, WELL)
        normalisation = _format_normalisation(
            model.gr_reference, cells["GR"], cells[WELL], lookup_range, syntax
        )
        append_column("GR", f"{NORMALISED_GR} ({NORMALISED_GR_UNIT})", normalisation)
    for item in derived_logs:
        append_column(item.name, item.name, _format_derivation(item, cells, syntax))
    columns.append([FACIES, _format_tree(model, cells, syntax)])
    rows = zip_longest(*columns, *trailing_columns, fillvalue="")
    return "".join("\t".join(row) + "\n" for row in rows)
