"""What applies to every response: security headers, cache lifetimes and user errors."""

import io
import math

from flask import Blueprint, Response, request, send_file

from core.exports.file_names import sanitize_file_name
from data.errors import DataError

_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
)

SHARED_RESPONSE_LIFETIMES = frozendict(
    {
        "/status/": 0.2,
        "/assets/": 5,
        "/_dash-layout": 5,
        "/_dash-dependencies": 5,
        "/_dash-component-suites/": math.inf,
        "/vendor/": math.inf,
    }
)
"""Path prefixes whose response is the same for every visitor, and the seconds to cache it for."""

blueprint = Blueprint("responses", __name__)


def send_attachment(content: bytes, file_name: str) -> Response:
    response = send_file(
        io.BytesIO(content),
        "application/octet-stream",
        as_attachment=True,
        download_name=sanitize_file_name(file_name),
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.after_app_request
def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.path == "/assets/icon.svg":  # or the browser fetches it at each change of URL
        response.headers["Cache-Control"] = "max-age=86400"
    return response


@blueprint.app_errorhandler(DataError)
def report_data_error(error: DataError) -> Response:
    return Response(str(error), 422, mimetype="text/plain")
