"""Resolve a user's zones and filters against a field."""

from collections.abc import Iterable
from dataclasses import replace

from core.modeling.derivation import add_derived_logs, require_bad_hole_filters
from data.errors import DataError
from data.models.columns import DEPTH
from data.models.field import Field
from data.models.row_selection import RowFilter, RowSelection


def resolve_log_name(field: Field, name: str) -> str:
    """Return the column of `field` called `name` in any case, or else `name` itself."""
    columns = field.wells[0].table.columns
    matches = (column for column in columns if column.casefold() == name.strip().casefold())
    return name if name in columns else next(matches, name)


def resolve_selection(
    field: Field,
    zones: Iterable[str],
    filters: Iterable[RowFilter],
    *,
    exclude_bad_hole: bool = False,
) -> RowSelection:
    """Return the selection with the spellings of `field`. Raises DataError for what it lacks."""
    resolved_filters = []
    for row_filter in filters:
        derived_field = add_derived_logs(field)
        name = resolve_log_name(derived_field, row_filter.log)
        if name != DEPTH:
            derived_field.get_log(name)
        resolved_filters.append(replace(row_filter, log=name))
    if exclude_bad_hole:
        resolved_filters += require_bad_hole_filters(field)
    return RowSelection(
        tuple(dict.fromkeys(map(field.resolve_zone, zones))), tuple(dict.fromkeys(resolved_filters))
    )


def drop_unselected_rows(field: Field, selection: RowSelection) -> Field:
    """Return `field` with only the selected rows. Raises DataError if there are none."""
    if not selection:
        return field
    tables = (well.table for well in add_derived_logs(field).wells)
    wells = tuple(
        replace(well, table=well.table[selection.compute_mask(table, len(table))])
        for well, table in zip(field.wells, tables, strict=True)
    )
    if not any(len(well.table) for well in wells):
        raise DataError(f"No row of {field.title} has {selection.describe_rows()}.")
    return replace(field, wells=wells, revision=f"{field.revision}, {selection}")


def count_selected_rows(field: Field, selection: RowSelection) -> tuple[int, int]:
    """Return the number of rows in `selection`, and the number in all of the field's wells."""
    masks = [selection.compute_mask(well.table, len(well.table)) for well in field.wells]
    return sum(int(mask.sum()) for mask in masks), sum(map(len, masks))
