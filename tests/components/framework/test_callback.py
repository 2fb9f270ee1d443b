import pytest
from dash import Dash, html

from components.common.layout import build_app_shell
from components.framework.callback import register_callback
from components.framework.fragments import create_fragment, create_static_fragment
from components.framework.page import Identity, PageResponse
from components.pages.router import render_server_error
from tests.helpers.client import CALLBACK_PATH, build_request_body, find_missing_targets


def build_layout():
    return html.Div([html.P(id="first"), html.P(id="second")])


def render_query(request):
    """Send each query value to the element that its name identifies."""
    fragments = {target: create_static_fragment(text) for target, text in request.query.items()}
    if "fail" in request.query:
        raise RuntimeError("an internal detail")
    return PageResponse("Test", request.path, create_fragment(build_layout), fragments)


@pytest.fixture
def post_request():
    app = Dash(__name__)
    app.layout = build_app_shell()
    register_callback(app, render_query, render_server_error, Identity)
    client = app.server.test_client()
    return lambda url, **options: client.post(
        CALLBACK_PATH, json=build_request_body(url, **options)
    )


def test_only_changed_fragments_are_sent(post_request):
    body = post_request("/?first=a&second=b").json
    keys = body["response"]["transport"]["response"]["fragment_keys"]
    changed = post_request("/?first=a&second=c", fragment_keys=keys).json["sideUpdate"]
    assert changed == {"second": {"children": "c"}}


def test_a_target_that_the_layout_lacks_is_detected(post_request):
    assert find_missing_targets(post_request("/?first=a&second.title=b").json) == set()
    assert find_missing_targets(post_request("/?first=a&third=b").json) == {"third"}


def test_an_exception_is_logged_and_not_sent(post_request, caplog):
    response = post_request("/?fail=1")
    assert "Something went wrong" in response.text
    assert ("internal detail" in response.text, "internal detail" in caplog.text) == (False, True)
