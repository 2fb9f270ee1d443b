"""The routes of homework: its pages and the instructor's downloads."""

from flask import Blueprint, Response, abort, current_app

from components.framework.page import PageRequest, PageResponse
from components.server.authentication import is_owner
from components.server.classroom import find_student_origin, get_repository, report_database_error
from components.server.responses import send_attachment
from core.classroom.errors import DatabaseError

# These import SQLAlchemy, which is slow to import and which solo play never needs.
lazy from components.pages.assignments.router import route_homework_request
lazy from core.assignments.gradebook import export_canvas_csv, export_gradebook_csv
lazy from core.assignments.repository import AssignmentRepository

blueprint = Blueprint("assignments", __name__)
blueprint.register_error_handler(DatabaseError, report_database_error)


def _get_assignment_repository() -> AssignmentRepository:
    return AssignmentRepository(get_repository(current_app).database)


def render_page(page_request: PageRequest) -> PageResponse:
    """Render any page under /homework."""
    return route_homework_request(page_request, _get_assignment_repository(), find_student_origin)


@blueprint.get("/homework/<code>/<any(gradebook, canvas, codes):kind>.csv")
def download_table(code: str, kind: str) -> Response:
    if not is_owner():
        abort(403)
    repository = _get_assignment_repository()
    assignment = repository.get_assignment(code) if code.isalnum() else None
    if assignment is None:
        abort(404)
    if kind == "codes":
        content = repository.get_enrolments(code).export_codes_csv()
    elif kind == "canvas":
        content = export_canvas_csv(repository, assignment)
    else:
        content = export_gradebook_csv(repository, assignment)
    return send_attachment(content, f"{assignment.title} {kind}.csv")
