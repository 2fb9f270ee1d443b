"""Authenticate the owner by the key, never by IP address, and identify players by a cookie."""

import hashlib
import hmac
import secrets
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, abort, current_app, redirect, request
from werkzeug import Response

from components.framework.page import Identity

_PLAYER_COOKIE = "cutoffs-player"
_PLAYER_SECRET_LENGTH = 32
_COOKIE_MAX_AGE = 365 * 24 * 3600  # seconds

blueprint = Blueprint("authentication", __name__)


def _get_owner_key() -> bytes:
    return str(current_app.config["OWNER_KEY"]).encode()


def _sign_message(message: str) -> str:
    return hmac.new(_get_owner_key(), message.encode(), hashlib.sha256).hexdigest()


def _get_owner_cookie_name() -> str:
    """Browsers share cookies between ports, so each installation has its own name."""
    return f"cutoffs-owner-{_sign_message('name')[:8]}"


def _is_same_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    origin = request.headers.get("Origin")  # plain HTTP across a network has no Sec-Fetch headers
    return origin is None or urlsplit(origin).netloc == request.host


def is_owner() -> bool:
    cookie = request.cookies.get(_get_owner_cookie_name(), "").encode()
    return _is_same_origin() and hmac.compare_digest(cookie, _sign_message("owner").encode())


def _get_player_token() -> str:
    """Return the hash of the player's cookie, which is all that the database stores of it."""
    secret = request.cookies.get(_PLAYER_COOKIE, "")
    if len(secret) < _PLAYER_SECRET_LENGTH:
        return ""
    return hashlib.sha256(secret.encode()).hexdigest()


def get_identity() -> Identity:
    return Identity(is_owner(), _get_player_token(), request.remote_addr or "")


def _set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name, value, _COOKIE_MAX_AGE, httponly=True, samesite="Lax", secure=request.is_secure
    )


@blueprint.before_app_request
def reject_cross_site_request() -> None:
    if request.method not in ("GET", "HEAD") and not _is_same_origin():
        abort(403, "Another site's page may not act here.")


@blueprint.before_app_request
def exchange_key_for_cookie() -> Response | None:
    """Redirect the owner's link to the same URL without its key, and set the owner's cookie."""
    if request.method != "GET" or (key := request.args.get("key")) is None:
        return None
    if not hmac.compare_digest(key.encode(), _get_owner_key()):
        abort(403, "That is not this server's key. Use the link that `cutoffs` printed.")
    query = urlencode([(name, value) for name, value in request.args.items() if name != "key"])
    path = "/" + request.path.lstrip("/\\")
    response = redirect(f"{path}?{query}" if query else path)
    _set_cookie(response, _get_owner_cookie_name(), _sign_message("owner"))
    return response


@blueprint.after_app_request
def set_player_cookie(response: Response) -> Response:
    """Set the cookie with the page, so that a join whose response is lost can be retried."""
    if request.path.startswith(("/join", "/homework")) and not _get_player_token():
        _set_cookie(response, _PLAYER_COOKIE, secrets.token_urlsafe(_PLAYER_SECRET_LENGTH))
    return response
