"""Turn the curves of a raw table into columns with standard names and units."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import pandas as pd

from data.errors import DataError, NoWellDataError
from data.models.columns import DEPTH, FACIES, TOP, UWI, WELL, ZONE
from data.models.names import normalise_name
from data.readers.cells import parse_names
from data.readers.curve_types import infer_curve_types
from data.readers.data_rows import find_data_rows
from data.readers.facies_columns import FaciesColumns, find_facies_columns
from data.readers.labels import get_legend, is_continuous_log, parse_labels
from data.readers.notes import DecisionNote
from data.readers.numeric_columns import add_numeric_column
from data.readers.overrides import IGNORE, KEEP, ImportOverrides
from data.readers.raw_table import Curve, RawTable
from data.readers.resolved_table import ResolvedTable, record_mapping

# Each curve's last inputs and result, so that a correction resolves only the curves it changes.
_resolved_curves: WeakKeyDictionary[Curve, tuple[object, ResolvedTable]] = WeakKeyDictionary()


def resolve_columns(table: ResolvedTable, overrides: ImportOverrides) -> None:
    """Fill `table` from its `raw_table`.

    `table.curve_mappings` is complete even if this raises `DataError`, so that the user can
    correct the mapping that caused the error.
    """
    raw_table = table.raw_table
    type_overrides = overrides.get_curve_types(raw_table.source)
    curve_types, type_notes = infer_curve_types(raw_table, type_overrides)
    if facies_columns := find_facies_columns(raw_table, curve_types, type_overrides):
        paired_types = {
            facies_columns.code_curve.key: FACIES,
            facies_columns.name_curve.key: IGNORE,
        }
        curve_types, type_notes = infer_curve_types(raw_table, type_overrides | paired_types)
    table.notes += [*raw_table.notes, *type_notes]
    typed_curves = list(zip(raw_table.curves, curve_types, strict=True))
    for curve, curve_type in typed_curves:
        record_mapping(table, curve, curve_type)
    if DEPTH not in curve_types and TOP not in curve_types:
        raise _create_missing_depth_error(raw_table)
    is_data_row = find_data_rows(raw_table, curve_types, table.notes)
    # WELL is resolved first, because units are inferred for each well.
    index_curves = [(curve.key, kind) for curve, kind in typed_curves if kind in (WELL, DEPTH, TOP)]
    unit_overrides = overrides.get_curve_units(raw_table.source)
    for curve, curve_type in sorted(typed_curves, key=lambda pair: pair[1] != WELL):
        key = curve_type, curve.key in type_overrides, unit_overrides.get(curve.key), index_curves
        cached_key, part = _resolved_curves.get(curve, (None, None))
        if part is None or cached_key != key:
            part = _resolve_curve(table, curve, curve_type, is_data_row, overrides)
            _resolved_curves[curve] = key, part
        _merge_curve(table, curve, curve_type, part)
    if facies_columns:
        _name_facies_codes(table, facies_columns)


def _resolve_curve(
    parent: ResolvedTable,
    curve: Curve,
    curve_type: str,
    is_data_row: pd.Series | None,
    overrides: ImportOverrides,
) -> ResolvedTable:
    """Return what `curve` adds to `parent`. The result does not refer to any curve."""
    raw_table = parent.raw_table
    table = ResolvedTable(raw_table)
    if WELL in parent.columns:
        table.columns[WELL] = parent.columns[WELL]
    if is_data_row is not None:
        curve = replace(curve, values=curve.values[is_data_row])
    if normalise_name(curve.name) in ("UWI", "APINUMBER"):
        table.columns[UWI] = parse_names(curve.values, None)
    is_guess = normalise_name(curve.name) != curve_type and not (
        curve.assigned_type or curve.key in overrides.get_curve_types(raw_table.source)
    )
    if curve_type in (FACIES, ZONE) and is_guess and is_continuous_log(curve):
        table.notes.append(
            DecisionNote(f"{curve.label} is a continuous log, and was kept under its own name.")
        )
        curve_type = KEEP
    if curve_type == FACIES:
        legend = get_legend(raw_table, curve)
        table.facies_codes = {name: int(code) for code, name in legend.items()}
    if curve_type == WELL:
        table.columns[WELL] = parse_names(curve.values, None)
    elif curve_type in (FACIES, ZONE):
        table.columns[curve_type] = parse_labels(raw_table, curve, curve_type, table.notes)
    elif curve_type != IGNORE:
        add_numeric_column(table, curve, curve_type, overrides)
    return replace(table, raw_table=replace(raw_table, curves=()))


def _merge_curve(table: ResolvedTable, curve: Curve, curve_type: str, part: ResolvedTable) -> None:
    for name, values in part.columns.items():
        table.columns.setdefault(name, values)  # the first UWI column is used
    table.custom_log_units |= part.custom_log_units
    table.curve_mappings |= part.curve_mappings
    table.facies_codes |= part.facies_codes
    table.depth_unit = part.depth_unit or table.depth_unit
    if curve_type not in part.columns:  # its values ruled that type out
        outdated_note = f"{curve.name} was taken as {curve_type}."
        table.notes = [note for note in table.notes if note != outdated_note]
    table.notes += part.notes


def _create_missing_depth_error(raw_table: RawTable) -> DataError:
    curve_names = ", ".join(curve.name for curve in raw_table.curves[:12])
    return NoWellDataError(
        f"none of its columns ({curve_names}) is a depth, such as DEPTH, MD or Top."
    )


def _name_facies_codes(table: ResolvedTable, columns: FaciesColumns) -> None:
    names = columns.names_by_code
    labels = table.columns[FACIES].map(lambda code: names.get(code, code), na_action="ignore")
    table.columns[FACIES] = labels.astype("category")
    table.facies_codes |= {name: int(code) for code, name in names.items()}
    record_mapping(table, columns.name_curve, FACIES)
    table.notes.append(
        f"the codes in {columns.code_curve.label} were given their names from "
        f"{columns.name_curve.label}."
    )
