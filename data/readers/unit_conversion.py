"""Determine the unit of a curve, and convert its values to the standard unit."""

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.names import normalise_name
from data.models.quantities import DEPTH_QUANTITY, Quantity
from data.models.units import PERCENT, VOLUME_FRACTION, Unit
from data.readers.notes import DecisionNote
from data.readers.raw_table import Curve
from data.readers.splices import MAX_FRACTION, find_porosity_factors


class ImplausibleValuesError(DataError):
    """A curve's values are not those of its quantity in any known unit."""


def convert_to_standard_unit(
    curve: Curve,
    quantity: Quantity,
    unit_override: str | None,
    well_names: pd.Series | None,
    notes: list[str],
) -> tuple[pd.Series, Unit | None]:
    """Return the values of `curve` in the standard unit, and the unit that they were in.

    Parameters
    ----------
    curve
        A curve whose values are floats.
    quantity
        What the curve measures.
    unit_override
        The unit that the user specified, if any.
    well_names
        The table's WELL column, if any. Wells in one table may use different units, so each well
        is converted separately, and the unit of the last is returned.
    notes
        Receives a note for each conversion and assumption.
    """
    if well_names is None or quantity.median_range is None:
        groups = [curve.values]
    else:
        groups = [group for _, group in curve.values.groupby(well_names.ffill().cat.codes)]
    if not curve.values.count():
        notes.append(f"{curve.label} has no values.")
    unit, errors = None, []
    for index, group in enumerate(groups):
        try:
            unit = _resolve_unit(curve, group, quantity, unit_override, notes)
        except ImplausibleValuesError as error:
            errors.append(error)
            groups[index] = group * np.nan
            notes.append(
                DecisionNote(f"{error} It was left out of the well on line {group.index[0]}.")
            )
            continue
        if unit and unit.factor != 1:
            notes.append(
                f"{curve.label} was converted from {unit.name} to {quantity.units[0].name}."
            )
        if unit and quantity.median_range:
            is_chosen = bool(unit_override)
            groups[index] = _convert_runs(curve, group, quantity, unit, notes, is_chosen=is_chosen)
        elif unit and unit.factor != 1:
            groups[index] = _scale_values(group, unit.factor)
    values = groups[0] if len(groups) == 1 else pd.concat(groups).sort_index()
    if errors and not values.count():
        raise errors[0]
    return _mask_impossible_values(values, quantity, curve.label, notes), unit


def list_plausible_units(values: pd.Series, quantity: Quantity) -> list[Unit]:
    """Return the units in which `values` are typical of `quantity`. All, if any value would be."""
    if quantity.median_range is None:
        return list(quantity.units)
    low, high = quantity.median_range
    numbers = values.to_numpy()
    numbers = numbers[~np.isnan(numbers)]
    median = np.median(numbers)
    units = [unit for unit in quantity.units if low <= median * unit.factor <= high]
    if VOLUME_FRACTION in quantity.units:  # percentages in a tight rock can have a median under 1
        is_fraction = np.quantile(numbers, 0.95) <= MAX_FRACTION
        return [unit for unit in units if (unit is VOLUME_FRACTION) == is_fraction]
    return units


def _scale_values(values: pd.Series, factors: float | pd.Series) -> pd.Series:
    # Rounded so that 2312 kg/m³ is exactly 2.312.
    return values.where(pd.Series(factors, values.index) == 1, (values * factors).round(10))


