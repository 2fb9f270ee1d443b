"""Parse the ~A (data) section of a LAS file with pandas, and validate its shape.

lasio reads this section into one flat list and reshapes it, so a short row shifts every later
row, and one non-numeric cell turns every curve into text.
"""

import re

import pandas as pd

from data.errors import DataError
from data.readers import cells
from data.readers.limits import validate_table_shape

# A minus sign that joins two fixed-width numbers. It does not match in a date.
_JOINING_MINUS_PATTERN = re.compile(r"(?<=\d)-(?=\d+[.,]\d|999)")
_UNCLOSED_QUOTE_PATTERN = re.compile(r'(^|[\s,;])"[^"]*$')


def read_data_section(
    body: str,
    first_line_number: int,
    mnemonics: list[str],
    declared_delimiter: str,
    *,
    is_wrapped: bool,
) -> tuple[pd.DataFrame, str]:
    """Return a table with a column for each of `mnemonics`, and its decimal mark.

    `declared_delimiter` and `is_wrapped` come from the DLM and WRAP header items.
    """
    curve_count = len(mnemonics)
    body = body.replace("\x1a", "")  # the DOS end-of-file character
    if "#" in body:
        body = re.sub(r"(?m)^[ \t]*#.*", "", body)
    body = _blank_captions(body, mnemonics)
    if not (first_row_match := re.search(r"\S.*", body)):
        raise DataError("its ~A (data) section is empty.")
    first_row = first_row_match[0]
    validate_table_shape(body.count("\n") // (curve_count if is_wrapped else 1), curve_count)
    if '"' in body:
        _validate_quotes(body, first_line_number)
    separator = _detect_separator(first_row, declared_delimiter, curve_count)
    if is_wrapped:
        body = _JOINING_MINUS_PATTERN.sub(" -", body)
        body = _unwrap_rows(body, first_line_number, separator, curve_count)
    decimal_mark = cells.detect_decimal_mark(body, separator) or ("," if "," in first_row else ".")
    if separator == ",":
        decimal_mark = "."
    text_columns = cells.find_text_columns(mnemonics)

    def parse_rows(text: str) -> pd.DataFrame:
        return cells.read_columns(
            text, separator, curve_count, first_line_number, decimal_mark, text_columns
        )

    try:
        table = parse_rows(body)
        if table[curve_count - 1].notna().all():
            return table, decimal_mark
    except pd.errors.ParserError:
        pass  # The slower path below repairs the row or reports its line number.
    body = _repair_rows(body, separator, curve_count)
    for line_number, line in cells.iterate_nonblank_lines(body, first_line_number):
        if (value_count := len(cells.split_row(line, separator))) != curve_count:
            raise _create_row_length_error(line_number, value_count, curve_count)
    try:
        return parse_rows(body), decimal_mark
    except pd.errors.ParserError as error:
        raise DataError("a quotation mark in its ~A (data) section is misplaced.") from error


def _blank_captions(body: str, mnemonics: list[str]) -> str:
    """Blank the rules and the row of `mnemonics` that precede the data, keeping line numbers."""
    caption = r"[ \t,;]+".join(map(re.escape, mnemonics))
    match = re.match(rf"(?i)(?:[ \t]*+(?:{caption}[ \t]*|[-=_*+. \t]*+)\n)*", body)
    prefix = match[0] if match else ""
    return "\n" * prefix.count("\n") + body[len(prefix) :] if prefix.strip() else body


def _validate_quotes(body: str, first_line_number: int) -> None:
    """Raise `DataError` if a quoted value is not closed, as it would absorb the following rows."""
    for line_number, line in cells.iterate_nonblank_lines(body, first_line_number):
        if line.count('"') % 2 and _UNCLOSED_QUOTE_PATTERN.search(line):
            raise DataError(f"a quotation mark on line {line_number} is opened and never closed.")


def _detect_separator(row: str, declared_delimiter: str, curve_count: int) -> str:
    declared_delimiter = declared_delimiter.upper()
    if row.count(";") == curve_count - 1:
        return ";"
    if declared_delimiter == "COMMA" or ("," in row and not re.search(r"\d\s+[-\d]", row)):
        return ","
    requires_tabs = declared_delimiter == "TAB" or len(row.split()) != curve_count
    return "\t" if requires_tabs and row.count("\t") == curve_count - 1 else cells.WHITESPACE


def _repair_rows(body: str, separator: str, curve_count: int) -> str:
    """Separate numbers that are joined by a minus sign, or remove trailing separators.

    Also blanks a rule, such as a line of dashes.
    """
    body = re.sub(r"(?m)^[ \t]*[-=_]{4,}[ \t]*$", "", body)
    if separator == cells.WHITESPACE:
        return _JOINING_MINUS_PATTERN.sub(" -", body)
    cell_pattern = f"[^{separator}\n]*"
    row_pattern = f"(?:{cell_pattern}{separator}){{{curve_count - 1}}}{cell_pattern}"
    return re.sub(f"(?m)^({row_pattern}){separator}[ \t]*$", r"\1", body)


def _unwrap_rows(body: str, first_line_number: int, separator: str, curve_count: int) -> str:
    """Move all values of each depth to the line on which they start, preserving line numbers."""
    output_lines = [""] * (body.count("\n") + 1)
    delimiter = " " if separator == cells.WHITESPACE else separator
    row_line_number = row_value_count = first_line_value_count = 0
    for line_number, line in cells.iterate_nonblank_lines(body, first_line_number):
        line = line.strip().removesuffix(delimiter)
        line_value_count = len(cells.split_row(line, separator))
        if row_value_count == 0:
            first_line_value_count = first_line_value_count or line_value_count
            if first_line_value_count == 1 and line_value_count != 1:
                # Depths are alone on their lines, so the previous row has consumed this depth.
                raise _create_row_length_error(row_line_number, curve_count - 1, curve_count)
            row_line_number = line_number
            output_lines[row_line_number - first_line_number] += line
        else:
            output_lines[row_line_number - first_line_number] += delimiter + line
        row_value_count += line_value_count
        if row_value_count > curve_count:
            raise _create_row_length_error(row_line_number, row_value_count, curve_count)
        row_value_count %= curve_count
    if row_value_count:
        raise _create_row_length_error(row_line_number, row_value_count, curve_count)
    return "\n".join(output_lines)


def _create_row_length_error(line_number: int, value_count: int, curve_count: int) -> DataError:
    return DataError(
        f"line {line_number} has {value_count} values, but the header lists {curve_count} curves, "
        "so there is no telling which value belongs to which."
    )
