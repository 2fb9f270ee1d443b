import pytest

from tests.helpers.assignments import HomeworkScenario


@pytest.fixture
def scenario(app):
    return HomeworkScenario(app)
