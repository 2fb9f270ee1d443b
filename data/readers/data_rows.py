"""Distinguish rows of data from totals, repeated headers and rows without a depth."""

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import DEPTH, TOP, WELL
from data.models.names import normalise_name
from data.readers.cells import parse_numbers
from data.readers.headings import get_heading_type, split_heading
from data.readers.missing_values import get_depth_sentinels
from data.readers.raw_table import RawTable

_SUMMARY_LABEL_PATTERN = r"\s*((grand |sub-?)?totals?|sum|average|mean)\W*"
_MAX_SUMMARY_ROWS = 3


def find_data_rows(table: RawTable, curve_types: list[str], notes: list[str]) -> pd.Series | None:
    """Return a mask of the data rows, or None if every row is data. Appends to `notes`."""
    depth_curve = next(
        curve
        for curve, curve_type in zip(table.curves, curve_types, strict=True)
        if curve_type in (DEPTH, TOP)
    )
    depths, unparsed_cells = parse_numbers(depth_curve.values, table.decimal_mark)
    is_data = np.isfinite(depths) & ~depths.isin(get_depth_sentinels(table.null_value))
    last_labels = table.curves[0].values.iloc[-_MAX_SUMMARY_ROWS:].astype(str)
    summary_lines = last_labels.index[last_labels.str.fullmatch(_SUMMARY_LABEL_PATTERN, case=False)]
    if 0 < len(summary_lines) < len(last_labels):
        is_data[summary_lines] = False
    if is_data.all():
        return None

    unparsed_texts = unparsed_cells.astype(str)
    for line_number in unparsed_cells.index[unparsed_texts.map(get_heading_type).notna()]:
        _validate_repeated_header(table, line_number)
        if WELL not in curve_types:
            _validate_disjoint_depths(depths, line_number)
    malformed_cells = unparsed_cells[unparsed_texts.str.match(r"\W*\d")]
    if len(malformed_cells) or not is_data.any():
        invalid_cells = malformed_cells if len(malformed_cells) else depth_curve.values
        line_number, cell = next(iter(invalid_cells.items()))
        raise DataError(
            f"{depth_curve.name} on line {line_number} is {cell!r}, which is not a depth."
        )
    skipped_lines = depths.index[~is_data]
    notes.append(
        f"{len(skipped_lines):,} row(s) with no depth, or of totals, were left out, the "
        f"first on line {skipped_lines[0]}."
    )
    return is_data


def _validate_repeated_header(table: RawTable, line_number: int) -> None:
    """Raise `DataError` unless the header on `line_number` has the columns of the first header."""
    for curve in table.curves:
        name, unit = map(normalise_name, split_heading(str(curve.values[line_number])))
        if name != normalise_name(curve.name) or unit not in ("", normalise_name(curve.unit)):
            raise DataError(
                f"the header on line {line_number} differs from the first. Save each table as a "
                "file."
            )


def _validate_disjoint_depths(depths: pd.Series, line_number: int) -> None:
    """Raise `DataError` if the `depths` before and after `line_number` overlap."""
    before, after = depths.loc[:line_number].dropna(), depths.loc[line_number:].dropna()
    if (
        after.between(before.min(), before.max()).any()
        or before.between(after.min(), after.max()).any()
    ):
        raise DataError(
            f"a second table starts on line {line_number}, but no column names the wells."
        )
