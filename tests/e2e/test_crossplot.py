"""The crossplot's labels, its rule card, and the targets of its edits."""

import re
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    enter_value,
    get_center,
    locate_cutoff,
    read_thresholds,
    wait_until_idle,
)
from tests.helpers.teaching_samples import TRAINING_SAMPLES, VALIDATION_SAMPLES

THREE_CUTOFFS_URL = "/?v=1&cutoffs=x66_y2.443_o_o_y2.41_o_o"
READ_RECTANGLES = "elements => elements.map((element) => element.getBoundingClientRect().toJSON())"
READ_POINT_PIXELS = """(plot, [x, y]) => {
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
    return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
}"""


def locate_point(page, side, gr, density):
    plot = page.locator(f"[data-side={side}] .plot")
    plot.locator(".xtick").first.wait_for()
    plot.scroll_into_view_if_needed()
    return plot.evaluate(READ_POINT_PIXELS, [gr, density])


def hold_requests(page):
    """Leave every request to the server unanswered, and return the list that collects them."""
    routes = []
    page.route("**/_dash-update-component", lambda route: routes.append(route))
    return routes


def release_requests(page):
    page.unroute("**/_dash-update-component")
    wait_until_idle(page)


def select_rule_samples(rule_text, samples):
    """Return the facies of the `samples` that satisfy the conditions printed in `rule_text`."""
    matrix, facies = samples
    mask = np.ones(len(facies), dtype=bool)
    for name, values in zip(("GR", "RHOB"), matrix.T, strict=True):
        for low, operator, bound in re.findall(
            rf"(?:([\d.]+) < )?{name} ([≤>]) ([\d.]+)", rule_text
        ):
            mask &= values <= float(bound) if operator == "≤" else values > float(bound)
            mask &= values > float(low or "-inf")
    return np.asarray(facies)[mask]


def assert_card_matches_its_rule(page, *sample_sets):
    text = page.get_by_test_id("box-rule").inner_text()
    training_facies = select_rule_samples(text, TRAINING_SAMPLES)
    names, counts = np.unique(training_facies, return_counts=True)
    selections = [select_rule_samples(text, samples) for samples in sample_sets]
    expected = [
        f"{(facies == names[counts.argmax()]).sum():,} of {len(facies):,}"
        for facies in selections
        if len(facies)
    ]
    assert re.findall(r"[\d,]+ of [\d,]+", text) == expected


def create_grid_layout(bounds, level=0):
    """Return 31 cutoffs that halve `bounds`, the ranges of GR and RHOB, alternately."""
    if level == 5:
        return "o"
    feature = level % 2
    low, high = bounds[feature]
    middle = round((low + high) / 2, 3)
    halves = [bounds | {feature: half} for half in ((low, middle), (middle, high))]
    subtrees = "_".join(create_grid_layout(half, level + 1) for half in halves)
    return f"{'xy'[feature]}{middle}_{subtrees}"


def test_the_rule_card_follows_hover_and_unconfirmed_moves_without_a_request(open_page):
    page = open_page(THREE_CUTOFFS_URL)
    routes = hold_requests(page)
    page.mouse.move(*locate_point(page, "you", 120, 2.7))
    card = page.get_by_test_id("box-rule")
    expect(card).to_contain_text("IF GR > 66 API AND RHOB > 2.41 g/cm³ THEN Shale")
    assert_card_matches_its_rule(page, TRAINING_SAMPLES)
    expect(card).not_to_contain_text("Validation")
    expect(page.locator(".node[data-highlighted]")).to_have_attribute("data-node", "you:nn")
    expect(page.locator(".rule-row[data-highlighted]")).to_have_attribute("data-node", "you:nn")
    assert routes == []
    locate_cutoff(page, 1).press("Shift+ArrowRight")
    expect(card).to_contain_text("GR > 71 API")
    assert_card_matches_its_rule(page, TRAINING_SAMPLES)
    release_requests(page)


@pytest.mark.parametrize("side", ["you", "cart"])
def test_the_printed_rule_selects_the_counted_samples_in_both_wells(open_page, side):
    page = open_page(f"{THREE_CUTOFFS_URL}&scored=1&depth=12")
    for gr, density in (50, 2.3), (85, 2.35), (120, 2.5):
        page.mouse.move(*locate_point(page, side, gr, density))
        assert_card_matches_its_rule(page, TRAINING_SAMPLES, VALIDATION_SAMPLES)


