"""The rounds: their limits, their layouts, and CART's tree in each."""

from dataclasses import dataclass
from typing import NamedTuple

from cart.lowlevel import extract_split_nodes
from core.game.count_grid import CountGrid
from core.game.layout_search import find_starting_layout, find_strong_layout
from core.modeling.cutoff_layout import Layout, LayoutLimits, count_cutoffs
from core.modeling.experiment import EvaluatedTree, Experiment
from data.caching import cache_results

_MAX_EXACT_LEVELS = 2


class _RoundLayouts(NamedTuple):
    starting: Layout
    strong: Layout


@dataclass(frozen=True)
class CutoffRound:
    """The player and CART each place cutoffs within `limits`. The validation wells decide."""

    limits: LayoutLimits
    is_warm_up: bool = False  # matching CART passes

    @property
    def cache_key(self) -> tuple[object, ...]:
        return *self.limits, self.is_warm_up

    def get_starting_layout(self, experiment: Experiment) -> Layout:
        """Return a poor layout in which a drag of any cutoff, either way, changes the score."""
        return _search_layouts(experiment, self.limits).starting

    def get_cart_tree(self, experiment: Experiment) -> EvaluatedTree:
        return experiment.get_cart_tree(self.limits.max_levels, self.limits.max_cutoffs + 1)

    def get_best_known_tree(self, experiment: Experiment) -> EvaluatedTree:
        """Return the tree within `limits` that has the highest training score found.

        It is the optimum if `limits` allow a full tree of one or two levels.
        """
        candidates = [
            experiment.get_player_tree(_search_layouts(experiment, self.limits).strong),
            self.get_cart_tree(experiment),
        ]
        if self.limits.max_levels <= _MAX_EXACT_LEVELS:
            optimal_tree = experiment.get_optimal_tree(self.limits.max_levels).tree
            if count_cutoffs(extract_split_nodes(optimal_tree.tree)) <= self.limits.max_cutoffs:
                candidates.append(optimal_tree)
        return max(candidates, key=lambda tree: tree.compute_score("training"))

    def get_hint_layout(self, experiment: Experiment) -> Layout:
        """Return the strong layout whose splits are arranged as in the starting layout."""
        return _search_layouts(experiment, self.limits).strong


@dataclass(frozen=True)
class DepthRound:
    """The player chooses CART's depth. The blind wells compare it with the unlimited tree."""


type Round = CutoffRound | DepthRound

CUTOFF_ROUNDS = (
    CutoffRound(LayoutLimits(1, 1), is_warm_up=True),
    CutoffRound(LayoutLimits(3, 2)),
    CutoffRound(LayoutLimits(5, 3)),
)
ROUNDS: tuple[Round, ...] = (*CUTOFF_ROUNDS, DepthRound())


def list_rounds(experiment: Experiment) -> tuple[Round, ...]:
    """Return the rounds that can be played. The depth round needs a labelled blind well."""
    return ROUNDS if experiment.has_samples("blind") else CUTOFF_ROUNDS


@cache_results(32)
def _search_layouts(experiment: Experiment, limits: LayoutLimits) -> _RoundLayouts:
    grid = CountGrid.from_experiment(experiment)
    strong_layout = find_strong_layout(grid, limits)
    return _RoundLayouts(find_starting_layout(grid, strong_layout), strong_layout)
