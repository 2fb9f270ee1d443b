"""The axis of a log: its range, and the precision of a cutoff on it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from cart.lowlevel import Array
from data.cache_keys import FieldsCacheKey
from data.caching import cache_results
from data.models.columns import FACIES
from data.models.field import Field
from data.models.log import Log

type ScalePair = tuple[Scale, Scale]

MAX_TICK = 2e9
"""The largest magnitude of a quantized value, which must fit an int32."""


@dataclass(frozen=True)
class Scale(FieldsCacheKey):
    """An axis from `low` to `high`, on which a cutoff has at most `decimals` decimals."""

    log: Log
    low: float
    high: float
    decimals: int

    @property
    def keyboard_step(self) -> float:
        """How far an arrow key moves a cutoff: a round number near 1/300 of the axis."""
        return round_to_nice_number((self.high - self.low) / 300)

    @property
    def drag_decimals(self) -> int:
        """The number of decimals of a dragged cutoff."""
        return min(max(math.ceil(-math.log10(self.keyboard_step) - 1e-9), 0), self.decimals)

    def with_unit(self, unit: str) -> Scale:
        return replace(self, log=replace(self.log, unit=unit))

    def to_axis_coordinates(self, values: Array | tuple[float, ...] | float) -> Array:
        """Return `values`, or their logarithms on a logarithmic axis."""
        return np.log10(np.maximum(values, 1e-9)) if self.log.is_logarithmic else np.asarray(values)

    def from_axis_coordinate(self, coordinate: float) -> float:
        return float(10 ** min(coordinate, 300) if self.log.is_logarithmic else coordinate)

    def round_cutoff(self, value: float) -> float:
        """Round `value` as a drag would."""
        if self.log.is_logarithmic:
            return round(float(f"{value:.3g}"), self.decimals)
        return round(value, self.drag_decimals)

    def quantize_values(self, values: Array) -> Array:
        """Return for each value the least integer tick with value <= tick / 10**decimals.

        The browser compares ticks. They are half the size of float64 and, unlike float32, put
        every sample on the same side of any placed cutoff as Python does.
        """
        ticks_per_unit = 10.0**self.decimals
        nearest = np.rint(np.clip(values * ticks_per_unit, -MAX_TICK, MAX_TICK))
        ticks: Array = (nearest + (values > nearest / ticks_per_unit)).astype(np.int32)
        return ticks


def round_to_nice_number(value: float) -> float:
    """Return the number nearest to `value` that is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return min((1, 2, 5, 10), key=lambda factor: abs(factor * power - value)) * power


def fit_scale(log: Log, values: Array) -> Scale:
    """Return the conventional range of `log`, widened to all but the most extreme `values`."""
    values = values[values > 0 if log.is_logarithmic else ~np.isnan(values)]
    values = values if len(values) else np.ones(1)
    low, high = map(float, np.quantile(values[:: len(values) // 100_000 + 1], [0.001, 0.999]))
    if log.is_logarithmic:
        low = 2 * 10 ** math.floor(math.log10(low / 2))
        high = 2 * 10 ** math.ceil(math.log10(high / 2))
    else:
        step = round_to_nice_number((high - low or abs(high) or 1) / 25)
        low, high = math.floor(low / step) * step, (math.floor(high / step) + 1) * step
    if log.low is not None and log.high is not None:
        low, high = min(low, log.low), max(high, log.high)
    decimals = min(math.floor(math.log10(5e8 / max(abs(low), abs(high)))), 12)
    if not log.is_logarithmic:
        decimals = min(decimals, math.ceil(6 - math.log10(high - low)))
    return Scale(log, round(low, 12), round(high, 12), decimals)


@cache_results(64)
def get_scale(field: Field, log_name: str) -> Scale:
    """Fit a scale to the labelled training rows only, so that it reveals no held-out well."""
    log, tables = field.get_log(log_name), [well.table for well in field.get_wells("training")]
    labelled_values = [table[log_name][table[FACIES].notna()] for table in tables]
    values = labelled_values or [well.table[log_name] for well in field.wells]
    return fit_scale(log, np.concatenate(values))
