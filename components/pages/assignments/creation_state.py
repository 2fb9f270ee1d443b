"""The form for a new assignment. `router.py` lets only the owner reach this state."""

import time
from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from components.framework.actions import CheckboxValue, action_handler
from components.framework.state import PageState
from components.pages.assignments.parameters import AssignmentParameters
from components.pages.axis_choice import Axis, choose_axis_log
from components.pages.learn.questions import list_lesson_titles
from core.assignments import models
from core.assignments.fields import create_assignment
from core.assignments.models import Assignment, Part
from core.assignments.repository import AssignmentRepository
from core.assignments.times import parse_time
from core.classroom.models import generate_code
from core.classroom.names import clean_text
from core.errors import InvalidActionError
from core.fields import BUILT_IN_TITLES, load_field
from core.modeling.log_choice import find_playable_logs
from core.modeling.samples import DEFAULT_LOGS
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY
from data.models.field import Field

AssignmentOption = Literal[
    "title",
    "time_zone",
    "opening_text",
    "due_text",
    "field_key",
    "max_checks",
    "max_attempts",
    "enrolment",
]

_NO_PARTS = "none"  # an empty URL parameter would mean the default parts


def list_available_parts() -> list[Part]:
    lessons = (Part("lesson", number) for number in list_lesson_titles())
    return [*models.ROUND_PARTS, models.DEPTH_PART, *lessons]


@dataclass(frozen=True)
class AssignmentFormState(PageState[AssignmentParameters, AssignmentOption]):
    """`created_code` is that of the assignment that this request has created, if any."""

    option_names = get_args(AssignmentOption)

    repository: AssignmentRepository
    default_time_zone: str
    created_code: str | None = None

    @property
    def time_zone(self) -> str:
        return self.params.time_zone or self.default_time_zone

    def load_chosen_field(self) -> tuple[Field, tuple[str, str]]:
        """Return the upload, or an example of the students' own fields, and the logs to use."""
        field = load_field(self.params.field_key, is_owner=True)
        if field.key == RANDOM_GEOLOGY_KEY:
            return field, DEFAULT_LOGS  # on which its facies are arranged
        if field.key in BUILT_IN_TITLES:
            raise InvalidActionError(f"{field.title} is public, so it cannot be set as homework.")
        return field, find_playable_logs(field, (self.params.x_log, self.params.y_log))

    @action_handler
    def set_axis_log(self, value: str, axis: Axis) -> Self:
        x_log, y_log = choose_axis_log(*self.load_chosen_field(), axis, value)
        return self.with_params(x_log=x_log, y_log=y_log)

    @action_handler
    def set_part_included(self, value: CheckboxValue, part_key: str) -> Self:
        keys = [key for key in self.params.part_keys if key not in (part_key, _NO_PARTS)]
        return self.with_params(part_keys=[*keys, part_key] if value else keys or [_NO_PARTS])

    @action_handler
    def create_assignment(self, *, idempotency_key: str = "") -> Self:
        if self.created_code:  # a second click in the same request
            return self
        params, opens_at = self.params, time.time() // 60 * 60
        parts = tuple(part for part in list_available_parts() if part.key in params.part_keys)
        if unknown_keys := set(params.part_keys) - {_NO_PARTS, *(part.key for part in parts)}:
            raise InvalidActionError(f"There is no part called {min(unknown_keys)[:40]}.")
        if not params.due_text.strip():
            raise InvalidActionError("Give the time at which the assignment is due.")
        if params.opening_text.strip():
            opens_at = parse_time(params.opening_text, self.time_zone, "Opens", is_end=False)
        field, (x_log, y_log) = self.load_chosen_field()
        assignment = Assignment(
            code=generate_code(models.CODE_LENGTH),
            title=clean_text(params.title) or models.DEFAULT_TITLE,
            time_zone=self.time_zone,
            opens_at=opens_at,
            due_at=parse_time(params.due_text, self.time_zone, "Due", is_end=True),
            parts=parts,
            x_log=x_log,
            y_log=y_log,
            max_checks=params.max_checks,
            max_attempts=params.max_attempts,
            is_enrolment_open=params.enrolment == "open",
            field_key=field.key,
        )
        assignment = create_assignment(self.repository, assignment, field, idempotency_key)
        return replace(self, created_code=assignment.code)
