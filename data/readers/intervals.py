"""Sample tops and intervals at log depths. An interval contains a depth if top <= depth < base.

Each function takes rows with TOP, BASE and a label column, indexed by line number.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import BASE, FACIES, TOP, ZONE
from data.readers.notes import DecisionNote

DEPTH_TOLERANCE = 1e-6
"""Metres: absorbs the rounding error of a unit conversion."""

_EDGE_WORD_PATTERN = re.compile(r"(?i)(?<![a-z])(top|base|bottom)(?![a-z])([ _]of\b)?")
_TOTAL_DEPTH_PATTERN = re.compile(r"(?i)T\.?D\.?|total depth|EOH|end of (hole|well)")


def find_next_tops(tops: pd.Series) -> pd.Series:
    """Return the next deeper top for each of `tops`, or infinity for the deepest."""
    sorted_tops = np.append(np.unique(tops), np.inf)
    return pd.Series(sorted_tops[np.searchsorted(sorted_tops, tops, side="right")], tops.index)


def _split_pick_name(name: str) -> tuple[str, bool]:
    """Return the name without `Top` or `Base`, and whether it is a base."""
    match = _EDGE_WORD_PATTERN.search(name)
    stem = re.sub(r"[\W_]", "", _EDGE_WORD_PATTERN.sub("", name)).casefold()
    return stem, match is not None and match[1].casefold() != "top"


def convert_picks_to_zones(picks: pd.DataFrame) -> pd.DataFrame:
    """Return `picks` with a BASE: their own, or else the next pick.

    The total depth, and the base of a zone whose top is also picked, only end the zone above.
    """
    next_tops = find_next_tops(picks[TOP])
    if BASE in picks:
        return picks.assign(**{BASE: picks[BASE].fillna(next_tops)})
    parts = {name: _split_pick_name(name) for name in picks[ZONE].dropna().unique()}
    top_stems = {stem for stem, is_base in parts.values() if not is_base}
    end_names = [
        name
        for name, (stem, is_base) in parts.items()
        if (is_base and stem in top_stems) or _TOTAL_DEPTH_PATTERN.fullmatch(name)
    ]
    return picks.assign(**{BASE: next_tops})[~picks[ZONE].isin(end_names)]


def _select_valid_intervals(intervals: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the intervals that have a thickness and a label in `column`."""
    invalid_bases = intervals[BASE][~(intervals[TOP] <= intervals[BASE])]
    if len(invalid_bases):
        problem = "no base" if np.isnan(invalid_bases.iloc[0]) else "its base above its top"
        raise DataError(f"the interval on line {invalid_bases.index[0]} has {problem}.")
    return intervals[intervals[TOP] < intervals[BASE]].dropna(subset=column)


def _take_labels(labels: pd.Series, indices: NDArray[np.intp], index: pd.Index) -> pd.Series:
    """Return `labels` at `indices` as a categorical series. Index -1 is a missing value."""
    codes, categories = pd.factorize(labels.to_numpy(object))
    return pd.Series(pd.Categorical.from_codes(np.append(codes, -1)[indices], categories), index)


def sample_facies(depths: pd.Series, intervals: pd.DataFrame, well_name: str) -> pd.Series:
    """Return the facies at each of `depths`, or a missing value where no interval contains it.

    Raises `DataError` if an interval is invalid, or if intervals of different facies overlap.
    """
    if BASE not in intervals:
        intervals = intervals.assign(**{BASE: find_next_tops(intervals[TOP])})
    intervals = _select_valid_intervals(intervals, FACIES).sort_values(TOP, kind="stable")
    tops, bases = intervals[TOP].to_numpy(), intervals[BASE].to_numpy()
    labels = intervals[FACIES].to_numpy(object)
    deepest_bases = np.maximum.accumulate(bases)  # intervals of one facies may overlap or nest
    for index in np.flatnonzero(tops[1:] < deepest_bases[:-1] - DEPTH_TOLERANCE) + 1:
        if labels[index].casefold() != labels[index - 1].casefold():
            overlap_base = min(deepest_bases[index - 1], bases[index])
            raise DataError(
                f"in {well_name}, {labels[index - 1]} and {labels[index]} both claim the depths "
                f"{round(tops[index], 4)} to {round(overlap_base, 4)} "
                f"(line {intervals.index[index]})."
            )
    shifted_depths = depths.to_numpy() + DEPTH_TOLERANCE
    # A depth above every top gets index -1, which selects the appended element.
    indices = np.searchsorted(tops, shifted_depths, side="right") - 1
    is_inside = shifted_depths < np.append(deepest_bases, -np.inf)[indices]
    return _take_labels(intervals[FACIES], np.where(is_inside, indices, -1), depths.index)


def sample_zones(
    depths: pd.Series, picks: pd.DataFrame, well_name: str, notes: list[str]
) -> pd.Series:
    """Return the zone at each of the ascending `depths`. Appends to `notes`.

    Where zones overlap, the one with the deepest top and then the shallowest base is used, so a
    formation replaces its group. Raises `DataError` if an interval is invalid.
    """
    zones = _select_valid_intervals(convert_picks_to_zones(picks), ZONE)
    is_group = zones[ZONE].astype(str).str.contains(r"(?i)\b(?:gp|group)\b").to_numpy(bool)
    zones = zones.iloc[np.lexsort((~is_group, -zones[BASE], zones[TOP]))]
    names = zones[ZONE].to_numpy(object)
    starts, stops = np.searchsorted(
        depths.to_numpy() + DEPTH_TOLERANCE, zones[[TOP, BASE]].to_numpy(float).T
    )
    indices = np.full(len(depths), -1)
    overlap_notes: dict[bool, str] = {}
    for index in np.flatnonzero(starts < stops):
        outer_index = indices[starts[index]]
        if outer_index >= 0 and names[outer_index] != names[index]:
            is_nested = bool(stops[index] <= stops[outer_index])
            overlap_notes.setdefault(
                is_nested,
                f"in {well_name}, {names[index]} {'is within' if is_nested else 'overlaps'} "
                f"{names[outer_index]}. Where zones overlap, the innermost or deeper was used.",
            )
        indices[starts[index] : stops[index]] = index
    notes += [
        note if is_nested else DecisionNote(note) for is_nested, note in overlap_notes.items()
    ]
    return _take_labels(zones[ZONE], indices, depths.index)
