"""The form by which a student enters their personal code or, if there is no roster, enrols."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

from dash import html

from components.common.controls import build_button, build_input
from components.common.elements import build_note, build_row
from components.common.layout import build_message_page
from components.framework.actions import Action, action_handler, create_action, create_value_action
from components.framework.fragments import create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions
from core.assignments.models import Assignment
from core.assignments.times import describe_time
from core.classroom.enrolments import Enrolments
from core.errors import InvalidActionError

InputName = Literal["personal-code", "roster-id", "full-name"]

_MAX_TEXT_LENGTH = 200


@dataclass(frozen=True)
class SignInState:
    """The texts of the form, which the browser stores so that no URL holds a personal code."""

    assignment: Assignment
    enrolments: Enrolments
    token: str
    texts: dict[str, str]  # by InputName

    @action_handler
    def set_text(self, value: str, name: InputName) -> Self:
        return replace(self, texts=self.texts | {name: value[:_MAX_TEXT_LENGTH]})

    @action_handler
    def sign_in(self) -> Self:
        self.enrolments.sign_in(self.token, self.texts["personal-code"])
        return self

    @action_handler
    def enrol_student(self) -> Self:
        if not self.assignment.is_enrolment_open:
            raise InvalidActionError("This assignment has a roster. Enter your personal code.")
        self.enrolments.enrol_student(self.token, self.texts["roster-id"], self.texts["full-name"])
        return self


def render_sign_in_page(
    request: PageRequest, assignment: Assignment, enrolments: Enrolments
) -> PageResponse:
    """Apply the form's actions, which may sign the browser in, and return the form."""
    texts = {name: str(request.client_state.get(name, "")) for name in get_args(InputName)}
    form_request, other_request = request.partition_actions(SignInState)
    state = SignInState(assignment, enrolments, request.identity.player_token, texts)
    state, notices = apply_actions(state, form_request)
    if other_request.actions:
        notices.append("You are signed out, so that was not recorded. Enter your personal code.")
    names = get_args(InputName) if assignment.is_enrolment_open else ("personal-code",)
    return PageResponse(
        assignment.title,
        request.path,
        create_fragment(_build_layout, assignment),
        {f"{name}.value": create_static_fragment(state.texts[name]) for name in names},
        notices,
        state.texts,
    )


def _build_text_input(label: str, name: InputName, submit: Action | None) -> html.Label:
    action = create_value_action(SignInState.set_text, name)
    text_input = build_input("text", label, action, "", element_id=name, submit_action=submit)
    return html.Label([label, text_input], className="stack tight")


def _build_layout(assignment: Assignment) -> html.Div:
    sign_in, enrol = create_action(SignInState.sign_in), create_action(SignInState.enrol_student)
    code_row = build_row(
        _build_text_input("Personal code", "personal-code", sign_in),
        build_button("Continue", sign_in, "" if assignment.is_enrolment_open else "primary"),
        class_name="one-box",
    )
    content: list[Any] = [code_row, build_note("Your instructor has your personal code.")]
    if assignment.is_enrolment_open:
        content = [
            _build_text_input("Student ID", "roster-id", None),
            _build_text_input("Your name", "full-name", enrol),
            build_button("Start", enrol, "primary"),
            html.H2("Already started?"),
            *content,
        ]
    due_time = describe_time(assignment.due_at, assignment.time_zone)
    return build_message_page("Class", assignment.title, f"Due {due_time}.", *content)
