"""Read a roster: a gradebook export from Moodle or Canvas, a spreadsheet, or a pasted list."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from data.errors import DataError, name_errors
from data.readers.archives import ZIP_SIGNATURE
from data.readers.files import decode_text
from data.readers.limits import WorkbookUsage
lazy from data.readers.workbook import read_worksheets

MAX_ROSTER_BYTES = 2_000_000

# Headings in lower case, without spaces or punctuation, in order of preference.
_ID_HEADINGS = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "sisid", "id", "userid"),
    *("matrikelnummer", "username", "sisloginid", "loginid", "emailaddress", "email"),
)
_NAME_HEADINGS = ("fullname", "studentname", "student", "name")
_FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first", "vorname")
_LAST_NAME_HEADINGS = ("lastname", "surname", "familyname", "last", "nachname")
_CANVAS_PLACEHOLDER_NAMES = ("points possible", "student, test", "test student")
_SEPARATORS = "\t;,|"
_HEADER_SEARCH_ROW_COUNT = 20


class RosterEntry(NamedTuple):
    """A student. `roster_id` is text, so that leading zeros are kept."""

    roster_id: str
    name: str


class Roster(NamedTuple):
    """The students in the order of their lines, and notes on how the lines were interpreted."""

    entries: tuple[RosterEntry, ...]
    notes: tuple[str, ...]


class _Row(NamedTuple):
    line_number: int
    cells: Sequence[str]

    def get_cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class _Columns(NamedTuple):
    id_index: int
    name_indices: Sequence[int]
    description: str
    is_from_header: bool = False


def read_roster(content: bytes, source: str) -> Roster:
    """Return the roster in a text file, or in the first worksheet of a workbook that has cells."""
    with name_errors(source):
        if content.startswith(ZIP_SIGNATURE):
            texts = (worksheet.text for worksheet in read_worksheets(content, WorkbookUsage()))
            return _parse_roster(next(filter(str.strip, texts), ""))
        try:
            return _parse_roster(decode_text(content)[0] if content.strip() else "")
        except csv.Error as error:
            raise DataError(f"it is not valid CSV: {error}.") from error


def _clean_cell(cell: str) -> str:
    """Remove whitespace, and the `="007"` or `'007` by which a spreadsheet keeps leading zeros."""
    cell = " ".join(re.sub("[\u200b\ufeff]", "", cell).split())
    return re.sub(r"""^="(.*)"$|^'([\d=+\-@].*)$""", r"\1\2", cell)


def _split_rows(text: str, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any("\n" in cell for cell in cells) and text.count('"') % 2:
            raise DataError(f"a quotation mark before line {reader.line_num} is never closed.")
        cells = [_clean_cell(cell) for cell in cells]
        if any(cells) and not cells[0].startswith(("sep=", "# ")):
            yield _Row(reader.line_num, cells)


def _read_rows(text: str) -> list[_Row]:
    """Split `text` at the separator that the most rows have. A comma may be part of a name."""
    candidates = [list(_split_rows(text, separator)) for separator in _SEPARATORS]
    rows = max(candidates, key=lambda rows: sum(len(row.cells) > 1 for row in rows))
    if all(len(row.cells) == 1 for row in rows):  # "ID name" or "name ID", separated by a space
        pattern = r"(\S*[\d@]\S*) (.+)|(.+) (\S*[\d@]\S*)"
        for index, row in enumerate(rows):
            if match := re.fullmatch(pattern, row.cells[0]):
                rows[index] = row._replace(cells=[match[1] or match[4], match[2] or match[3]])
    return rows


def _find_heading_indices(header: _Row, headings: Sequence[str]) -> list[int]:
    keys = [re.sub(r"[\W_]", "", cell.casefold()) for cell in header.cells]
    return [keys.index(heading) for heading in headings if heading in keys]


def _resolve_header(header: _Row, rows: Sequence[_Row]) -> _Columns | None:
    """Return the columns that `header` names, or None if it names no ID column that has values."""
    first_names = _find_heading_indices(header, _FIRST_NAME_HEADINGS)
    full_names = _find_heading_indices(header, _NAME_HEADINGS)
    last_names = _find_heading_indices(header, _LAST_NAME_HEADINGS)
    name_indices = full_names[:1] or last_names[:1]
    if first_names:
        name_indices = [first_names[0], *(last_names or full_names)[:1]]
    for index in _find_heading_indices(header, _ID_HEADINGS):
        if any(row.get_cell(index) for row in rows):
            description = f"the column “{header.cells[index]}”"
            return _Columns(index, name_indices, description, is_from_header=True)
    return None


def _is_identifier(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell))


