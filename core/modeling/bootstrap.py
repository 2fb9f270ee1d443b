"""The block bootstrap, which tests whether two trees' scores differ by more than chance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cart.lowlevel import Array
from data.caching import cache_results

_RESAMPLE_COUNT = 2000
_MIN_BLOCK_COUNT = 5


@dataclass(frozen=True)
class ScoreDifference:
    """The player's score minus CART's, with its 95% interval from `low` to `high`."""

    estimate: float
    low: float
    high: float
    block_count: int

    @property
    def outcome(self) -> Literal["win", "lose", "close"]:
        if self.block_count < _MIN_BLOCK_COUNT or self.low <= 0 <= self.high:
            return "close"
        return "win" if self.low > 0 else "lose"


@cache_results(4)
def _draw_block_weights(block_count: int) -> Array:
    """Return how often each block is drawn, as [resample, block]. Row 0 is the original data."""
    probabilities = np.full(block_count, 1 / block_count)
    draws = np.random.default_rng(0).multinomial(block_count, probabilities, _RESAMPLE_COUNT)
    return np.vstack([np.ones(block_count), draws])


def assign_blocks(well_indices: Array) -> Array:
    """Return each sample's block: about sqrt(n) runs of similar length, none spanning two wells."""
    well_sizes = np.unique_counts(well_indices).counts.tolist()
    blocks, first_block = [], 0
    for well_size in well_sizes:
        block_count = max(round(well_size / len(well_indices) ** 0.5), 1)
        blocks.append(first_block + np.arange(well_size) * block_count // well_size)
        first_block += block_count
    return np.concatenate(blocks)


def bootstrap_score_difference(
    true_classes: Array,
    player_classes: Array,
    cart_classes: Array,
    well_indices: Array | None = None,
    *,
    balanced: bool = False,
) -> ScoreDifference:
    """Compare two predictions of `true_classes`, which are in order of well, then of depth.

    Neighbouring samples are near copies, so the bootstrap draws whole blocks: sqrt(n) of them,
    each sqrt(n) samples long. Both predictions are scored on the same draw, by accuracy or, if
    `balanced`, by the mean recall of the classes in that draw. No `well_indices` means one well.
    """
    blocks = assign_blocks(np.zeros_like(true_classes) if well_indices is None else well_indices)
    block_count = int(blocks[-1]) + 1
    strata = true_classes if balanced else np.zeros_like(true_classes)
    stratum_count = int(strata.max()) + 1
    cells = blocks * stratum_count + strata
    weights = _draw_block_weights(block_count)

    def sum_by_resample(values: Array | None) -> Array:
        totals = np.bincount(cells, values, block_count * stratum_count)
        return weights @ totals.reshape(block_count, stratum_count)

    sizes = sum_by_resample(None)
    gains = sum_by_resample(1.0 * (player_classes == true_classes) - (cart_classes == true_classes))
    differences = (gains / np.maximum(sizes, 1)).sum(axis=1) / (sizes > 0).sum(axis=1)
    low, high = np.quantile(differences[1:], [0.025, 0.975])
    return ScoreDifference(float(differences[0]), float(low), float(high), block_count)
