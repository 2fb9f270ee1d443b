"""The instructor's console of an assignment: its link, times, roster and progress."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dash import html

from components.common.controls import build_button, build_labelled_input, build_pager
from components.common.elements import build_card, build_note, build_row, build_slot, build_table
from components.common.formatting import format_count
from components.common.layout import build_page
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragment, Fragments, create_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.assignments import review_page
from components.pages.assignments.console_state import ConsoleState
from components.pages.assignments.creation_page import render_creation_page
from components.pages.assignments.parameters import ConsoleParameters
from components.pages.classroom import enrolment_panel
from components.pages.field_loading import describe_invalid_parameters
from core.assignments.models import Assignment, Progress
from core.assignments.repository import AssignmentRepository
from core.assignments.times import describe_time, format_time_input
from core.classroom.enrolments import Enrolment

_STUDENTS_PER_PAGE = 25
_REFRESH_SECONDS = 10

type _Students = Sequence[tuple[Enrolment, Progress]]


class _StudentRow(NamedTuple):
    enrolment_id: int
    name: str
    roster_id: str
    status: str
    points: tuple[float | None, ...]  # of each part, then the total


def render_console_page(
    request: PageRequest,
    repository: AssignmentRepository,
    assignment: Assignment,
    student_origin: str | None,
) -> PageResponse:
    code = assignment.code
    params, invalid_names = ConsoleParameters.parse_query(request.query)
    panel, request = enrolment_panel.apply_enrolment_actions(
        repository.get_enrolments(code), request
    )
    state, notices = apply_actions(ConsoleState(params, repository, assignment), request)
    if (updated_assignment := repository.get_assignment(code)) is None:
        return render_creation_page(PageRequest("/homework", {}), repository)
    assignment, params = updated_assignment, state.params
    students = repository.list_progress(assignment)
    response = PageResponse(
        assignment.title,
        join_url(f"/homework/{code}/console", params.format_query()),
        create_fragment(_build_layout, code, assignment.title, student_origin),
        notices=[*describe_invalid_parameters(invalid_names), *panel.notices, *notices],
        refresh_seconds=_REFRESH_SECONDS,
    )
    for enrolment, progress in students:
        if enrolment.id == params.enrolment_id:
            state = replace(state, assignment=assignment)
            return review_page.render_review(response, state, enrolment, progress)
    return replace(response, fragments=_create_fragments(assignment, students, params))


def _create_fragments(
    assignment: Assignment, students: _Students, params: ConsoleParameters
) -> Fragments:
    signed_in_count = sum(enrolment.has_signed_in for enrolment, _ in students)
    is_confirming = params.pending_confirmation == "delete"
    return {
        "period": create_fragment(html.P, _describe_period(assignment)),
        "times": create_fragment(_build_settings, assignment),
        "enrolled": create_fragment(
            enrolment_panel.build_roster_summary,
            f"/homework/{assignment.code}/codes.csv",
            len(students),
            signed_in_count,
        ),
        "finding": create_fragment(_build_search_input, params.search_text),
        "students": _create_table_fragment(assignment, students, params),
        "deleting": create_fragment(_build_delete_buttons, is_confirming=is_confirming),
    }


def _describe_period(assignment: Assignment) -> str:
    due_time, now = describe_time(assignment.due_at, assignment.time_zone), time.time()
    if now < assignment.opens_at:
        return f"Opens {describe_time(assignment.opens_at, assignment.time_zone)}. Due {due_time}."
    return f"Closed {due_time}." if now > assignment.due_at else f"Open now. Due {due_time}."


def _describe_status(assignment: Assignment, enrolment: Enrolment, progress: Progress) -> str:
    status = f"{progress.submitted_part_count} of {len(assignment.parts)} parts"
    if not enrolment.has_signed_in:
        status = "Not signed in"
    has_extension = assignment.get_due_time(enrolment) > assignment.due_at
    return f"{status}, extension" if has_extension else status


def _create_table_fragment(
    assignment: Assignment, students: _Students, params: ConsoleParameters
) -> Fragment:
    rows = [
        _StudentRow(
            enrolment.id,
            enrolment.name,
            enrolment.roster_id,
            _describe_status(assignment, enrolment, progress),
            (*(part.points for part in progress.parts), progress.total_points),
        )
        for enrolment, progress in students
        if params.search_text.casefold() in f"{enrolment.name} {enrolment.roster_id}".casefold()
    ]
    counts = [progress.submitted_part_count for _, progress in students]
    finished_count, unstarted_count = counts.count(len(assignment.parts)), counts.count(0)
    summary = (
        f"{format_count(len(students), 'student')}: {finished_count:,} finished, "
        f"{len(students) - finished_count - unstarted_count:,} in progress, "
        f"{unstarted_count:,} with nothing submitted."
    )
    if params.search_text:
        summary += f" Found: {len(rows):,}."
    last_page_index = max(len(rows) - 1, 0) // _STUDENTS_PER_PAGE
    page_index = min(params.page_index, last_page_index)
    rows = rows[page_index * _STUDENTS_PER_PAGE :][:_STUDENTS_PER_PAGE]
    return create_fragment(_build_table, assignment, rows, summary, page_index, last_page_index)


def _build_table(
    assignment: Assignment,
    rows: Sequence[_StudentRow],
    summary: str,
    page_index: int,
    last_page_index: int,
) -> list[Any]:
    header = ["Name", "Student ID", "Progress", *(part.title for part in assignment.parts)]
    header.append(f"Total of {assignment.max_points}")
    cells = [
        [
            build_button(
                row.name, create_action(ConsoleState.open_student, row.enrolment_id), "link"
            ),
            row.roster_id,
            row.status,
            *("" if points is None else f"{points:.1f}" for points in row.points),
        ]
        for row in rows
    ]
    set_page = create_value_action(ConsoleState.set_page)
    return [
        build_pager(summary, set_page, page_index, last_page_index, "students"),
        build_table("Students", header, cells, "gradebook") if rows else None,
    ]


def _build_layout(code: str, title: str, student_origin: str | None) -> html.Div:
    path = f"/homework/{code}"
    link = html.P(["Send students ", html.B(f"{student_origin}{path}")])
    if student_origin is None:
        link = html.P(
            f"Only this computer can reach {path}. For students to work, start the server with "
            "--host 0.0.0.0, and keep it running until the due time.",
            className="refusal",
        )
    downloads = build_row(
        html.A("Gradebook CSV", href=f"{path}/gradebook.csv", download="", className="button"),
        html.A("For Canvas", href=f"{path}/canvas.csv", download="", className="button"),
    )
    roster_card = build_card(
        "Roster",
        build_note("Each student on it needs their personal code, which you send them."),
        enrolment_panel.build_roster_inputs(),
        build_slot("enrolled", "row"),
    )
    settings_card = build_card(
        "Access", link, build_slot("times", "form single"), build_slot("deleting", "row")
    )
    headline = [
        html.Div([html.H1(title), build_slot("period")]),
        html.A("All assignments", href="/homework", className="button"),
    ]
    return build_page(
        "Class",
        html.Div(headline, className="headline"),
        html.Div([settings_card, roster_card], className="pair"),
        build_card(
            "Progress", build_slot("finding"), build_slot("students", "stack"), tools=downloads
        ),
    )


def _build_search_input(text: str) -> html.Label:
    action = create_value_action(ConsoleState.find_students)
    return build_labelled_input("text", "Find", action, text, placeholder="Name or student ID")


def _build_settings(assignment: Assignment) -> list[Any]:
    zone = assignment.time_zone
    set_opening_time = create_value_action(ConsoleState.set_opening_time)
    set_due_time = create_value_action(ConsoleState.set_due_time)
    opening_text = format_time_input(assignment.opens_at, zone)
    due_text = format_time_input(assignment.due_at, zone)
    field_text = "their own field" if assignment.has_personal_fields else "your uploaded field"
    return [
        build_labelled_input("text", "Opens", set_opening_time, opening_text, zone),
        build_labelled_input("text", "Due", set_due_time, due_text, zone),
        build_labelled_input(
            "checkbox",
            "Anyone with the link may enrol",
            create_value_action(ConsoleState.set_enrolment_open),
            assignment.is_enrolment_open,
        ),
        build_note(
            f"Each student works on {field_text}, with "
            f"{format_count(assignment.max_checks, 'check')} and "
            f"{format_count(assignment.max_attempts, 'attempt')} in each round."
        ),
    ]


def _build_delete_buttons(*, is_confirming: bool) -> list[html.Button]:
    if not is_confirming:
        confirm = create_action(ConsoleState.request_confirmation, "delete")
        return [build_button("Delete the assignment", confirm, "danger")]
    delete = create_action(ConsoleState.delete_assignment)
    return [
        build_button("Keep it", create_action(ConsoleState.request_confirmation, None)),
        build_button("Delete it and all its marks", delete, "danger"),
    ]
