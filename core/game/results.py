"""Who won a round."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from core.game.rounds import CutoffRound
from core.modeling.bootstrap import ScoreDifference
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import Role

type Outcome = Literal["win", "match", "close", "behind", "lose"]
"""Neither "close" nor "behind" is significant. "behind" is more than MATCH_TOLERANCE below CART."""

MATCH_TOLERANCE = 0.01
"""How far below CART's score a warm-up still counts as a match."""


@dataclass(frozen=True)
class RoundResult:
    """The player's tree against CART's, on the wells that have `role`."""

    player_tree: EvaluatedTree
    cart_tree: EvaluatedTree
    role: Role = "validation"
    is_warm_up: bool = False

    @property
    def cache_key(self) -> tuple[object, ...]:
        return self.player_tree, self.cart_tree, self.role, self.is_warm_up

    @cached_property
    def difference(self) -> ScoreDifference:
        return self.player_tree.compare_with_cart(self.role, self.cart_tree)

    @property
    def outcome(self) -> Outcome:
        outcome = self.difference.outcome
        if outcome == "win":
            return outcome
        if self.difference.estimate < -MATCH_TOLERANCE - 1e-9:
            return "lose" if outcome == "lose" else "behind"
        return "match" if self.is_warm_up else outcome

    @property
    def is_passed(self) -> bool:
        return self.outcome in ("win", "match")


def score_cutoff_round(game_round: CutoffRound, player_tree: EvaluatedTree) -> RoundResult:
    cart_tree = game_round.get_cart_tree(player_tree.experiment)
    return RoundResult(player_tree, cart_tree, is_warm_up=game_round.is_warm_up)


def score_depth_round(experiment: Experiment, depth_option: int) -> RoundResult:
    """Compare CART stopped at `depth_option` with CART's unlimited tree, on the blind wells."""
    chosen_tree = experiment.get_cart_tree_at_depth(depth_option)
    return RoundResult(chosen_tree, experiment.get_cart_tree(), "blind")
