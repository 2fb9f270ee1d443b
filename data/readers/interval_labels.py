"""Label wells with the zones and facies of a table of tops or intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import BASE, DEPTH, FACIES, TOP, ZONE
from data.models.depth_labels import format_depth
from data.models.units import Unit
from data.readers.depth_units import DepthPair, infer_interval_units
from data.readers.intervals import sample_facies, sample_zones
from data.readers.notes import DecisionNote, DepthUnitNote, MatchedRowsNote
from data.readers.raw_well import RawWell, convert_depths
from data.readers.resolved_table import ResolvedTable

_MIN_LAST_TOP_FRACTION = 0.5
_LABEL_NOUNS = frozendict({ZONE: "zones", FACIES: "facies"})


def label_wells(
    wells: Sequence[RawWell], rows_by_well: Mapping[int, pd.DataFrame], table: ResolvedTable
) -> list[RawWell]:
    """Return `wells` with the labels in `rows_by_well`, which has rows of `table` by well index.

    Raises `DataError` if the rows are invalid, or if they label no sample.
    """
    new_wells, rows_by_well = list(wells), dict(rows_by_well)
    _resolve_units(new_wells, rows_by_well, table)
    misses = []
    for index, rows in rows_by_well.items():
        well = new_wells[index]
        _validate_depth_reference(well, table)
        depths, labels = well.table[DEPTH], {}
        if ZONE in rows:
            labels[ZONE] = sample_zones(depths, rows, well.name, table.notes)
        if FACIES in rows:
            labels[FACIES] = sample_facies(depths, rows, well.name)
        matched_count = pd.DataFrame(labels).notna().any(axis=1).sum()
        edges = _list_edges(rows)
        # The deepest top holds to the end of a well, but that far above it the depths are wrong.
        is_far_above = edges.min() < edges.max() < _MIN_LAST_TOP_FRACTION * depths.min()
        if is_far_above or not matched_count:
            misses.append(
                f"its depths for {well.name} run from {edges.min():g} to "
                f"{format_depth(edges.max(), well.depth_symbol)}, but that well is logged from "
                f"{well.describe_range()}. Check its depth unit."
            )
            continue
        table.notes.append(
            MatchedRowsNote(f"{matched_count:,} of {len(depths):,} rows of {well.name} matched.")
        )
        columns = {name: _overlay_labels(well, name, labels[name], table.notes) for name in labels}
        new_wells[index] = replace(well, table=well.table.assign(**columns))
    if len(misses) == len(rows_by_well):
        raise DataError(misses[0])
    table.notes += map(DecisionNote, misses)
    return new_wells


def _list_edges(rows: pd.DataFrame) -> NDArray[np.float64]:
    edges: NDArray[np.float64] = rows.filter([TOP, BASE]).to_numpy(float).ravel()
    return edges[np.isfinite(edges)]


def _resolve_units(
    wells: list[RawWell], rows_by_well: dict[int, pd.DataFrame], table: ResolvedTable
) -> None:
    """Convert in place whichever of a well and its rows has no depth unit, if the other has."""
    pairs = {}
    for index, rows in rows_by_well.items():
        depths, well_unit = wells[index].table[DEPTH].to_numpy(), wells[index].depth_unit
        if well_unit and not table.depth_unit:
            pairs[index] = DepthPair(_list_edges(rows), depths, well_unit)
        elif table.depth_unit and not well_unit:
            pairs[index] = DepthPair(depths, _list_edges(rows), table.depth_unit)
    if not pairs:
        return
    source = wells[min(pairs)].source if table.depth_unit else table.raw_table.source
    units, is_certain = infer_interval_units(list(pairs.values()), source)
    for (index, pair), unit in zip(pairs.items(), units, strict=True):
        if table.depth_unit:
            wells[index] = wells[index].with_depth_unit(unit)
            subject = f"the depths of {wells[index].source}"
        else:
            rows_by_well[index] = convert_depths(rows_by_well[index], (TOP, BASE), unit)
            subject = "the tops"
        table.notes.append(_describe_unit(subject, unit, pair, is_certain=is_certain))


def _describe_unit(subject: str, unit: Unit, pair: DepthPair, *, is_certain: bool) -> str:
    is_shared = unit == pair.reference_unit
    reason = "like the well's other depths" if is_shared else "which makes the depths overlap"
    note = f"{subject} have no unit, and were taken as {unit.name}, {reason}."
    return note if is_certain else DepthUnitNote(f"{note} If that is wrong, choose the depth unit.")


def _validate_depth_reference(well: RawWell, table: ResolvedTable) -> None:
    """Reject vertical tops for a log in measured depth, and note the reverse."""
    if table.raw_table.has_vertical_depths and not well.has_vertical_depths:
        name = next(curve.label for curve in table.raw_table.curves if curve.assigned_type == TOP)
        raise DataError(
            f"{name} is a vertical depth, but {well.name} is logged in measured depth. Add "
            f"measured depths or, if they are equal, say that {name} is {TOP}."
        )
    if well.has_vertical_depths and not table.raw_table.has_vertical_depths:
        note = f"its depths are measured, but {well.name} has only a vertical index."
        table.notes.append(DecisionNote(note))


def _overlay_labels(well: RawWell, column: str, labels: pd.Series, notes: list[str]) -> pd.Series:
    """Return `labels`, with the previous values of `column` in `well` where they are missing."""
    if column not in well.table or well.table[column].isna().all():
        return labels
    notes.append(f"it replaces the earlier {_LABEL_NOUNS[column]} of {well.name} where it reaches.")
    return labels.astype(object).fillna(well.table[column].astype(object)).astype("category")
