"""A class in real browsers: an instructor, a projector and students."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    drag_handle,
    enter_value,
    locate_cutoff,
    locate_score,
    read_thresholds,
    set_slider,
    wait_until_idle,
)
from tests.helpers.classroom_browser import confirm_phase_change, join_classroom, submit_entry

# The Unix time at which the page's countdown reaches zero.
READ_DEADLINE = """() => {
    const [minutes, seconds] = document.querySelector('[role=timer]').textContent.split(':');
    return Date.now() / 1000 + 60 * parseInt(minutes) + parseInt(seconds);
}"""


@pytest.fixture
def instructor(private_server, open_page):
    """The instructor's page of a new class, with one validation check and a 10-minute timer."""
    page = open_page("/class?field=teaching", is_owner=True, server_url=private_server.url)
    enter_value(page, "Validation checks", 1)
    enter_value(page, "Timer", 10)
    page.get_by_role("button", name="Create the class").click()
    expect(page.get_by_role("row", name="Best possible")).to_be_visible()
    return page


@pytest.fixture
def class_code(instructor):
    return instructor.get_by_test_id("class-code").inner_text()


@pytest.fixture
def add_student(private_server, open_page, class_code):
    def join_as(name, **page_options):
        page = open_page("/join", server_url=private_server.url, **page_options)
        return join_classroom(page, class_code, name)

    return join_as


def check_cutoffs_phase(instructor, projector, students):
    ada, bo, cy = students
    enter_value(ada, "Value of the selected GR cutoff", 61)
    for cutoff_number, threshold in (2, 2.46), (3, 2.39):
        locate_cutoff(ada, cutoff_number).click()
        wait_until_idle(ada)
        enter_value(ada, "Value of the selected RHOB cutoff", threshold)
    click_button(ada, "Check on Well C")
    expect(ada.get_by_role("button", name="0 left")).to_be_disabled()
    click_button(ada, "Submit")
    expect(ada.get_by_role("alert")).to_contain_text("geological reasoning")
    submit_entry(ada, "Dense and clean is limestone")

    first_receipt = submit_entry(bo, "A guess")
    drag_handle(bo, locate_cutoff(bo, 1), -180, 0)
    assert submit_entry(bo, "A better guess") != first_receipt
    expect(projector.get_by_text("2 of 3 submitted")).to_be_visible()
    expect(instructor.get_by_role("row", name="=Cy")).to_contain_text("Not submitted")

    expected_deadline = cy.evaluate(READ_DEADLINE) + 120
    click_button(instructor, "Add 2 minutes")
    cy.wait_for_function(f"() => Math.abs(({READ_DEADLINE})() - {expected_deadline}) < 15")
    submit_entry(cy, "As it came")


def check_reveal_phase(instructor, projector, ada):
    training_score = locate_score(ada, "you-training").inner_text()
    confirm_phase_change(instructor, "Close the round")
    expect(ada.get_by_role("heading", level=1)).to_contain_text("You are number 1 of 3")
    leaderboard_row = projector.locator("#leaderboard").get_by_role("row", name="Ada")
    expect(leaderboard_row).to_contain_text(training_score)
    expect(projector.locator(".guide")).to_have_count(9)
    click_button(instructor, "Show the entry of =Cy")
    expect(projector.get_by_text("“As it came”")).to_be_visible()
    expect(projector.locator("body")).not_to_contain_text("=Cy")


def check_depth_phase(instructor, projector, students):
    confirm_phase_change(instructor, "Go on to depth")
    for student, depth in zip(students, (5, 5, 21), strict=True):
        set_slider(student, "Tree depth", depth)
        click_button(student, "Choose this depth")
    expect(projector.get_by_text("3 of 3 have chosen")).to_be_visible()
    depths_and_counts = projector.locator(".chart .plot").evaluate(
        "plot => [plot.data.at(-1).x, plot.data.at(-1).y]"
    )
    assert depths_and_counts == [[5, 21], [2, 1]]


def check_blind_well_phase(instructor, projector, cy):
    confirm_phase_change(instructor, "Open the blind well")
    expect(cy.get_by_role("heading", level=1)).to_contain_text("number 3 of 3 on Well D")
    expect(projector.get_by_role("columnheader", name="Moved")).to_be_visible()


def check_rename_and_export(instructor, bo):
    click_button(instructor, "Edit <b>Bo</b>")
    enter_value(instructor, "Rename", "Bo")
    expect(bo.locator("#who")).to_have_text("Bo")
    with instructor.expect_download() as download:
        instructor.get_by_role("link", name="Export CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(row["Name"], row["CART depth"]) for row in rows] == [
        ("Ada", "5"),
        ("Bo", "5"),
        ("'=Cy", "unlimited"),
    ]


def test_class_runs_from_joining_to_deletion(
    private_server, open_page, instructor, class_code, add_student
):
    projector = open_page(
        f"{instructor.url}/projector", is_owner=True, server_url=private_server.url
    )
    expect(projector.get_by_test_id("class-code")).to_have_text(class_code)
    ada, bo = add_student("Ada"), add_student("<b>Bo</b>")
    expect(projector.locator("#arrivals")).to_have_text("<b>Bo</b>Ada")
    click_button(instructor, "Start the round")
    cy = add_student("=Cy", viewport_size=(820, 1180))  # joins after the round has started

    check_cutoffs_phase(instructor, projector, [ada, bo, cy])
    check_reveal_phase(instructor, projector, ada)
    check_depth_phase(instructor, projector, [ada, bo, cy])
    check_blind_well_phase(instructor, projector, cy)
    check_rename_and_export(instructor, bo)

    click_button(instructor, "Delete the class")
    click_button(instructor, "Delete it and every entry")
    expect(ada.get_by_role("alert")).to_contain_text("no class with the code")


def test_submission_survives_a_dropped_response_and_a_server_restart(
    private_server, instructor, class_code, add_student
):
    click_button(instructor, "Start the round")
    instructor.close()
    page = add_student("Ada", allowed_errors=["net::ERR_", "Callback failed"])
    enter_value(page, "Value of the selected GR cutoff", 61)
    page.get_by_label("Your reasoning").fill("Low GR is clean")
    page.get_by_role("heading", level=1).click()
    wait_until_idle(page)

    dropped_responses = []

    def drop_response(route):
        dropped_responses.append(route.fetch().text())
        route.abort()

    page.route(re.compile("_dash-update-component"), drop_response, times=1)
    click_button(page, "Submit")
    receipt = page.get_by_test_id("receipt").inner_text()
    assert receipt in dropped_responses[0]

    private_server.kill()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    drag_handle(page, locate_cutoff(page, 1), 40, 0, release=False)
    page.mouse.up()
    offline_thresholds = read_thresholds(page)
    private_server.start()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    wait_until_idle(page)
    page.reload()
    expect(page.get_by_test_id("receipt")).to_have_text(receipt)
    assert read_thresholds(page) == offline_thresholds
    page.goto(f"/join/{class_code.replace(' ', '')}")
    expect(page.get_by_label("Your reasoning")).to_have_value("Low GR is clean")
    assert read_thresholds(page)[0] == 61
