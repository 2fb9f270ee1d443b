"""Reduce the layouts of tops tables to one row for each stratigraphic pick."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from data.models.columns import TOP, WELL, ZONE
from data.models.names import normalise_name
from data.models.quantities import DEPTH_QUANTITY
from data.readers.notes import DecisionNote
from data.readers.raw_table import Curve, RawTable
from data.readers.table_columns import Column, count_distinct_rows
from data.readers.table_headings import is_position_heading, parse_depth_heading

_CONTACT_PATTERN = r"(?i)\s*(OWC|GOC|GWC|WOC|FWL|ODT|GDT|WUT|(oil|gas)\W(oil|water) contact)\s*"
_OTHER_PICK_TYPE_PATTERN = r"(?i)\s*(fault|other|contact|fluid contact|casing)\s*"
_DEPTH_TYPE_HEADING_PATTERN = re.compile(r"(DEPTH)?(TYPE|REF|REFERENCE|DOMAIN|MODE)")


def stack_zone_columns(table: RawTable, columns: Sequence[Column]) -> RawTable | None:
    """Return a row for each pick if `table` has a row for each well and a column for each zone."""
    well = next((column for column in columns if column.curve_type == WELL), None)
    others = [column for column in columns if column.curve_type != WELL and not column.override]
    if well is None or any(column.override in (TOP, ZONE) for column in columns):
        return None
    if any(column.curve_type and not column.is_vertical for column in others):
        return None
    zones = [
        column.curve
        for column in others
        if not is_position_heading(column.curve.name) and column.is_numeric
    ]
    units = {curve.unit for curve in zones}
    if len(zones) < 2 or len(units) > 1 or count_distinct_rows(well) < len(well.sample):
        return None
    if (unit := units.pop()) and not DEPTH_QUANTITY.find_unit(unit):
        return None
    depths = pd.concat([curve.values for curve in zones], ignore_index=True)
    names = np.repeat([curve.name for curve in zones], len(well.curve.values))
    wells = np.tile(well.curve.values.to_numpy(object), len(zones))
    has_pick = depths.notna().to_numpy()
    curves = (
        Curve(well.curve.name, "", pd.Series(wells)[has_pick]),
        Curve("Zone", "", pd.Series(names)[has_pick]),
        Curve("Top", unit, depths[has_pick]),
    )
    note = DecisionNote("each numeric column was taken as the tops of the zone that heads it.")
    return replace(table, curves=curves, notes=(*table.notes, note))


def remove_other_picks(table: RawTable) -> RawTable:
    """Return `table` without the picks of faults and fluid contacts, which start no zone."""
    zone = next((curve for curve in table.curves if curve.assigned_type == ZONE), None)
    if table.kind != "tops" or zone is None:
        return table
    is_other = zone.values.astype(str).str.fullmatch(_CONTACT_PATTERN)
    for curve in table.curves:
        if re.fullmatch("(PICK)?TYPE", normalise_name(curve.name)):
            has_other_type = curve.values.astype(str).str.fullmatch(_OTHER_PICK_TYPE_PATTERN)
            if not has_other_type.all():
                is_other |= has_other_type
    if not is_other.any() or is_other.all():
        return table
    note = (
        f"{is_other.sum():,} pick(s) that are not horizons, such as {zone.values[is_other].iloc[0]}"
        ", were left out."
    )
    return _remove_rows(table, is_other, note)


def apply_depth_type_column(table: RawTable) -> RawTable:
    """Return `table` without the rows that a column such as `Depth type` marks as vertical.

    If it marks every row, the rows are kept and `has_vertical_depths` is set.
    """
    for curve in table.curves:
        if not _DEPTH_TYPE_HEADING_PATTERN.fullmatch(normalise_name(curve.name)):
            continue
        vertical_types = [
            cell
            for cell in curve.values.dropna().unique()
            if (heading := parse_depth_heading(str(cell))) and heading.is_vertical
        ]
        if not vertical_types:
            continue
        is_vertical = curve.values.isin(vertical_types)
        if is_vertical.all():
            return replace(table, has_vertical_depths=True)
        note = f"{is_vertical.sum():,} row(s) whose {curve.name} is vertical were left out."
        return _remove_rows(table, is_vertical, DecisionNote(note))
    return table


def _remove_rows(table: RawTable, mask: pd.Series, note: str) -> RawTable:
    curves = tuple(replace(curve, values=curve.values[~mask]) for curve in table.curves)
    return replace(table, curves=curves, notes=(*table.notes, note))
