"""Read Excel workbooks, by converting each worksheet to tab-separated text."""

import csv
import io
import re
import warnings
import zipfile
from dataclasses import dataclass, replace
from pathlib import PurePath

import openpyxl
from openpyxl.utils import range_boundaries

from data.errors import DataError, NoWellDataError
from data.readers.archives import is_document, validate_member_sizes
from data.readers.delimited import read_delimited
from data.readers.headings import get_heading_type
from data.readers.limits import WorkbookUsage, validate_table_shape
from data.readers.raw_table import RawTable

_MAX_CELL_LENGTH = 200  # characters
_UNEVALUATED_FORMULA_PATTERN = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>'
)
_MERGED_RANGE_PATTERN = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


@dataclass(frozen=True)
class Worksheet:
    """The cells of one sheet, as text."""

    title: str
    text: str  # tab-separated
    unevaluated_cell: str  # the first formula with no saved result, or ""
    has_long_text: bool


def read_worksheets(content: bytes, usage: WorkbookUsage) -> list[Worksheet]:
    try:
        return _convert_worksheets(content, usage)
    except DataError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no exception type
        raise DataError(f"it is not an xlsx workbook that can be opened ({error}).") from error


def read_workbook(content: bytes, source: str, usage: WorkbookUsage) -> list[RawTable]:
    """Return a table for each sheet with a header in the file called `source`. Adds to `usage`."""
    worksheets = read_worksheets(content, usage)
    tables, notes = [], []
    for worksheet in worksheets:
        title = worksheet.title
        try:
            table = read_delimited(worksheet.text, f"{source}, sheet {title}", title)
        except NoWellDataError:
            if worksheet.text.strip():
                notes.append(f"sheet {title} has no table of well data, and was skipped.")
            continue
        except DataError as error:
            raise DataError(f"in sheet {title}, {error}") from error
        if worksheet.unevaluated_cell:
            raise DataError(
                f"cell {worksheet.unevaluated_cell} of sheet {title} is a formula with no saved "
                "result. Open the workbook in a spreadsheet, and save it."
            )
        if worksheet.has_long_text:
            notes.append(f"text in sheet {title} was cut to {_MAX_CELL_LENGTH} characters a cell.")
        tables.append(table)
    if not tables:
        raise NoWellDataError(
            "no sheet has a header row with column names such as DEPTH, GR and RHOB, and rows "
            "under it."
        )
    tables[0] = replace(tables[0], notes=(*tables[0].notes, *notes))
    if len(tables) == 1:
        return [replace(tables[0], source=source, fallback_well_name=PurePath(source).stem)]
    return [replace(table, is_optional=True) for table in tables]


def _convert_worksheets(content: bytes, usage: WorkbookUsage) -> list[Worksheet]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if not is_document(archive):
        raise NoWellDataError("it is a zip archive that was not unpacked. Add the files in it.")
    usage.add_bytes(sum(member.file_size for member in archive.infolist()))
    validate_member_sizes(archive)
    worksheets = []
    with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles and extensions
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()  # the declared dimensions are often wrong
            rows, column_count = [], 0
            short_texts: dict[str, str] = {}
            for values in worksheet.iter_rows(values_only=True):
                row = _format_row(values, short_texts)
                rows.append(row)
                column_count = max(column_count, len(row))
                usage.add_cells(len(values) or 1, sum(map(len, row)))  # an empty row takes time too
                validate_table_shape(len(rows), column_count)
            # Read-only mode saves memory, but exposes neither formulas nor merged ranges.
            xml = archive.read(worksheet._worksheet_path)
            for cell_range in _MERGED_RANGE_PATTERN.findall(xml):
                _fill_merged_range(rows, cell_range.decode(), usage)
            usage.add_cells(0, column_count * sum(map(bool, rows)))  # the separators
            formula_match = _UNEVALUATED_FORMULA_PATTERN.search(xml)
            worksheets.append(
                Worksheet(
                    worksheet.title,
                    _format_tsv(rows, column_count),
                    formula_match[1].decode() if formula_match else "",
                    has_long_text=any(len(text) > _MAX_CELL_LENGTH for text in short_texts),
                )
            )
    return worksheets


def _format_row(values: tuple[object, ...], short_texts: dict[str, str]) -> list[str]:
    """Return `values` as single-line text, without trailing empty cells."""
    row = [_format_cell(value, short_texts) for value in values]
    while row and not row[-1]:
        row.pop()
    return row


def _format_cell(value: object, short_texts: dict[str, str]) -> str:
    """`short_texts` holds one truncated copy of each text, however many cells share it."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if value not in short_texts:
        short_texts[value] = " ".join(value.split())[:_MAX_CELL_LENGTH]
    return short_texts[value]


def _fill_merged_range(rows: list[list[str]], cell_range: str, usage: WorkbookUsage) -> None:
    """Copy the top-left value of `cell_range` down its first column, skipping empty rows."""
    column, first_row, _, last_row = range_boundaries(cell_range)  # all count from 1
    if first_row > len(rows) or column > len(rows[first_row - 1]):
        return
    value = rows[first_row - 1][column - 1]
    if value and get_heading_type(value) is None:  # a merged heading is not data
        merged_rows = rows[first_row:last_row]
        usage.add_cells(len(merged_rows), len(merged_rows) * len(value))
        for row in filter(None, merged_rows):
            row += [""] * (column - len(row))
            row[column - 1] = value


def _format_tsv(rows: list[list[str]], column_count: int) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    writer.writerows(row + [""] * (column_count - len(row)) if row else row for row in rows)
    return output.getvalue()
