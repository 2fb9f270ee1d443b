"""Normalise the GR of an imported field, as its overrides specify."""

from dataclasses import replace

from data.errors import DataError
from data.models.columns import DEPTH
from data.models.field import Field, Well
from data.models.names import normalise_well_name
from data.models.normalisation import (
    GrReference,
    fit_gr_reference,
    normalise_gr,
    select_reference_gr,
)
from data.models.row_selection import RowFilter, RowSelection
from data.models.units import NORMALISED_GR_UNIT
from data.readers.notes import DecisionNote
from data.readers.overrides import ImportOverrides

NOT_NORMALISED = "GR was not normalised."


def normalise_field(field: Field, overrides: ImportOverrides, notes: list[str]) -> Field:
    """Return `field` with normalised GR, or unchanged if that is impossible. Appends to `notes`."""
    try:
        reference, origin = _select_reference(field, overrides)
    except DataError as error:
        notes.append(DecisionNote(f"{NOT_NORMALISED} {error}"))
        return field
    scope = f" within {reference.rows.describe_rows()}" if reference.rows else ""
    notes.append(
        f"GR was normalised: each well's P5{scope} is now {reference.low:.1f} and its P95 "
        f"{reference.high:.1f} API, {origin}."
    )
    wells = tuple(_normalise_well(well, reference) for well in field.wells)
    notes += [
        DecisionNote(f"{well.name} has no GR{scope}, so its GR is left out, not normalised.")
        for well, measured_well in zip(wells, field.wells, strict=True)
        if measured_well.has_log("GR") and not well.has_log("GR")
    ]
    logs = tuple(
        replace(log, unit=NORMALISED_GR_UNIT) if log.name == "GR" else log for log in field.logs
    )
    return replace(field, wells=wells, logs=logs, gr_reference=reference)


def _resolve_reference_rows(field: Field, overrides: ImportOverrides) -> RowSelection:
    zones = (field.resolve_zone(overrides.gr_zone),) if overrides.gr_zone else ()
    if overrides.gr_top is None and overrides.gr_base is None:
        return RowSelection(zones)
    return RowSelection(zones, (RowFilter(DEPTH, overrides.gr_top, overrides.gr_base),))


def _select_reference(field: Field, overrides: ImportOverrides) -> tuple[GrReference, str]:
    """Return the pinned reference or a fitted one, and a phrase on where it comes from."""
    field.get_log("GR")
    if overrides.gr_reference:
        origin = "as stored; switch normalisation off and on to fit them to the training wells"
        return overrides.gr_reference, origin
    rows = _resolve_reference_rows(field, overrides)
    wells = [well for well in field.wells if well.role == "training"]
    origin, subject = "the medians over the training wells", "No training well"
    if not wells:
        wells, subject = list(field.wells), "No well"
        origin = "the medians over all wells, because there is no training well"
    if overrides.gr_key_well:
        key_well = _find_well(field, overrides.gr_key_well)
        if key_well not in wells:
            raise DataError(
                f"The key well must be a training well, but the role of {key_well.name} is "
                f"{key_well.role}."
            )
        wells, origin, subject = [key_well], f"those of the key well, {key_well.name}", ""
    reference = fit_gr_reference(select_reference_gr(well.gr_source_table, rows) for well in wells)
    if reference is None:
        problem = f"{subject} has a" if subject else f"The key well, {wells[0].name}, has no"
        scope = f" within {rows.describe_rows()}" if rows else ""
        raise DataError(f"{problem} range of GR values{scope}.")
    return replace(reference, rows=rows, key_well="" if subject else wells[0].name), origin


def _find_well(field: Field, name: str) -> Well:
    names = {normalise_well_name(well.name): well.name for well in field.wells}
    return field.get_well(names.get(normalise_well_name(name), name))


def _normalise_well(well: Well, reference: GrReference) -> Well:
    table = well.table.assign(GR=normalise_gr(well.table["GR"], well.gr_source_table, reference))
    return replace(well, table=table, measured_gr=well.table["GR"])
