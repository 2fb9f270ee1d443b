"""Search for a strong layout within a round's limits, and for a layout to start the round from.

Both searches use NumPy alone, so the first page does not wait for `cart`'s kernels to compile.
"""

from typing import NamedTuple

import numpy as np
from cachetools import cached

from cart.lowlevel import Array, SplitNode
from core.game.count_grid import (
    FULL_BOUNDS,
    GRID_SIZE,
    Bounds,
    CountGrid,
    compute_leaf_bounds,
    split_bounds,
)
from core.modeling.cutoff_layout import Layout, LayoutLimits, iterate_splits

_COARSE_QUANTILES = np.linspace(0, 1, 15)[1:-1]
_CANDIDATE_COUNT = 30_000
_BATCH_SIZE = 1000
_MAX_FINALIST_COUNT = 8000
_DISPLAYED_SCORE_STEP = 0.001
# Fractions of an axis.
_PROBE_DISTANCES = np.array([0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3])
_MIN_BOX_SIZE = 0.1
# The highest starting score, as a fraction of the range from the baseline to the strong layout.
_MAX_STARTING_PROGRESS = 0.62


class _Solution(NamedTuple):
    """A layout whose thresholds are grid indices, and how many samples it classifies correctly."""

    correct_count: int
    layout: Layout


def _search_coarse_grid(grid: CountGrid, limits: LayoutLimits) -> Layout:
    """Return the best layout on a few quantiles of each axis, by dynamic programming."""
    candidates = [np.unique(grid.find_quantile_positions(f, _COARSE_QUANTILES)) for f in (0, 1)]

    @cached({})
    def solve_box(bounds: Bounds, cutoff_count: int, level_count: int) -> _Solution:
        best = _Solution(int(grid.count_facies(bounds).max()), None)
        if not cutoff_count:
            return best
        child_limit = min(cutoff_count - 1, 2 ** (level_count - 1) - 1)
        for feature, (low, high) in enumerate(bounds):
            positions = candidates[feature]
            positions = positions[(low < positions) & (positions < high)]
            if not child_limit and len(positions):
                children = split_bounds(bounds, feature, positions)
                counts = sum(grid.count_facies(child).max(axis=-1) for child in children)
                stump = SplitNode(feature, positions[np.argmax(counts)])
                best = max(_Solution(int(np.max(counts)), stump), best, key=_rank_solution)
                continue
            for position in positions:
                left_bounds, right_bounds = split_bounds(bounds, feature, position)
                for left_count in range(child_limit + 1):
                    right_count = min(cutoff_count - 1 - left_count, child_limit)
                    left = solve_box(left_bounds, left_count, level_count - 1)
                    right = solve_box(right_bounds, right_count, level_count - 1)
                    split = SplitNode(feature, position, left.layout, right.layout)
                    solution = _Solution(left.correct_count + right.correct_count, split)
                    best = max(best, solution, key=_rank_solution)
        return best

    return solve_box(FULL_BOUNDS, limits.max_cutoffs, limits.max_levels).layout


def _rank_solution(solution: _Solution) -> tuple[int, bool]:
    """Break a tie in favour of a split, so that the player has a cutoff to move."""
    return solution.correct_count, solution.layout is not None


def find_strong_layout(grid: CountGrid, limits: LayoutLimits) -> Layout:
    """Return the best coarse layout, refined by coordinate ascent on the full grid."""
    layout = _search_coarse_grid(grid, limits)
    positions = {path: int(split.threshold) for path, split in iterate_splits(layout)}
    all_positions, has_improved = np.arange(1, GRID_SIZE + 1), True
    while has_improved:
        has_improved = False
        for path, position in positions.items():
            counts = grid.count_correct(layout, {**positions, path: all_positions})
            if counts.max() > counts[position - 1]:
                positions[path], has_improved = int(counts.argmax()) + 1, True
    return grid.apply_positions(layout, positions)


def _compute_sensitivity(grid: CountGrid, layout: Layout, positions: dict[str, Array]) -> Array:
    """Return for each candidate the least change in its correct count over all probe drags."""
    distances = (GRID_SIZE * _PROBE_DISTANCES).astype(int)
    offsets = np.concatenate([-distances, distances])[:, np.newaxis]
    counts, changes = grid.count_correct(layout, positions), []
    for path, position in positions.items():
        dragged = positions | {path: (position + offsets).clip(1, GRID_SIZE)}
        changes.append(np.abs(grid.count_correct(layout, dragged) - counts).min(axis=0))
    return np.asarray(np.min(changes, axis=0))


def find_starting_layout(grid: CountGrid, strong_layout: Layout) -> Layout:
    """Return `strong_layout` with other thresholds, so that dragging alone can win.

    Among random thresholds that score poorly and leave every box large enough for a label, take
    those at which the least effective drag changes the score most. The search goes on while that
    change is too small to show.
    """
    splits = dict(iterate_splits(strong_layout))
    if not splits:
        return None
    rng, positions, strong_positions = np.random.default_rng(0), {}, {}
    for path, split in splits.items():
        low, high = grid.find_quantile_positions(split.feature, np.array([0.01, 0.99]))
        positions[path] = rng.integers(low, high + 1, _CANDIDATE_COUNT)
        strong_positions[path] = 1 + int(
            grid.thresholds[split.feature].searchsorted(split.threshold)
        )
    baseline_count = grid.count_correct(None, {})
    gain = grid.count_correct(strong_layout, strong_positions) - baseline_count
    counts = grid.count_correct(strong_layout, positions)
    is_too_good = counts > baseline_count + _MAX_STARTING_PROGRESS * gain
    box_sizes = np.full(_CANDIDATE_COUNT, _MIN_BOX_SIZE * GRID_SIZE)
    for bounds in compute_leaf_bounds(strong_layout, positions):
        for low, high in bounds:
            box_sizes = np.minimum(box_sizes, high - low)
    # A candidate that only equals the baseline is on a plateau of the score.
    ranking = np.lexsort((-box_sizes, is_too_good | (counts == baseline_count)))
    visible_change = _DISPLAYED_SCORE_STEP * grid.count_facies(FULL_BOUNDS).sum()
    best_rank, best_candidate = None, 0
    for start in range(0, _MAX_FINALIST_COUNT, _BATCH_SIZE):
        batch = ranking[start : start + _BATCH_SIZE]
        batch_positions = {path: position[batch] for path, position in positions.items()}
        sensitivity = _compute_sensitivity(grid, strong_layout, batch_positions)
        index = np.lexsort((-sensitivity, is_too_good[batch]))[0]
        rank = not is_too_good[batch[index]], sensitivity[index]
        if best_rank is None or rank > best_rank:
            best_rank, best_candidate = rank, batch[index]
        if best_rank[1] >= visible_change:
            break
    best_positions = {path: position[best_candidate] for path, position in positions.items()}
    return grid.apply_positions(strong_layout, best_positions)
