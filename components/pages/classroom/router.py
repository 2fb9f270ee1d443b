"""Authorise a request under /class or /join, and pass it to the page for the visitor's role."""

import hmac
from collections.abc import Callable
from dataclasses import replace

from dash import html

from components.common.layout import build_message_page
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse
from components.pages.classroom import join_page
from components.pages.classroom.creation_page import render_creation_page
from components.pages.classroom.instructor_page import render_instructor_page
from components.pages.classroom.projector_page import (
    render_deleted_projector_page,
    render_projector_page,
)
from components.pages.classroom.student_page import render_student_page
from core.classroom.models import Classroom, Student, normalise_code
from core.classroom.repository import ClassroomRepository
from core.errors import InvalidActionError


def route_classroom_request(
    request: PageRequest,
    repository: ClassroomRepository,
    *,
    find_student_origin: Callable[[], str | None],
    request_origin: str,
) -> PageResponse:
    """Render /class, /class/CODE, /class/CODE/projector, /join or /join/CODE.

    `find_student_origin` returns the origin at which other devices reach the server, if any. It
    may list network interfaces, so only the pages that show the origin call it.
    """
    _, code_segment, view_segment, *_ = *request.path.strip("/").split("/"), "", ""
    code = normalise_code(code_segment)
    is_instructor_path, is_owner = request.path.startswith("/class"), request.identity.is_owner
    if not code:
        if is_instructor_path and is_owner:
            return render_creation_page(request, repository)
        return join_page.render_code_form(request)
    if not is_instructor_path:
        return _route_student_request(request, repository, code)
    if not is_owner:  # the response does not reveal whether the classroom exists
        return PageResponse("Class", request.path, create_fragment(_build_forbidden_page, code))
    if (classroom := repository.get_classroom(code)) is None:
        if view_segment == "projector":
            return render_deleted_projector_page(request)
        response = render_creation_page(request.without_actions(), repository)
        return replace(response, notices=["That class is gone."])
    if view_segment == "projector":
        origin = find_student_origin() or request_origin
        return render_projector_page(request, repository, classroom, origin)
    return render_instructor_page(request, repository, classroom, find_student_origin())


def _route_student_request(
    request: PageRequest, repository: ClassroomRepository, code: str
) -> PageResponse:
    token = request.identity.player_token
    if not token:
        return join_page.render_empty_code_form(
            "A class needs cookies, to know which entry is yours. Allow them, and reload."
        )
    if membership := repository.get_membership(code, token):
        return _render_member_page(request, repository, *membership)
    classroom = repository.get_classroom(code)
    if classroom and (enrolment := repository.get_enrolments(code).find_signed_in(token)):
        return _route_signed_in_request(request, repository, classroom, enrolment.token)
    if classroom is None or not _has_invite_token(request, classroom):
        try:
            classroom = repository.find_classroom_with_rate_limit(
                code, token=token, ip_address=request.identity.ip_address
            )
        except InvalidActionError as error:
            return join_page.render_empty_code_form(str(error))
    if classroom is None:
        return join_page.render_empty_code_form(f"There is no class with the code {code}.")
    form, notices = join_page.read_form(request), []
    try:
        if form.is_signing_in:
            repository.get_enrolments(code).sign_in(token, form.personal_code)
        elif form.is_submitted:
            repository.add_student(code, token, form.text)
        if form.is_signing_in or form.is_submitted:
            return _route_student_request(request.without_actions(), repository, code)
    except InvalidActionError as error:
        notices.append(str(error))
    if classroom.is_joining_closed:
        return join_page.render_closed_page(classroom, form, *notices)
    return join_page.render_name_form(classroom, form, *notices, is_signed_in=False)


def _route_signed_in_request(
    request: PageRequest, repository: ClassroomRepository, classroom: Classroom, token: str
) -> PageResponse:
    """Serve a browser that has entered a personal code, as the player who has `token`."""
    request = replace(request, identity=replace(request.identity, player_token=token))
    form, notices = join_page.read_form(request), []
    _, request = request.partition_actions(join_page.TextFormState)
    if form.is_submitted:
        try:
            repository.add_student(classroom.code, token, form.text, is_on_roster=True)
        except InvalidActionError as error:
            notices.append(str(error))
    if membership := repository.get_membership(classroom.code, token):
        return render_student_page(request, repository, *membership)
    return join_page.render_name_form(classroom, form, *notices, is_signed_in=True)


def _render_member_page(
    request: PageRequest, repository: ClassroomRepository, classroom: Classroom, student: Student
) -> PageResponse:
    """Give the student a personal code if they have none, as after joining or a migration."""
    if not student.personal_code:
        token = request.identity.player_token
        repository.get_enrolments(classroom.code).enrol_player(token, student.name)
        student = repository.get_student(classroom.code, token) or student
    return render_student_page(request, repository, classroom, student)


def _has_invite_token(request: PageRequest, classroom: Classroom) -> bool:
    return hmac.compare_digest(request.query.get("i", "").encode(), classroom.invite_token.encode())


def _build_forbidden_page(code: str) -> html.Div:
    return build_message_page(
        "Class",
        "This page is the instructor's",
        "It needs the owner's link, which the cutoffs command prints when it starts.",
        html.A("Join as a student", href=f"/join/{code}", className="button primary"),
    )
