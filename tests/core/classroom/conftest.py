"""Each test of the repository runs on SQLite and, if it is installed, on PostgreSQL."""

from contextlib import closing

import pytest

from core.classroom.creation import create_classroom
from core.classroom.models import ClassroomSettings
from core.classroom.repository import ClassroomRepository
from core.fields import load_field


@pytest.fixture
def repository(database_url):
    with closing(ClassroomRepository(database_url)) as repository:
        yield repository


@pytest.fixture
def classroom(repository):
    return create_classroom(repository, ClassroomSettings(timer_minutes=5), load_field("teaching"))
