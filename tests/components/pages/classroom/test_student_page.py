import json
import time

from core.classroom.models import Phase
from tests.helpers.classroom_client import join_classroom
from tests.helpers.classroom_records import read_table
from tests.helpers.client import CALLBACK_PATH, build_request_body

SUBMIT = {"type": "submit_entry"}


def set_reasoning(text):
    return {"type": "set_reasoning", "value": text}


def test_two_submissions_in_one_request_are_each_stored_once(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    actions = [set_reasoning("first draft"), SUBMIT, set_reasoning("final"), SUBMIT]
    body = build_request_body(scenario.ada.url, actions)
    for _ in range(2):
        scenario.ada.http.post(CALLBACK_PATH, json=body)
    rows = read_table(scenario.repository, "submissions")
    assert [row["reason"] for row in rows[2:]] == ["first draft", "final"]


def test_a_changed_board_or_reasoning_outdates_the_receipt(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    entry = scenario.list_students()[0].entry
    restore = {"type": "restore_entry", "layout": entry.layout, "reasoning": entry.reasoning}
    for change in set_reasoning("other"), {"type": "move_cutoff", "path": "", "value": 50}:
        assert "is-outdated" in scenario.ada.send_actions(change)
        assert "is-outdated" not in scenario.ada.send_actions(restore)
    assert "is-outdated" not in scenario.ada.send_actions(set_reasoning(f" {entry.reasoning} "))


def test_added_time_sends_the_new_deadline_and_dismisses_the_closed_notice(scenario, monkeypatch):
    scenario.advance_phase(Phase.CUTOFFS)
    scenario.repository.extend_timer(scenario.code, scenario.get_classroom().version, 1)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert "The round has closed" in scenario.instructor.request_page(scenario.projector_url)
    scenario.ada.send_actions(SUBMIT)
    body = build_request_body(scenario.ada.url, client_state=scenario.ada.response["client_state"])
    assert "notices" not in scenario.ada.http.post(CALLBACK_PATH, json=body).json["sideUpdate"]
    scenario.repository.extend_timer(scenario.code, scenario.get_classroom().version, 2)
    updates = scenario.ada.http.post(CALLBACK_PATH, json=body).json["sideUpdate"]
    assert updates["notices"] == {"children": []}
    assert f'"deadline": {later + 120}' in json.dumps(updates)


def test_the_best_depth_is_hidden_until_the_blind_well(scenario):
    for phase in Phase:
        scenario.advance_phase(phase)
        assert "Best: " not in scenario.ada.request_page()
        projector_text = scenario.instructor.request_page(scenario.projector_url)
        assert ("Best: " in projector_text) == (phase == Phase.BLIND)


def test_a_student_can_return_to_their_own_entry(scenario):
    for phase in Phase.CUTOFFS, Phase.REVEAL:
        scenario.advance_phase(phase)
    assert "Your entry" not in scenario.bottom.request_page()
    text = scenario.bottom.send_actions({"type": "open_adjacent_entry", "offset": -1})
    assert "Your entry" in text
    assert "“secret-reason”" not in text
    assert "“secret-reason”" in scenario.bottom.send_actions({"type": "open_entry", "value": None})


def test_closed_joining_turns_away_a_new_browser_but_not_a_member(app, scenario):
    scenario.send_instructor_actions({"type": "set_joining_closed", "value": True})
    assert "closed this class" in join_classroom(app, scenario.code, "Late").request_page()
    assert "You are in" in scenario.ada.request_page()
    assert len(scenario.list_students()) == 2
