"""When the class database is opened, and SQLAlchemy imported."""

import subprocess
import sys

import pytest

from app import create_app
from core.classroom.errors import DatabaseError
from tests.helpers.paths import PROJECT_ROOT


def test_a_malformed_database_url_stops_the_app_at_start():
    with pytest.raises(DatabaseError, match="look like"):
        create_app(database="x")


@pytest.mark.slow
def test_the_app_starts_without_importing_sqlalchemy():
    script = "import sys, app; app.create_app(); sys.exit('sqlalchemy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=PROJECT_ROOT, check=True)
