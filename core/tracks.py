"""Downsample a well for a depth track, without hiding spikes or closing gaps."""

from typing import NamedTuple

import numpy as np

from cart.lowlevel import Array
from core.errors import InvalidActionError
from data.models.columns import DEPTH, ZONE
from data.models.field import Well

BIN_COUNT = 600
MAX_EXACT_SAMPLES = 3000
MAX_WRAPS = 8

type DepthInterval = tuple[float, float]

# Fractions of the displayed depth range.
_MIN_ZONE_FRACTION = 0.005
_MIN_LABEL_FRACTION = 0.035


class DepthRuns(NamedTuple):
    """The code, top and base of each run of equal codes."""

    codes: Array
    tops: Array
    bases: Array


def _estimate_sample_spacing(depths: Array) -> float:
    steps = np.diff(depths[:5000])
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.1


def _bin_depths(depths: Array, interval: DepthInterval) -> tuple[slice, Array]:
    """Return the samples in `interval`, and the index among them at which each bin starts."""
    top, base = interval
    visible = slice(*np.searchsorted(depths, [top, np.nextafter(base, np.inf)]))
    bin_indices = ((depths[visible] - top) / (base - top) * BIN_COUNT).astype(int)
    return visible, np.flatnonzero(np.diff(bin_indices, prepend=-1))


def downsample_curve(depths: Array, values: Array, interval: DepthInterval) -> tuple[Array, Array]:
    """Return the values and depths of a line through each bin's minimum and maximum.

    A NaN in both breaks the line at each gap in depth.
    """
    visible, starts = _bin_depths(depths, interval)
    if not len(starts):
        return values[:0], depths[:0]
    tops, bases = depths[visible][starts], np.maximum.reduceat(depths[visible], starts)
    minima, maxima = (ufunc.reduceat(values[visible], starts) for ufunc in (np.fmin, np.fmax))
    line_values = np.column_stack([minima, maxima]).ravel()
    line_depths = np.column_stack([tops, bases]).ravel()
    max_step = max(3 * _estimate_sample_spacing(depths), (interval[1] - interval[0]) / BIN_COUNT)
    gap_indices = 2 * np.flatnonzero(tops[1:] - bases[:-1] > max_step) + 2
    return np.insert(line_values, gap_indices, np.nan), np.insert(line_depths, gap_indices, np.nan)


def _compute_bin_modes(codes: Array, starts: Array) -> Array:
    shifted_codes = codes + 1  # -1, which means no code, is counted too
    code_count = shifted_codes.max() + 1
    bin_indices = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(codes)))
    counts = np.bincount(
        bin_indices * code_count + shifted_codes, minlength=len(starts) * code_count
    )
    modes: Array = counts.reshape(-1, code_count).argmax(axis=1) - 1
    return modes


def _merge_runs(codes: Array, tops: Array, bases: Array, max_gap: float) -> DepthRuns:
    is_boundary = (codes[1:] != codes[:-1]) | (tops[1:] - bases[:-1] > max_gap)
    is_first, is_last = np.r_[True, is_boundary], np.r_[is_boundary, True]
    return DepthRuns(codes[is_first], tops[is_first], bases[is_last])


def downsample_codes(depths: Array, codes: Array, interval: DepthInterval) -> DepthRuns:
    """Merge `codes` into runs. Each bin takes its mode."""
    visible, starts = _bin_depths(depths, interval)
    if not len(starts):
        return DepthRuns(codes[:0], depths[:0], depths[:0])
    half_step, codes = _estimate_sample_spacing(depths) / 2, codes[visible].astype(int)
    tops = depths[visible][starts] - half_step
    bases = np.maximum.reduceat(depths[visible], starts) + half_step
    return _merge_runs(_compute_bin_modes(codes, starts), tops, bases, half_step)


def compute_proportional_runs(depths: Array, codes: Array, interval: DepthInterval) -> DepthRuns:
    """Merge `codes` into runs in which every sample keeps its own thickness.

    Beyond MAX_EXACT_SAMPLES, the samples of a bin are sorted by code, which makes fewer runs.
    """
    visible, starts = _bin_depths(depths, interval)
    if not len(starts):
        return DepthRuns(codes[:0], depths[:0], depths[:0])
    half_step, codes = _estimate_sample_spacing(depths) / 2, codes[visible]
    if len(codes) > MAX_EXACT_SAMPLES:
        bin_indices = np.searchsorted(starts, np.arange(len(codes)), side="right")
        codes = codes[np.lexsort((codes, bin_indices))]
    return _merge_runs(codes, depths[visible] - half_step, depths[visible] + half_step, half_step)


def wrap_curve(values: Array, depths: Array, low: float, high: float) -> tuple[Array, Array]:
    """Return the parts of a line that lie off the scale, shifted onto it by whole scale widths.

    They overshoot the edges, where the plot clips them, and a NaN in both arrays separates them.
    """
    if high <= low:
        return values[:0], depths[:0]
    wrap_counts = np.floor((values - low) / (high - low))
    wrap_counts[values == high] = 0
    least, most = (ufunc(wrap_counts[:-1], wrap_counts[1:]) for ufunc in (np.fmin, np.fmax))
    parts = [np.empty((2, 0))]
    for wrap_count in range(-MAX_WRAPS, MAX_WRAPS + 1):
        has_segment = (least <= wrap_count) & (wrap_count <= most)
        if wrap_count and has_segment.any():
            indices = np.flatnonzero(np.r_[has_segment, False] | np.r_[False, has_segment])
            points = np.array([values[indices] - wrap_count * (high - low), depths[indices]])
            break_indices = np.flatnonzero(~np.r_[has_segment, False][indices]) + 1
            parts.append(np.insert(points, break_indices, np.nan, axis=1))
    wrapped_values, wrapped_depths = np.hstack(parts)
    return wrapped_values, wrapped_depths


def validate_depth_interval(top: float, base: float) -> None:
    if top >= base:
        raise InvalidActionError(f"The top ({top:g}) must be above the base ({base:g}).")


def list_zone_tops(well: Well, interval: DepthInterval) -> list[tuple[float, str]]:
    """Return the top of each zone that `interval` shows, with a label if there is room for one.

    A zone too thin to draw is omitted. The base of a zone with none below it has no label.
    """
    if not well.has_log(ZONE):
        return []
    zones, depths = well.table[ZONE].array, well.table[DEPTH].to_numpy()
    starts = np.flatnonzero(np.diff(zones.codes, prepend=-1))
    tops = depths[starts].clip(*interval)
    fractions = np.diff(tops, append=min(depths[-1], interval[1])) / np.ptp(interval)
    is_drawn = fractions >= _MIN_ZONE_FRACTION
    return [
        (
            float(top),
            zones.categories[code] if code >= 0 and fraction >= _MIN_LABEL_FRACTION else "",
        )
        for top, code, fraction in zip(
            tops[is_drawn], zones.codes[starts[is_drawn]], fractions[is_drawn], strict=True
        )
    ]
