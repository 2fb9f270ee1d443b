import pytest

from tests.helpers.classroom_client import ClassroomScenario


@pytest.fixture
def scenario(app):
    return ClassroomScenario(app)
