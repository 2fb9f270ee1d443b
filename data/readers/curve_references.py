"""Resolve the names by which a command refers to curves, such as `DEPT` or `a.csv:Depth`."""

from collections.abc import Mapping, Sequence

from data.readers.overrides import ImportOverrides
from data.readers.raw_table import RawTable


def resolve_curve_references(
    overrides: ImportOverrides, tables: Sequence[RawTable]
) -> ImportOverrides:
    """Return `overrides` with each `LABEL` or `FILE:LABEL` replaced by the curves that it means.

    A unit for `LABEL` leaves the curves that state a unit alone, if another states none.
    """
    keys = {curve.key for table in tables for curve in table.curves}
    types_by_label = overrides.curve_types
    units_by_label = {
        name: unit for name, unit in overrides.curve_units.items() if name not in keys
    }
    file_types, file_units = dict(overrides.file_curve_types), dict(overrides.file_curve_units)
    for table in tables:
        source = table.source
        file_types[source] = _match_curves(table, types_by_label) | file_types.get(source, {})
        file_units[source] = _match_curves(table, units_by_label) | file_units.get(source, {})
    return overrides.model_copy(
        update={"file_curve_types": file_types, "file_curve_units": file_units}
    )


def _match_curves(table: RawTable, values_by_name: Mapping[str, str]) -> dict[str, str]:
    """Return the value of the most specific name for each curve of `table`, by `Curve.key`."""
    values = {}
    for curve in table.curves:
        for name in curve.label, curve.key, f"{table.source}:{curve.label}":
            if name in values_by_name:
                values[curve.key] = values_by_name[name]
    return values
