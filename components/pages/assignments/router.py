"""Authorise a request under /homework, and pass it to the page for the visitor's role."""

from collections.abc import Callable
from dataclasses import replace

from dash import html

from components.common.layout import build_message_page
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse
from components.pages.assignments.console_page import render_console_page
from components.pages.assignments.creation_page import render_creation_page
from components.pages.assignments.sign_in_page import SignInState, render_sign_in_page
from components.pages.assignments.work_page import render_work_page
from core.assignments.models import Assignment
from core.assignments.repository import AssignmentRepository
from core.classroom.models import normalise_code


def route_homework_request(
    request: PageRequest,
    repository: AssignmentRepository,
    find_student_origin: Callable[[], str | None],
) -> PageResponse:
    """Render /homework, /homework/CODE or /homework/CODE/console."""
    _, code_segment, view_segment, *_ = *request.path.strip("/").split("/"), "", ""
    code = normalise_code(code_segment)
    if (view_segment or not code) and not request.identity.is_owner:
        return _render_message(
            request,
            "This page is the instructor's",
            "It needs the owner's link, which the cutoffs command prints when it starts. "
            "Students: open the link that your instructor sent.",
        )
    if not code:
        return render_creation_page(request, repository)
    if (assignment := repository.get_assignment(code)) is None:
        message = f"There is no assignment with the code {code}. It may have been deleted."
        return _render_message(request, "No such assignment", message)
    if view_segment:
        return render_console_page(request, repository, assignment, find_student_origin())
    if not request.identity.player_token:
        message = "Homework needs cookies, to know which work is yours. Allow them, and reload."
        return _render_message(request, assignment.title, message)
    return _route_student_request(request, repository, assignment)


def _route_student_request(
    request: PageRequest, repository: AssignmentRepository, assignment: Assignment
) -> PageResponse:
    """An action may sign the browser in or out, and the response is for the state after it."""
    enrolments, token = repository.get_enrolments(assignment.code), request.identity.player_token
    if enrolment := enrolments.find_signed_in(token):
        _, request = request.partition_actions(SignInState)  # those are a retry of the sign-in
        response = render_work_page(request, repository, assignment, enrolment)
    else:
        response = render_sign_in_page(request, assignment, enrolments)
    if request.actions and bool(enrolments.find_signed_in(token)) != bool(enrolment):
        fresh_request = replace(request.without_actions(), query={})
        next_response = _route_student_request(fresh_request, repository, assignment)
        return replace(next_response, notices=response.notices)
    return response


def _render_message(request: PageRequest, title: str, message: str) -> PageResponse:
    return PageResponse("Homework", request.path, create_fragment(_build_message, title, message))


def _build_message(title: str, message: str) -> html.Div:
    link = html.A("Enter a code", href="/join", className="button primary")
    return build_message_page("Class", title, message, link)
