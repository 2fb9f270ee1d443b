"""A seeded state machine: what a student is shown as received is what the export holds."""

import csv
import io
import random
import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import click_button, read_thresholds, wait_until_idle
from tests.helpers.classroom_browser import create_classroom, join_classroom
from tests.helpers.server import OWNER_KEY

THRESHOLD_LABEL = re.compile("Value of the selected .* cutoff")
STEP_COUNTS = {
    "submit_entry": 9,
    "move_cutoff": 5,
    "type_reasoning": 6,
    "undo_move": 3,
    "start_outage": 3,
    "lose_replies": 3,
    "kill_server": 1,
    "reload_page": 3,
    "reconnect": 2,
}


class Draft(NamedTuple):
    thresholds: tuple[float, ...]  # the first cutoff's undo stack, with its current value last
    reasoning: str

    @property
    def entry(self):
        return self.thresholds[-1], self.reasoning


class StudentMachine:
    """Operates a student's page, and keeps a model of what it and the server must hold."""

    def __init__(self, page, server, code, rng):
        self.page, self.server, self.code, self.rng = page, server, code, rng
        self.fault, self.is_server_killed = None, False
        self.submitted_entry, self.is_pending = None, False
        page.route(re.compile("_dash-update-component"), self.route_request)
        self.draft = self.acknowledged_draft = Draft((read_thresholds(page)[0],), "")
        self.type_reasoning()
        self.reconnect()

    def route_request(self, route):
        if self.fault is None:
            return route.continue_()
        if self.fault == "lost reply" and not self.is_server_killed:
            route.fetch()
        route.abort()

    def submit_entry(self):
        self.page.get_by_role("button", name="Submit").press("Enter")
        self.submitted_entry, self.is_pending = self.draft.entry, True

    def move_cutoff(self):
        threshold = self.rng.choice([n for n in range(40, 90) if n not in self.draft.thresholds])
        self.page.get_by_label(THRESHOLD_LABEL).fill(str(threshold))
        self.page.keyboard.press("Enter")
        self.draft = self.draft._replace(thresholds=(*self.draft.thresholds, threshold))

    def type_reasoning(self):
        self.draft = self.draft._replace(reasoning=f"draft {self.rng.randrange(10**6)}")
        self.page.get_by_label("Your reasoning").fill(self.draft.reasoning)
        self.page.get_by_label("Your reasoning").blur()

    def undo_move(self):
        if len(self.draft.thresholds) > 1 and len(self.acknowledged_draft.thresholds) > 1:
            self.page.get_by_role("button", name="Undo").press("Enter")
            self.draft = self.draft._replace(thresholds=self.draft.thresholds[:-1])

    def start_outage(self):
        self.fault = "outage"

    def lose_replies(self):
        self.fault = "lost reply"

    def kill_server(self):
        self.fault, self.is_server_killed = "outage", True
        self.server.kill()

    def restart_server(self):
        if self.is_server_killed:
            self.server.start()
            self.is_server_killed = False

    def reload_page(self):
        self.restart_server()
        self.page.reload()
        if self.is_pending:
            expect(self.page.get_by_text("Your submission is pending")).to_be_visible()
        else:  # edits that the server has not seen are not kept
            self.draft = self.acknowledged_draft
        self.reconnect()

    def reconnect(self):
        self.restart_server()
        self.fault = None
        wait_until_idle(self.page)
        self.acknowledged_draft, self.is_pending = self.draft, False

    def read_exported_row(self):
        response = self.page.request.get(f"/class/{self.code}/results.csv")
        (row,) = csv.DictReader(io.StringIO(response.body().decode("utf-8-sig")))
        return row

    def check_invariants(self):
        if self.fault is None:
            self.reconnect()
        receipt, warning = self.page.get_by_test_id("receipt"), self.page.locator(".when-changed")
        expect(self.page.get_by_text("Pending: your")).to_be_visible(visible=self.is_pending)
        if self.is_pending or self.submitted_entry is None:
            expect(receipt).to_be_hidden()
            return
        row = self.read_exported_row() if self.fault is None else None
        threshold, reasoning = self.submitted_entry
        expect(self.page.get_by_test_id("received-reasoning")).to_have_text(reasoning)
        if self.draft.entry != self.submitted_entry:
            expect(warning).to_contain_text("not submitted")
            expect(warning).to_be_visible()
        elif row:
            expect(warning).to_be_hidden()
        if row:
            expect(receipt).to_have_text(row["Receipt"])
            assert row["Reasoning"] == reasoning
            assert float(re.search(r"<= ([\d.]+)", row["Cutoffs"])[1]) == threshold


@pytest.mark.parametrize("seed", [0, 1])
def test_the_receipt_and_the_export_agree_after_any_faults(private_server, open_page, seed):
    instructor = open_page("/class?field=teaching", is_owner=True, server_url=private_server.url)
    code = create_classroom(instructor)
    click_button(instructor, "Start the round")
    instructor.close()
    page = open_page(
        "/join", server_url=private_server.url, allowed_errors=["net::ERR_", "Callback failed"]
    )
    page.request.get(f"/?key={OWNER_KEY}")  # for the export
    rng = random.Random(seed)
    machine = StudentMachine(join_classroom(page, code, "Ada"), private_server, code, rng)
    steps = [name for name, count in STEP_COUNTS.items() for _ in range(count)]
    rng.shuffle(steps)
    queued_drafts = ["start_outage", *["type_reasoning", "submit_entry"] * 2, "reload_page"]
    for step in [*steps, "reconnect", *queued_drafts]:
        print(step)
        getattr(machine, step)()
        machine.check_invariants()
