"""Lesson 3: CART's greedy tree against the optimal tree of the same depth."""

from dataclasses import dataclass

from core.modeling.experiment import EvaluatedTree, Experiment

COMPARED_DEPTH = 2


@dataclass(frozen=True)
class RootSplitResult:
    """The weighted impurity and the training score of a tree truncated to its root split."""

    impurity: float
    training_score: float


@dataclass(frozen=True)
class GreedyComparison:
    """Two trees of COMPARED_DEPTH on the same samples."""

    greedy_tree: EvaluatedTree
    optimal_tree: EvaluatedTree

    @property
    def score_difference(self) -> float:
        """The optimal tree's training score minus the greedy tree's."""
        greedy_score = self.greedy_tree.compute_score("training")
        return self.optimal_tree.compute_score("training") - greedy_score


def evaluate_root_split(evaluated: EvaluatedTree) -> RootSplitResult:
    """Return the result of the root split, or of the root itself if it is a leaf."""
    tree, scores = evaluated.tree, evaluated.get_losses("training").compute_score_by_depth()
    return RootSplitResult(float(tree.impurity[0] - tree.gain[0]), float(scores[:2][-1]))


def compare_with_optimal_tree(experiment: Experiment) -> GreedyComparison:
    return GreedyComparison(
        experiment.get_cart_tree(COMPARED_DEPTH), experiment.get_optimal_tree(COMPARED_DEPTH).tree
    )
