"""Every homework action, sent by every role to every homework page."""

import pytest

from components.framework.actions import get_action_handlers
from components.pages.assignments.console_state import ConsoleState
from components.pages.assignments.creation_state import AssignmentFormState
from components.pages.assignments.sign_in_page import SignInState
from components.pages.assignments.work_state import WorkState
from components.pages.classroom.enrolment_panel import EnrolmentState
from core.classroom.schema import metadata
from tests.helpers.assignments import HomeworkScenario, create_roster_action
from tests.helpers.classroom_records import read_table
from tests.helpers.client import PageClient

STUDENT_WRITES = [
    {"type": "check_validation"},
    {"type": "submit_attempt"},
    {"type": "sign_out"},
]
# These change only the URL or the client state.
URL_ONLY_TYPES = {
    *("set_option", "set_axis_log", "set_part_included", "set_page", "find_students"),
    *("open_student", "request_confirmation", "set_text", "open_part", "set_reasoning"),
    *("choose_answer", "restore_layout", "set_depth", "move_cutoff", "switch_cutoff_log"),
    *("add_cutoff", "remove_cutoff", "reset_cutoffs", "undo_edit", "redo_edit", "select_node"),
    *("select_point", "set_zoom", "zoom_crossplot"),
}


def list_console_writes(scenario):
    """Return actions that each change the database, in an order in which all can."""
    first, second = scenario.list_enrolments()
    return [
        create_roster_action(("009", "Three")),
        {"type": "set_opening_time", "value": "2001-01-01"},
        {"type": "set_due_time", "value": "2099-02-01"},
        {"type": "set_extension", "value": "2099-03-01", "enrolment_id": first.id},
        {"type": "set_enrolment_open", "value": True},
        {"type": "reissue_code", "personal_code": first.personal_code},
        {"type": "remove_student", "personal_code": second.personal_code},
        {"type": "remove_unused_enrolments"},
        {"type": "delete_assignment"},
    ]


def read_database(scenario):
    return {name: read_table(scenario.repository, name) for name in metadata.tables}


def test_every_handler_is_covered_here(scenario):
    states = AssignmentFormState, ConsoleState, EnrolmentState, SignInState, WorkState
    handled_types = {name for state in states for name in get_action_handlers(state)}
    write_types = {action["type"] for action in (*list_console_writes(scenario), *STUDENT_WRITES)}
    write_types |= {"create_assignment", "sign_in", "enrol_student"}
    assert handled_types - URL_ONLY_TYPES == write_types


def test_each_console_action_takes_effect_for_the_owner(scenario):
    for action in list_console_writes(scenario):
        before = read_database(scenario)
        scenario.send_console_actions(action)
        assert read_database(scenario) != before, action


def test_each_student_action_takes_effect_for_the_student(scenario):
    for action in STUDENT_WRITES:
        before = read_database(scenario)
        scenario.student.request_page(f"{scenario.student_url}?part=round-2&reason=why", action)
        assert read_database(scenario) != before, action


@pytest.mark.parametrize("role", ["no cookie", "visitor", "other assignment", "student", "owner"])
def test_no_role_can_act_beyond_its_own(scenario, app, role):
    client = {
        "no cookie": lambda: PageClient(app),
        "visitor": scenario.open_student_page,
        "other assignment": lambda: HomeworkScenario(app).student,
        "student": lambda: scenario.student,
        "owner": lambda: scenario.instructor,
    }[role]()
    actions = [] if role == "student" else [*STUDENT_WRITES]
    if role != "owner":
        actions += [*list_console_writes(scenario), {"type": "create_assignment"}]
    enrolment_texts = [
        {"type": "set_text", "value": "9", "name": name} for name in ("roster-id", "full-name")
    ]
    before, other_code = read_database(scenario), scenario.list_enrolments()[1].personal_code
    for path in "/homework", scenario.console_url, scenario.student_url:
        url = f"{path}?due=2099-01-01&part=round-2&reason=why&student=2"
        texts = [client.request_page(url, action) for action in actions]
        client.request_page(url, *enrolment_texts, {"type": "enrol_student"}, {"type": "sign_in"})
        assert read_database(scenario) == before
        assert role == "owner" or other_code[:5] not in "".join(texts)


def test_only_the_owner_downloads_tables_or_uploads_a_roster(scenario):
    for client, expected_status in (scenario.student, 403), (scenario.instructor, 200):
        for kind in "gradebook", "canvas", "codes":
            response = client.http.get(f"{scenario.student_url}/{kind}.csv")
            assert response.status_code == expected_status
        assert client.http.post("/upload/roster", data="1,One").status_code == expected_status
