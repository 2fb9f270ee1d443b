"""Lesson 2: CART's best-first growth, and the candidate splits of each step."""

from dataclasses import dataclass

import numpy as np

from cart.lowlevel import CandidateSplits, find_candidate_splits
from core.lessons.derived_fields import rescale_log
from core.modeling.experiment import EvaluatedTree, Experiment
from data.caching import cache_results

_MAX_STEPS = 15


@dataclass(frozen=True, eq=False)
class GrowthStep:
    """The tree before a step, and the `node` of `final_tree` that the step splits."""

    current_tree: EvaluatedTree
    final_tree: EvaluatedTree
    node: int
    candidates: list[CandidateSplits]  # by feature

    @property
    def impurity_before(self) -> float:
        return float(self.final_tree.tree.impurity[self.node])

    @property
    def impurity_after(self) -> float:
        """The weighted mean impurity of the two children of `node`."""
        tree, node = self.final_tree.tree, self.node
        return float(tree.impurity[node] - tree.gain[node] * tree.weight[0] / tree.weight[node])

    @property
    def minimum_impurities(self) -> list[float]:
        """For each feature, the least impurity of any candidate, or `impurity_before` if none."""
        return [
            float(candidates.impurities.min(initial=self.impurity_before))
            for candidates in self.candidates
        ]

    @property
    def candidate_count(self) -> int:
        return sum(len(candidates.cutoffs) for candidates in self.candidates)


def _get_final_tree(experiment: Experiment) -> EvaluatedTree:
    """Return the best-first tree, in which step k creates nodes 2k + 1 and 2k + 2."""
    return experiment.get_cart_tree(max_leaf_nodes=_MAX_STEPS + 1)


def count_growth_steps(experiment: Experiment) -> int:
    return _get_final_tree(experiment).tree.n_leaves - 1


@cache_results(4)
def get_growth_step(experiment: Experiment, step: int) -> GrowthStep:
    final_tree, samples = _get_final_tree(experiment), experiment.get_samples()
    splits = final_tree.tree.splits
    node = int(splits.parent[min(2 * step + 1, len(splits) - 1)])
    mask = final_tree.get_sample_mask(node, "training")
    candidates = find_candidate_splits(
        samples.matrix[mask],
        samples.features,
        samples.create_target().select_rows(mask),
        experiment.settings.growth_parameters,
    )
    tree = final_tree.tree.collapse_nodes(splits.left > 2 * step)
    return GrowthStep(EvaluatedTree(experiment, f"step {step}", tree), final_tree, node, candidates)


def find_same_class_step(experiment: Experiment) -> int | None:
    """Return the first step whose two new leaves predict the same class, if there is one."""
    class_indices = _get_final_tree(experiment).tree.class_index
    steps = np.flatnonzero(class_indices[1::2] == class_indices[2::2])
    return int(steps[0]) if len(steps) else None


def is_root_split_independent_of_criterion(experiment: Experiment) -> bool:
    """Return whether Gini and entropy partition the training samples identically at the root."""
    gini_leaves, entropy_leaves = (
        experiment.with_settings(criterion=criterion).get_cart_tree(1).get_leaves("training")
        for criterion in ("gini", "entropy")
    )
    return np.array_equal(gini_leaves, entropy_leaves)


def count_samples_moved_by_rescaling(experiment: Experiment) -> int:
    """Return how many training samples change leaf in the full tree if the y log is rescaled."""
    rescaled = Experiment(rescale_log(experiment.field, experiment.logs[1]), experiment.logs)
    leaves = experiment.get_cart_tree().get_leaves("training")
    return int((leaves != rescaled.get_cart_tree().get_leaves("training")).sum())
