"""Synthetic fields whose seed chooses the rocks, so that one field's answer does not fit another.

A field has four major facies and two minor ones that overlap them. On the crossplot of GR and RHOB,
the major facies lie in two pairs, one on each side of a gap. One of them, the outlier, is also the
thickest, and stands apart from the other three along one log. Separating the outlier first is
therefore the most tempting cutoff, and separating the pairs first is the best one.

Links hold seeds, so the values and the order of the random draws in this module are a public
format.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data.datasets.synthetic import Geology, Lithology, generate_field
from data.models.field import Field

RANDOM_GEOLOGY_KEY = "random-geology"
RANDOM_GEOLOGY_TITLE = "Random geology"

_ZONES = _OFFSHORE, _PLATFORM, _SHOREFACE, _DELTA = "Offshore", "Platform", "Shoreface", "Delta"
_MAJOR_COUNT = 4
_GAMMA_RAY_DEVIATION = 7  # API, to which a fraction of the mean is added
_OUTLIER_NAMES = ("Sand", "Shale", "Limestone", "Chalk", "Dolomite", "Tuff", "Coal")
# The hole size and the potassium in the mud scale and shift every gamma-ray reading of a field.
_GAMMA_RAY_GAIN_RANGE = (0.65, 1.15)
_GAMMA_RAY_OFFSET_RANGE = (0, 20)
# The fraction of a well that is the outlier, its partner, the other pair, and the minor facies.
_FRACTIONS = np.array([0.26, 0.2, 0.2, 0.155, 0.0925, 0.0925])
_CANDIDATE_COUNT = 200
# Separations between clouds, in standard deviations.
_PAIR_GAP_RANGE = (1.7, 2.8)
_MIN_PARTNER_GAP = 2.0
_MAX_MINOR_DISTANCE = 1.8
_MIN_OUTLIER_GAP = 2.3
# The boundaries between the teaching field's shale, shaly sand, limestone and sand.
_TEACHING_SHALE_GR, _TEACHING_CLEAN_GR, _TEACHING_RHOB = 98, 62, 2.47

type _FloatArray = NDArray[np.float64]


class _Minerals(NamedTuple):
    clay_fraction: float
    grain_density: float
    grain_slowness: float
    grain_neutron: float


@dataclass(frozen=True)
class _RockType:
    """The range of a rock's mean readings, from one basin and burial depth to another."""

    gamma_ray_range: tuple[float, float]
    density_range: tuple[float, float]
    density_deviation: float
    minerals: _Minerals
    zones: tuple[str, ...]


_ROCK_TYPES = frozendict(
    {
        "Sand": _RockType(
            (22, 62), (2.08, 2.50), 0.085, _Minerals(0.08, 2.65, 56, -0.02), (_SHOREFACE, _DELTA)
        ),
        "Shaly sand": _RockType(
            (66, 102), (2.15, 2.54), 0.085, _Minerals(0.35, 2.65, 64, 0), (_SHOREFACE, _DELTA)
        ),
        "Shale": _RockType(
            (106, 160), (2.15, 2.60), 0.085, _Minerals(0.80, 2.68, 82, 0.02), _ZONES
        ),
        "Limestone": _RockType(
            (15, 42), (2.46, 2.66), 0.065, _Minerals(0.03, 2.71, 49, 0), (_PLATFORM, _SHOREFACE)
        ),
        "Marl": _RockType(
            (48, 88), (2.28, 2.60), 0.075, _Minerals(0.40, 2.70, 62, 0), (_OFFSHORE, _PLATFORM)
        ),
        "Coal": _RockType(
            (25, 80), (1.50, 1.80), 0.12, _Minerals(0.15, 1.70, 118, 0.42), (_DELTA,)
        ),
        "Chalk": _RockType(
            (12, 32), (2.08, 2.40), 0.085, _Minerals(0.03, 2.71, 49, 0), (_OFFSHORE,)
        ),
        "Dolomite": _RockType(
            (18, 60), (2.66, 2.80), 0.06, _Minerals(0.05, 2.87, 44, 0.03), (_PLATFORM,)
        ),
        "Tuff": _RockType(
            (50, 115), (2.00, 2.30), 0.085, _Minerals(0.35, 2.52, 72, 0.03), (_OFFSHORE, _DELTA)
        ),
    }
)


def generate_random_geology_field(seed: int, sample_count: int = 1000) -> Field:
    """Return four wells of `sample_count` samples each. A `seed` always gives the same field."""
    geology = _draw_geology(np.random.default_rng(seed))
    return generate_field(RANDOM_GEOLOGY_KEY, RANDOM_GEOLOGY_TITLE, geology, seed, sample_count)


