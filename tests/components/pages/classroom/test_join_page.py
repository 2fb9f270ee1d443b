from core.classroom.models import Phase
from tests.helpers.client import PageClient


def get_invite_url(scenario):
    return f"{scenario.student_url}?i={scenario.get_classroom().invite_token}"


def test_the_invite_url_works_while_codes_are_rate_limited(app, scenario):
    client = PageClient(app)
    client.http.get("/join")
    # Twice the limit, because the count restarts if a new minute begins.
    assert any("Too many" in client.request_page(f"/join/WRONG{index}") for index in range(22))
    assert "Your name" in client.request_page(get_invite_url(scenario))


def test_the_invite_url_restores_a_members_entry(scenario):
    scenario.advance_phase(Phase.CUTOFFS)
    scenario.bottom.request_page(get_invite_url(scenario))
    assert "cutoffs=x12.345_o_o" in scenario.bottom.url


def test_an_oversized_request_is_rejected(scenario):
    status = scenario.ada.send_actions({"type": "set_reasoning", "value": "x" * 200_000})
    assert status.startswith("413")
