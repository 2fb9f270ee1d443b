"""Find the columns that give a table's depths and names, from their headings and first rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from data.models.columns import BASE, DEPTH, TOP, ZONE
from data.models.mnemonics import get_curve_type
from data.models.names import normalise_name
from data.models.quantities import DEPTH_QUANTITY
from data.readers.cells import parse_numbers
from data.readers.missing_values import is_null_word
from data.readers.raw_table import Curve, RawTable
from data.readers.table_headings import DepthHeading, get_zone_rank, parse_depth_heading

_SAMPLE_ROW_COUNT = 2000
_MAX_LOG_STEP = 2  # in the unit of the table
_NUMBER_PATTERN = r"[-+−]?[\d.,'’ ]*\d\.?([eE][-+]?\d+)? ?(m|ft|%|')?"
_VERTICAL_DESCRIPTION_PATTERN = re.compile(r"(?i)\b(TVD\w*|SSTVD|vertical)\b")
_DEPTH_TYPES = (DEPTH, TOP, BASE)


@dataclass(frozen=True, eq=False)
class Column:
    """A curve, with the type that the user gave it in `override`, if any."""

    curve: Curve
    override: str | None
    depth_heading: DepthHeading | None
    is_index: bool
    decimal_mark: str | None

    @cached_property
    def sample(self) -> pd.Series:
        """The first rows of the curve."""
        return self.curve.values.iloc[:_SAMPLE_ROW_COUNT]

    @cached_property
    def cells(self) -> pd.Series:
        """The first values of the curve that are not missing, as text."""
        texts = self.curve.values.dropna().iloc[:_SAMPLE_ROW_COUNT].astype(str)
        texts = texts.str.normalize("NFKC").str.strip()
        return texts[~texts.isin(list(filter(is_null_word, texts.unique())))]

    @cached_property
    def is_numeric(self) -> bool:
        if self.curve.values.dtype.kind in "fiu":
            return bool(self.curve.values.notna().any())
        return bool(2 * self.cells.str.fullmatch(_NUMBER_PATTERN).sum() >= max(len(self.cells), 1))

    @property
    def is_sparse(self) -> bool:
        """Whether these depths are further apart than the samples of a log, or are only one."""
        depths, _ = parse_numbers(self.sample, self.decimal_mark or ".")
        steps = depths.diff().abs().dropna()
        return bool(steps.empty or steps.median() > _MAX_LOG_STEP)

    @property
    def is_text(self) -> bool:
        return not self.is_numeric and not self.cells.empty

    @cached_property
    def curve_type(self) -> str | None:
        """The override, or else the type that the heading names."""
        if self.override:
            return self.override
        if self.is_index:
            return DEPTH
        curve_type = get_curve_type(self.curve.name)
        if self.depth_heading and curve_type in (None, *_DEPTH_TYPES):
            curve_type = self.depth_heading.curve_type
        if curve_type in _DEPTH_TYPES and get_zone_rank(self.curve.name) is not None:
            return None if self.is_text else curve_type  # `Top` heads either names or depths
        return curve_type

    @property
    def is_vertical(self) -> bool:
        if self.depth_heading and (
            self.depth_heading.is_vertical or self.depth_heading.is_measured
        ):
            return self.depth_heading.is_vertical
        description = self.curve.description
        is_measured = "measured" in description.casefold()
        return not is_measured and bool(_VERTICAL_DESCRIPTION_PATTERN.search(description))


def list_columns(table: RawTable, type_overrides: Mapping[str, str]) -> list[Column]:
    """Return a column for each curve. A depth's unit is reduced to a length: `m TVD` to `m`."""
    columns = []
    for index, curve in enumerate(table.curves):
        has_length_unit = DEPTH_QUANTITY.find_unit(curve.unit) is not None
        heading = parse_depth_heading(curve.name if has_length_unit else curve.name + curve.unit)
        is_depth = heading and (curve.unit or get_curve_type(curve.name) is None)
        if heading and is_depth and not has_length_unit and normalise_name(curve.unit) != "MD":
            curve = curve.with_unit(heading.unit)
        is_index = index == 0 and table.is_first_curve_depth and heading is None
        columns.append(
            Column(curve, type_overrides.get(curve.key), heading, is_index, table.decimal_mark)
        )
    return columns


def select_depth_column(columns: Sequence[Column], curve_type: str) -> Column | None:
    """Return the best column of `curve_type`: the user's, or else a measured before a vertical."""
    candidates = [
        column
        for column in columns
        if column.curve_type == curve_type and (column.override or column.is_numeric)
    ]
    return min(
        candidates,
        key=lambda column: (
            not column.override,
            column.is_vertical,
            not (column.depth_heading and column.depth_heading.is_measured),
            get_curve_type(column.curve.name) is None,
        ),
        default=None,
    )


def select_zone_column(columns: Sequence[Column]) -> tuple[Column | None, int]:
    """Return the best column of zone names, and the rank of its heading."""
    candidates = []
    for column in columns:
        rank = -1 if column.override == ZONE else get_zone_rank(column.curve.name)
        if rank is None or column.curve_type not in (None, ZONE):
            continue
        if column.override or not (column.cells.empty or get_depth_unit_cell(column)):
            candidates.append((not column.override and column.is_numeric, rank, column))
    _, rank, best_column = min(candidates, key=lambda item: item[:2], default=(False, 0, None))
    return best_column, rank


def get_depth_unit_cell(column: Column) -> str:
    """Return the depth unit that fills a column such as `Unit` or `depth_uom`, or else ""."""
    if not re.search(r"(UNITS?|UOM)$", normalise_name(column.curve.name)):
        return ""
    units = {DEPTH_QUANTITY.find_unit(cell) for cell in column.cells.unique()}
    return str(column.cells.iloc[0]) if len(units) == 1 and None not in units else ""


def count_distinct_rows(*columns: Column | None) -> int:
    """Return the number of distinct combinations of values in the first rows of `columns`."""
    samples = {index: column.sample for index, column in enumerate(columns) if column}
    return len(pd.DataFrame(samples).drop_duplicates())
