"""The instructor's list of assignments, and the form for a new one."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import html

from components.common.controls import InputType, build_button, build_labelled_input
from components.common.elements import build_row, build_slot, build_table
from components.common.layout import build_message_page
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.assignments.creation_state import (
    AssignmentFormState,
    AssignmentOption,
    list_available_parts,
)
from components.pages.assignments.elements import TIME_PLACEHOLDER, describe_part
from components.pages.assignments.parameters import AssignmentParameters
from components.pages.field_loading import describe_invalid_parameters
from core.assignments.models import DEFAULT_TITLE, MAX_ATTEMPTS, Assignment
from core.assignments.repository import AssignmentRepository
from core.assignments.times import describe_time, list_time_zones
from core.classroom.models import MAX_CHECKS, MAX_TITLE_LENGTH
from core.fields import BUILT_IN_TITLES, list_field_titles
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY
from data.errors import UserError

_ENROLMENT_OPTIONS = frozendict(roster="Those on a roster", open="Anyone with the link")


def render_creation_page(request: PageRequest, repository: AssignmentRepository) -> PageResponse:
    params, invalid_names = AssignmentParameters.parse_query(request.query)
    assignments = repository.list_assignments()
    state = AssignmentFormState(
        params, repository, assignments[0].time_zone if assignments else "UTC"
    )
    state, notices = apply_actions(state, request)
    params, log_names = state.params.with_changes(time_zone=state.time_zone), []
    try:
        field, (x_log, y_log) = state.load_chosen_field()
        if field.key != RANDOM_GEOLOGY_KEY:
            params = params.with_changes(x_log=x_log, y_log=y_log)
            log_names = [log.name for log in field.logs]
    except UserError as error:
        notices = notices or [str(error)]
    field_titles = {RANDOM_GEOLOGY_KEY: "Their own, for each student"} | {
        key: title
        for key, title in list_field_titles(is_owner=True).items()
        if key not in BUILT_IN_TITLES
    }
    return PageResponse(
        "Homework",
        join_url("/homework", state.params.format_query()),
        create_fragment(_build_layout, assignments),
        {
            "plan": create_fragment(_build_main_form, params),
            "parts": create_fragment(_build_part_choices, params.part_keys, is_lessons=False),
            "lessons": create_fragment(_build_part_choices, params.part_keys, is_lessons=True),
            "limits": create_fragment(_build_options_form, params, field_titles, log_names),
        },
        describe_invalid_parameters(invalid_names) + notices,
        redirect_url=state.created_code and f"/homework/{state.created_code}/console",
    )


def _build_layout(assignments: Sequence[Assignment]) -> html.Div:
    rows = [
        [
            html.A(assignment.title, href=f"/homework/{assignment.code}/console"),
            describe_time(assignment.due_at, assignment.time_zone),
        ]
        for assignment in assignments
    ]
    create = create_action(AssignmentFormState.create_assignment)
    return build_message_page(
        "Class",
        "Set homework",
        "Students work at their own pace, and you download their marks.",
        build_slot("plan", "form single"),
        html.Fieldset([html.Legend("Parts"), build_slot("parts", "stack tight")]),
        html.Details([html.Summary("Lessons' questions"), build_slot("lessons", "stack tight")]),
        html.Details([html.Summary("Field and limits"), build_slot("limits", "form single")]),
        build_row(
            build_button("Create the assignment", create, "primary"),
            html.A("Run a live class", href="/class"),
        ),
        build_table("Your assignments", ["Your assignments", "Due"], rows) if rows else None,
    )


def _build_option(
    params: AssignmentParameters,
    input_type: InputType,
    label: str,
    option: AssignmentOption,
    **input_options: Any,
) -> html.Label:
    action = create_value_action(AssignmentFormState.set_option, option=option)
    return build_labelled_input(input_type, label, action, getattr(params, option), **input_options)


def _build_main_form(params: AssignmentParameters) -> list[html.Label]:
    zones = {name: name for name in list_time_zones()}
    title_options: dict[str, Any] = {"placeholder": DEFAULT_TITLE, "maxLength": MAX_TITLE_LENGTH}
    return [
        _build_option(params, "text", "Title", "title", **title_options),
        _build_option(params, "select", "Time zone", "time_zone", options=zones),
        _build_option(params, "text", "Opens", "opening_text", placeholder="now"),
        _build_option(params, "text", "Due", "due_text", placeholder=TIME_PLACEHOLDER),
        _build_option(params, "select", "Students", "enrolment", options=_ENROLMENT_OPTIONS),
    ]


def _build_part_choices(part_keys: Sequence[str], *, is_lessons: bool) -> list[html.Label]:
    return [
        build_labelled_input(
            "checkbox",
            f"{describe_part(part)} ({part.max_points} points)",
            create_value_action(AssignmentFormState.set_part_included, part.key),
            part.key in part_keys,
        )
        for part in list_available_parts()
        if (part.kind == "lesson") == is_lessons
    ]


def _build_options_form(
    params: AssignmentParameters, field_titles: Mapping[str, str], log_names: Sequence[str]
) -> list[html.Label]:
    controls = [_build_option(params, "select", "Field", "field_key", options=field_titles)]
    if logs := {name: name for name in log_names}:
        set_x_log = create_value_action(AssignmentFormState.set_axis_log, axis="x")
        set_y_log = create_value_action(AssignmentFormState.set_axis_log, axis="y")
        controls += [
            build_labelled_input("select", "X axis", set_x_log, params.x_log, options=logs),
            build_labelled_input("select", "Y axis", set_y_log, params.y_log, options=logs),
        ]
    checks = {count: str(count) for count in range(MAX_CHECKS + 1)}
    attempts = {count: str(count) for count in range(1, MAX_ATTEMPTS + 1)}
    return [
        *controls,
        _build_option(params, "select", "Checks in each round", "max_checks", options=checks),
        _build_option(params, "select", "Attempts at each round", "max_attempts", options=attempts),
    ]
