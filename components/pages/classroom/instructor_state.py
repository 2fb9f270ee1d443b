"""The instructor's actions. `router.py` lets only the owner reach these states."""

from dataclasses import dataclass
from typing import Annotated, Never, Self

from pydantic import Field as Constraints

from components.framework.actions import CheckboxValue, action_handler, create_action
from components.framework.state import PageState
from components.pages.classroom.parameters import (
    ConfirmableAction,
    InstructorParameters,
    NonNegativeInt32,
)
from core.classroom.leaderboard import get_leaderboard
from core.classroom.models import Classroom, Phase
from core.classroom.repository import ClassroomRepository
from core.errors import InvalidActionError


@dataclass(frozen=True)
class InstructorState(PageState[InstructorParameters, Never]):
    """The console of one classroom. `classroom` is as it was before the request's actions."""

    repository: ClassroomRepository
    classroom: Classroom

    def _close_prompts(self) -> Self:
        return self.with_params(pending_confirmation=None, edited_student_id=None)

    @action_handler
    def set_roster_page(self, value: int) -> Self:
        return self.with_params(roster_page=value, pending_confirmation=None)

    @action_handler
    def edit_student(self, student_id: int | None) -> Self:
        """Open the editor for `student_id`, or with None close it."""
        return self.with_params(edited_student_id=student_id, pending_confirmation=None)

    @action_handler
    def request_confirmation(self, action: ConfirmableAction | None) -> Self:
        """Show the confirmation prompt for `action`, or with None dismiss it."""
        return self.with_params(pending_confirmation=action)

    @action_handler
    def advance_phase(self, phase: Phase) -> Self:
        self.repository.advance_phase(self.classroom.code, phase)
        return self._close_prompts()

    @action_handler
    def extend_timer(self, version: int, minutes: Annotated[int, Constraints(ge=1, le=60)]) -> Self:
        self.repository.extend_timer(self.classroom.code, version, minutes)
        return self

    @action_handler
    def rename_student(self, value: str, student_id: NonNegativeInt32) -> Self:
        self.repository.rename_student(self.classroom.code, student_id, value)
        return self._close_prompts()

    @action_handler
    def remove_student(self, student_id: NonNegativeInt32) -> Self:
        self.repository.remove_student(self.classroom.code, student_id)
        return self._close_prompts()

    @action_handler
    def restore_student(self, student_id: NonNegativeInt32) -> Self:
        self.repository.restore_student(self.classroom.code, student_id)
        return self

    @action_handler
    def set_joining_closed(self, value: CheckboxValue) -> Self:
        self.repository.set_joining_closed(self.classroom.code, is_closed=value)
        return self

    @action_handler
    def project_entry(self, value: NonNegativeInt32 | None) -> Self:
        """Show the entry at index `value` on the projector, or with None the leaderboard."""
        is_revealed = self.classroom.phase >= Phase.REVEAL
        entries = get_leaderboard(self.repository, self.classroom).entries if is_revealed else ()
        if (value or 0) >= len(entries):
            raise InvalidActionError("There is no such entry to show.")
        student_id = None if value is None else entries[value].student_id
        self.repository.set_projected_student(self.classroom.code, student_id)
        return self

    @action_handler
    def delete_classroom(self) -> Self:
        self.repository.delete_classroom(self.classroom.code)
        return self


DISMISS_CONFIRMATION = create_action(InstructorState.request_confirmation, None)
"""Its button is a prompt's first, at the child index of the button that opened the prompt.

It then has the focus whether React reuses that element or replaces it, so a second Enter cancels.
"""
