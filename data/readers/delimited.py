"""Read CSV, TSV and other delimited text, in which title lines may precede the header."""

import re

import pandas as pd

from data.errors import DataError, NoWellDataError
from data.models.columns import DEPTH
from data.models.mnemonics import get_curve_type
from data.models.quantities import get_quantity, is_known_unit
from data.readers import cells
from data.readers.headings import get_heading_type, split_heading
from data.readers.limits import validate_table_shape
from data.readers.raw_table import Curve, RawTable, number_duplicate_curves, select_depth_unit
from data.readers.table_headings import get_table_heading_type

_CHARACTER_SEPARATORS = (",", ";", "\t", "|")
_HEADER_SEARCH_LINE_COUNT = 100
_MIN_ROW_NUMBER_COUNT = 4
_MAX_HEADER_LENGTH = 20_000  # characters
_DEPTH_IN_FEET_PATTERN = re.compile(r"(?i)depths?\W+(units?|are in|in)\W+(feet|ft)\b")


def read_delimited(text: str, source: str, fallback_well_name: str) -> RawTable:
    """Parse `text`. `source` and `fallback_well_name` are copied to the result."""
    *lines, remainder = (text + "\n").split("\n", _HEADER_SEARCH_LINE_COUNT)
    header_index, separator = _find_header(lines)
    headings = [split_heading(cell) for cell in cells.split_row(lines[header_index], separator)]
    if separator == cells.WHITESPACE and headings[0] == ("", ""):  # the header starts with "# "
        del headings[0]
    if _has_row_names(lines[header_index + 1 :], separator, len(headings)):
        headings.insert(0, ("", ""))
    notes = []
    title_lines = lines[:header_index]
    if any(re.search(r"\w", line) for line in title_lines):
        notes.append(f"the header is on line {header_index + 1}; the lines above it were skipped.")
    title_depth_unit = "ft" if any(map(_DEPTH_IN_FEET_PATTERN.search, title_lines)) else ""
    row_units, body_index = _read_units_row(lines, header_index, separator, len(headings))
    body = _remove_comment_lines("\n".join([*lines[body_index:], remainder]), separator)
    validate_table_shape(body.count("\n") - 1, len(headings))

    decimal_mark = cells.detect_decimal_mark(body, separator)
    column_names = [name for name, _ in headings]
    table = _read_rows(body, separator, column_names, body_index + 1, decimal_mark)
    curves = []
    for index, (name, heading_unit) in enumerate(headings):
        if name:
            values, cell_unit = _strip_unit_suffix(name, table[index])
            declared_units = [cell_unit, heading_unit, row_units[index]]
            if get_curve_type(name) == DEPTH:
                unit, conflicting_unit = select_depth_unit([*declared_units, title_depth_unit])
            else:
                unit, conflicting_unit = next(filter(None, declared_units), ""), ""
            curves.append(Curve(name, unit, values, conflicting_unit=conflicting_unit))
        elif table[index].notna().any():
            notes.append(f"column {index + 1} has no name, and was left out.")
    return RawTable(
        source,
        number_duplicate_curves(curves),
        fallback_well_name,
        decimal_mark,
        notes=tuple(notes),
    )


def _get_any_heading_type(heading: str) -> str | None:
    """Return the type that `heading` names in a table of logs or of tops, or None."""
    return get_heading_type(heading) or get_table_heading_type(split_heading(heading)[0])


def _count_curve_types(line: str, separator: str) -> int:
    """Return the number of distinct curve types that `line` names, or 0 if it is not a header."""
    row = cells.split_row(line[:_MAX_HEADER_LENGTH], separator)
    type_count = len({_get_any_heading_type(cell) for cell in row} - {None})
    is_prose = separator == cells.WHITESPACE and (2 * type_count < len(row) - 8 or "," in line)
    return 0 if is_prose or len(row) < 2 else type_count


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Return the index and separator of the first line that names the most curve types."""
    for separators, min_type_count in (_CHARACTER_SEPARATORS, 1), ((cells.WHITESPACE,), 2):
        type_counts = {
            (index, separator): _count_curve_types(line, separator)
            for index, line in enumerate(lines)
            for separator in separators
        }
        best_candidate = max(type_counts, key=type_counts.__getitem__)
        if type_counts[best_candidate] >= min_type_count:
            return best_candidate
    raise NoWellDataError(
        "no header row was found: it needs column names such as DEPTH, GR and RHOB."
    )


def _has_row_names(lines: list[str], separator: str, heading_count: int) -> bool:
    """Return whether each row starts with a name that has no heading, as R's `write.table` writes.

    The names must be distinct and quoted, or count from 1: otherwise any heading may be missing.
    """
    lines = [line for line in lines if line.strip()]
    rows = [cells.split_row(line, separator) for line in lines]
    if any(len(row) != heading_count + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    names = [row[0] for row in rows]
    if all(line.startswith('"') for line in lines):
        has_quoted_numbers = any(re.search(r'"-?\d+[.,]\d+"', line) for line in lines)
        return len(set(names)) == len(names) and not has_quoted_numbers
    is_count = names == [str(number) for number in range(1, len(rows) + 1)]
    return is_count and len(rows) >= _MIN_ROW_NUMBER_COUNT


def _read_units_row(
    lines: list[str], header_index: int, separator: str, column_count: int
) -> tuple[list[str], int]:
    """Return each column's unit from a row under the header, and the index of the next line."""
    indices = range(header_index + 1, len(lines))
    row_index = next((index for index in indices if re.search(r"\w|%", lines[index])), header_index)
    row = cells.split_row(lines[row_index], separator)
    empty_units = [""] * column_count
    if not _is_units_row(row):
        return empty_units, header_index + 1
    if separator == cells.WHITESPACE and len(row) != column_count:
        raise DataError(f"line {row_index + 1} gives units for only some of the columns.")
    return [cell.strip(" ()[]") for cell in row] + empty_units, row_index + 1


