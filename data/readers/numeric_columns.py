"""Turn one curve into a depth, a standard log or a custom log, or leave it out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import DEPTH, SOURCE_DEPTH, WELL
from data.models.mnemonics import ALIASES
from data.models.names import normalise_name
from data.models.quantities import DEPTH_QUANTITY, get_quantity
from data.readers.cells import parse_numbers
from data.readers.missing_values import find_missing_values, is_null_word
from data.readers.notes import DecisionNote
from data.readers.overrides import IGNORE, KEEP, ImportOverrides
from data.readers.raw_table import Curve
from data.readers.resolved_table import ResolvedTable, record_mapping
from data.readers.unit_conversion import ImplausibleValuesError, convert_to_standard_unit

_MIN_DEAD_COUNT = 5  # fewer zeros may be measurements


def add_numeric_column(
    table: ResolvedTable, curve: Curve, curve_type: str, overrides: ImportOverrides
) -> None:
    """Add a log or a depth. A log that is not what it was taken for is kept or left out."""
    quantity, source = get_quantity(curve_type), table.raw_table.source
    is_chosen = curve.key in overrides.get_curve_types(source)
    is_required = quantity is DEPTH_QUANTITY or (quantity is not None and is_chosen)
    values = _parse_values(table, curve, curve_type, is_required=is_required)
    if values is None:
        record_mapping(table, curve, IGNORE)
        return
    if quantity is None:
        _add_custom_log(table, curve, values, is_chosen=is_chosen)
        return
    notes: list[str] = []
    try:
        table.columns[curve_type], unit = convert_to_standard_unit(
            replace(curve, values=values),
            quantity,
            overrides.get_curve_units(source).get(curve.key),
            table.columns.get(WELL),
            notes,
        )
    except ImplausibleValuesError as error:
        if is_required:
            raise DataError(f"{error} Choose its unit, or say what {curve.key} is.") from error
        name = _add_custom_log(table, curve, values, is_chosen=False)
        table.notes.append(DecisionNote(f"{error} It was kept as {name}."))
        return
    table.notes += notes
    if curve_type == DEPTH:
        table.columns[SOURCE_DEPTH] = values
    if unit and quantity is DEPTH_QUANTITY:
        table.depth_unit = unit
    record_mapping(table, curve, curve_type, unit.name if unit else "")


def _parse_values(
    table: ResolvedTable, curve: Curve, curve_type: str, *, is_required: bool
) -> pd.Series | None:
    """Return the numbers of `curve`, or None with a note if it holds text or is dead."""
    quantity = get_quantity(curve_type)
    values, unparsed_cells = parse_numbers(curve.values, table.raw_table.decimal_mark)
    if len(unparsed_cells):
        cell_counts = unparsed_cells.astype(str).value_counts(sort=False)
        text_counts = cell_counts[[not is_null_word(text) for text in cell_counts.index]]
        if text_counts.sum() > values.count() and not (quantity and values.count()):
            if is_required:
                raise DataError(
                    f"{curve.name} holds text such as {text_counts.index[0]!r}, not numbers."
                )
            note = f"{curve.label} holds text or dates, not numbers, and was left out."
            table.notes.append(DecisionNote(note) if quantity else note)
            return None
        table.notes.append(
            f"{len(unparsed_cells):,} non-numeric value(s) in {curve.label}, such as "
            f"{unparsed_cells.iloc[0]!r} on line {unparsed_cells.index[0]}, were taken as missing."
        )
    if quantity is DEPTH_QUANTITY:
        return values
    values = _mask_sentinels(table, values, curve.label, curve_type)
    if quantity and not is_required and values.count() >= _MIN_DEAD_COUNT and not values.any():
        table.notes.append(DecisionNote(f"{curve.label} has no values but 0, and was left out."))
        return None
    return values


def _add_custom_log(
    table: ResolvedTable, curve: Curve, values: pd.Series, *, is_chosen: bool
) -> str:
    """Add a log under its own name, with a suffix if a standard column has it. Return the name."""
    name = curve.label
    if name.upper() in ALIASES:
        quantity = get_quantity(name.upper())
        has_other_unit = quantity and not is_chosen and not quantity.find_unit(curve.unit)
        name += f"_{normalise_name(curve.unit)}" if has_other_unit else "_"
        while any(other.label == name for other in table.raw_table.curves):
            name += "_"
    table.columns[name] = values
    table.custom_log_units[name] = curve.unit
    record_mapping(table, curve, KEEP)
    return name


def _mask_sentinels(
    table: ResolvedTable, values: pd.Series, label: str, curve_type: str
) -> pd.Series:
    """Replace sentinels with NaN, and add a note for those that the file does not declare."""
    null_value = table.raw_table.null_value
    declared_null = np.nan if null_value is None else null_value
    array = values.to_numpy()
    is_missing = find_missing_values(array, curve_type, null_value)
    if not is_missing.any():
        return values
    if undeclared_sentinels := np.unique(array[is_missing & (array != declared_null)]).tolist():
        examples = ", ".join(f"{value:.10g}" for value in undeclared_sentinels[:4])
        table.notes.append(f"values of {examples} in {label} were taken as missing.")
    return pd.Series(np.where(is_missing, np.nan, array), values.index, copy=False)
