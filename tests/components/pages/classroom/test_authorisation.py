"""Every action and every route of a classroom, as each role, in each phase."""

import re

import pytest

from components.framework.actions import get_action_handlers
from components.pages.classroom.creation_state import CreationState
from components.pages.classroom.instructor_state import InstructorState
from components.pages.classroom.student_state import StudentState
from core.classroom.models import Phase
from tests.helpers.classroom_client import ClassroomScenario
from tests.helpers.client import PageClient

CREATION_ACTIONS = [
    {"type": "set_option", "option": "title", "value": "Second"},
    {"type": "set_count", "option": "timer_minutes", "value": "9"},
    {"type": "set_axis_log", "axis": "y", "value": "RHOB"},
    {"type": "create_classroom"},
]
CONSOLE_ACTIONS = [
    {"type": "set_roster_page", "value": 1},
    {"type": "edit_student", "student_id": 1},
    {"type": "request_confirmation", "action": "delete"},
    *({"type": "advance_phase", "phase": phase} for phase in range(5)),
    *({"type": "extend_timer", "version": version, "minutes": 2} for version in range(3)),
    {"type": "rename_student", "student_id": 1, "value": "Renamed"},
    {"type": "remove_student", "student_id": 1},
    {"type": "restore_student", "student_id": 1},
    {"type": "set_joining_closed", "value": True},
    {"type": "project_entry", "value": 0},
    {"type": "delete_classroom"},
]
INSTRUCTOR_ACTIONS = CREATION_ACTIONS + CONSOLE_ACTIONS
STUDENT_ACTIONS = [
    {"type": "set_reasoning", "value": "mine"},
    {"type": "check_validation"},
    {"type": "submit_entry"},
    {"type": "submit_depth"},
]
URL_ONLY_STUDENT_ACTION_TYPES = {
    *("move_cutoff", "switch_cutoff_log", "add_cutoff", "remove_cutoff", "reset_cutoffs"),
    *("undo_edit", "redo_edit", "select_node", "select_point", "set_zoom", "zoom_crossplot"),
    *("restore_layout", "set_depth", "open_entry", "set_option", "restore_entry"),
    *("open_adjacent_entry",),
}


def get_action_types(actions):
    return {action["type"] for action in actions}


def send_console_actions(scenario, action_type):
    """Send the CONSOLE_ACTIONS of `action_type` as the instructor."""
    actions = [action for action in CONSOLE_ACTIONS if action["type"] == action_type]
    scenario.send_instructor_actions(*actions)


def test_the_action_lists_cover_every_handler():
    instructor_handlers = {
        *get_action_handlers(InstructorState),
        *get_action_handlers(CreationState),
    }
    assert instructor_handlers == get_action_types(INSTRUCTOR_ACTIONS)
    student_handlers = set(get_action_handlers(StudentState))
    assert student_handlers - URL_ONLY_STUDENT_ACTION_TYPES == get_action_types(STUDENT_ACTIONS)


def test_the_app_has_one_callback_and_only_the_known_routes(app):
    assert len(app.callback_map) == 1
    routes = {
        re.sub(r"<.+?>", "*", rule.rule)
        for rule in app.server.url_map.iter_rules()
        if not re.match(r"/(_|assets|static|vendor)", rule.rule)
    }
    assert routes == {
        "/",
        "/*",
        "/upload/wells",
        "/upload/tree",
        "/export/*",
        "/samples/teaching.csv",
        "/samples/teaching.zip",
        "/status/*",
        "/class/*/*.csv",
        "/homework/*/*.csv",
        "/upload/roster",
    }


def test_the_creation_actions_take_effect_for_the_owner(scenario):
    scenario.instructor.request_page("/class", *CREATION_ACTIONS)
    newest, _ = scenario.repository.list_classrooms()
    assert (newest.title, newest.settings.timer_minutes) == ("Second", 9)


@pytest.mark.parametrize(
    ("action_type", "expected_query"),
    [
        ("set_roster_page", "page=1"),
        ("edit_student", "editing=1"),
        ("request_confirmation", "asking=delete"),
    ],
)
def test_the_console_navigation_actions_change_the_owners_url(
    scenario, action_type, expected_query
):
    send_console_actions(scenario, action_type)
    assert scenario.instructor.url == f"{scenario.instructor_url}?v=1&{expected_query}"


