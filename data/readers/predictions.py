"""Recognise the predictions that Cutoffs exports, which are labels only if the user says so."""

from dataclasses import replace

from data.models.columns import FACIES, PREDICTED_CODE, PREDICTED_FACIES
from data.models.names import normalise_name
from data.readers.raw_table import Curve, RawTable

_ZONES_EXPORT_HEADINGS = ("WELL", "TOP (M)", "BASE (M)", FACIES)
_ZONES_EXPORT_SUFFIX = "zones.csv"


def is_predicted_curve(curve: Curve) -> bool:
    prefixes = (normalise_name(PREDICTED_FACIES), normalise_name(PREDICTED_CODE))
    return normalise_name(curve.name).startswith(prefixes)


def rename_predicted_zones(table: RawTable) -> RawTable:
    """Return `table`, with FACIES renamed to `PREDICTED_FACIES` if it is a zones export."""
    keys = tuple(curve.key for curve in table.curves)
    # Release 0.1 wrote no PREDICTED_CODE column, so only the file's name identifies its export.
    is_export = (PREDICTED_CODE in keys and PREDICTED_FACIES not in keys) or (
        keys == _ZONES_EXPORT_HEADINGS and table.source.endswith(_ZONES_EXPORT_SUFFIX)
    )
    if not is_export:
        return table
    curves = (
        replace(curve, name=PREDICTED_FACIES) if curve.name == FACIES else curve
        for curve in table.curves
    )
    return replace(table, curves=tuple(curves))
