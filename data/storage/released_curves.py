"""Pin the curve types and units that release 0.1 inferred, where the readers now infer others."""

import re
from collections.abc import Mapping, Sequence

from data.models.columns import DEPTH, FACIES
from data.models.names import normalise_name
from data.models.quantities import QUANTITIES
from data.models.units import METRES
from data.readers.overrides import IGNORE, KEEP, ImportOverrides
from data.readers.resolved_table import CurveMapping

# Frozen: these were the aliases of release 0.1, in order of preference.
_RELEASED_ALIASES = frozendict(
    GR="GR GAMMARAY GAMMA GRC GRCORR GREDTC ECGR SGR HSGR GRD GRGC GRR GRS GAM GRN CGR HCGR",
    RHOB="RHOB RHOZ DEN DENS DENSITY BULKDENSITY ZDEN ZDNC DENB RHO RHO8 RHOM ROBB BDCM SBD2 DENC",
    NPHI="NPHI TNPH NPOR NEU NEUT NEUTRON NEUTRONPOROSITY PHIN CNC CNCF CN CNL NPRL NPLS NPHILS "
    "APLC TNPL NPSS",
    DTC="DTC DT DTCO AC SONIC DT4P DTP DT24 DTLN DTCOMP",
    RDEP="RDEP RT RD ILD LLD RESD RILD RLA5 AT90 AF90 RESISTIVITY RES HDRS",
    RMED="RMED ILM RESM RILM AT30",
    RSHA="RSHA",  # a custom log then, which had the same name
    PHIE="PHIE POROSITY POR PHI PORO",
    PEF="PEF PE PEFZ PEF8",
    CALI="CALI CAL HCAL CALIPER",
    FACIES="FACIES LITHOFACIES LITHOLOGY LITH LITHO FACIESNAME FACIESCODE LITHCODE LITHOLOGYCODE "
    "ROCKTYPE FAC LFC ELECTROFACIES COREFACIES FORCE2020LITHOFACIESLITHOLOGY FACIESPREDICTED",
)
_CONDUCTIVITY_KEY_PATTERN = re.compile(r"(?i)\(.*mho.*\)$|\(m?s/?m\)$")


def expand_labels(overrides: ImportOverrides, curves: Sequence[CurveMapping]) -> ImportOverrides:
    """Return `overrides` with an entry for each key that release 0.1 matched by its label."""
    changes = {}
    for attribute in "curve_types", "curve_units":
        entries = getattr(overrides, attribute)
        by_label = {curve.key: entries[curve.label] for curve in curves if curve.label in entries}
        changes[attribute] = by_label | entries
    return overrides.model_copy(update=changes)


def find_assumed_units(curves: Sequence[CurveMapping]) -> dict[str, dict[str, str]]:
    """Return metres, which release 0.1 assumed, for each depth that has no unit, by source."""
    return {
        curve.source: {curve.key: METRES.name}
        for curve in curves
        if curve.curve_type == DEPTH and not curve.unit and curve.key == curve.label
    }


def find_changed_types(
    curves: Sequence[CurveMapping], chosen_types: Mapping[str, str]
) -> dict[str, dict[str, str]]:
    """Return the released type of each log or facies curve that now has another, by source."""
    curves_by_source: dict[str, list[CurveMapping]] = {}
    for curve in curves:
        curves_by_source.setdefault(curve.source, []).append(curve)
    changes: dict[str, dict[str, str]] = {}
    for source, table_curves in curves_by_source.items():
        released_types = _infer_released_types(table_curves, chosen_types)
        if FACIES not in released_types.values():  # a table that the release could not use
            released_types |= {c.key: FACIES for c in table_curves if c.curve_type == FACIES}
        for curve in table_curves:
            released_type = released_types.get(curve.key, KEEP)
            is_log = curve.curve_type in (*QUANTITIES, FACIES, KEEP)
            is_dropped = curve.curve_type == IGNORE and released_type == FACIES
            is_changed = curve.curve_type != released_type and curve.key not in chosen_types
            if is_changed and (is_log or is_dropped):
                changes.setdefault(source, {})[curve.key] = released_type
    return changes


def _infer_released_types(
    curves: Sequence[CurveMapping], chosen_types: Mapping[str, str]
) -> dict[str, str]:
    types_by_key = {c.key: chosen_types[c.key] for c in curves if c.key in chosen_types}
    for curve_type, aliases in _RELEASED_ALIASES.items():
        candidates = (
            curve
            for alias in aliases.split()
            for curve in curves
            if normalise_name(curve.label) == alias and curve.key not in chosen_types
            if not (curve_type in ("RDEP", "RMED") and _CONDUCTIVITY_KEY_PATTERN.search(curve.key))
        )
        if curve_type not in types_by_key.values() and (curve := next(candidates, None)):
            types_by_key[curve.key] = curve_type
    return types_by_key
