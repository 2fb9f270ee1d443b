"""Read text whose column names are not in one delimited row, by rewriting it as TSV.

That is Petrel's header block, tops in columns padded with spaces, and tops with no header.
"""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from data.errors import DataError, NoWellDataError
from data.readers.cells import WHITESPACE, iterate_nonblank_lines, split_row
from data.readers.delimited import read_delimited
from data.readers.notes import DecisionNote
from data.readers.raw_table import RawTable
from data.readers.table_headings import get_zone_rank, parse_depth_heading

_HEADER_SEARCH_LENGTH = 20_000  # characters
_PETREL_HEADER_PATTERN = re.compile(
    r"(?ims)^[ \t]*BEGIN HEADER[ \t]*\n(.*?)^[ \t]*END HEADER[ \t]*$"
)
_PETREL_UNIT_PATTERN = re.compile(r"(?im)^#[ \t]*Unit in depth[ \t]*:[ \t]*(\S+)")
_PETREL_TYPE_PATTERN = re.compile(r"(?i)^(FLOAT|DOUBLE|INT|STRING|BOOL|DATE)\s*,")
_RULE_PATTERN = re.compile(r"(?m)^ *-+( +-+)+ *$")
_PADDING_PATTERN = re.compile(" {2,}")
_NUMBER_PATTERN = re.compile(r"\s*-?\d+([.,]\d*)?\s*")
_MAX_HEADERLESS_ROWS = 20_000


def read_text_table(text: str, source: str, fallback_well_name: str) -> RawTable:
    """Parse `text` in any of these layouts, or else as `read_delimited` does."""
    rows = _split_petrel_text(text) or _split_ruled_tops(text) or _split_padded_tops(text)
    if rows:
        return replace(read_delimited(_format_tsv(rows), source, fallback_well_name), notes=())
    try:
        return read_delimited(text, source, fallback_well_name)
    except NoWellDataError:
        if not (rows := _split_headerless_tops(text)):
            raise
    table = read_delimited(_format_tsv(rows), source, fallback_well_name)
    curves = tuple(  # the added header is not a line of the file
        replace(curve, values=curve.values.set_axis(curve.values.index - 1))
        for curve in table.curves
    )
    note = DecisionNote(f"it has no header, so its columns were taken as {', '.join(rows[0])}.")
    return replace(table, curves=curves, notes=(note,))


def _format_tsv(rows: Iterable[list[str]]) -> str:
    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(rows)
    return output.getvalue()


def _split_petrel_text(text: str) -> list[list[str]]:
    """Return the cells of each line, with the headings on the line of BEGIN HEADER."""
    match = _PETREL_HEADER_PATTERN.search(text[:_HEADER_SEARCH_LENGTH])
    if match is None:
        return []
    names = [_PETREL_TYPE_PATTERN.sub("", line.strip()).strip('"') for line in match[1].split("\n")]
    names = [name for name in names if name and not name.startswith("#")]
    if unit_match := _PETREL_UNIT_PATTERN.search(text[: match.start()]):
        names = [
            f"{name} ({unit_match[1]})" if parse_depth_heading(name) else name for name in names
        ]
    rows: list[list[str]] = [[] for _ in range(text.count("\n") + 1)]
    rows[text.count("\n", 0, match.start())] = names
    body_line_number = text.count("\n", 0, match.end()) + 1
    for line_number, line in iterate_nonblank_lines(text[match.end() :], body_line_number):
        if line.startswith("#"):
            continue
        is_tab_separated = line.count("\t") == len(names) - 1
        row = split_row(line, "\t" if is_tab_separated else WHITESPACE)
        if len(row) != len(names):
            raise DataError(f"line {line_number} has {len(row)} values under {len(names)} names.")
        rows[line_number - 1] = row
    return rows


def _split_ruled_tops(text: str) -> list[list[str]]:
    """Return the cells of each line of fixed-width tops, whose header may repeat for each well."""
    if not _RULE_PATTERN.search(text[:_HEADER_SEARCH_LENGTH]):
        return []
    lines = text.split("\n")
    rows: list[list[str]] = [[] for _ in lines]
    headings: list[str] = []
    starts: list[int] = []
    spans: list[tuple[int | None, int | None]] = []
    for index, line in enumerate(lines):
        if index and _RULE_PATTERN.fullmatch(line):
            starts = [match.start() for match in re.finditer("-+", line)]
            spans = list(pairwise([None, *starts[1:], None]))
            block_headings = [lines[index - 1][start:stop].strip() for start, stop in spans]
            if headings and block_headings != headings:
                raise DataError(f"the header on line {index} differs from the first.")
            if all(get_zone_rank(heading) is None for heading in block_headings):
                return []
            rows[index - 1] = [] if headings else block_headings
            headings = block_headings
        elif spans:
            cells = [line[start:stop].strip() for start, stop in spans]
            if sum(map(bool, cells)) > 1:  # a title has only one
                if any(re.fullmatch(r"\S\S", line[start - 1 : start + 1]) for start in starts[1:]):
                    return []  # the rule does not mark the edges of the columns
                rows[index] = cells
    return rows if headings else []


def _split_padded_tops(text: str) -> list[list[str]]:
    """Return the cells of tops whose names have single spaces, and whose columns have more."""
    lines = text[:_HEADER_SEARCH_LENGTH].split("\n")
    header = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    headings = _PADDING_PATTERN.split(header.strip())
    if len(headings) < 2 or re.search("[,;\t]", header):
        return []
    if all(get_zone_rank(heading) is None for heading in headings):
        return []
    rows = [
        _PADDING_PATTERN.split(line.strip()) if line.strip() and not line.startswith("#") else []
        for line in text.split("\n")
    ]
    word_counts = {len(" ".join(row).split()) for row in rows if row}
    if len(word_counts) == 1 or any(len(row) not in (0, len(headings)) for row in rows):
        return []  # with equal word counts, any whitespace is the separator
    return [[cell.strip('"') for cell in row] for row in rows]


def _split_headerless_tops(text: str) -> list[list[str]]:
    """Return headings and rows, if each line has one or two names and one or two depths."""
    if text.count("\n") > _MAX_HEADERLESS_ROWS:
        return []
    lines = ["" if line.startswith("#") else line.strip() for line in text.split("\n")]
    for separator in "\t", ";", ",", WHITESPACE:
        rows = [split_row(line, separator) if line else [] for line in lines]
        data_rows = [row for row in rows if any(row)]
        if len(data_rows) < 2 or len({len(row) for row in data_rows}) > 1:
            continue
        columns = list(zip(*data_rows, strict=True))
        is_numeric = [all(map(_NUMBER_PATTERN.fullmatch, column)) for column in columns]
        depths = [column for column, flag in zip(columns, is_numeric, strict=True) if flag]
        names = [column for column, flag in zip(columns, is_numeric, strict=True) if not flag]
        if not (1 <= len(depths) <= 2 and 1 <= len(names) <= 2):
            continue
        if any(_NUMBER_PATTERN.fullmatch(cell) for column in names for cell in column):
            continue  # numbers under a header that is not recognised
        numbers = [[float(cell.replace(",", ".")) for cell in column] for column in depths]
        has_bases = len(numbers) == 2 and all(map(float.__lt__, *numbers, strict=True))
        has_repeats = len(set(zip(*names, strict=True))) < len(data_rows)
        depth_headings = ["Top", "Base" if has_bases else "Other"][: len(depths)]
        name_headings = ["Well", "Facies" if has_bases and has_repeats else "Zone"][-len(names) :]
        headings = [(depth_headings if flag else name_headings).pop(0) for flag in is_numeric]
        return [headings, *rows]
    return []
