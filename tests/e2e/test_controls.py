"""Controls on any page: double clicks, typed numbers, and selects operated by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    enter_value,
    expand_details,
    get_center,
    locate_cutoff,
    read_thresholds,
    upload_files,
    wait_until_idle,
)

LAYOUT_URL = "/?v=1&cutoffs=x66_y2.443_o_o_y2.41_o_o"
CALLBACK_URL = re.compile("/_dash-update-component")


def double_click(page, locator):
    """Let the response to the first click arrive before the second."""
    locator.scroll_into_view_if_needed()
    page.mouse.move(*get_center(locator))
    for click_count in 1, 2:
        page.mouse.down(click_count=click_count)
        page.mouse.up(click_count=click_count)
        wait_until_idle(page)


def locate_button(page, name):
    return page.get_by_role("button", name=name).first


def test_a_double_click_on_score_leaves_the_scores_revealed(open_page):
    page = open_page(f"{LAYOUT_URL}&scored=1")
    locate_button(page, "Cover again").click()  # so that the server has the scores cached
    wait_until_idle(page)
    page.mouse.move(0, 0)
    double_click(page, locate_button(page, "Score"))
    assert "scored=1" in page.url


def test_a_double_tap_does_not_repeat_a_removal(open_page):
    page = open_page(f"{LAYOUT_URL}&box=n", viewport_size=(390, 720), has_touch=True)
    button = locate_button(page, "Remove")
    button.scroll_into_view_if_needed()
    x, y = get_center(button)
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x + 3, y + 2)
    wait_until_idle(page)
    assert read_thresholds(page) == [66, 2.443]


def test_a_double_click_removes_one_cutoff(open_page):
    page = open_page(LAYOUT_URL)
    locate_cutoff(page, 2).press("Enter")
    wait_until_idle(page)
    double_click(page, locate_button(page, "Remove"))
    assert read_thresholds(page) == [66, 2.41]


def test_a_double_click_removes_one_file_and_confirms_no_deletion(private_server, open_page):
    page = open_page("/wells", is_owner=True, server_url=private_server.url)
    content = page.request.get("/samples/teaching.csv").body()
    upload_files(page, {f"{name}.csv": content.replace(b"Well ", name.encode()) for name in "abc"})
    remove_buttons = page.get_by_role("button", name="Remove")
    expect(remove_buttons).to_have_count(3)
    expand_details(page)
    double_click(page, remove_buttons.first)
    expect(remove_buttons).to_have_count(2)
    double_click(page, locate_button(page, "Delete"))
    assert "deleting=1" in page.url


def test_a_double_click_on_undo_undoes_two_edits(open_page):
    page = open_page(LAYOUT_URL)
    for _ in range(2):
        locate_cutoff(page, 1).press("ArrowRight")
        wait_until_idle(page)
    double_click(page, locate_button(page, "Undo"))
    assert read_thresholds(page)[0] == 66


@pytest.mark.parametrize(
    ("label", "text", "expected_parameter"),
    [("Leaf size", "1,000", "leaf=1000"), ("Pruning", " 0,002 ", "pruning=0.002")],
)
def test_a_typed_number_is_taken_as_meant(open_page, label, text, expected_parameter):
    page = open_page(LAYOUT_URL)
    expand_details(page)
    enter_value(page, label, text)
    assert expected_parameter in page.url


def test_an_ambiguous_number_is_refused_and_changes_nothing(open_page):
    page = open_page(f"{LAYOUT_URL}&scored=1&pick=0")
    url = page.url
    expand_details(page)
    enter_value(page, "Top of the depth range", "1,500")
    expect(page.locator("#notices")).to_contain_text("“1,500” could mean 1500 or 1.5")
    assert page.url == url


def test_a_typed_value_is_applied_by_a_click_on_the_crossplot(open_page):
    page = open_page(LAYOUT_URL)
    locate_cutoff(page, 1).press("Enter")
    wait_until_idle(page)
    page.get_by_label("Value of the selected GR cutoff").fill("80")
    box = page.locator("[data-side=you]").first.bounding_box()
    page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 0.2 * box["height"])
    wait_until_idle(page)
    assert read_thresholds(page)[0] == 80


def test_arrowing_through_a_select_applies_only_the_final_option(open_page):
    page = open_page("/wells?field=teaching")
    x_axis, y_axis = (
        page.get_by_label("X axis", exact=True),
        page.get_by_label("Y axis", exact=True),
    )
    names, url = x_axis.locator("option").all_inner_texts(), page.url
    for _ in range(names.index("RHOB") + 1):
        x_axis.press("ArrowDown")
        wait_until_idle(page)
    assert page.url == url
    x_axis.press("Enter")
    wait_until_idle(page)
    expected_log = names[names.index("RHOB") + 1]
    assert (x_axis.input_value(), y_axis.input_value()) == (expected_log, "RHOB")
    assert f"x={expected_log}" in page.url


def test_text_being_typed_outlasts_the_response_to_the_previous_input(open_page):
    page = open_page(f"{LAYOUT_URL}&scored=1&pick=0")
    held_routes = []
    page.route(CALLBACK_URL, lambda route: held_routes.append(route), times=1)
    page.get_by_label("Top of the depth range").fill("1900")
    with page.expect_request(CALLBACK_URL):
        page.keyboard.press("Tab")
    page.keyboard.type("19")
    held_routes[0].continue_()
    wait_until_idle(page)
    page.keyboard.type("50")
    page.keyboard.press("Enter")
    wait_until_idle(page)
    assert "interval=1900,1950" in page.url
