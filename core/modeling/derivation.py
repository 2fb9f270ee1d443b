"""The fixed list of derived logs, and the bad-hole filters. Fitted to training wells only."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from data.caching import cache_results
from data.errors import DataError
from data.models.derived_logs import DerivedLog, Term
from data.models.field import Field
from data.models.log import Log
from data.models.names import normalise_name
from data.models.normalisation import compute_gr_percentiles
from data.models.quantities import QUANTITIES
from data.models.row_selection import RowFilter

SHALE_VOLUME = Log("VSH_GR", "Shale volume", "v/v", 0, 1, colour="#4d7c0f")
DENSITY_POROSITY = Log(
    "PHI_D", "Density porosity", "v/v", -0.15, 0.45, increases_leftwards=True, colour="#b91c1c"
)
SEPARATION = Log("ND_SEP", "Neutron-density separation", "v/v", -0.2, 0.4, colour="#a16207")
WASHOUT = Log("WASHOUT", "Caliper minus bit size", "in", -1, 5, is_auxiliary=True)

MAX_DENSITY_CORRECTION = 0.1  # g/cm³, of either sign
MAX_WASHOUT = 2.0  # inches

# Densities in g/cm³. Neutron porosity is conventionally recorded in limestone units.
SANDSTONE_DENSITY, LIMESTONE_DENSITY, FLUID_DENSITY = 2.65, 2.71, 1.0


class _HoleLogKind(NamedTuple):
    """A log that states no unit is in the quantity's second if over `max_standard_value`."""

    mnemonics: tuple[str, ...]
    quantity_name: str
    max_standard_value: float


_DENSITY_CORRECTION = _HoleLogKind(("DRHO", "HDRA", "ZCOR", "DCOR", "RHOCORR"), "RHOB", 1)
_BIT_SIZE = _HoleLogKind(("BS", "BIT", "BITSIZE"), "CALI", 40)


def _iterate_hole_logs(field: Field, kind: _HoleLogKind) -> Iterator[tuple[str, float]]:
    """Yield each log of `kind` in a known unit, and its units per standard unit.

    Wells may differ in the mnemonic, or in the unit, which the readers then append to the name.
    """
    quantity = QUANTITIES[kind.quantity_name]
    for log in field.logs:
        if normalise_name(re.sub(r" \(.*\)$", "", log.name)) not in kind.mnemonics:
            continue
        unit = quantity.find_unit(log.unit)
        if not log.unit:
            wells = [well for well in field.get_wells("training") if well.has_log(log.name)]
            values = pd.concat([well.table[log.name] for well in wells or field.wells])
            is_metric = values.abs().quantile(0.75) > kind.max_standard_value
            unit = quantity.units[1 if is_metric else 0]
        if unit:
            yield log.name, round(1 / unit.factor, 9)


def _fit_shale_term(field: Field) -> Term | None:
    """Return the linear GR index between the P5 and P95 of the pooled training wells."""
    wells = field.get_wells("training") or field.wells
    percentiles = compute_gr_percentiles(np.concatenate([well.table["GR"] for well in wells]))
    if percentiles is None:
        return None
    clean, shale = (round(value, 2) for value in percentiles)
    return Term("GR", clean, round(shale - clean, 2)) if clean < shale else None


def _iterate_definitions(field: Field) -> Iterator[tuple[Log, tuple[Term, ...]]]:
    names = {log.name for log in field.logs}
    # The GR index has no unit, so GR may be in any.
    if "GR" in names and (term := _fit_shale_term(field)):
        yield SHALE_VOLUME, (term,)
    if "RHOB" in names:
        divisor = round(FLUID_DENSITY - SANDSTONE_DENSITY, 2)
        yield DENSITY_POROSITY, (Term("RHOB", SANDSTONE_DENSITY, divisor),)
    if {"RHOB", "NPHI"} <= names:
        divisor = round(LIMESTONE_DENSITY - FLUID_DENSITY, 2)
        yield SEPARATION, (Term("NPHI"), Term("RHOB", LIMESTONE_DENSITY, divisor))
    if "CALI" in names:
        for number, (name, units_per_inch) in enumerate(_iterate_hole_logs(field, _BIT_SIZE), 1):
            log = WASHOUT if number == 1 else replace(WASHOUT, name=f"{WASHOUT.name}_{number}")
            yield log, (Term("CALI"), Term(name, divisor=-units_per_inch))


# One entry for each field that can be loaded at once: a new copy would miss every other cache.
@cache_results(40)
def _build_derived_field(field: Field) -> Field:
    names = {log.name.casefold() for log in field.logs}
    definitions = {
        log: DerivedLog(log.name, terms, is_clipped=log is SHALE_VOLUME)
        for log, terms in _iterate_definitions(field)
        if log.name.casefold() not in names
    }
    if not definitions:
        return field
    wells = []
    for well in field.wells:
        columns = {item.name: item.compute_values(well.table) for item in definitions.values()}
        wells.append(
            replace(
                well, table=pd.concat([well.table, pd.DataFrame(columns, well.table.index)], axis=1)
            )
        )
    return replace(
        field,
        wells=tuple(wells),
        logs=(*field.logs, *definitions),
        derived_logs=tuple(definitions.values()),
    )


def add_derived_logs(field: Field) -> Field:
    """Return `field` with each derived log whose sources it has and whose name it does not use."""
    return field if field.derived_logs else _build_derived_field(field)


def select_derived_logs(field: Field, names: Iterable[str]) -> tuple[DerivedLog, ...]:
    """Return the definitions of those of `names` that are derived in `field`."""
    name_set = set(names)
    return tuple(item for item in field.derived_logs if item.name in name_set)


def list_bad_hole_filters(field: Field) -> tuple[RowFilter, ...]:
    """Return the bad-hole tests that `field` has logs for. A row without such a log passes."""
    filters = []
    for name, units_per_standard_unit in _iterate_hole_logs(field, _DENSITY_CORRECTION):
        limit = round(MAX_DENSITY_CORRECTION * units_per_standard_unit, 9)
        filters.append(RowFilter(name, -limit, limit, keeps_missing=True))
    for log in add_derived_logs(field).logs:
        if replace(log, name=WASHOUT.name) == WASHOUT:
            filters.append(RowFilter(log.name, high=MAX_WASHOUT, keeps_missing=True))
    return tuple(filters)


def require_bad_hole_filters(field: Field) -> tuple[RowFilter, ...]:
    if filters := list_bad_hole_filters(field):
        return filters
    raise DataError(
        f"Bad hole is found from DRHO, or from CALI with a bit size (BS), which {field.title} "
        "lacks. Filter on CALI or another log instead."
    )
