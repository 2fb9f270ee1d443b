"""Fixtures and markers for every test."""

import os

import pytest
from hypothesis import settings

from tests.helpers.paths import PROJECT_ROOT, REAL_WELLS_DIRECTORY
lazy from cutoffs.main import main

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=120)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def isolated_home(tmp_path_factory):
    """Point CUTOFFS_HOME at a temporary directory, so that no test touches the user's data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTOFFS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("CUTOFFS_WELLS", raising=False)
        yield


@pytest.fixture
def real_wells_directory(monkeypatch):
    """Set CUTOFFS_WELLS to the FORCE 2020 wells. If they are absent, skip, or fail in CI."""
    if not REAL_WELLS_DIRECTORY.is_dir():
        message = (
            f"The FORCE 2020 wells are not in {REAL_WELLS_DIRECTORY}. "
            "Set CUTOFFS_WELLS to their directory."
        )
        if os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message)
    monkeypatch.setenv("CUTOFFS_WELLS", str(REAL_WELLS_DIRECTORY))
    return REAL_WELLS_DIRECTORY


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    """Point CUTOFFS_HOME at a directory that does not exist yet, for this test only."""
    home_directory = tmp_path / "home"
    monkeypatch.setenv("CUTOFFS_HOME", str(home_directory))
    return home_directory


@pytest.fixture
def run_cli(capsys):
    """Return a function that runs `cutoffs` in this process: (exit code, stdout, stderr)."""

    def run_command(*arguments):
        exit_code = main([str(argument) for argument in arguments])
        return exit_code, *capsys.readouterr()

    return run_command


@pytest.hookimpl(tryfirst=True)  # `-m` deselects in the same hook
def pytest_collection_modifyitems(items):
    """Mark every end-to-end test `slow`, and every test that is not `slow` `quick`."""
    for item in items:
        if item.path.is_relative_to(PROJECT_ROOT / "tests/e2e"):
            item.add_marker(pytest.mark.slow)
        elif not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.quick)
