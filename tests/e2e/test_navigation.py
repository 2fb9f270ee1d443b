"""Each page's URL and undo history survive links, a change of field, and Back and Forward."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    locate_cutoff,
    read_thresholds,
    set_slider,
    upload_files,
    wait_for_lesson,
    wait_until_idle,
)

LAYOUT_URL = "/?v=1&cutoffs=x66_y2.443_o_o_y2.41_o_o"
THRESHOLDS = [66, 2.443, 2.41]


def follow_link(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    wait_until_idle(page)


def pick_field(page, **option):
    page.get_by_label("Field", exact=True).select_option(**option)
    wait_until_idle(page)


def move_first_cutoff(page):
    """Return the thresholds after a key press, without waiting for its debounced action."""
    locate_cutoff(page, 1).press("ArrowRight")
    expect(locate_cutoff(page, 1)).not_to_have_attribute("aria-valuenow", "66")
    return read_thresholds(page)


def assert_edit_survived(page, expected_thresholds):
    expect(locate_cutoff(page, 1)).to_have_attribute("aria-valuenow", f"{expected_thresholds[0]:g}")
    assert read_thresholds(page) == expected_thresholds
    click_button(page, "Undo")
    assert read_thresholds(page) == THRESHOLDS


@pytest.fixture
def page_with_upload(private_server, open_page):
    """The owner's page on an uploaded field, which is then the current field."""
    page = open_page("/wells", is_owner=True, server_url=private_server.url)
    upload_files(page, {"mine.csv": page.request.get("/samples/teaching.csv").body()})
    expect(page.get_by_role("link", name="Play on these wells")).to_be_visible()
    return page


@pytest.mark.parametrize("section", ["Learn", "Wells", "Class"])
def test_play_is_resumed_after_another_section(open_page, section):
    page = open_page(LAYOUT_URL, is_owner=True)
    thresholds = move_first_cutoff(page)
    follow_link(page, section)
    follow_link(page, "Play")
    assert_edit_survived(page, thresholds)


def test_back_restores_the_undo_history(open_page):
    page = open_page(LAYOUT_URL)
    thresholds = move_first_cutoff(page)
    follow_link(page, "Wells")
    page.go_back()
    wait_until_idle(page)
    assert_edit_survived(page, thresholds)


def test_learn_resumes_its_last_lesson(open_page):
    page = open_page("/learn/5")
    wait_for_lesson(page)
    set_slider(page, "Tree depth", 7)
    lesson_url = page.url
    assert "depth=7" in lesson_url
    follow_link(page, "Play")
    follow_link(page, "Learn")
    assert page.url == lesson_url


def test_a_new_tab_starts_afresh(open_page):
    page = open_page(LAYOUT_URL)
    new_tab = page.context.new_page()
    new_tab.goto("/")
    wait_until_idle(new_tab)
    assert "x66" not in new_tab.url


def test_each_field_keeps_its_own_work_and_follows_the_user(page_with_upload):
    page = page_with_upload
    for section in "Class", "Learn", "Play":
        follow_link(page, section)
    field_picker = page.get_by_label("Field", exact=True)
    upload_key = field_picker.input_value()
    assert upload_key != "teaching"

    page.goto(LAYOUT_URL)
    wait_until_idle(page)
    thresholds = move_first_cutoff(page)
    pick_field(page, value=upload_key)
    assert read_thresholds(page) != thresholds
    page.go_back()
    expect(field_picker).to_have_value("teaching")
    assert read_thresholds(page) == thresholds
    page.go_forward()
    expect(field_picker).to_have_value(upload_key)
    pick_field(page, value="teaching")
    assert_edit_survived(page, thresholds)


def test_a_deleted_field_stops_following_the_user(page_with_upload):
    page = page_with_upload
    for _ in "request", "confirmation":
        click_button(page, "Delete")
    follow_link(page, "Play")
    assert "field=" not in page.url
    expect(page.locator("#notices")).to_be_empty()


def test_a_refused_history_update_loses_no_action(open_page):
    page = open_page(LAYOUT_URL)
    page.evaluate("() => { history.replaceState = () => { throw new DOMException('limit') } }")
    thresholds = move_first_cutoff(page)
    wait_until_idle(page)
    assert_edit_survived(page, thresholds)
    expect(page.get_by_text("Connection lost")).to_be_hidden()


def test_an_exception_in_the_page_is_not_reported_as_a_lost_connection(open_page):
    page = open_page(LAYOUT_URL, allowed_errors=["drawing failed"])
    page.evaluate("() => { Plotly.react = () => { throw new Error('drawing failed') } }")
    click_button(page, "Score")
    expect(page.get_by_text("This page has hit an error")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    assert "scored=1" in page.url
