"""The instructor's actions on an assignment. `router.py` lets only the owner reach this state."""

from dataclasses import dataclass
from typing import Never, Self

from components.framework.actions import CheckboxValue, action_handler
from components.framework.state import PageState
from components.pages.assignments.parameters import ConsoleParameters, HomeworkConfirmation
from components.pages.classroom.parameters import NonNegativeInt32
from core.assignments.models import Assignment
from core.assignments.repository import AssignmentRepository
from core.assignments.times import parse_time


@dataclass(frozen=True)
class ConsoleState(PageState[ConsoleParameters, Never]):
    """`assignment` is as it was before the request's actions."""

    repository: AssignmentRepository
    assignment: Assignment

    @action_handler
    def set_page(self, value: int) -> Self:
        return self.with_params(page_index=value)

    @action_handler
    def find_students(self, value: str) -> Self:
        return self.with_params(search_text=value.strip(), page_index=0)

    @action_handler
    def open_student(self, enrolment_id: int | None) -> Self:
        """Show the work of `enrolment_id`, or with None the list of students."""
        return self.with_params(enrolment_id=enrolment_id, pending_confirmation=None)

    @action_handler
    def request_confirmation(self, action: HomeworkConfirmation | None) -> Self:
        return self.with_params(pending_confirmation=action)

    @action_handler
    def set_opening_time(self, value: str) -> Self:
        opens_at = parse_time(value, self.assignment.time_zone, "Opens", is_end=False)
        self.repository.set_period(self.assignment.code, opens_at=opens_at)
        return self

    @action_handler
    def set_due_time(self, value: str) -> Self:
        due_at = parse_time(value, self.assignment.time_zone, "Due", is_end=True)
        self.repository.set_period(self.assignment.code, due_at=due_at)
        return self

    @action_handler
    def set_extension(self, value: str, enrolment_id: NonNegativeInt32) -> Self:
        """An empty `value` withdraws the extension."""
        zone = self.assignment.time_zone
        due_at = parse_time(value, zone, "Extension", is_end=True) if value.strip() else None
        self.repository.set_extension(self.assignment.code, enrolment_id, due_at)
        return self

    @action_handler
    def set_enrolment_open(self, value: CheckboxValue) -> Self:
        self.repository.set_enrolment_open(self.assignment.code, is_open=value)
        return self

    @action_handler
    def remove_student(self, personal_code: str) -> Self:
        self.repository.get_enrolments(self.assignment.code).delete_enrolment(personal_code)
        return self.open_student(None)

    @action_handler
    def delete_assignment(self) -> Self:
        self.repository.delete_assignment(self.assignment.code)
        return self
