"""The state and actions that lessons share. A lesson with more actions has its own subclass."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, Self, get_args, override

from components.crossplot.history import EMPTY_HISTORY, EditHistory
from components.crossplot.parameters import Side
from components.crossplot.state import CrossplotState
from components.framework.actions import action_handler
from components.pages.learn.parameters import LessonParameters
from core.lessons.derived_fields import rescale_log
from core.lessons.overfitting import CCP_ALPHAS, LEAF_SIZES
from core.modeling.cutoff_layout import LayoutLimits
from core.modeling.experiment import Experiment
from core.modeling.log_choice import find_playable_logs
from core.modeling.settings import TreeSettings
from data.models.field import Field

LessonOption = Literal[
    "answer",
    "facies_counts",
    "criterion",
    "leaf_size_index",
    "alpha_index",
    "add_noise",
    "use_all_logs",
    "bootstrap_seed",
    "ensemble_size",
    "target_log",
    "limitation_case",
    "balance_classes",
]


@dataclass(frozen=True)
class LessonState(CrossplotState[LessonParameters, LessonOption]):
    """A lesson on one field. The player has a single cutoff, unless a subclass allows more."""

    option_names = get_args(LessonOption)
    default_depth: ClassVar[int] = 2

    @classmethod
    def from_params(
        cls, params: LessonParameters, field: Field, history: EditHistory = EMPTY_HISTORY
    ) -> Self:
        """Return the state, with any logs or cutoffs that it cannot use reset."""
        x_log, y_log = find_playable_logs(field, params.logs)
        params = params.with_changes(x_log=x_log, y_log=y_log, selected_side="you")
        state = cls(params, field, history)
        return state if state.is_within_limits else state.with_params(cutoffs=None)

    @property
    @override
    def layout_limits(self) -> LayoutLimits:
        return LayoutLimits(max_cutoffs=1, max_levels=1)

    @property
    def default_experiment(self) -> Experiment:
        """The unmodified field, with CART's default settings."""
        return Experiment(self.field, self.params.logs)

    @cached_property
    @override
    def experiment(self) -> Experiment:
        params = self.params
        field = rescale_log(self.field, params.y_log) if params.is_y_rescaled else self.field
        settings = TreeSettings(
            params.criterion,
            LEAF_SIZES[params.leaf_size_index],
            CCP_ALPHAS[params.alpha_index],
            balance_classes=params.balance_classes,
        )
        return Experiment(field, params.logs, settings)

    @property
    def depth_option(self) -> int:
        """The position of the depth slider."""
        return self.params.depth or self.default_depth

    @action_handler
    @override
    def select_point(self, side: Side, x: float, y: float) -> Self:
        """Select a leaf of the player's tree, which is the only selectable tree in a lesson."""
        return super().select_point("you", x, y)

    @action_handler
    def set_step(self, step: int, *, is_playing: bool = False) -> Self:
        """Show `step` of an animation. While `is_playing`, each refresh advances it."""
        return self.with_params(step=step, is_playing=is_playing)
