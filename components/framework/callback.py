"""The app's single callback: pass a request to its page, and send the fragments that changed."""

import logging
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from dash import Dash, Input, Output, set_props
from dash.exceptions import PreventUpdate
from pydantic import BaseModel, Field

from components.framework.custom_component import CustomComponent
from components.framework.fragments import Fragment, JsonPath
from components.framework.page import Identity, Page, PageRequest, PageResponse

TRANSPORT_ID = "transport"
PAGE_ID = "page"

type _FragmentsByElement = dict[str, dict[str, Fragment]]  # by element id, then by prop


class Transport(CustomComponent):
    """Sends the visitor's actions to the callback, and keeps the URL up to date."""

    prop_names = ("request", "response")


class _TransportRequest(BaseModel):
    sequence: int
    idempotency_key: str = Field(pattern=r"^\w{1,40}$")
    tab_id: str = Field("", max_length=40)
    url: str
    actions: list[dict[str, Any]] = Field(max_length=100)
    client_state: dict[str, Any]
    fragment_keys: dict[str, str]  # of the fragments that the browser has, by target


def register_callback(
    app: Dash, render_page: Page, render_error_page: Page, get_identity: Callable[[], Identity]
) -> None:
    """Serve `render_page`. The layout of `app` must hold the TRANSPORT_ID and PAGE_ID elements."""

    @app.callback(
        Output(TRANSPORT_ID, "response"), Input(TRANSPORT_ID, "request"), prevent_initial_call=True
    )
    def handle_request(payload: Any) -> dict[str, Any]:
        try:
            message = _TransportRequest.model_validate(payload)
            url = urlsplit(message.url)
        except ValueError as error:
            raise PreventUpdate from error
        request = PageRequest(
            url.path,
            dict(parse_qsl(url.query)),
            message.actions,
            message.client_state,
            get_identity(),
            message.idempotency_key,
            message.tab_id,
        )
        try:
            return _send_response(message, render_page(request))
        except ConnectionError:
            raise  # the browser retries the request
        except Exception:  # with no response, the browser would retry for ever
            logging.getLogger("cutoffs").exception("Could not render the page %s", url.path)
            return _send_response(message, render_error_page(request))


def _split_target(target: str) -> tuple[str, str]:
    element_id, _, prop = target.partition(".")
    return element_id, prop or "children"


def _replace_props(content: Any, path: JsonPath, props: Mapping[str, Any]) -> Any:
    """Return `content` with `props` merged at `path`. Only the containers on `path` are copied."""
    if not path:
        return content | props
    content = content.copy()
    content[path[0]] = _replace_props(content[path[0]], path[1:], props)
    return content


def _inline_fragments(fragment: Fragment, unsent: _FragmentsByElement) -> Any:
    """Return the content of `fragment`, and move each fragment that targets it out of `unsent`.

    The browser creates those elements anew, so it retains none of their fragments.
    """
    content = fragment.get_content()
    # Inner elements come first, because a fragment may replace the children that hold them.
    for element_id, path in reversed(list(fragment.get_element_paths().items())):
        if element_id in unsent:
            inner_fragments = unsent.pop(element_id).items()
            props = {prop: _inline_fragments(inner, unsent) for prop, inner in inner_fragments}
            content = _replace_props(content, path, props)
    return content


def _send_fragments(fragments: Mapping[str, Fragment], browser_keys: Mapping[str, str]) -> None:
    unsent: _FragmentsByElement = {}
    for target, fragment in fragments.items():
        element_id, prop = _split_target(target)
        unsent.setdefault(element_id, {})[prop] = fragment
    for target, fragment in fragments.items():
        element_id, prop = _split_target(target)
        if element_id in unsent and fragment.key != browser_keys.get(target):
            set_props(element_id, {prop: _inline_fragments(fragment, unsent)})


def _send_response(message: _TransportRequest, response: PageResponse) -> dict[str, Any]:
    fragments = {PAGE_ID: response.layout, **response.fragments}
    _send_fragments(fragments, message.fragment_keys)
    return {
        "sequence": message.sequence,
        "fragment_keys": {target: fragment.key for target, fragment in fragments.items()},
        "title": f"{response.title} · Cutoffs",
        "url": response.url,
        "client_state": dict(response.client_state),
        "refresh_seconds": response.refresh_seconds,
        "redirect_url": response.redirect_url,
        "server_time": time.time(),
    }
