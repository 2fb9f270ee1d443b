"""Format tables and fields as CSV."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from data.models.columns import DEPTH, WELL
from data.models.field import Field

_CHUNK_ROW_COUNT = 50_000
_REQUIRED_COLUMNS = (WELL, DEPTH, "GR", "RHOB", "NPHI")


def escape_formula(cell: object) -> object:
    """Prefix an apostrophe to text that a spreadsheet would evaluate. Return others unchanged."""
    if (
        isinstance(cell, str)
        and re.match(r"\s*[=+\-@]|[\t\r]", cell)
        and not re.fullmatch(r"[-+]?\d+(\.\d+)?", cell)
    ):
        return f"'{cell}"
    return cell


def format_csv(table: pd.DataFrame, *, include_header: bool = True) -> str:
    """Return `table` as CSV, with formulas escaped and missing values as empty cells."""
    text_columns = table.select_dtypes(exclude="number")
    escaped_columns = {
        name: text_columns[name].map(escape_formula, na_action="ignore") for name in text_columns
    }
    table = table.assign(**escaped_columns).rename(columns=escape_formula)
    return str(table.to_csv(index=False, header=include_header, lineterminator="\n"))


def iterate_field_csv(field: Field, *, include_depth_unit: bool = False) -> Iterator[str]:
    """Yield all wells as one CSV table, in chunks. GR, RHOB and NPHI appear even if empty.

    With `include_depth_unit`, the heading of the depths has their unit, if that is stated.
    """
    columns = list(dict.fromkeys([*_REQUIRED_COLUMNS, *field.wells[0].table]))
    header = pd.DataFrame(columns=columns)
    if include_depth_unit and field.depth_symbol:
        header = header.rename(columns={DEPTH: f"{DEPTH} ({field.depth_symbol})"})
    yield format_csv(header)
    for well in field.wells:
        for start in range(0, len(well.table), _CHUNK_ROW_COUNT):
            chunk = well.table.iloc[start : start + _CHUNK_ROW_COUNT]
            well_column = pd.Categorical.from_codes(np.zeros(len(chunk), int), [well.name])
            chunk = chunk.assign(WELL=well_column).reindex(columns=columns)
            yield format_csv(chunk, include_header=False)
