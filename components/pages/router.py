"""Choose the page for a request, and show its notices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from dash import html

from components.common.controls import build_button
from components.common.layout import NOTICES_ID, build_error_page, render_not_found
from components.framework.actions import action_handler, create_action
from components.framework.fragments import create_fragment
from components.framework.page import Page, PageRequest, PageResponse, apply_actions, join_url

_MAX_NOTICE_LENGTH = 2000


@dataclass(frozen=True)
class ClientNotices:
    """Notices that originate in the browser, such as a failed upload. Every page accepts them."""

    messages: tuple[str, ...] = ()

    @action_handler
    def show_notice(self, message: str = "") -> Self:
        """Replace the visible notices with `message`. An empty one only dismisses them."""
        return replace(self, messages=(*self.messages, message[:_MAX_NOTICE_LENGTH]))


def route_request(pages: Mapping[str, Page], request: PageRequest) -> PageResponse:
    """Render the one of `pages` whose key is the first segment of the path of `request`."""
    notice_request, page_request = request.partition_actions(ClientNotices)
    client_notices, errors = apply_actions(ClientNotices(), notice_request)
    render_page = pages.get(request.path.strip("/").partition("/")[0], render_not_found)
    response = render_page(page_request)
    notices = list(filter(None, (*client_notices.messages, *errors, *response.notices)))
    if not notices and not request.actions:  # an automatic refresh dismisses no notice
        return response
    fragments = {**response.fragments, NOTICES_ID: create_fragment(_build_notices, notices)}
    return replace(response, fragments=fragments)


def render_server_error(request: PageRequest) -> PageResponse:
    message = "The server has logged the cause. Reload to return to where you were."
    return PageResponse(
        "Fault",
        join_url(request.path, urlencode(request.query, safe=",")),
        create_fragment(build_error_page, "Something went wrong", message),
        client_state=request.client_state,
    )


def _build_notices(messages: Sequence[str]) -> list[html.Div]:
    if not messages:
        return []
    dismiss = build_button("×", create_action(ClientNotices.show_notice), "icon", "Dismiss")
    return [html.Div([html.Span(" ".join(messages)), dismiss], className="notice")]
