"""The state of the rounds, and its actions."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Never, Self, override

from components.crossplot.history import EMPTY_HISTORY, EditHistory, Snapshot
from components.crossplot.parameters import NodePath, Side
from components.crossplot.state import CrossplotState
from components.framework.actions import action_handler
from components.pages.game.parameters import RoundNumber, RoundParameters
from components.pages.play.state import COVERED_MESSAGE, select_playable_logs
from core.errors import InvalidActionError
from core.game.results import RoundResult, score_cutoff_round, score_depth_round
from core.game.rounds import CutoffRound, Round, list_rounds
from core.modeling.cutoff_layout import DEFAULT_LIMITS, Layout, LayoutLimits, parse_layout
from core.modeling.experiment import EvaluatedTree
from data.models.field import SCORED_ROLES, Field, Role


@dataclass(frozen=True)
class RoundState(CrossplotState[RoundParameters, Never]):
    """One round. Scoring gives it a result, and an edit starts another try."""

    @classmethod
    def from_params(
        cls, params: RoundParameters, field: Field, history: EditHistory = EMPTY_HISTORY
    ) -> tuple[Self, list[str]]:
        """Return the state, and the names of the parameters that had to be reset."""
        params, invalid_names = select_playable_logs(params, field)
        state = cls(params.with_changes(zoom=None), field, history)
        if params.round_number > len(state.rounds):
            invalid_names.append("round")
            state = state.start_round(1)
        if not state.cutoff_round:
            state = state.with_params(cutoffs=None, is_scored=False, selected_side="cart")
        elif state.params.cutoffs is not None and not state.is_within_limits:
            invalid_names.append("cutoffs")
            state = state.with_params(cutoffs=None, is_scored=False)
        if state.cutoff_round and not state.params.is_scored:
            state = state.with_params(selected_side="you")
        return state, invalid_names

    @property
    def rounds(self) -> tuple[Round, ...]:
        return list_rounds(self.experiment)

    @property
    def cutoff_round(self) -> CutoffRound | None:
        """The current round, or None if that is the depth round."""
        game_round = self.rounds[self.params.round_number - 1]
        return game_round if isinstance(game_round, CutoffRound) else None

    @property
    @override
    def layout_limits(self) -> LayoutLimits:
        return self.cutoff_round.limits if self.cutoff_round else DEFAULT_LIMITS

    @cached_property
    @override
    def layout(self) -> Layout:
        if self.params.cutoffs is not None:
            return parse_layout(self.params.cutoffs)
        return self.cutoff_round.get_starting_layout(self.experiment) if self.cutoff_round else None

    @property
    def cart_depth(self) -> int:
        return self.params.depth or self.params.chosen_depth or 1

    @cached_property
    def result(self) -> RoundResult | None:
        if self.cutoff_round:
            is_scored = self.params.is_scored
            return score_cutoff_round(self.cutoff_round, self.player_tree) if is_scored else None
        depth = self.params.chosen_depth
        return score_depth_round(self.experiment, depth) if depth else None

    @property
    def revealed_roles(self) -> tuple[Role, ...]:
        return ("training",) if self.cutoff_round and not self.params.is_scored else SCORED_ROLES

    @override
    def get_tree(self, side: Side) -> EvaluatedTree:
        if side == "you":
            return self.player_tree
        if not self.cutoff_round:
            return self.experiment.get_cart_tree_at_depth(self.cart_depth)
        if not self.params.is_scored:
            raise InvalidActionError(COVERED_MESSAGE)
        return self.cutoff_round.get_cart_tree(self.experiment)

    @override
    def restore_snapshot(self, snapshot: Snapshot) -> Self:
        """Apply `snapshot`. If that changes the layout, the result no longer holds."""
        if not self.cutoff_round:
            raise InvalidActionError("CART places the cutoffs in this round.")
        state = super().restore_snapshot(snapshot)
        if state.params.cutoffs is not None and not state.is_within_limits:
            raise InvalidActionError("That layout is outside the limits of this round.")
        if state.layout == self.layout:
            return state
        return state.with_params(is_scored=False, selected_side="you")

    @action_handler
    @override
    def select_node(self, side: Side, path: NodePath = "") -> Self:
        self.get_tree(side)  # raises InvalidActionError if that tree is covered
        return super().select_node(side, path)

    def _record_result(self) -> Self:
        if not (self.result and self.result.is_passed):
            return self
        passed_rounds = sorted({*self.params.passed_rounds, self.params.round_number})
        return self.with_params(passed_rounds=passed_rounds, show_hint=False)

    @action_handler
    def reveal_scores(self) -> Self:
        """Score the cutoffs on the validation wells, or CART's depth on the blind wells."""
        if self.cutoff_round:
            return self.with_params(is_scored=True, selected_path="")._record_result()
        chosen_depth = self.params.chosen_depth or self.cart_depth
        return self.with_params(chosen_depth=chosen_depth)._record_result()

    @action_handler
    def retry_round(self, *, show_hint: bool = False) -> Self:
        state = self.with_params(is_scored=False, chosen_depth=None, show_hint=show_hint)
        return state.select_player_node() if self.cutoff_round else state

    @action_handler
    def start_round(self, number: RoundNumber) -> Self:
        if number > len(self.rounds):
            raise InvalidActionError(f"Round {number} needs a labelled blind well.")
        kept_names = {"field_key", "seed", "x_log", "y_log", "passed_rounds"}
        params = RoundParameters(
            **self.params.model_dump(include=kept_names),
            round_number=number,
            selected_side="you" if isinstance(self.rounds[number - 1], CutoffRound) else "cart",
        )
        return replace(self, params=params, history=EMPTY_HISTORY)
