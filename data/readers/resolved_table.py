"""The columns of one table, with standard names and units."""

from dataclasses import dataclass, field

import pandas as pd

from data.cache_keys import FieldsCacheKey
from data.models.units import Unit
from data.readers.raw_table import Curve, RawTable


@dataclass(frozen=True)
class CurveMapping(FieldsCacheKey):
    """The type and source unit that were assigned to a curve, for the user to review."""

    key: str
    label: str
    curve_type: str
    unit: str = ""
    source: str = ""  # of its table
    description: str = ""


@dataclass
class ResolvedTable:
    """The output of `resolve_columns` for one raw table.

    Attributes
    ----------
    columns
        By standard name, or by label for a custom log. Indexed by line number.
    custom_log_units
        The unit of each log that is kept under its own name.
    curve_mappings
        By `SOURCE:KEY`, from `RawTable.source` and `Curve.key`.
    depth_unit
        The source unit of the depths, or None if neither the file nor the user gave one.
    facies_codes
        The code of each facies label that a legend named.
    notes
        Assumptions for the user to review.
    """

    raw_table: RawTable
    columns: dict[str, pd.Series] = field(default_factory=dict)
    custom_log_units: dict[str, str] = field(default_factory=dict)
    curve_mappings: dict[str, CurveMapping] = field(default_factory=dict)
    depth_unit: Unit | None = None
    facies_codes: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def record_mapping(table: ResolvedTable, curve: Curve, curve_type: str, unit: str = "") -> None:
    source = table.raw_table.source
    table.curve_mappings[f"{source}:{curve.key}"] = CurveMapping(
        curve.key, curve.label, curve_type, unit, source, curve.description
    )
