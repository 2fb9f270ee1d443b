import pytest

from app import create_app
from components.server.classroom import REPOSITORY_EXTENSION
from tests.helpers.server import OWNER_KEY


@pytest.fixture
def app(empty_home, monkeypatch):
    monkeypatch.setenv("CUTOFFS_KEY", OWNER_KEY)
    app = create_app()
    yield app
    # A class page opens the database, and an unclosed SQLite connection gives a warning.
    if repository := app.server.extensions.get(REPOSITORY_EXTENSION):
        repository.close()
