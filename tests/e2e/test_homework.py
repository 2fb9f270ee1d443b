import csv
import io

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    drag_handle,
    enter_value,
    expand_details,
    locate_cutoff,
    read_thresholds,
    set_slider,
    upload_files,
    wait_until_idle,
)


def download_rows(page, link_name):
    with page.expect_download() as download:
        page.get_by_role("link", name=link_name).click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def submit_attempt(page, reasoning):
    page.get_by_label("Your reasoning").fill(reasoning)
    click_button(page, "Submit")
    expect(page.locator(".receipt").first).to_contain_text(reasoning)


def assert_fits_width(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("viewport_size", [(1366, 768), (390, 720)])
def test_homework_from_roster_to_gradebook(open_page, viewport_size):
    instructor = open_page(
        "/class", is_owner=True, viewport_size=viewport_size, allowed_errors=["422"]
    )
    instructor.get_by_role("link", name="Set homework").click()
    instructor.get_by_label("Time zone").select_option("Europe/Oslo")
    enter_value(instructor, "Due", "2099-01-15 17:00")
    expand_details(instructor)
    instructor.get_by_role("checkbox", name="Lesson 1").check()
    assert_fits_width(instructor)
    instructor.get_by_role("button", name="Create the assignment").click()
    instructor.get_by_label("Paste a roster").fill("007, One\n007, Other")
    click_button(instructor, "Add these students")
    expect(instructor.get_by_role("alert")).to_contain_text("007 is on line 1")
    instructor.get_by_label("Paste a roster").fill("007, <b>One</b>")
    click_button(instructor, "Add these students")
    expect(instructor.get_by_role("alert")).to_contain_text("Added 1 student.")
    upload_files(instructor, {"roster.csv": b"ID number;Name\n008;Two\n"}, "Upload a roster")
    expect(instructor.get_by_text("0 of 2 students signed in")).to_be_visible()
    click_button(instructor, "Dismiss")
    personal_code = download_rows(instructor, "Download the personal codes")[0]["Personal code"]

    def sign_in():
        path = instructor.url.partition("?")[0].removesuffix("/console")
        page = open_page(path, viewport_size=viewport_size)
        enter_value(page, "Personal code", personal_code)
        expect(page.get_by_role("button", name="Sign out")).not_to_be_focused()
        return page

    student = sign_in()
    click_button(student, "Round 2")
    locate_cutoff(student, 1).scroll_into_view_if_needed()
    drag_handle(student, locate_cutoff(student, 1), 25, 25)
    thresholds = read_thresholds(student)
    click_button(student, "Check on the validation well")
    expect(student.get_by_text("Check 1:")).to_be_visible()
    submit_attempt(student, "clean rocks read low")
    assert_fits_width(student)
    click_button(student, "Depth")
    set_slider(student, "Tree depth", 4)
    submit_attempt(student, "validation peaks")
    click_button(student, "Lesson 1")
    student.locator(".option").first.click()
    click_button(student, "Submit")
    expect(student.locator(".receipt")).to_contain_text("of 2 points")

    other_device = sign_in()
    click_button(other_device, "Round 2")
    assert read_thresholds(other_device) == thresholds

    instructor.reload()
    wait_until_idle(instructor)
    expect(instructor.get_by_text("3 of 5 parts")).to_be_visible()
    assert_fits_width(instructor)
    rows = download_rows(instructor, "Gradebook CSV")
    assert [row["Student ID"] for row in rows] == ["007", "008"]
    expect(student.locator("#standing")).to_contain_text(
        f"{float(rows[0]['Total (of 42)']):g} of 42"
    )
    click_button(instructor, "<b>One</b>")
    expect(instructor.get_by_text("clean rocks read low")).to_be_visible()
    enter_value(instructor, "Extension until", "2099-01-20")
    assert_fits_width(instructor)
    student.reload()
    expect(student.locator("#standing")).to_contain_text("20 Jan 2099, 23:59 CET")
    click_button(instructor, "Reissue")
    student.reload()
    expect(student.get_by_label("Personal code")).to_be_visible()


def test_a_live_class_admits_its_roster_and_resumes_on_a_phone(open_page):
    instructor = open_page("/class", is_owner=True)
    instructor.get_by_role("button", name="Create the class").click()
    instructor.locator("summary", has_text="Roster").click()
    instructor.get_by_label("Paste a roster").fill("007, One")
    click_button(instructor, "Add these students")
    expect(instructor.get_by_role("button", name="Open joining")).to_be_visible()
    click_button(instructor, "Dismiss")
    personal_code = download_rows(instructor, "Download the personal codes")[0]["Personal code"]
    join_url = instructor.url.replace("/class/", "/join/")
    laptop = open_page(join_url)
    enter_value(laptop, "Personal code", personal_code)
    enter_value(laptop, "Your name or team name", "Team 7")
    expect(instructor.get_by_text("Team 7 (007)")).to_be_visible()
    phone = open_page(join_url, viewport_size=(390, 720))
    assert_fits_width(phone)
    enter_value(phone, "Personal code", personal_code)
    expect(phone.get_by_text("Team 7")).to_be_visible()
    expect(phone.get_by_text(personal_code)).to_be_visible()
    assert_fits_width(phone)
    click_button(instructor, "Edit Team 7")
    click_button(instructor, "Reissue")
    assert_fits_width(instructor)
    phone.reload()
    expect(phone.get_by_label("Personal code")).to_be_visible()
