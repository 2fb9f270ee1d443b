import pytest

from components.server.classroom import get_repository
from core.classroom.models import Phase
from tests.helpers.classroom_client import ClassroomScenario
from tests.helpers.client import CALLBACK_PATH, PageClient, build_request_body
from tests.helpers.server import OWNER_KEY


def test_a_public_field_has_a_warning(app, real_wells_directory):
    text = PageClient(app, OWNER_KEY).request_page("/class?field=troll-area")
    assert "labels are public" in text


def test_every_setting_keeps_its_url_name(app):
    owner = PageClient(app, OWNER_KEY)
    url = "/class?v=1&title=Geo&x=NPHI&y=DTC&cutoffs=5&checks=2&minutes=9"
    owner.request_page(url)
    assert owner.url == url


def test_an_empty_timer_input_means_no_timer(app):
    owner = PageClient(app, OWNER_KEY)
    owner.request_page(
        "/class?minutes=9", {"type": "set_count", "option": "timer_minutes", "value": ""}
    )
    assert owner.url == "/class"


@pytest.mark.parametrize("max_cutoffs", [1, 2, 7])
def test_a_classroom_with_any_cutoff_limit_and_no_entries_runs_to_the_end(app, max_cutoffs):
    scenario = ClassroomScenario(app, f"cutoffs={max_cutoffs}")
    for phase in Phase:
        scenario.send_instructor_actions({"type": "advance_phase", "phase": phase})
        student_text = scenario.ada.request_page()
        scenario.instructor.request_page(scenario.projector_url)
    assert "You have no entry" in student_text


def test_a_retried_request_creates_one_classroom(app):
    owner = PageClient(app, OWNER_KEY)
    body = build_request_body("/class", [{"type": "create_classroom"}])
    for _ in range(2):
        owner.http.post(CALLBACK_PATH, json=body)
    assert len(get_repository(app.server).list_classrooms()) == 1


@pytest.mark.parametrize(
    ("option", "text"),
    [("timer_minutes", "12.5"), ("timer_minutes", "10080"), ("max_checks", "25")],
)
def test_an_invalid_count_prevents_creation_until_it_is_corrected(app, option, text):
    owner, create = PageClient(app, OWNER_KEY), {"type": "create_classroom"}
    owner.request_page("/class", {"type": "set_count", "option": option, "value": text})
    client_state, repository = owner.response["client_state"], get_repository(app.server)
    body = build_request_body("/class", [create], client_state=client_state)
    assert "was not created" in owner.http.post(CALLBACK_PATH, json=body).text
    assert repository.list_classrooms() == []
    correction = {"type": "set_count", "option": option, "value": "12"}
    body = build_request_body("/class", [correction, create], client_state=client_state)
    owner.http.post(CALLBACK_PATH, json=body)
    assert getattr(repository.list_classrooms()[0].settings, option) == 12


def test_an_invalid_setting_in_the_url_prevents_creation(app):
    PageClient(app, OWNER_KEY).request_page("/class?minutes=999", {"type": "create_classroom"})
    assert get_repository(app.server).list_classrooms() == []