def _draw_geology(rng: np.random.Generator) -> Geology:
    """Draw facies, the outlier first, and their mean readings until the arrangement is valid."""
    gamma_ray_gain = rng.uniform(*_GAMMA_RAY_GAIN_RANGE)
    gamma_ray_offset = rng.uniform(*_GAMMA_RAY_OFFSET_RANGE)
    outlier = _OUTLIER_NAMES[rng.integers(len(_OUTLIER_NAMES))]
    others = [name for name in _ROCK_TYPES if name != outlier]
    while True:
        names = [outlier, *rng.permutation(others)[: len(_FRACTIONS) - 1].tolist()]
        if "Shale" not in names:  # it keeps every zone from being empty
            continue
        rocks = [_ROCK_TYPES[name] for name in names]
        ranges = np.array([(rock.gamma_ray_range, rock.density_range) for rock in rocks])
        means = rng.uniform(ranges[..., 0], ranges[..., 1], (_CANDIDATE_COUNT, len(rocks), 2))
        deviations = np.empty_like(means)
        deviations[..., 0] = _GAMMA_RAY_DEVIATION + 0.09 * means[..., 0]
        deviations[..., 1] = [rock.density_deviation for rock in rocks]
        means[..., 0] = gamma_ray_gain * means[..., 0] + gamma_ray_offset
        deviations[..., 0] *= gamma_ray_gain
        is_valid = _check_arrangements(means, deviations) & _differ_from_teaching_field(means)
        if is_valid.any():
            index = is_valid.argmax()
            return _build_geology(names, means[index], deviations[index])


def _check_arrangements(means: _FloatArray, deviations: _FloatArray) -> NDArray[np.bool_]:
    """Return which candidates have two separate pairs of facies, and facies 0 as an outlier.

    `means` and `deviations` are indexed by candidate, facies and log.
    """
    pooled_deviations = (deviations[:, :, None] + deviations[:, None]) / 2
    distances = (means[:, :, None] - means[:, None]) / pooled_deviations

    def measure_gap(first: list[int], second: list[int]) -> _FloatArray:
        """Return the gap between two groups of facies, along the log on which it is widest."""
        between = distances[:, first][:, :, second]
        gaps = np.maximum(between.min(axis=(1, 2)), -between.max(axis=(1, 2)))
        return np.asarray(gaps.max(axis=-1))

    pair_gap = measure_gap([0, 1], [2, 3])
    widest_pair_gap = np.max(
        [pair_gap, measure_gap([0, 2], [1, 3]), measure_gap([0, 3], [1, 2])], axis=0
    )
    minor_distances = np.square(distances[:, _MAJOR_COUNT:, :_MAJOR_COUNT]).sum(axis=-1)
    return np.asarray(
        (minor_distances.min(axis=-1) <= _MAX_MINOR_DISTANCE**2).all(axis=-1)
        & (pair_gap >= _PAIR_GAP_RANGE[0])
        & (widest_pair_gap <= _PAIR_GAP_RANGE[1])
        & (measure_gap([2], [3]) >= _MIN_PARTNER_GAP)
        & (measure_gap([0], [1, 2, 3]) >= np.maximum(widest_pair_gap, _MIN_OUTLIER_GAP))
    )


def _differ_from_teaching_field(means: _FloatArray) -> NDArray[np.bool_]:
    """Return the candidates where two of the three thickest facies match one teaching facies."""
    gamma_ray, density = means[:, :3].transpose(2, 0, 1)
    lookalikes = np.select(
        [gamma_ray > _TEACHING_SHALE_GR, gamma_ray > _TEACHING_CLEAN_GR, density > _TEACHING_RHOB],
        [0, 1, 2],
        default=3,
    )
    return np.asarray((np.diff(np.sort(lookalikes)) == 0).any(axis=-1))


def _build_geology(names: list[str], means: _FloatArray, deviations: _FloatArray) -> Geology:
    """List the facies in the order of `_ROCK_TYPES`, which does not show which is the outlier."""
    lithologies: dict[str, Lithology] = {}
    zones: dict[str, list[tuple[str, float]]] = {zone: [] for zone in _ZONES}
    for name, rock in _ROCK_TYPES.items():
        if name in names:
            index = names.index(name)
            gamma_ray, density = zip(means[index], deviations[index], strict=True)
            lithologies[name] = Lithology(gamma_ray, density, *rock.minerals)
            for zone in rock.zones:
                zones[zone].append((name, _FRACTIONS[index] / len(rock.zones)))
    return Geology(lithologies, zones)
