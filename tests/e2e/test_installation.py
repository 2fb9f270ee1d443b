"""The application runs from outside the checkout.

.ci/check-install sets CUTOFFS_COMMAND to the command line of each kind of installation.
"""

import os
import shlex
import sys

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import assert_percentage, click_button, locate_score
from tests.helpers.paths import PROJECT_ROOT
from tests.helpers.server import ServerProcess


@pytest.fixture
def command():
    if command_line := os.environ.get("CUTOFFS_COMMAND"):
        return shlex.split(command_line)
    return [sys.executable, str(PROJECT_ROOT / "app.py")]


def test_command_serves_a_game_and_a_report(command, open_page, tmp_path):
    with ServerProcess(tmp_path / "home", command=command) as server:
        page = open_page(server_url=server.url)
        click_button(page, "Score")
        expect(page.get_by_test_id("verdict")).to_contain_text("CART wins")
        assert "Validation accuracy" in page.request.get("/export/report", timeout=90_000).text()
        page.close()


def test_command_serves_a_game_on_real_wells(real_wells_directory, command, open_page, tmp_path):
    with ServerProcess(tmp_path / "home", command=command) as server:
        page = open_page("/?field=johan-sverdrup", server_url=server.url)
        click_button(page, "Score on 16/2-16")
        assert_percentage(locate_score(page, "cart-validation"), 7039 / 9683)
        page.close()
