"""Downloading a real field from the Play page, with a mock publisher on loopback."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from app import create_app
from tests.helpers.browser import click_button
from tests.helpers.mock_publisher import run_mock_publisher


@pytest.fixture
def in_process_server_url(empty_home):
    """The server runs in a thread, because the mock publisher patches this process."""
    with make_server("127.0.0.1", 0, create_app().server, threaded=True) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.port}"
        server.shutdown()


def test_failed_download_can_be_retried_and_reports_progress(
    in_process_server_url, open_page, monkeypatch
):
    with run_mock_publisher(monkeypatch) as publisher:
        page = open_page("/?field=troll-area", server_url=in_process_server_url)
        publisher.fault = "truncated"
        click_button(page, "Download")
        expect(page.locator("#download")).to_contain_text('copy "Well B.las"')
        publisher.fault = "stalled"
        click_button(page, "Try again")
        expect(page.get_by_text("Downloading… 25%")).to_be_visible()
        publisher.resume_event.set()
        expect(page.get_by_role("button", name="Score on Well C")).to_be_visible()
        page.close()
