"""Limits on the size of an imported field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from data.errors import DataError, name_errors

MAX_BYTES = 300_000_000
MAX_ROWS = 3_000_000
MAX_CURVES = 500
MAX_CELLS = 100_000_000
MAX_WELLS = 500
MAX_FILES = 2 * MAX_WELLS
MAX_ZONES = 1000
MAX_WORKBOOK_CELLS = MAX_CELLS // 5
MAX_EXTRA_CHARACTERS = 20_000_000  # that cells may hold beyond their workbooks' unzipped size


@dataclass
class WorkbookUsage:
    """Running totals over the workbooks of one field. Passing a limit raises `DataError`."""

    byte_count: int = 0  # unzipped
    cell_count: int = 0
    character_count: int = 0

    def add_bytes(self, byte_count: int) -> None:
        self.byte_count += byte_count
        if self.byte_count > MAX_BYTES:
            raise DataError(
                f"it expands to {byte_count / 1e6:,.0f} MB, and the limit for a field's workbooks "
                f"together is {MAX_BYTES / 1e6:.0f} MB. Save it as CSV."
            )

    def add_cells(self, cell_count: int, character_count: int) -> None:
        self.cell_count += cell_count
        self.character_count += character_count
        if self.cell_count > MAX_WORKBOOK_CELLS:
            raise DataError(
                f"it brings the field's workbooks to over {MAX_WORKBOOK_CELLS:,} cells. Save it "
                "as CSV."
            )
        # Shared strings and merged ranges let a small file stand for any amount of text.
        max_character_count = min(MAX_BYTES, MAX_EXTRA_CHARACTERS + self.byte_count)
        if self.character_count > max_character_count:
            raise DataError(
                f"with it, the field's workbooks expand to over {max_character_count / 1e6:,.0f} "
                "MB of text. Delete the columns of long text, or save it as CSV."
            )


def validate_total_bytes(file_sizes: Iterable[int]) -> None:
    """Raise `DataError` if the sum of `file_sizes` exceeds `MAX_BYTES`."""
    if (total_bytes := sum(file_sizes)) > MAX_BYTES:
        raise DataError(
            f"the files come to {total_bytes / 1e6:,.0f} MB, and the limit for a field is "
            f"{MAX_BYTES / 1e6:.0f} MB."
        )


def validate_field_files(name: str, file_sizes: Sequence[int]) -> None:
    """Raise `DataError`, blaming the file `name`, if a field has too many files or bytes."""
    with name_errors(name):
        validate_total_bytes(file_sizes)
    if len(file_sizes) > MAX_FILES:
        raise DataError(f"{name}: a field may have {MAX_FILES:,} files at most.")


def validate_table_shape(row_count: int, column_count: int) -> None:
    """Raise `DataError` if a table of this shape exceeds the row, curve or cell limit."""
    if row_count > MAX_ROWS:
        raise DataError(f"there are {row_count:,} rows, and the limit for a field is {MAX_ROWS:,}.")
    if column_count > MAX_CURVES:
        raise DataError(f"there are {column_count:,} columns, and the limit is {MAX_CURVES}.")
    if (cell_count := row_count * column_count) > MAX_CELLS:
        raise DataError(f"there are {cell_count:,} values, and the limit is {MAX_CELLS:,}.")
