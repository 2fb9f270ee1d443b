"""The rounds, from a bare `/` to the blind well."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    drag_handle,
    enter_value,
    locate_cutoff,
    locate_score,
    read_number,
    wait_until_idle,
)

PHONE_SIZE = (390, 720)
RECORD_CART_CUTOFF_COUNTS = """() => {
    window.cutoffCounts = new Set();
    new MutationObserver(() => {
        const area = document.querySelector("[data-testid=crossplot-cart]");
        if (area) cutoffCounts.add(area.querySelectorAll(".note").length);
    }).observe(document.body, {subtree: true, childList: true});
}"""


def test_a_player_passes_the_warm_up_then_loses_and_gets_a_hint(open_page):
    page = open_page("/")
    meter = page.locator(".meter-fill")
    starting_width = meter.bounding_box()["width"]
    drag_handle(page, locate_cutoff(page, 1), -150, 0, release=False)
    assert meter.bounding_box()["width"] > starting_width
    page.mouse.up()
    wait_until_idle(page)
    enter_value(page, "Value of the selected GR cutoff", 100)
    page.get_by_role("button", name="Score").press("Enter")
    expect(page.get_by_test_id("verdict")).to_have_text("You matched CART!")
    expect(page.get_by_role("button", name="Next round")).to_be_focused()
    expect(page.get_by_text("95% interval")).to_be_hidden()
    page.get_by_text("Why?").click()
    expect(page.get_by_text("95% interval")).to_be_visible()

    click_button(page, "Next round")
    expect(page.get_by_role("button", name="Round 1, passed")).to_be_visible()
    click_button(page, "Score")
    expect(page.get_by_test_id("verdict")).to_have_text("CART wins.")
    expect(page.locator("[data-side=cart][data-drawing]")).to_be_visible()
    click_button(page, "Get a hint")
    page.reload()
    expect(page.locator(".hint")).to_contain_text("further right")
    expect(locate_score(page, "cart-validation")).to_have_text("covered")


def test_the_crossplot_fills_the_first_round_and_free_play_is_one_click_away(open_page):
    page = open_page("/")
    box = page.get_by_test_id("crossplot-you").bounding_box()
    assert box["width"] * box["height"] >= 0.35 * 1366 * 768
    expect(page.locator("select, input[type=checkbox], [aria-label='Zoom in']")).to_have_count(0)
    page.get_by_role("link", name="Free play").click()
    expect(page.get_by_label("X axis")).to_be_visible()
    page.reload()
    expect(page.get_by_label("X axis")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/?round=3", "/?v=1"])
def test_the_crossplot_and_the_live_score_share_a_phone_screen(open_page, path):
    page = open_page(path, viewport_size=PHONE_SIZE, has_touch=True)
    for locator in page.get_by_test_id("crossplot-you"), locate_score(page, "you-training"):
        expect(locator).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", ["/?round=4", "/?round=4&chosen=6", "/?v=1&scored=1"])
def test_the_depth_chart_shares_the_screen_with_carts_crossplot(open_page, path):
    page = open_page(path)
    chart = page.get_by_test_id("depth-chart")
    assert chart.bounding_box()["height"] >= 240
    for locator in chart, page.locator("[data-side=cart]"):
        expect(locator).to_be_in_viewport(ratio=0.99)


def test_a_drag_on_the_chart_chooses_the_depth_that_the_blind_well_scores(open_page):
    page = open_page("/?round=4")
    chart, slider = (
        page.get_by_test_id("depth-chart"),
        page.get_by_role("slider", name="Tree depth"),
    )
    drag_handle(page, chart, 400, 0)
    expect(slider).to_have_value("21")
    expect(page.locator(".tiny-boxes")).to_have_text("256 boxes hold only one or two samples")
    drag_handle(page, chart, -100, 0)
    depth = slider.input_value()
    click_button(page, "Score")
    expect(page.get_by_test_id("verdict")).to_have_text("You win!")
    expect(page.locator(".score-bars")).to_contain_text(f"You: depth {depth}")
    scores = [read_number(locate_score(page, f"{side}-blind")) for side in ("you", "cart")]
    assert scores[0] > scores[1]
    page.get_by_role("link", name="New field").click()
    expect(page.get_by_text("Round 1 of 4")).to_be_visible()
    assert "seed=1" in page.url


@pytest.mark.parametrize(
    ("reduced_motion", "expected_counts"), [("no-preference", [0, 1, 2, 3]), ("reduce", [3])]
)
def test_cart_draws_one_cutoff_at_a_time_unless_motion_is_reduced(
    open_page, reduced_motion, expected_counts
):
    page = open_page("/?round=2", reduced_motion=reduced_motion)
    page.evaluate(RECORD_CART_CUTOFF_COUNTS)
    click_button(page, "Score")
    expect(page.locator("[data-side=cart]:not([data-drawing]) .note")).to_have_count(3)
    assert page.evaluate("[...cutoffCounts]") == expected_counts


@pytest.mark.parametrize("path", ["/?round=2", "/?v=1"])
def test_carts_crossplot_and_the_verdict_share_a_phone_screen(open_page, path):
    page = open_page(path, viewport_size=PHONE_SIZE, has_touch=True)
    page.mouse.wheel(0, 300)
    click_button(page, "Score")
    for test_id in "crossplot-cart", "verdict":
        expect(page.get_by_test_id(test_id)).to_be_in_viewport(ratio=0.99)


def test_the_depth_round_fits_a_phone_screen(open_page):
    page = open_page("/?round=4", viewport_size=PHONE_SIZE, has_touch=True)
    for test_id in "crossplot-cart", "depth-chart":
        expect(page.get_by_test_id(test_id)).to_be_in_viewport(ratio=0.99)
