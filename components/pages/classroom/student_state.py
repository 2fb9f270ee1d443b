"""A student's actions. The browser sends cutoffs and text; the server computes every score."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Never, Self, override

from components.crossplot.history import Snapshot
from components.crossplot.state import CrossplotState
from components.framework.actions import action_handler
from components.pages.classroom.parameters import StudentParameters
from core.classroom.leaderboard import Leaderboard, get_leaderboard
from core.classroom.models import Classroom, Phase
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import create_check, create_submission
from core.errors import InvalidActionError
from core.modeling.cutoff_layout import Layout, LayoutLimits, validate_layout


@dataclass(frozen=True, kw_only=True)
class StudentState(CrossplotState[StudentParameters, Never]):
    """The crossplot of the student who has `token`."""

    repository: ClassroomRepository
    classroom: Classroom
    token: str
    student_id: int

    @property
    @override
    def layout_limits(self) -> LayoutLimits:
        return self.classroom.settings.layout_limits

    @property
    def cart_depth(self) -> int:
        return self.params.depth or self.layout_limits.max_levels

    @cached_property
    def leaderboard(self) -> Leaderboard:
        return get_leaderboard(self.repository, self.classroom)

    @property
    def entry_index(self) -> int:
        """The index of the open entry: by default the student's own, or else the first."""
        if self.params.entry_index is None:
            return self.leaderboard.find_entry_index(self.student_id) or 0
        return self.leaderboard.clamp_entry_index(self.params.entry_index)

    @override
    def restore_snapshot(self, snapshot: Snapshot) -> Self:
        """Keep the classroom's logs, because the undo history comes from the browser."""
        return super().restore_snapshot(Snapshot(*self.classroom.settings.logs, snapshot.cutoffs))

    def _validate_layout(self) -> Layout:
        return validate_layout(self.layout, self.layout_limits)

    @action_handler
    def set_reasoning(self, value: str) -> Self:
        return self.with_params(reasoning=value)

    @action_handler
    def check_validation(self) -> Self:
        check = create_check(self.experiment, self._validate_layout())
        self.repository.add_check(self.classroom.code, self.token, check)
        return self

    @action_handler
    def restore_layout(self, layout: str) -> Self:
        """Return to a `layout` that was checked or submitted."""
        state = self.apply_edit(Snapshot(*self.params.logs, layout)).select_player_node()
        state._validate_layout()
        return state

    @action_handler
    def restore_entry(self, layout: str, reasoning: str) -> Self:
        return self.restore_layout(layout).set_reasoning(reasoning)

    @action_handler
    def submit_entry(self, *, idempotency_key: str = "") -> Self:
        reasoning = self.params.reasoning or ""
        submission = create_submission(self.experiment, self._validate_layout(), reasoning)
        self.repository.add_submission(self.classroom.code, self.token, idempotency_key, submission)
        return self

    @action_handler
    def submit_depth(self) -> Self:
        self.repository.set_student_depth(self.classroom.code, self.token, self.cart_depth)
        return self

    @action_handler
    def open_entry(self, value: int | None) -> Self:
        """Show the entry at index `value` beside CART's tree, or with None the student's own."""
        return self.with_params(entry_index=value)

    @action_handler
    def open_adjacent_entry(self, offset: Literal[-1, 1]) -> Self:
        """The offset is relative, so that every student's buttons are the same fragment."""
        if self.classroom.phase < Phase.REVEAL:
            raise InvalidActionError("There are no entries to open before the reveal.")
        return self.open_entry(self.leaderboard.clamp_entry_index(self.entry_index + offset))
