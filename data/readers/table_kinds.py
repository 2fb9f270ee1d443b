"""Decide whether a table holds logs, tops or intervals, and what its columns then mean."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from data.errors import DataError
from data.models.columns import BASE, DEPTH, FACIES, TOP, WELL, ZONE
from data.models.mnemonics import get_curve_type
from data.models.names import normalise_name
from data.models.quantities import QUANTITIES
from data.readers.cells import parse_numbers
from data.readers.notes import DecisionNote
from data.readers.overrides import IGNORE, TableKind
from data.readers.predictions import is_predicted_curve
from data.readers.raw_table import Curve, RawTable
from data.readers.table_columns import (
    Column,
    count_distinct_rows,
    get_depth_unit_cell,
    list_columns,
    select_depth_column,
    select_zone_column,
)
from data.readers.table_headings import GENERIC_ZONE_RANK, is_position_heading
from data.readers.tops_layouts import (
    apply_depth_type_column,
    remove_other_picks,
    stack_zone_columns,
)

_DEPTH_COLUMNS_BY_KIND = frozendict({"logs": (DEPTH,), "tops": (TOP,), "intervals": (TOP, BASE)})
_REMARK_PATTERN = re.compile(r"COMMENT|REMARK|NOTE|SOURCE|INTERPRETER|AUTHOR|DATE|^TYPE$|QUAL")
_LITHOLOGY_PATTERN = re.compile(r"LITH|FACIES|ROCK|DESCR")


def classify_table(
    table: RawTable, type_overrides: Mapping[str, str], kind_override: TableKind | None
) -> RawTable:
    """Return `table` with its `kind`, and the `assigned_type` of the curves that this decides."""
    if kind_override == "ignore":
        return replace(table, kind="ignore")
    columns = list_columns(table, type_overrides)
    if kind_override in (None, "tops") and (stacked_table := stack_zone_columns(table, columns)):
        table, columns = stacked_table, list_columns(stacked_table, {})
    kind = kind_override or _infer_kind(columns)
    if kind == "logs":
        return _assign_log_index(table, columns)
    table = _assign_label_columns(replace(table, kind=kind), columns)
    if not any(column.override == TOP for column in columns):
        table = apply_depth_type_column(table)
    return remove_other_picks(table)


def validate_depth_columns(table: RawTable, column_names: Collection[str]) -> None:
    """Raise `DataError` unless `column_names` has the depths that the `kind` of `table` needs."""
    for name in _DEPTH_COLUMNS_BY_KIND[table.kind]:
        if name not in column_names:
            headings = ", ".join(curve.name for curve in table.curves[:12])
            raise DataError(
                f"a table of {table.kind} needs a {name} column, but this has {headings}."
            )


def _find_column(columns: Sequence[Column], *curve_types: str) -> Column | None:
    return next((column for column in columns if column.curve_type in curve_types), None)


def _infer_kind(columns: Sequence[Column]) -> TableKind:
    depth, top, base = (select_depth_column(columns, name) for name in (DEPTH, TOP, BASE))
    well, has_logs = _find_column(columns, WELL), bool(_find_column(columns, *QUANTITIES))
    if depth and (top or base):
        # A log can repeat the top and base of its zone on every sample.
        is_repeated = 2 * count_distinct_rows(well, top, base) <= count_distinct_rows(well, depth)
        has_names = bool(_find_column(columns, FACIES) or select_zone_column(columns)[0])
        if is_repeated or (has_logs and not ((top and (base or has_names)) or depth.is_sparse)):
            return "logs"
    if base and (top or (depth and not has_logs)):
        return "intervals"
    if top:
        return "tops"
    return "tops" if depth and _has_one_row_per_zone(columns, depth) else "logs"


def _has_one_row_per_zone(columns: Sequence[Column], depth: Column) -> bool:
    """Return whether the rows are picks, and not samples that each name their zone."""
    zone, rank = select_zone_column(columns)
    has_logs = bool(_find_column(columns, FACIES, *QUANTITIES))
    if has_logs and (zone is None or rank >= GENERIC_ZONE_RANK):
        return False
    has_other_numbers = any(
        column.curve_type is None
        and not is_position_heading(column.curve.name)
        and column is not zone
        and column.is_numeric
        for column in columns
    )
    if zone is None and not has_other_numbers:
        zone = _select_unlisted_label_column(columns)
    if zone is None:  # sparse text with no measurement is not a log, whichever column names it
        has_text = any(column.curve_type is None and column.is_text for column in columns)
        return has_text and not has_other_numbers and depth.is_sparse
    pick_count = count_distinct_rows(_find_column(columns, WELL), zone)
    row_count = len(zone.sample)
    if has_logs:
        is_dense_log = _find_column(columns, *QUANTITIES) and not depth.is_sparse
        return pick_count == row_count > 1 and not is_dense_log
    return 2 * pick_count > row_count or (depth.is_sparse and not has_other_numbers)


def _assign_log_index(table: RawTable, columns: Sequence[Column]) -> RawTable:
    """Make a measured depth the index. A vertical depth is the index only if there is no other."""
    index = select_depth_column(columns, DEPTH)
    if index is None or (index.is_vertical and not _can_be_vertical_index(index)):
        return table
    has_vertical_rival = any(
        column.is_vertical and get_curve_type(column.curve.name) == DEPTH for column in columns
    )
    is_listed = index.is_index or get_curve_type(index.curve.name) == DEPTH
    curve = index.curve
    if has_vertical_rival or not is_listed:
        curve = replace(curve, assigned_type=DEPTH)
    notes = table.notes
    if index.is_vertical:
        notes += (
            DecisionNote(
                f"its only depth, {curve.name}, is vertical. Tops and other files in measured "
                "depth will not line up with it in a deviated well."
            ),
        )
    curves = tuple(
        curve if column is index else original
        for column, original in zip(columns, table.curves, strict=True)
    )
    return replace(table, curves=curves, notes=notes, has_vertical_depths=index.is_vertical)


def _can_be_vertical_index(column: Column) -> bool:
    """Return False for an elevation, which may increase upwards."""
    name = normalise_name(column.curve.name)
    return bool(column.override or re.search("TVD|DEP", name) or get_curve_type(name))


def _select_unlisted_label_column(columns: Sequence[Column]) -> Column | None:
    """Return the one text column with an unknown heading that can hold the labels, if any."""
    if any(is_predicted_curve(column.curve) for column in columns):
        return None
    candidates = [
        column
        for column in columns
        if column.curve_type is None and column.is_text and not get_depth_unit_cell(column)
    ]
    names = {column: normalise_name(column.curve.name) for column in candidates}
    for subset in (
        candidates,
        [column for column in candidates if _LITHOLOGY_PATTERN.search(names[column])],
        [column for column in candidates if not _REMARK_PATTERN.search(names[column])],
    ):
        if len(subset) == 1:
            return subset[0]
    return None


def _select_edges(
    table: RawTable, columns: Sequence[Column]
) -> tuple[Column | None, Column | None]:
    """Return the columns of tops and of bases."""
    depth, top, base = (select_depth_column(columns, name) for name in (DEPTH, TOP, BASE))
    if table.kind == "tops":
        base = None
        if top and depth and not top.override and (depth.override or top.is_vertical):
            top = depth if depth.override or not depth.is_vertical else top
    top = top or depth
    if top and base and base.is_vertical != top.is_vertical and not base.override:
        base = None  # each interval then ends at the next top
    return top, base


def _assign_label_columns(table: RawTable, columns: Sequence[Column]) -> RawTable:
    """Assign the depth and label columns of a table of tops or intervals, and ignore the rest."""
    top, base = _select_edges(table, columns)
    if top is None:
        return table  # `resolve_columns` reports the missing depth
    notes = list(table.notes)
    types = {top: TOP} | ({base: BASE} if base else {})
    zone, _ = select_zone_column([column for column in columns if column not in types])
    well, facies = _find_column(columns, WELL), _find_column(columns, FACIES)
    if zone:
        types[zone] = ZONE
    if zone and facies and not (base or facies.override):
        if count_distinct_rows(well, zone) == len(zone.sample):
            types |= {column: IGNORE for column in columns if column.curve_type == FACIES}
            notes.append(
                f"{facies.curve.name} describes whole zones, and was left out. To use it as "
                f"labels, say that it is {FACIES}."
            )
    elif not facies and (label := _select_unlisted_label_column(columns)) and label is not zone:
        is_lithology = _LITHOLOGY_PATTERN.search(normalise_name(label.curve.name))
        if not zone or (base and is_lithology and _has_repeats(well, zone)):
            types[label] = FACIES if base or is_lithology else ZONE

    cell_unit = next(filter(None, map(get_depth_unit_cell, columns)), "")
    curves = []
    for column in columns:
        is_inferred = column.curve_type in (WELL, FACIES) or is_predicted_curve(column.curve)
        curve = replace(
            column.curve, assigned_type=types.get(column, "" if is_inferred else IGNORE)
        )
        if column in (top, base):
            curve = curve.with_unit(curve.unit or cell_unit)
        curves.append(curve)
    if not base and any(column.curve_type == BASE for column in columns):
        table = replace(table, kind="tops")
    if not base and not zone and (thickness_base := _compute_base(table, top, columns)):
        curves.append(thickness_base)
        table = replace(table, kind="intervals")
    if table.kind == "tops":
        notes.append(f"it was read as tops: each holds from its {top.curve.name} to the next.")
    is_vertical = top.is_vertical and not top.override
    return replace(table, curves=tuple(curves), notes=tuple(notes), has_vertical_depths=is_vertical)


def _has_repeats(well: Column | None, zone: Column) -> bool:
    return count_distinct_rows(well, zone) < len(zone.sample)


def _compute_base(table: RawTable, top: Column, columns: Sequence[Column]) -> Curve | None:
    """Return each top plus its thickness, if a column gives that in the unit of the tops."""
    for column in columns:
        is_thickness = normalise_name(column.curve.name) == "THICKNESS" and not column.override
        if is_thickness and column.curve.unit in ("", top.curve.unit) and column.is_numeric:
            tops, _ = parse_numbers(top.curve.values, table.decimal_mark)
            thicknesses, _ = parse_numbers(column.curve.values, table.decimal_mark)
            name = f"{top.curve.name} + {column.curve.name}"
            return Curve(name, "", tops + thicknesses, assigned_type=BASE)
    return None