def _is_units_row(row: list[str]) -> bool:
    nonblank_cells = [cell.strip() for cell in row if cell.strip()]
    has_numbers = any(re.fullmatch(r"[-+]?[\d.,]+", cell) for cell in nonblank_cells)
    return not has_numbers and any(map(is_known_unit, nonblank_cells))


def _remove_comment_lines(body: str, separator: str) -> str:
    """Blank the lines that start with "#". One with a separator is data: a well may be "#1"."""
    if not body.startswith("#") and "\n#" not in body:
        return body
    comment_character = "." if separator == cells.WHITESPACE else f"[^{separator}\n]"
    return re.sub(f"(?m)^#{comment_character}*$", "", body)


def _strip_unit_suffix(name: str, values: pd.Series) -> tuple[pd.Series, str]:
    """Return `values` without a unit in the cells, as in `21.4%` or `1524 m`, and that unit."""
    if get_quantity(get_curve_type(name)) is None:
        return values, ""
    line_number = values.first_valid_index()
    if line_number is None:
        return values, ""
    match = re.fullmatch(r"[-+\d., ]*\d ?([^\d\s.,].*)", str(values[line_number]).strip())
    if not match or not is_known_unit(match[1]):
        return values, ""
    return values.str.strip().str.removesuffix(match[1]), match[1]


def _read_rows(
    body: str,
    separator: str,
    column_names: list[str],
    first_line_number: int,
    decimal_mark: str | None,
) -> pd.DataFrame:
    """Parse `body`. A short or long row is an error, because its values may have shifted."""
    column_count = len(column_names)
    text_columns = cells.find_text_columns(column_names)
    try:
        table = cells.read_columns(
            body, separator, column_count, first_line_number, decimal_mark, text_columns
        )
    except pd.errors.ParserError as error:
        if "EOF inside string" in str(error):
            raise DataError("a quotation mark is opened and never closed.") from error
        max_cell_count = _validate_row_lengths(body, separator, column_names, first_line_number)
        table = cells.read_columns(
            body, separator, max_cell_count, first_line_number, decimal_mark, text_columns
        )
    else:
        may_be_short = table[column_count - 1].isna() & (table.count(axis=1) > 1)
        if may_be_short.any() and not _is_rectangular(body, separator, len(table), column_count):
            _validate_row_lengths(body, separator, column_names, first_line_number)
    if table.empty:
        raise NoWellDataError("there are no rows under the header.")
    return table


def _validate_row_lengths(
    body: str, separator: str, column_names: list[str], first_line_number: int
) -> int:
    """Raise `DataError` if a row does not fit the header. Return the largest cell count."""
    named_count = max(index for index, name in enumerate(column_names) if name) + 1
    column_count = max_cell_count = len(column_names)
    for line_number, line in cells.iterate_nonblank_lines(body, first_line_number):
        row = cells.split_row(line, separator)
        nonblank_count = sum(bool(cell.strip()) for cell in row)
        is_too_long = any(map(str.strip, row[column_count:]))
        if is_too_long or (nonblank_count > 1 and len(row) < named_count):
            raise DataError(
                f"line {line_number} has {len(row)} values under {named_count} column names."
            )
        max_cell_count = max(max_cell_count, len(row))
    validate_table_shape(body.count("\n") - 1, max_cell_count)
    return max_cell_count


def _is_rectangular(body: str, separator: str, row_count: int, column_count: int) -> bool:
    """Return whether the number of unquoted separators proves that no row is short."""
    if separator == cells.WHITESPACE:
        return False
    unquoted_text = re.sub(r'"[^"]*"', "", body) if '"' in body else body
    return unquoted_text.count(separator) == row_count * (column_count - 1)