def test_the_keyboard_reaches_the_rule_of_every_box(open_page):
    page = open_page(THREE_CUTOFFS_URL)
    page.get_by_role("button", name="The arrow keys go to the other boxes").focus()
    for name in "Sand", "Limestone", "Shaly sand", "Shale", "Sand":
        expect(page.get_by_test_id("box-rule")).to_contain_text(f"THEN {name} ")
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("viewport_size", [(1366, 768), (390, 720)])
def test_31_labels_do_not_overlap_and_each_grabs_its_own_cutoff(open_page, viewport_size):
    layout = create_grid_layout({0: (10, 150), 1: (2, 2.75)})
    page = open_page(f"/?v=1&cutoffs={layout}", viewport_size=viewport_size)
    page.get_by_test_id("crossplot-you").scroll_into_view_if_needed()
    assert len(read_thresholds(page)) == 31
    labels = page.locator(".pill:visible, .box-name, .remove-cutoff").evaluate_all(READ_RECTANGLES)
    assert len(labels) >= 5
    for first, second in combinations(labels, 2):
        width = min(first["right"], second["right"]) - max(first["left"], second["left"])
        height = min(first["bottom"], second["bottom"]) - max(first["top"], second["top"])
        assert min(width, height) <= 0
    assert page.locator(".pill:visible").evaluate_all("""pills => pills.every((pill) => {
        const {left, width, top, height} = pill.getBoundingClientRect();
        return [0.1, 0.3, 0.5, 0.7, 0.9].every((fraction) =>
            document.elementFromPoint(left + fraction * width, top + height / 2) === pill);
    })""")


def test_a_cutoff_out_of_view_keeps_its_value(open_page):
    page = open_page(f"{THREE_CUTOFFS_URL}&zoom=91,148,2,3")
    handle = locate_cutoff(page, 1)
    x, y = get_center(handle.locator(".pill"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y, steps=3)
    page.mouse.up()
    handle.press("ArrowLeft")
    wait_until_idle(page)
    assert "x65.5_" in page.url


def test_cutoffs_are_added_and_removed_on_the_plot(open_page):
    page = open_page("/?v=1&cutoffs=x66_o_o")
    click_button(page, "Add a RHOB cutoff in this Shale box")
    assert re.search(r"cutoffs=x66_o_y2\.\d+_o_o", page.url)
    click_button(page, "Delete the cutoff RHOB")
    assert read_thresholds(page) == [66]


def test_remove_takes_the_cutoff_that_was_clicked_before_the_server_has_answered(open_page):
    page = open_page(THREE_CUTOFFS_URL)
    hold_requests(page)
    locate_cutoff(page, 3).locator(".pill").click()
    page.get_by_role("button", name="Remove this cutoff").click()
    release_requests(page)
    assert read_thresholds(page) == [66, 2.443]


def test_no_cutoff_is_the_target_after_a_click_on_carts_plot(open_page):
    page = open_page(f"{THREE_CUTOFFS_URL}&scored=1&box=n")
    page.mouse.click(*locate_point(page, "cart", 30, 2.8))
    expect(page.get_by_text("Select one of your cutoffs")).to_be_visible()
    expect(page.get_by_role("button", name="Remove this cutoff")).to_have_count(0)


def test_delete_keeps_focus_in_the_editor_and_the_keyboard_undoes_it(open_page):
    page = open_page(THREE_CUTOFFS_URL)
    locate_cutoff(page, 3).press("Delete")
    wait_until_idle(page)
    expect(page.locator("[data-side=you] :focus")).to_have_count(1)
    for keys, expected_count in ("Control+z", 3), ("Control+Shift+z", 2), ("Control+z", 3):
        page.keyboard.press(keys)
        wait_until_idle(page)
        assert len(read_thresholds(page)) == expected_count
    locate_cutoff(page, 1).press("Enter")
    wait_until_idle(page)
    enter_value(page, "Value of the selected GR cutoff", 80)
    page.keyboard.press("Control+z")
    wait_until_idle(page)
    assert read_thresholds(page) == [66, 2.443, 2.41]
