"""The classroom's routes, and what its pages need from the server: a repository and an origin."""

import threading
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, abort, current_app, request
from flask.blueprints import BlueprintSetupState

from components.framework.page import PageRequest, PageResponse
from components.server.authentication import is_owner
from components.server.responses import send_attachment
from core.classroom.errors import DatabaseError
from core.fields import closed_field_predicate

# These import SQLAlchemy, which is slow to import and which solo play never needs.
lazy from components.pages.classroom.router import route_classroom_request
lazy from core.classroom.repository import ClassroomRepository
lazy from core.classroom.results_csv import export_results_csv

REPOSITORY_EXTENSION = "classroom_repository"
_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")

_repository_lock = threading.Lock()

blueprint = Blueprint("classroom", __name__)


def get_repository(server: Flask) -> ClassroomRepository:
    """Return the repository of `server`, opening its database on the first call."""
    with _repository_lock:
        if REPOSITORY_EXTENSION not in server.extensions:
            server.extensions[REPOSITORY_EXTENSION] = ClassroomRepository(
                server.config["DATABASE_URL"]
            )
    repository: ClassroomRepository = server.extensions[REPOSITORY_EXTENSION]
    return repository


@blueprint.record_once
def open_configured_database(state: BlueprintSetupState) -> None:
    """Raise DatabaseError for a wrong DATABASE_URL at start-up, not during a class."""
    if state.app.config["DATABASE_URL"]:
        assert isinstance(state.app, Flask)
        get_repository(state.app)


def _is_field_closed(field_key: str) -> bool:
    return not is_owner() and get_repository(current_app).has_unrevealed_classroom(field_key)


@blueprint.before_app_request
def set_closed_field_predicate() -> None:
    """Make `load_field` refuse a field that a class is playing, whichever route calls it."""
    closed_field_predicate.set(_is_field_closed)


@blueprint.teardown_app_request
def clear_closed_field_predicate(error: BaseException | None) -> None:
    closed_field_predicate.set(None)


def find_student_origin() -> str | None:
    """Return the origin at which other devices reach the server; None if it is loopback-only."""
    if public_url := current_app.config["PUBLIC_URL"]:
        return str(public_url).rstrip("/")
    if urlsplit(request.host_url).hostname not in _LOOPBACK_HOSTS:
        return request.host_url.rstrip("/")
    list_network_addresses = current_app.config.get("NETWORK_ADDRESSES", list)
    return next(iter(list_network_addresses()), None)


def render_page(page_request: PageRequest) -> PageResponse:
    """Render any page under /class or /join."""
    return route_classroom_request(
        page_request,
        get_repository(current_app),
        find_student_origin=find_student_origin,
        request_origin=request.host_url.rstrip("/"),
    )


@blueprint.get("/status/<key>")
def poll_status(key: str) -> Response:
    repository = get_repository(current_app)
    classroom = repository.get_classroom_by_status_key(key) if key.isalnum() else None
    status = classroom.status if classroom else "gone"
    return Response(status, mimetype="text/plain", headers={"Cache-Control": "no-store"})


@blueprint.get("/class/<code>/<any(results, codes):kind>.csv")
def download_table(code: str, kind: str) -> Response:
    if not is_owner():
        abort(403)
    repository = get_repository(current_app)
    classroom = repository.get_classroom(code) if code.isalnum() else None
    if classroom is None:
        abort(404)
    if kind == "codes":
        content = repository.get_enrolments(code).export_codes_csv()
        return send_attachment(content, f"{classroom.title} codes.csv")
    content = export_results_csv(repository, classroom)
    return send_attachment(content, f"{classroom.title} {classroom.code}.csv")


@blueprint.errorhandler(DatabaseError)
def report_database_error(error: DatabaseError) -> Response:
    return Response(str(error), 422, mimetype="text/plain")


@blueprint.app_errorhandler(ConnectionError)
def report_unreachable_database(error: ConnectionError) -> Response:
    current_app.logger.error("The class database is unreachable: %s", error)
    return Response("The class database is out of reach.", 503, mimetype="text/plain")