def _infer_columns(rows: Sequence[_Row]) -> _Columns:
    """Take IDs from the first column that has the most cells with a digit or an @."""
    indices = range(max(len(row.cells) for row in rows))
    counts = [sum(_is_identifier(row.get_cell(index)) for row in rows) for index in indices]
    id_index = next((index for index in indices if 2 * counts[index] > max(counts)), 0)
    name_indices = [
        index for index in indices if index != id_index and 2 * counts[index] <= len(rows)
    ]
    return _Columns(id_index, name_indices[:2], f"column {id_index + 1}")


def _find_columns(rows: list[_Row]) -> tuple[_Columns, list[_Row]]:
    """Return the columns, and the rows under any header."""
    for index, header in enumerate(rows[:_HEADER_SEARCH_ROW_COUNT]):
        body = [row for row in rows[index + 1 :] if row.cells != header.cells]
        if columns := _resolve_header(header, body):
            return columns, body
    if not rows:
        raise DataError("it lists no students.")
    columns = _infer_columns(rows)
    has_ids = [_is_identifier(row.get_cell(columns.id_index)) for row in rows]
    has_header = len(rows) > 2 and not has_ids[0] and all(has_ids[1:])
    if has_header or _find_heading_indices(rows[0], (*_ID_HEADINGS, *_NAME_HEADINGS)):
        description = f"{columns.description}, under the heading on line {rows[0].line_number}"
        return columns._replace(description=description), rows[1:]
    return columns, rows


def _require_separated_ids(rows: Sequence[_Row], id_index: int) -> None:
    """Refuse an ID with a space among IDs with none, because its line uses another separator."""
    spaced_rows = [row for row in rows if " " in row.get_cell(id_index)]
    if 0 < 2 * len(spaced_rows) <= len(rows):
        row = spaced_rows[0]
        raise DataError(
            f"line {row.line_number} would have the student ID “{row.get_cell(id_index)[:80]}”. "
            "Separate the ID from the name as on the other lines."
        )


def _parse_roster(text: str) -> Roster:
    columns, rows = _find_columns(_read_rows(text))
    if not columns.is_from_header:
        _require_separated_ids(rows, columns.id_index)
    notes = [f"Student IDs are from {columns.description}."]
    first_entries: dict[str, tuple[int, RosterEntry]] = {}  # with their line numbers
    for row in rows:
        roster_id, line = row.get_cell(columns.id_index), f"line {row.line_number}"
        name = " ".join(filter(None, map(row.get_cell, columns.name_indices)))
        if name.casefold() in _CANVAS_PLACEHOLDER_NAMES or not (roster_id or name):
            notes.append(f"Skipped {line}, which is not a student.")
            continue
        if not roster_id:
            raise DataError(
                f"{line} ({name[:80]}) has no student ID in {columns.description}. Fill it in, or "
                "delete that line."
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", roster_id):
            raise DataError(
                f"a spreadsheet rounded the student ID on {line} to {roster_id}. Export the roster "
                "again, or format that column as text."
            )
        entry = RosterEntry(roster_id, name)
        first_line_number, first_entry = first_entries.setdefault(
            roster_id.casefold(), (row.line_number, entry)
        )
        if first_entry.name != name:
            raise DataError(
                f"the student ID {roster_id[:80]} is on line {first_line_number} "
                f"({first_entry.name[:80]}) and on {line} ({name[:80]}). Each needs their own."
            )
        if first_line_number != row.line_number:
            notes.append(f"Skipped {line}, which repeats line {first_line_number}.")
    if not first_entries:
        raise DataError("it lists no students.")
    return Roster(tuple(entry for _, entry in first_entries.values()), tuple(notes))
