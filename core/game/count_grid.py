"""A summed-area table of the training samples, which scores many layouts at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cart.lowlevel import Array
from core.modeling.cutoff_layout import Layout
from core.modeling.experiment import Experiment

GRID_SIZE = 300
"""The number of thresholds on each axis, which is about the resolution of a drag."""

type GridIndex = Array | int
type Bounds = tuple[tuple[GridIndex, GridIndex], ...]
"""The low and high grid index of a box on each axis. Arrays describe many boxes."""

type Positions = Mapping[str, GridIndex]
"""The grid index of each split's threshold, by path. Arrays describe many layouts."""

FULL_BOUNDS: Bounds = ((0, GRID_SIZE + 1), (0, GRID_SIZE + 1))


def split_bounds(bounds: Bounds, feature: int, position: GridIndex) -> tuple[Bounds, Bounds]:
    """Return the bounds of the left and the right child. `position` is clipped to `bounds`."""
    low, high = bounds[feature]
    position = np.minimum(np.maximum(position, low), high)
    before, after = bounds[:feature], bounds[feature + 1 :]
    return (*before, (low, position), *after), (*before, (position, high), *after)


def compute_leaf_bounds(
    layout: Layout, positions: Positions, bounds: Bounds = FULL_BOUNDS, path: str = ""
) -> list[Bounds]:
    """Return the bounds of each leaf of `layout`, with `positions` in place of its thresholds."""
    if layout is None:
        return [bounds]
    left, right = split_bounds(bounds, layout.feature, positions[path])
    return [
        *compute_leaf_bounds(layout.left, positions, left, path + "y"),
        *compute_leaf_bounds(layout.right, positions, right, path + "n"),
    ]


@dataclass(frozen=True, eq=False)
class CountGrid:
    """Cumulative sample counts. Grid index i of an axis is `thresholds[axis, i - 1]`.

    Index 0 is below every sample, and GRID_SIZE + 1 is above every sample.
    """

    thresholds: Array
    cumulative_counts: Array  # [x index, y index, facies]

    @classmethod
    def from_experiment(cls, experiment: Experiment) -> Self:
        samples, thresholds = experiment.get_samples(), np.empty((2, GRID_SIZE))
        for axis, scale in enumerate(experiment.scales):
            low, high = scale.to_axis_coordinates((scale.low, scale.high))
            values = np.vectorize(scale.from_axis_coordinate)(np.linspace(low, high, GRID_SIZE))
            if not scale.log.is_logarithmic:
                values = (values / scale.keyboard_step).round() * scale.keyboard_step
            thresholds[axis] = [scale.round_cutoff(value) for value in values.tolist()]
        x, y = (1 + np.searchsorted(thresholds[axis], samples.matrix[:, axis]) for axis in (0, 1))
        counts = np.zeros((GRID_SIZE + 2, GRID_SIZE + 2, len(experiment.field.facies)), np.int32)
        np.add.at(counts, (x, y, samples.facies_indices), 1)
        return cls(thresholds, counts.cumsum(0, np.int32).cumsum(1, np.int32))

    def count_facies(self, bounds: Bounds) -> Array:
        """Return the sample count of each facies in `bounds`, on the last axis."""
        (left, right), (low, high) = bounds
        table = self.cumulative_counts
        return np.asarray(
            table[right, high] - table[left, high] - table[right, low] + table[left, low]
        )

    def count_correct(self, layout: Layout, positions: Positions) -> Array:
        """Return how many samples are of the majority facies of their leaf."""
        leaves = compute_leaf_bounds(layout, positions)
        return np.asarray(sum(self.count_facies(bounds).max(axis=-1) for bounds in leaves))

    def find_quantile_positions(self, feature: int, quantiles: Array) -> Array:
        """Return the grid index of each of `quantiles` of `feature`."""
        marginal = self.cumulative_counts.take(-1, axis=1 - feature).sum(axis=-1)
        return np.asarray(np.searchsorted(marginal, quantiles * marginal[-1]).clip(1, GRID_SIZE))

    def apply_positions(self, layout: Layout, positions: Positions, path: str = "") -> Layout:
        """Return `layout` with the thresholds at `positions`, which must be scalars."""
        if layout is None:
            return None
        return replace(
            layout,
            threshold=float(self.thresholds[layout.feature, positions[path] - 1]),
            left=self.apply_positions(layout.left, positions, path + "y"),
            right=self.apply_positions(layout.right, positions, path + "n"),
        )
