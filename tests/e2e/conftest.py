"""A browser, server processes, and pages that fail their test on any console error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers.browser import launch_browser, wait_until_idle
from tests.helpers.paths import REAL_WELLS_DIRECTORY
from tests.helpers.server import OWNER_KEY, ServerProcess

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright, "--disable-3d-apis")  # no page may depend on WebGL


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    environment = {}
    if REAL_WELLS_DIRECTORY.is_dir():
        environment["CUTOFFS_WELLS"] = str(REAL_WELLS_DIRECTORY)
    with ServerProcess(tmp_path_factory.mktemp("server-home"), **environment) as server:
        yield server


@pytest.fixture
def open_page(browser, request):
    """Return a function that opens `path` in a new browser context, with no cookies.

    `server_url` defaults to the shared server's. A console error, an uncaught exception or a
    request to another origin fails the test, unless it contains one of `allowed_errors`.
    """
    contexts, errors = [], []

    def open_in_new_context(
        path="/?v=1",
        *,
        is_owner=False,
        server_url=None,
        viewport_size=(1366, 768),
        allowed_errors=(),
        **context_options,
    ):
        base_url = server_url or request.getfixturevalue("shared_server").url
        width, height = viewport_size
        context = browser.new_context(
            viewport={"width": width, "height": height}, base_url=base_url, **context_options
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)

        def record_error(text):
            if not any(substring in text for substring in allowed_errors):
                errors.append(text)

        def check_console_message(message):
            if message.type == "error":
                record_error(message.text)

        def check_origin(page_request):
            if not page_request.url.removeprefix("blob:").startswith(base_url):
                record_error(page_request.url)

        page.on("console", check_console_message)
        page.on("pageerror", lambda error: record_error(str(error)))
        page.on("request", check_origin)
        if is_owner:
            context.request.get(f"/?key={OWNER_KEY}")
        page.goto(path)
        wait_until_idle(page)
        return page

    yield open_in_new_context
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def private_server(tmp_path):
    """A server that one test may restart. Request it before `open_page`, so it outlives pages."""
    with ServerProcess(tmp_path / "home") as server:
        yield server
