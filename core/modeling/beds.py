"""Beds, which are runs of one predicted facies, and the minimum bed thickness."""

import heapq
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cart.lowlevel import Array

_DEFAULT_SPACING = 0.1  # metres, for a well of one sample
_GAP_FACTOR = 3  # a depth step of more than this many sample spacings is a gap
_DEPTH_DECIMALS = 6  # thicknesses are rounded, so that floating-point error decides no tie


class Beds(NamedTuple):
    """Parallel arrays with one item for each bed, from the top down.

    A base is the depth of the next sample or, before a gap, one spacing below the last sample.
    A run of samples with no prediction is included, with the facies index -1.
    """

    tops: Array
    bases: Array
    facies_indices: Array
    sample_counts: Array


@dataclass(eq=False, slots=True)
class _LinkedBed:
    """A bed, and the beds that touch it. `sample_count` is 0 once another has absorbed it."""

    top: float
    base: float
    facies_index: int
    sample_count: int
    above: _LinkedBed | None = None
    below: _LinkedBed | None = None

    @property
    def thickness(self) -> float:
        return round(self.base - self.top, _DEPTH_DECIMALS)

    def absorb_bed_below(self) -> None:
        below = self.below
        assert below is not None
        self.base, self.below = below.base, below.below
        self.sample_count += below.sample_count
        below.sample_count = 0
        if self.below:
            self.below.above = self


def find_beds(depths: Array, facies_indices: Array) -> Beds:
    """Split samples at each change of facies and at each gap. `depths` ascend, in metres."""
    spacing = float(np.median(np.diff(depths))) if len(depths) > 1 else _DEFAULT_SPACING
    precedes_gap = np.diff(depths, append=np.inf) > _GAP_FACTOR * spacing
    precedes_change = facies_indices != np.roll(facies_indices, -1)
    bases = np.where(precedes_gap, (depths + spacing).round(_DEPTH_DECIMALS), np.roll(depths, -1))
    last_rows = np.flatnonzero(precedes_gap | precedes_change)
    first_rows = np.append(0, last_rows + 1)[:-1]
    return Beds(
        depths[first_rows], bases[last_rows], facies_indices[first_rows], last_rows - first_rows + 1
    )


def _link_beds(beds: Beds) -> list[_LinkedBed]:
    linked_beds = list(map(_LinkedBed, *(column.tolist() for column in beds), strict=True))
    for upper, lower in pairwise(linked_beds):
        if upper.base == lower.top and min(upper.facies_index, lower.facies_index) >= 0:
            upper.below, lower.above = lower, upper
    return linked_beds


def merge_thin_beds(depths: Array, facies_indices: Array, min_thickness: float) -> Array:
    """Return `facies_indices` with each bed under `min_thickness` metres merged into a neighbour.

    The thinnest bed goes first, and takes the facies of the thicker bed that touches it. Both
    ties go to the shallower bed. Nothing merges across a gap in `depths` or across samples with
    no prediction (-1), so a thin bed between two of those remains.
    """
    if min_thickness <= 0:
        return facies_indices
    beds = _link_beds(find_beds(depths, facies_indices))
    index_by_bed = {bed: index for index, bed in enumerate(beds)}
    queue = sorted((bed.thickness, index) for index, bed in enumerate(beds))
    while queue and queue[0][0] < min_thickness:
        thickness, index = heapq.heappop(queue)
        bed = beds[index]
        neighbours = [neighbour for neighbour in (bed.above, bed.below) if neighbour]
        if not bed.sample_count or thickness != bed.thickness or not neighbours:
            continue
        bed.facies_index = max(neighbours, key=lambda other: other.thickness).facies_index
        if bed.above and bed.above.facies_index == bed.facies_index:
            bed = bed.above
        while bed.below and bed.below.facies_index == bed.facies_index:
            bed.absorb_bed_below()
        heapq.heappush(queue, (bed.thickness, index_by_bed[bed]))
    merged_indices = np.array([bed.facies_index for bed in beds], dtype=facies_indices.dtype)
    return merged_indices.repeat([bed.sample_count for bed in beds])