def _resolve_unit(
    curve: Curve, values: pd.Series, quantity: Quantity, override: str | None, notes: list[str]
) -> Unit | None:
    """Return `override`, or the declared unit if `values` agree, or the unit that they imply."""
    if override:
        units_by_name = {unit.name: unit for unit in quantity.units}
        if unit := units_by_name.get(override) or quantity.find_unit(override):
            return unit
        raise DataError(
            f"{curve.label} cannot be in {override}. Its units are: {', '.join(units_by_name)}."
        )
    if quantity is DEPTH_QUANTITY:
        return _resolve_depth_unit(curve)
    declared_unit = quantity.find_unit(curve.unit)
    if quantity.median_range is None or not values.count():
        if curve.unit and quantity.units and not declared_unit:
            notes.append(DecisionNote(f"{curve.label} is in {curve.unit}, and was not converted."))
        return declared_unit

    plausible_units = list_plausible_units(values, quantity)
    if declared_unit in plausible_units:
        return declared_unit
    if not plausible_units:
        raise ImplausibleValuesError(
            f"{curve.label} is typically {values.median():g}, which is not "
            f"{quantity.log.title.lower()} in any known unit."
        )
    inferred_unit = plausible_units[0]
    if curve.unit or inferred_unit.factor != 1 or len(plausible_units) > 1:
        declaration = f"says {curve.unit}" if curve.unit else "has no unit"
        note = f"{curve.label} {declaration}; by its values it was taken as {inferred_unit.name}."
        notes.append(DecisionNote(note) if declared_unit or len(plausible_units) > 1 else note)
    return inferred_unit


def _resolve_depth_unit(curve: Curve) -> Unit | None:
    """Return the declared unit. The values of a depth curve cannot confirm or contradict it."""
    declared_unit = DEPTH_QUANTITY.find_unit(curve.unit)
    if conflicting_unit := DEPTH_QUANTITY.find_unit(curve.conflicting_unit):
        raise DataError(
            f"the depth is given in {declared_unit.name if declared_unit else curve.unit} and also "
            f"in {conflicting_unit.name}. Correct the file, or choose the unit of {curve.key}."
        )
    if curve.unit and not declared_unit and normalise_name(curve.unit) != "MD":
        raise DataError(f"{curve.name} is in {curve.unit!r}, which is not a known length.")
    return declared_unit


def _convert_runs(
    curve: Curve,
    values: pd.Series,
    quantity: Quantity,
    unit: Unit,
    notes: list[str],
    *,
    is_chosen: bool,
) -> pd.Series:
    """Convert one well's `values` from `unit`, and each spliced run from its own unit."""
    numbers = values.to_numpy()
    factors = np.full(len(numbers), float(unit.factor))
    if unit is VOLUME_FRACTION or (unit is PERCENT and not is_chosen):
        is_possible = numbers <= 100  # excludes NaN
        if (numbers[is_possible] > MAX_FRACTION).any():
            factors[is_possible] = find_porosity_factors(
                numbers[is_possible],
                is_mostly_fraction=unit is VOLUME_FRACTION,
                is_declared_fraction=quantity.find_unit(curve.unit) is VOLUME_FRACTION,
            )
    elif unit is not PERCENT and quantity.valid_range and quantity.median_range:
        low, high = quantity.valid_range
        is_invalid = (numbers * unit.factor < low) | (numbers * unit.factor > high)
        low, high = quantity.median_range
        for other_unit in quantity.units:
            converted = numbers * other_unit.factor
            factors[is_invalid & (converted >= low) & (converted <= high)] = other_unit.factor
    if (factors == 1).all():
        return values
    outcomes = [
        (factors == other_unit.factor, f"were taken as a spliced run in {other_unit.name}")
        for other_unit in quantity.units
        if other_unit is not unit
    ]
    outcomes.append((np.isnan(factors), "could be in either unit, and were taken as missing"))
    for mask, outcome in outcomes:
        if len(lines := values.index[mask]):
            notes.append(
                DecisionNote(
                    f"{len(lines):,} value(s) in {curve.label}, from line {lines[0]} to line "
                    f"{lines[-1]}, {outcome}."
                )
            )
    return _scale_values(values, pd.Series(factors, values.index))


def _mask_impossible_values(
    values: pd.Series, quantity: Quantity, label: str, notes: list[str]
) -> pd.Series:
    if quantity.valid_range is None:
        return values
    low, high = quantity.valid_range
    numbers = values.to_numpy()
    if (mask := (numbers < low) | (numbers > high)).any():
        is_invalid = pd.Series(mask, values.index)
        notes.append(
            f"{is_invalid.sum():,} impossible value(s) in {label}, such as "
            f"{values[is_invalid].iloc[0]:g} on line {is_invalid.idxmax()}, were taken as missing."
        )
        return values.mask(is_invalid)
    return values
