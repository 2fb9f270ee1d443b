import csv
import io

from core.classroom.models import Phase
from tests.helpers.assignments import create_roster_action
from tests.helpers.classroom_client import join_classroom
from tests.helpers.client import PageClient


def sign_in(app, scenario, personal_code):
    client = PageClient(app)
    client.http.get("/join")
    set_code = {"type": "set_personal_code", "value": personal_code}
    return client, client.request_page(scenario.student_url, set_code, {"type": "sign_in"})


def test_a_personal_code_resumes_the_same_player_on_another_device(app, scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    scenario.send_instructor_actions({"type": "set_joining_closed", "value": True})
    ada = scenario.list_students()[0]
    assert ada.personal_code[:5] in scenario.ada.request_page()
    phone, text = sign_in(app, scenario, ada.personal_code)
    assert ada.entry.receipt in text
    phone.send_actions({"type": "set_reasoning", "value": "phone"}, {"type": "submit_entry"})
    assert scenario.list_students()[0].entry.receipt in scenario.ada.request_page()
    assert scenario.list_students()[0].entry.reasoning == "phone"


def test_a_reissued_code_signs_out_every_device_and_keeps_the_entry(app, scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    ada = scenario.list_students()[0]
    phone, _ = sign_in(app, scenario, ada.personal_code)
    scenario.send_instructor_actions({"type": "reissue_code", "personal_code": ada.personal_code})
    for client in phone, scenario.ada:
        assert ada.entry.receipt not in client.request_page()
    assert "not valid" in sign_in(app, scenario, ada.personal_code)[1]
    assert ada.entry.receipt in sign_in(app, scenario, scenario.list_students()[0].personal_code)[1]


def test_a_roster_admits_only_its_students_and_all_are_exported(app, scenario):
    scenario.send_instructor_actions(create_roster_action(("007", "One"), ("008", "Two")))
    join_classroom(app, scenario.code, "Uninvited")
    codes = scenario.instructor.http.get(f"{scenario.instructor_url}/codes.csv").text
    personal_code = list(csv.reader(io.StringIO(codes)))[3][2]
    for name in "Team 7", "Private window":
        client, _ = sign_in(app, scenario, personal_code)
        client.send_actions({"type": "set_text", "value": name}, {"type": "submit_form"})
    results = scenario.instructor.http.get(f"{scenario.instructor_url}/results.csv")
    rows = csv.DictReader(io.StringIO(results.data.decode("utf-8-sig")))
    assert [(row["Name"], row["Student ID"], row["Checks used"]) for row in rows] == [
        ("Ada", "", "0"),
        ("Bottom", "", "0"),
        ("Team 7", "007", "0"),
        ("Two", "008", ""),
    ]


def test_the_projector_shows_the_join_address_to_a_class_with_a_roster(scenario):
    scenario.send_instructor_actions(create_roster_action(("007", "One")))
    text = scenario.instructor.request_page(scenario.projector_url)
    assert "/join" in text
    assert "You need your personal code" in text


def test_a_student_cannot_manage_the_roster(scenario):
    enrolments = scenario.repository.get_enrolments(scenario.code)
    scenario.send_instructor_actions(create_roster_action(("007", "One")))
    before = enrolments.list_enrolments()
    actions = (
        create_roster_action(("008", "Two")),
        {"type": "reissue_code", "personal_code": before[0].personal_code},
        {"type": "remove_unused_enrolments"},
    )
    for url in scenario.instructor_url, scenario.projector_url, scenario.student_url:
        assert before[0].personal_code[:5] not in scenario.bottom.request_page(url, *actions)
    assert enrolments.list_enrolments() == before
    assert scenario.bottom.http.get(f"{scenario.instructor_url}/codes.csv").status_code == 403
