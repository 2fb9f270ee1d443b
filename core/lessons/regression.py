"""Lesson 8: a regression tree that predicts a third log from the two on the crossplot."""

from dataclasses import dataclass

import numpy as np

from cart import DecisionTreeRegressor, Tree
from cart.lowlevel import Array, compute_node_losses
from core.modeling.experiment import Experiment
from core.modeling.samples import select_samples
from core.modeling.settings import DEPTH_OPTIONS
from data.caching import cache_results
from data.models.columns import DEPTH
from data.models.field import SCORED_ROLES, Role
from data.models.log import Log
from data.models.quantities import DEPTH_QUANTITY

_MAX_TARGET_LOGS = 12
_CURVE_POINT_COUNT = 600


@dataclass(frozen=True, eq=False, repr=False)
class Regression:
    """Two full trees that predict `target_log`, and the training rows that they were fitted to."""

    experiment: Experiment
    target_log: Log
    matrix: Array
    target_values: Array
    tree: Tree  # on both logs
    root_feature: int  # of `tree`
    single_feature_tree: Tree  # on `root_feature` alone
    errors: frozendict[Role, Array]  # root mean square of `tree`, at each of DEPTH_OPTIONS

    @property
    def cache_key(self) -> tuple[object, ...]:
        return self.experiment, self.target_log


def _select_rows(experiment: Experiment, target_name: str, role: Role) -> tuple[Array, Array]:
    """Return the feature matrix and the target values of the rows that have the target."""
    samples = experiment.get_samples(role)
    if target_name == DEPTH:
        values = samples.depths
    else:
        logs = (*experiment.logs, target_name)
        values = select_samples(experiment.field, logs, role).matrix[:, -1]
    has_target = ~np.isnan(values)
    return samples.matrix[has_target], values[has_target]


@cache_results(8)
def list_target_logs(experiment: Experiment) -> tuple[Log, ...]:
    """Return the logs that can be predicted, porosity first, or depth if there are none."""
    other_logs = [log for log in experiment.field.logs if log.name not in experiment.logs]
    usable_logs = [
        log
        for log in other_logs[:_MAX_TARGET_LOGS]
        if all(_select_rows(experiment, log.name, role)[1].size for role in SCORED_ROLES)
    ]
    return tuple(sorted(usable_logs, key=lambda log: log.name != "PHIE")) or (DEPTH_QUANTITY.log,)


def _compute_errors_by_depth(model: DecisionTreeRegressor, matrix: Array, values: Array) -> Array:
    losses = compute_node_losses(model, matrix, values).compute_loss_by_depth()
    losses = np.append(losses.take(DEPTH_OPTIONS[:-1], mode="clip"), losses[-1])
    return np.asarray(np.sqrt(losses / len(values)))


@cache_results(4)
def fit_regression(experiment: Experiment, target_log: Log) -> Regression:
    matrix, values = _select_rows(experiment, target_log.name, "training")
    model = DecisionTreeRegressor().fit(matrix, values)
    errors = {
        role: _compute_errors_by_depth(model, *_select_rows(experiment, target_log.name, role))
        for role in SCORED_ROLES
    }
    root_feature = int(model.tree_.splits.feature[0])
    return Regression(
        experiment,
        target_log,
        matrix,
        values,
        tree=model.tree_.with_rounded_thresholds(np.sort(matrix, axis=0)),
        root_feature=root_feature,
        single_feature_tree=DecisionTreeRegressor().fit(matrix[:, [root_feature]], values).tree_,
        errors=frozendict(errors),
    )


def compute_prediction_curve(regression: Regression, max_depth: int | None) -> tuple[Array, Array]:
    """Return values across the axis of `root_feature`, and the single-feature predictions."""
    scale = regression.experiment.scales[regression.root_feature]
    create_grid = np.geomspace if scale.log.is_logarithmic else np.linspace
    values = create_grid(scale.low, scale.high, _CURVE_POINT_COUNT)
    tree = regression.single_feature_tree.truncate_to_depth(max_depth)
    return values, tree.value[tree.splits.find_leaves(values[:, None])]
