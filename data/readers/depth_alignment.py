"""Put the curves of a second file of one well on the depth grid of the first."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import DEPTH, FACIES, SOURCE_DEPTH, ZONE
from data.models.depth_labels import format_depth
from data.models.facies import MAX_FACIES
from data.models.quantities import QUANTITIES
from data.readers.intervals import DEPTH_TOLERANCE
from data.readers.limits import validate_table_shape
from data.readers.notes import DecisionNote, MatchedRowsNote
from data.readers.raw_well import RawWell

_SAME_DEPTH_TOLERANCE = 1e-5  # metres
_STEP_VARIATION = 0.15  # of a regular step, caused by rounded depths
_MIN_REGULAR_FRACTION = 0.6
_MAX_CONTINUOUS_STEP = 1.0  # metres: values that are further apart are point samples
_MIN_BLOCKED_CHANGE_FRACTION = 0.9
_MIN_BLOCKED_STEP_RATIO = 1.5
_CONVERTED_DEPTH_DECIMALS = 6

type _Depths = NDArray[np.float64]
type _Indices = NDArray[np.intp]


class DisjointDepthsError(DataError):
    """No row of a file is near a depth of its well."""


@dataclass(frozen=True)
class Sampling:
    """The usual step between depths, or 0 for a single depth, and whether most steps equal it."""

    step: float
    is_regular: bool


def measure_sampling(depths: _Depths) -> Sampling:
    steps = np.abs(np.diff(depths))
    steps = steps[steps > 0]
    if not len(steps):
        return Sampling(0, is_regular=False)
    median = np.quantile(steps, 0.5, method="lower")
    usual_steps = steps[np.abs(steps - median) <= _STEP_VARIATION * median]
    is_regular = len(usual_steps) >= _MIN_REGULAR_FRACTION * len(steps)
    return Sampling(float(usual_steps.max()), is_regular)


def _find_nearest(depths: _Depths, targets: _Depths, tolerance: float) -> _Indices:
    """Return the index of the depth nearest each target, or -1. A tie goes to the shallower."""
    indices = np.searchsorted((depths[:-1] + depths[1:]) / 2, targets - DEPTH_TOLERANCE)
    is_near = np.abs(depths[indices] - targets) <= tolerance + _SAME_DEPTH_TOLERANCE
    return np.where(is_near, indices, -1)


def _find_held(depths: _Depths, targets: _Depths, *, is_closed: bool) -> _Indices:
    """Return the index of the last depth at or above each target, or -1.

    With `is_closed`, the last depth ends the log. It also does if no target is above it.
    """
    indices = np.searchsorted(depths, targets + DEPTH_TOLERANCE, side="right") - 1
    if is_closed or depths[-1] < targets[0]:
        indices[targets > depths[-1] + DEPTH_TOLERANCE] = -1
    return indices


def _list_discrete_columns(curves: pd.DataFrame, *, has_zero_step: bool) -> list[str]:
    """Return the labels, and in a file with no constant step also the curves of integer codes."""
    return [
        name
        for name in curves
        if name in (FACIES, ZONE)
        or (
            has_zero_step
            and name not in QUANTITIES
            and (curves[name].dropna() % 1 == 0).all()
            and curves[name].nunique() <= MAX_FACIES
        )
    ]


def _find_code_changes(codes: pd.DataFrame) -> NDArray[np.bool_]:
    """Return whether each row after the first differs from the previous one."""
    changes = np.zeros(len(codes) - 1, bool)
    for name in codes:
        changes |= np.diff(pd.factorize(codes[name])[0]) != 0
    return changes


def _has_only_changes(changes: NDArray[np.bool_]) -> bool:
    """Return whether nearly every row changes the code. The last may repeat it, to end the log."""
    inner_changes = changes[: max(len(changes) - 1, 1)]
    return len(changes) > 0 and bool(inner_changes.mean() >= _MIN_BLOCKED_CHANGE_FRACTION)


def merge_wells(
    first: RawWell, second: RawWell, notes: list[str], *, has_zero_step: bool = False
) -> RawWell:
    """Return `first` with the curves of `second` on its depths. Appends to `notes`.

    Values are never interpolated: each depth takes the nearest row within a tolerance, or the
    held code of a blocked log. Rows of continuous logs that `first` does not cover are added.
    `has_zero_step` is that of the table of `second`. Raises `DataError` if the two disagree, or
    if no row matches and `second` is not another run of the same logs.
    """
    grid, depths = first.table[DEPTH].to_numpy(), second.table[DEPTH].to_numpy()
    curves = second.table.drop(columns=[DEPTH, SOURCE_DEPTH])
    validate_table_shape(len(grid), len({*first.table, *curves} - {SOURCE_DEPTH}))
    grid_sampling, sampling = measure_sampling(grid), measure_sampling(depths)
    discrete_names = _list_discrete_columns(curves, has_zero_step=has_zero_step)
    log_names = [name for name in curves if name not in discrete_names]

    is_dense = sampling.is_regular and (not log_names or sampling.step <= _MAX_CONTINUOUS_STEP)
    tolerance = (sampling if is_dense else grid_sampling).step / 2
    indices = code_indices = _find_nearest(depths, grid, tolerance)
    method = f"by the nearest sample within {format_depth(tolerance, first.depth_symbol, '.3g')}"
    changes = _find_code_changes(curves[discrete_names])
    if not discrete_names or QUANTITIES.keys() & log_names:
        is_blocked = False
    elif has_zero_step:
        is_blocked = not sampling.is_regular or _has_only_changes(changes)
    else:
        is_coarser = np.ptp(depths) > _MIN_BLOCKED_STEP_RATIO * grid_sampling.step * len(changes)
        is_blocked = not log_names and is_coarser and _has_only_changes(changes)
    if is_blocked:
        code_indices = _find_held(depths, grid, is_closed=not changes[-1:].all())
        method = "by holding each code until the next"

    aligned = pd.DataFrame(
        {
            name: curves[name].array.take(
                code_indices if name in discrete_names else indices, allow_fill=True
            )
            for name in curves
        },
        first.table.index,
    )
    matched_count = int((aligned.notna().any(axis=1) if is_blocked else indices >= 0).sum())
    if not matched_count and not any(name in first.table for name in log_names):
        raise DisjointDepthsError(
            f"no row matches {first.name} in {first.source}: its depths run from "
            f"{second.describe_range()}, and those from {first.describe_range()}. Check the well's "
            "name and the depth unit."
        )
    offsets = np.abs(depths[indices] - grid)[indices >= 0]
    has_same_grid = not is_blocked and bool((offsets <= _SAME_DEPTH_TOLERANCE).all())
    table = _fill_columns(first, aligned, notes, is_strict=has_same_grid)

    added_text = ""
    if log_names and not is_blocked:
        reach = max(tolerance, grid_sampling.step / (2 if grid_sampling.is_regular else 1))
        added_rows = second.table[_find_nearest(grid, depths, reach) < 0]
        if len(added_rows):
            table = _add_rows(first, table, added_rows, second)
            added_text = f", and {len(added_rows):,} beyond them were added"
    notes.append(
        MatchedRowsNote(
            f"{first.name} was put on the depths of {first.source} {method}: {matched_count:,} of "
            f"{len(grid):,} rows matched{added_text}."
        )
    )
    names = tuple(dict.fromkeys((*first.names, *second.names)))
    return replace(first, names=names, table=table, uwi=first.uwi or second.uwi)


def _fill_columns(
    well: RawWell, aligned: pd.DataFrame, notes: list[str], *, is_strict: bool
) -> pd.DataFrame:
    """Return the table of `well` with the columns of `aligned`, which only fill its gaps.

    Different values are an error if `is_strict`, because they were recorded at the same depth.
    """
    table = well.table.copy(deep=False)
    for name in aligned:
        if name not in table:
            table[name] = aligned[name]
            continue
        dtype = object if name in (FACIES, ZONE) else float
        existing, values = table[name].astype(dtype), aligned[name].astype(dtype)
        differs = existing.notna() & values.notna() & (existing != values)
        if differs.any() and is_strict:
            depth = format_depth(table[DEPTH][differs].iloc[0], well.depth_symbol)
            raise DataError(
                f"{well.name} is also in {well.source}, with a different {name} at {depth}. If "
                "these are two wells, give them different names. Similar names stay apart "
                "with --pair NAME=NAME."
            )
        if differs.any():
            notes.append(
                DecisionNote(
                    f"its {name} differs from that of {well.source} in {differs.sum():,} row(s) of "
                    f"{well.name}, where {well.source} was used."
                )
            )
        table[name] = existing.fillna(values).astype("category" if dtype is object else float)
    return table


def _add_rows(
    first: RawWell, table: pd.DataFrame, rows: pd.DataFrame, second: RawWell
) -> pd.DataFrame:
    """Return `table`, which is that of `first`, with `rows` of `second`, in order of depth."""
    if first.depth_unit and second.depth_unit != first.depth_unit:
        depths = (rows[DEPTH] / first.depth_unit.factor).round(_CONVERTED_DEPTH_DECIMALS)
        rows = rows.assign(**{SOURCE_DEPTH: depths})
    table = pd.concat([table, rows]).sort_values(DEPTH, kind="stable", ignore_index=True)
    return table.astype({column: "category" for column in (FACIES, ZONE) if column in table})
