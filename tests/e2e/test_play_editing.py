"""The Play page's crossplot: editing cutoffs by mouse, touch and keyboard."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.tree import DecisionTreeClassifier

from tests.helpers.browser import (
    assert_percentage,
    click_button,
    drag_handle,
    enter_value,
    get_center,
    locate_cutoff,
    locate_score,
    read_thresholds,
    wait_until_idle,
)
from tests.helpers.teaching_samples import (
    TRAINING_SAMPLES,
    VALIDATION_SAMPLES,
    X_TRAINING,
    compute_expected_score,
)

MAX_TAB_PRESSES = 40
# Reads the page one frame after the key press, which is before its debounced action is sent.
PRESS_RIGHT_AND_READ_PAGE = r"""async (handle) => {
    handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
    await new Promise(requestAnimationFrame);
    return [location.search, document.querySelector("[data-testid=score-you-training]").innerText,
            [...document.querySelectorAll(".box-name")].map((label) => label.innerText)];
}"""
# Whether the cutoffs GR 60 and RHOB 1.8, and a dark marker at the sample, are on Plotly's axes.
IS_OVERLAY_ALIGNED = """([gr, density]) => {
    const plot = document.querySelector("[data-side=you] .plot");
    const plotBox = plot.getBoundingClientRect();
    if (plot._fullLayout?.width !== Math.floor(plotBox.width)) return false;
    const {xaxis, yaxis} = plot._fullLayout;
    const toPixels = (x, y) =>
        [plotBox.x + xaxis._offset + xaxis.l2p(x), plotBox.y + yaxis._offset + yaxis.l2p(y)];
    const [grBox, densityBox] = [...plot.parentNode.querySelectorAll(".handle")]
        .map((handle) => handle.getBoundingClientRect());
    const canvas = plot.parentNode.querySelector(".points");
    const canvasBox = canvas.getBoundingClientRect();
    const [x, y] = toPixels(gr, density);
    const [red, , , alpha] =
        canvas.getContext("2d").getImageData(x - canvasBox.x, y - canvasBox.y, 1, 1).data;
    return Math.abs(grBox.x + grBox.width / 2 - toPixels(60, 0)[0]) < 1
        && Math.abs(densityBox.y + densityBox.height / 2 - toPixels(0, 1.8)[1]) < 1
        && alpha > 150 && red < 40;
}"""


def test_game_is_playable_by_mouse(open_page):
    page = open_page("/?v=1")
    expect(page.get_by_text("Four boxes cannot name six facies")).to_be_visible()
    expect(locate_score(page, "cart-training")).to_have_text("covered")
    initial_thresholds = read_thresholds(page)
    area = page.get_by_test_id("crossplot-you").bounding_box()
    drag_handle(page, locate_cutoff(page, 1), -area["width"] / 3, 0, release=False)
    assert read_thresholds(page)[0] < initial_thresholds[0] - 40
    assert_percentage(
        locate_score(page, "you-training"), compute_expected_score(*read_thresholds(page))
    )
    page.mouse.up()
    wait_until_idle(page)
    drag_handle(page, locate_cutoff(page, 2), 0, -55)

    click_button(page, "Score")
    assert_percentage(
        locate_score(page, "you-validation"),
        compute_expected_score(*read_thresholds(page), VALIDATION_SAMPLES),
    )
    reference = DecisionTreeClassifier(max_depth=2).fit(*TRAINING_SAMPLES)
    cart_score = locate_score(page, "cart-validation")
    assert_percentage(cart_score, reference.score(*VALIDATION_SAMPLES))
    expect(cart_score).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("slider", name="Tree depth")).to_be_in_viewport(ratio=1)
    drag_handle(page, locate_cutoff(page, 3), 0, 20)
    expect(page.get_by_text("2 looks at Well C")).to_be_visible()


def test_game_is_playable_by_touch(open_page):
    page = open_page("/?v=1", viewport_size=(820, 1180), has_touch=True, is_mobile=True)
    x, y = get_center(locate_cutoff(page, 1))
    initial_thresholds = read_thresholds(page)
    devtools = page.context.new_cdp_session(page)
    for event_type, touch_points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x - 100, "y": y}]),
        ("touchMove", [{"x": x - 200, "y": y}]),
        ("touchEnd", []),
    ]:
        devtools.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": touch_points})
    expect(page).to_have_url(re.compile("cutoffs="))
    assert read_thresholds(page)[0] < initial_thresholds[0] - 30
    page.touchscreen.tap(x - 400, y - 60)
    expect(page.get_by_test_id("selected-rule")).to_contain_text("IF GR ≤")
    page.get_by_role("button", name="Score").tap()
    expect(page.get_by_test_id("verdict")).to_be_visible()


def test_game_is_playable_by_keyboard(open_page):
    page = open_page("/?cutoffs=x60_y2.4_o_o_y2.3_o_o")

    def move_focus(target, key="Tab"):
        for _ in range(MAX_TAB_PRESSES):
            page.keyboard.press(key)
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"{MAX_TAB_PRESSES} presses of {key} did not focus {target}")

    move_focus(locate_cutoff(page, 1))
    for key in "ArrowRight", "ArrowRight", "Shift+ArrowLeft", "Tab", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_label("Value of the selected RHOB cutoff")).to_be_focused()
    assert read_thresholds(page) == [56, 2.405, 2.3]
    page.keyboard.type("2,45\n")
    wait_until_idle(page)
    assert read_thresholds(page) == [56, 2.45, 2.3]
    move_focus(page.get_by_role("button", name="Score"), "Shift+Tab")
    page.keyboard.press("Enter")
    wait_until_idle(page)
    move_focus(page.get_by_role("slider", name="Tree depth"), "Shift+Tab")
    page.keyboard.press("End")
    expect(locate_score(page, "cart-training")).to_have_text("100.0%")


@pytest.mark.parametrize("settings", ["", "&balance=1", "&balance=1&metric=balanced"])
def test_javascript_and_python_scores_agree_when_a_sample_equals_the_threshold(open_page, settings):
    gr, density = X_TRAINING.T
    # ArrowRight adds 0.5 API, so these sample values can be reached exactly.
    thresholds = [value for value in gr if value * 2 % 1 == 0 and 55 < value < 100][:4]
    assert len(thresholds) == 4
    page = open_page()  # one context, so that the scripts are fetched and compiled once
    for threshold in thresholds:
        page.goto(f"/?cutoffs=x{threshold - 0.5}_y{density[3]}_o_o_x20_o_o{settings}")
        wait_until_idle(page)
        query, javascript_score, javascript_labels = locate_cutoff(page, 1).evaluate(
            PRESS_RIGHT_AND_READ_PAGE
        )
        assert f"x{threshold - 0.5:g}_" in query, "the server responded before the page was read"
        wait_until_idle(page)
        # An idle transport has cleared the drafts, so the page shows Python's tree and score.
        expect(page).to_have_url(re.compile(f"x{threshold:g}_"))
        expect(page.locator(".box-name")).to_have_text(javascript_labels)
        assert read_thresholds(page)[0] == threshold
        assert locate_score(page, "you-training").inner_text() == javascript_score


def test_edits_can_be_undone_and_redone_after_a_reload(open_page):
    page = open_page("/?cutoffs=x60_o_o")
    x, y = get_center(locate_cutoff(page, 1))
    page.mouse.click(x + 100, y)
    click_button(page, "Split on RHOB")
    click_button(page, "Switch to GR")
    enter_value(page, "Value of the selected GR cutoff", "99.25")
    assert read_thresholds(page) == [60, 99.25]
    enter_value(page, "Value of the selected GR cutoff", "shale")
    expect(page.get_by_role("alert")).to_contain_text("“shale” is not a number")
    click_button(page, "Remove this cutoff")
    page.reload()
    click_button(page, "Undo")
    assert read_thresholds(page) == [60, 99.25]
    click_button(page, "Redo")
    assert read_thresholds(page) == [60]
    click_button(page, "Reset")
    assert len(read_thresholds(page)) == 3


def test_cutoffs_and_samples_stay_aligned_with_the_axes_after_zoom_and_resize(open_page):
    page = open_page("/?cutoffs=x60_y1.8_o_o_o")
    coal_sample = X_TRAINING[np.abs(X_TRAINING - [50, 1.6]).dot([1, 100]).argmin()].tolist()
    page.wait_for_function(IS_OVERLAY_ALIGNED, arg=coal_sample)
    area = page.get_by_test_id("crossplot-you").bounding_box()
    page.mouse.move(area["x"] + 40, area["y"] + 15)
    page.mouse.down()
    page.mouse.move(area["x"] + 0.6 * area["width"], area["y"] + area["height"] / 2, steps=5)
    page.mouse.up()
    expect(page).to_have_url(re.compile("zoom="))
    page.wait_for_function(IS_OVERLAY_ALIGNED, arg=coal_sample)
    page.set_viewport_size({"width": 800, "height": 900})
    page.wait_for_function(IS_OVERLAY_ALIGNED, arg=coal_sample)
