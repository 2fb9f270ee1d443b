"""Migrate an upload from release 0.1, so that importing it again gives the values that it had."""

from dataclasses import replace

import numpy as np

from data.models.field import SCORED_ROLES, Field, Role
from data.models.names import normalise_well_name
from data.models.normalisation import GrReference, fit_gr_reference
from data.readers.overrides import ImportOverrides
from data.storage.snapshots import UploadSnapshot, import_snapshot
lazy from data.readers.assembly import ImportResult
lazy from data.storage.released_curves import expand_labels, find_assumed_units, find_changed_types

_REFERENCE_TOLERANCE = 1e-3  # API: above the rounding error of stored values


def migrate_upload(
    snapshot: UploadSnapshot, stored_field: Field | None
) -> tuple[ImportOverrides, Field | None]:
    """Return the overrides and the field that replace those of release 0.1.

    The field is imported again, because version 1 lacks measured GR, codes and source depths. A
    current `stored_field` is kept if its files no longer give its values.
    """
    overrides = _pin_wells(replace(snapshot, overrides=_pin_curves(snapshot)), stored_field)
    measured = import_snapshot(
        replace(snapshot, overrides=overrides.model_copy(update={"normalise_gr": False}))
    )
    changes: dict[str, object] = {"well_roles": _remove_overruled_role(overrides, measured)}
    if overrides.normalise_gr:
        changes["gr_reference"] = _find_gr_reference(measured.field, stored_field)
    migrated = replace(snapshot, overrides=overrides.model_copy(update=changes))
    field = import_snapshot(migrated).field
    is_current = stored_field is not None and stored_field.revision == snapshot.revision
    if stored_field and is_current and not (field and _has_values(field, stored_field)):
        field = replace(stored_field, revision=migrated.revision)
    return migrated.overrides, field


def _pin_curves(snapshot: UploadSnapshot) -> ImportOverrides:
    """Return the overrides with which each curve is what it was in release 0.1."""
    overrides = expand_labels(snapshot.overrides, import_snapshot(snapshot).curve_mappings)
    curves = import_snapshot(replace(snapshot, overrides=overrides)).curve_mappings
    assumed_units = find_assumed_units([c for c in curves if c.key not in overrides.curve_units])
    changed_types = find_changed_types(curves, overrides.curve_types)
    return overrides.model_copy(
        update={"file_curve_types": changed_types, "file_curve_units": assumed_units}
    )


def _pin_wells(snapshot: UploadSnapshot, stored_field: Field | None) -> ImportOverrides:
    """Return the overrides that keep apart stored wells whose names now match, as A-1 and A-01."""
    field = import_snapshot(snapshot).field
    names = {well.name for well in field.wells} if field else set()
    stored_wells = stored_field.wells if stored_field else ()
    pairs = {well.name: well.name for well in stored_wells if well.name not in names}
    return snapshot.overrides.model_copy(update={"well_pairs": pairs})


def _has_values(field: Field, stored_field: Field) -> bool:
    """Return whether `field` has the wells of `stored_field`, with equal tables, and no others."""
    if [well.name for well in field.wells] != [well.name for well in stored_field.wells]:
        return False
    return all(
        well.table.equals(stored_well.table)
        for well, stored_well in zip(field.wells, stored_field.wells, strict=True)
    )


def _find_gr_reference(
    measured_field: Field | None, stored_field: Field | None
) -> GrReference | None:
    """Return the reference of `stored_field`, which release 0.1 fitted to every well.

    The files give it exactly, unless they or the overrides changed after the field was stored.
    """
    stored = stored_field.gr_reference if stored_field else None
    wells = measured_field.wells if measured_field else ()
    fitted = fit_gr_reference(well.table["GR"] for well in wells if well.has_log("GR"))
    if stored and fitted:
        differences = np.abs([fitted.low - stored.low, fitted.high - stored.high])
        return fitted if differences.max() < _REFERENCE_TOLERANCE else stored
    return stored or fitted


def _remove_overruled_role(overrides: ImportOverrides, result: ImportResult) -> dict[str, Role]:
    """Return the chosen roles, without one that release 0.1 replaced by the default.

    It did so for the last scored well, if none was left to train or none to validate.
    """
    wells = result.field.wells if result.field else ()
    scored_wells = [well for well in wells if well.role in SCORED_ROLES]
    roles = [well.role for well in scored_wells]
    if roles != ["validation"] and (len(roles) < 2 or "validation" in roles):
        return overrides.well_roles
    overruled_name = normalise_well_name(scored_wells[-1].name)
    return {
        name: role
        for name, role in overrides.well_roles.items()
        if normalise_well_name(result.resolve_well_name(name)) != overruled_name
    }
