"""Lesson 4: the path of one sample through a tree that splits on the zone and then on logs."""

from dataclasses import dataclass

import numpy as np

from cart import Condition
from cart.lowlevel import GrowthParameters, get_split_condition, grow_tree
from core.lessons.derived_fields import ensure_zones, restrict_labels_to_zones
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.samples import Samples, select_samples
from data.cache_keys import FieldsCacheKey
from data.caching import cache_results
from data.models.columns import ZONE
from data.models.field import Role

SUBTREE_DEPTH = 3
"""The number of levels below the split on the zone."""

_ZONE_FEATURE = 2


@dataclass(frozen=True)
class Sample(FieldsCacheKey):
    """The values of the two plotted logs, and the zone if it is known."""

    values: tuple[float, float]
    zone: str | None


@dataclass(frozen=True, eq=False)
class DecisionPath:
    """The splits that a sample passes: any split on the zone, and then those of `subtree`."""

    zone_condition: Condition | None  # None if no split on the zone has any gain
    meets_zone_condition: bool
    subtree: EvaluatedTree  # fitted to the sample's side of `zone_condition`
    nodes: list[int]  # of `subtree`, from its root to the sample's leaf

    @property
    def prediction(self) -> str:
        return str(self.subtree.tree.prediction[self.nodes[-1]])


def _select_zoned_samples(experiment: Experiment, role: Role = "training") -> Samples:
    return select_samples(ensure_zones(experiment.field), (*experiment.logs, ZONE), role)


def list_zones(experiment: Experiment) -> tuple[str, ...]:
    zone_feature = _select_zoned_samples(experiment).features[_ZONE_FEATURE]
    return tuple(map(str, zone_feature.categories or ()))


@cache_results(4)
def find_zone_condition(experiment: Experiment) -> Condition | None:
    """Return the left condition of CART's best split on the zone alone, if it finds one."""
    samples = _select_zoned_samples(experiment)
    has_zone = ~np.isnan(samples.matrix[:, _ZONE_FEATURE])
    if not has_zone.any():
        return None
    stump = grow_tree(
        samples.matrix[has_zone, _ZONE_FEATURE:],
        samples.features[_ZONE_FEATURE:],
        samples.create_target().select_rows(has_zone),
        GrowthParameters(max_depth=1),
    )
    return get_split_condition(stump, 0) if stump.max_depth else None


def trace_decision_path(experiment: Experiment, sample: Sample) -> DecisionPath:
    condition, meets_condition = find_zone_condition(experiment), False
    if condition and condition.among:
        meets_condition = sample.zone in condition.among
        field = restrict_labels_to_zones(
            ensure_zones(experiment.field), condition.among, inside=meets_condition
        )
        experiment = Experiment(field, experiment.logs)
    subtree = experiment.get_cart_tree(SUBTREE_DEPTH)
    splits = subtree.tree.splits
    leaf = splits.find_leaves(np.array([sample.values]))[0]
    return DecisionPath(condition, meets_condition, subtree, splits.get_path_nodes(leaf))


def _get_sample(samples: Samples, row: int) -> Sample:
    x, y, zone_code = samples.matrix[row].tolist()
    zones = samples.features[_ZONE_FEATURE].categories or ()
    return Sample((x, y), None if np.isnan(zone_code) else str(zones[int(zone_code)]))


def get_example_sample(experiment: Experiment, row_fraction: float) -> Sample:
    """Return the validation sample at `row_fraction` of the rows, to 4 significant digits."""
    samples = _select_zoned_samples(experiment, "validation")
    sample = _get_sample(samples, int(row_fraction * len(samples)))
    x, y = (float(f"{value:.4g}") for value in sample.values)
    return Sample((x, y), sample.zone)


def find_sample_near_point(experiment: Experiment, point: tuple[float, float]) -> Sample:
    """Return the training sample nearest to `point`, with each axis normalised to length 1."""
    samples = _select_zoned_samples(experiment)
    squared_distances = np.zeros(len(samples))
    for feature, scale in enumerate(experiment.scales):
        coordinates = scale.to_axis_coordinates(samples.matrix[:, feature])
        offsets = coordinates - scale.to_axis_coordinates(point[feature])
        axis_length = np.ptp(scale.to_axis_coordinates((scale.low, scale.high)))
        squared_distances += (offsets / axis_length) ** 2
    return _get_sample(samples, int(squared_distances.argmin()))


def find_sample_near_depth(experiment: Experiment, depth: float) -> tuple[Sample, float]:
    """Return the validation sample nearest to `depth` in the first well, and its own depth."""
    samples = _select_zoned_samples(experiment, "validation")
    _, rows = samples.select_well_rows()
    row = rows.start + int(np.abs(samples.depths[rows] - depth).argmin())
    return _get_sample(samples, row), float(samples.depths[row])
