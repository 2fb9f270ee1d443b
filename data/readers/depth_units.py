"""Infer the unit of depths that state none, from their overlap with depths of the same well."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import BASE, DEPTH, TOP
from data.models.quantities import DEPTH_QUANTITY
from data.models.units import DEPTH_UNITS, METRES, Unit
from data.readers.cells import parse_numbers
from data.readers.missing_values import get_depth_sentinels
from data.readers.raw_well import RawWell, convert_depths
from data.readers.resolved_table import ResolvedTable

FEET = next(unit for unit in DEPTH_UNITS if unit.name == "feet")

_MARGIN = 0.5  # metres: lets consecutive runs and single picks overlap
_MIN_CLEAR_OVERLAP = 0.5
_SHARED_DEPTH_DECIMALS = 4
_AMBIGUOUS_PROBLEM = "in both metres and feet they overlap"


@dataclass(frozen=True, eq=False)
class DepthPair:
    """Two sets of depths in one well, of which only `reference` has a known unit.

    `reference` is in metres, and was written in `reference_unit`.
    """

    depths: NDArray[np.float64]
    reference: NDArray[np.float64]
    reference_unit: Unit

    def compute_overlap(self, unit: Unit) -> float:
        """Return the intersection of the two ranges over their union, if `depths` are in `unit`."""
        tops = self.depths.min() * unit.factor - _MARGIN, self.reference.min() - _MARGIN
        bases = self.depths.max() * unit.factor + _MARGIN, self.reference.max() + _MARGIN
        return float(max(min(bases) - max(tops), 0) / (max(bases) - min(tops)))

    def has_shared_grid(self, unit: Unit) -> bool:
        """Return whether most `depths` are also in `reference`, if they are in `unit`."""
        depths = (self.depths * unit.factor).round(_SHARED_DEPTH_DECIMALS)
        return bool(np.isin(depths, self.reference.round(_SHARED_DEPTH_DECIMALS)).mean() > 0.5)

    def create_error(self, source: str, problem: str) -> DataError:
        """Return an error that asks for the depth unit of the table `source`."""
        return DataError(
            f"the depths of {source}, {self.depths.min():g} to {self.depths.max():g}, have no "
            f"unit, and {problem} the well's other depths, {self.reference.min():g} to "
            f"{self.reference.max():g} m. Choose its depth unit, on the Wells page or with "
            "--depth-unit."
        )


def _infer_log_unit(pair: DepthPair, source: str) -> Unit:
    """Return the unit of `pair.depths`, or raise `DataError` unless exactly one fits."""
    candidates = dict.fromkeys((pair.reference_unit, METRES, FEET))
    units = [unit for unit in candidates if pair.compute_overlap(unit) > 0]
    if not units:
        raise pair.create_error(source, "in neither metres nor feet do they overlap")
    for subset in (
        units,
        [unit for unit in units if pair.compute_overlap(unit) >= _MIN_CLEAR_OVERLAP],
        [unit for unit in units if pair.has_shared_grid(unit)],
    ):
        if len(subset) == 1:
            return subset[0]
    raise pair.create_error(source, _AMBIGUOUS_PROBLEM)


def infer_interval_units(pairs: Sequence[DepthPair], source: str) -> tuple[list[Unit], bool]:
    """Return the unit of each pair's `depths`, and whether the overlaps leave no doubt.

    The pairs are the wells of one table of tops or intervals, so their evidence is pooled. Tops
    often reach far beyond a log, so each `reference_unit` is kept unless another overlaps in more
    wells. Raises `DataError` if another overlaps in as many, and clearly better.
    """
    reference_units = tuple(pair.reference_unit for pair in pairs)
    overlaps = {
        units: np.array(list(map(DepthPair.compute_overlap, pairs, units, strict=True)))
        for units in (reference_units, (METRES,) * len(pairs), (FEET,) * len(pairs))
    }
    well_counts = {units: np.count_nonzero(values) for units, values in overlaps.items()}
    best, *rivals = (units for units in overlaps if well_counts[units] == max(well_counts.values()))
    if not rivals or overlaps[best].mean() >= _MIN_CLEAR_OVERLAP:
        return list(best), True
    if any(overlaps[units].mean() >= _MIN_CLEAR_OVERLAP for units in rivals):
        raise pairs[0].create_error(source, _AMBIGUOUS_PROBLEM)
    return list(best), False


def share_depth_unit(first: RawWell, second: RawWell, notes: list[str]) -> tuple[RawWell, RawWell]:
    """Return both sets of rows of one well, inferring the unit of one that lacks it."""
    for well, other in (first, second), (second, first):
        if other.depth_unit and not well.depth_unit:
            depths, reference = well.table[DEPTH].to_numpy(), other.table[DEPTH].to_numpy()
            unit = _infer_log_unit(DepthPair(depths, reference, other.depth_unit), well.source)
            notes.append(
                f"the depths of {well.source} have no unit, and were taken as {unit.name}, which "
                f"makes them overlap those of {other.source}."
            )
            converted = well.with_depth_unit(unit)
            return (converted, second) if well is first else (first, converted)
    return first, second


def complete_depth_columns(table: ResolvedTable, default_unit: str) -> None:
    """Convert each depth column that has no unit, from that of another or else `default_unit`.

    A sentinel among the bases becomes a missing value, as does 0 below a deeper top.
    """
    if table.depth_unit is None and default_unit:
        units_by_name = {unit.name: unit for unit in DEPTH_UNITS}
        table.depth_unit = units_by_name.get(default_unit) or DEPTH_QUANTITY.find_unit(default_unit)
        if table.depth_unit is None:
            raise DataError(
                f"the depth unit {default_unit!r} is not one of: {', '.join(units_by_name)}."
            )
    if table.raw_table.kind == "intervals":
        curve = next(curve for curve in table.raw_table.curves if curve.assigned_type == BASE)
        numbers, _ = parse_numbers(curve.values, table.raw_table.decimal_mark)
        bases = table.columns[BASE]
        is_sentinel = numbers[bases.index].isin(get_depth_sentinels(table.raw_table.null_value))
        table.columns[BASE] = bases.mask(is_sentinel | ((bases == 0) & (table.columns[TOP] > 0)))
    for key, mapping in table.curve_mappings.items():
        name = mapping.curve_type
        if table.depth_unit and name in (DEPTH, TOP, BASE) and not mapping.unit:
            rows = convert_depths(table.columns[name].to_frame(name), [name], table.depth_unit)
            table.columns[name] = rows[name]
            table.curve_mappings[key] = replace(mapping, unit=table.depth_unit.name)
