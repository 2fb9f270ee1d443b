"""Leave-one-well-out cross-validation of the tree depth."""

from dataclasses import dataclass, replace

import numpy as np

from cart import Tree
from cart.lowlevel import Array, grow_tree, score_held_out_groups
from core.modeling.samples import Samples, list_whole_wells
from core.modeling.settings import DEPTH_OPTIONS, TreeSettings


@dataclass(frozen=True, eq=False)
class WellCurves:
    """`scores` has a row for each of `well_names`, and a column for each of DEPTH_OPTIONS."""

    well_names: tuple[str, ...]
    scores: Array

    @property
    def mean_scores(self) -> Array:
        return np.asarray(self.scores.mean(axis=0))

    @property
    def favoured_depth(self) -> int:
        """The smallest of DEPTH_OPTIONS that has the highest mean score."""
        return DEPTH_OPTIONS[int(self.mean_scores.argmax())]


def compute_well_curves(
    training: Samples, validation: Samples, settings: TreeSettings
) -> WellCurves:
    """Hold out each well of both sets of samples in turn, and fit a tree to the others.

    A well that wholly lacks one of the logs has no curve, as it has no score, unless all wells do.
    """
    field = training.field
    training_wells, validation_wells = field.get_wells("training"), field.get_wells("validation")
    matrix = np.concatenate([training.matrix, validation.matrix])
    facies_indices = np.concatenate([training.facies_indices, validation.facies_indices])
    target = replace(training.create_target(), y=facies_indices)
    groups = np.concatenate([training.well_indices, validation.well_indices + len(training_wells)])

    def fit_fold(rows: Array) -> Tree:
        class_weight = "balanced" if settings.balance_classes else None
        fold_target = target.select_rows(rows).with_class_weight(class_weight)
        return grow_tree(matrix[rows], training.features, fold_target, settings.growth_parameters)

    depths = [*DEPTH_OPTIONS[:-1], len(matrix)]
    scores = score_held_out_groups(
        fit_fold, matrix, target, groups, depths, balanced=settings.balanced_accuracy
    )
    wells = (*training_wells, *validation_wells)
    whole_wells = list_whole_wells(field, "training") + list_whole_wells(field, "validation")
    well_indices = np.unique(groups)
    has_logs = np.array(
        [all(map(whole_wells[index].has_log, training.logs)) for index in well_indices]
    )
    if has_logs.any():
        well_indices, scores = well_indices[has_logs], scores[has_logs]
    return WellCurves(tuple(wells[index].name for index in well_indices), scores)