def test_the_console_actions_change_the_database_for_the_owner(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    send_console_actions(scenario, "extend_timer")
    assert scenario.get_classroom().closes_at is not None
    send_console_actions(scenario, "advance_phase")
    assert scenario.get_classroom().phase == Phase.BLIND
    send_console_actions(scenario, "project_entry")
    assert scenario.get_classroom().projected_student_id == 1
    send_console_actions(scenario, "rename_student")
    assert [student.name for student in scenario.list_students()] == ["Renamed", "Bottom"]
    send_console_actions(scenario, "remove_student")
    assert [student.name for student in scenario.list_students()] == ["Bottom"]
    send_console_actions(scenario, "restore_student")
    assert [student.name for student in scenario.list_students()] == ["Renamed", "Bottom"]
    send_console_actions(scenario, "set_joining_closed")
    assert scenario.get_classroom().is_joining_closed
    send_console_actions(scenario, "delete_classroom")
    assert scenario.get_classroom() is None


def test_the_student_actions_change_the_database_for_a_member(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    scenario.ada.send_actions(*STUDENT_ACTIONS)
    for phase in Phase.REVEAL, Phase.DEPTH:
        scenario.advance_phase(phase)
    scenario.ada.send_actions(*STUDENT_ACTIONS)
    ada, _ = scenario.list_students()
    assert (ada.entry.reasoning, ada.check_count, ada.depth) == ("mine", 1, 2)


def attempt_instructor_operations(scenario, client):
    """Send every instructor's action to every page, and request the owner's downloads."""
    for url in "/class", scenario.instructor_url, scenario.projector_url, scenario.student_url:
        text = client.request_page(url, *INSTRUCTOR_ACTIONS)
        assert text.startswith("{")  # a page, not an HTTP error
        if client is not scenario.ada or url != scenario.student_url:
            assert not re.search("Ada|Bottom|Accuracy|To beat", text)
    assert client.http.get(f"{scenario.instructor_url}/results.csv").status_code == 403
    assert client.http.get("/export/csv?field=class").status_code == 422


def test_only_the_instructor_and_members_can_change_a_classroom(app, scenario):
    other_scenario, non_member = ClassroomScenario(app), PageClient(app)
    for phase in Phase:
        scenario.advance_phase(phase)
        classrooms, students = scenario.repository.list_classrooms(), scenario.list_students()
        for client in scenario.ada, other_scenario.ada, non_member:
            attempt_instructor_operations(scenario, client)
        for client in other_scenario.ada, non_member, scenario.instructor:
            impersonation = {"type": "submit_entry", "student_id": 1}
            client.request_page(f"{scenario.student_url}?player=1", *STUDENT_ACTIONS, impersonation)
        scenario.instructor.request_page(scenario.projector_url, *INSTRUCTOR_ACTIONS)
        assert scenario.repository.list_classrooms() == classrooms
        send_console_actions(other_scenario, "rename_student")  # the id is not in that classroom
        assert scenario.list_students() == students
        assert scenario.get_classroom() in classrooms
    assert "Ada" in scenario.instructor.http.get(f"{scenario.instructor_url}/results.csv").text


def test_the_status_route_needs_the_status_key_and_does_not_confirm_a_code(app, scenario):
    http = PageClient(app).http
    assert http.get(f"/status/{scenario.code}").text == http.get("/status/nothing").text
    assert http.get(f"/status/{scenario.get_classroom().status_key}").text == "0"


def test_a_student_changes_only_their_own_entry_and_cannot_send_a_score(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    ada, bottom = scenario.list_students()
    four_cutoffs = "x1_x2_x3_x4_o_o_o_o_o"
    text = scenario.bottom.send_actions(
        {"type": "submit_entry", "validation_score": 1, "student_id": ada.id},
        {"type": "restore_layout", "layout": four_cutoffs},
    )
    assert "Unexpected keyword argument" in text
    assert "The most cutoffs allowed is 3" in text
    assert scenario.list_students() == [ada, bottom]
    url = f"{scenario.student_url}?cutoffs={four_cutoffs}&reason=x"
    scenario.bottom.request_page(url, *STUDENT_ACTIONS)
    updated_ada, updated_bottom = scenario.list_students()
    assert updated_ada == ada
    assert updated_bottom.entry.layout.count("o") == 4  # the leaves of the initial layout
