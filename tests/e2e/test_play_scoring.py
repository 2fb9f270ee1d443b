"""The Play page after scoring: the depth chart, linked panels, settings and fields."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.tree import DecisionTreeClassifier

from tests.helpers.browser import (
    assert_percentage,
    click_button,
    enter_value,
    get_center,
    locate_cutoff,
    locate_score,
    read_number,
    set_slider,
    wait_until_idle,
)
from tests.helpers.teaching_samples import (
    TRAINING_SAMPLES,
    WELL_TABLES,
    X_TRAINING,
    X_VALIDATION,
    Y_TRAINING,
)

WINNING_URL = "/?cutoffs=x61_y2.46_o_o_x97_o_o"
READ_CANVAS = "canvas => canvas.toDataURL()"
IS_LINE_AT_SCORE = """(score) => {
    const plot = document.querySelector(".curves .plot"), axis = plot._fullLayout?.yaxis;
    const line = document.querySelector(".cursor.level").getBoundingClientRect();
    if (!axis?.ticktext) return false;
    // The axis is compressed below one of its ticks, so interpolate between the labelled ticks.
    const labels = axis.ticktext.map(parseFloat), pixels = axis.tickvals.map((v) => axis.l2p(v));
    const index = labels.findLastIndex((label) => label <= score);
    const fraction = (score - labels[index]) / (labels[index + 1] - labels[index]);
    const pixel = pixels[index] + fraction * (pixels[index + 1] - pixels[index]);
    const y = plot.getBoundingClientRect().y + axis._offset + pixel;
    return Math.abs(line.y + line.height / 2 - y) < 1;
}"""


def test_depth_slider_and_depth_chart_update_each_other(open_page):
    page = open_page(f"{WINNING_URL}&scored=1", reduced_motion="reduce")
    expect(page.get_by_test_id("verdict")).to_contain_text("You win")
    canvas, cursor = page.locator("[data-side=cart] .tints"), page.locator(".cursor-x")
    initial_image = canvas.evaluate(READ_CANVAS)
    initial_x, initial_y = get_center(cursor)
    set_slider(page, "Tree depth", 4)
    reference = DecisionTreeClassifier(max_depth=4).fit(*TRAINING_SAMPLES)
    assert_percentage(locate_score(page, "cart-training"), reference.score(*TRAINING_SAMPLES))
    assert canvas.evaluate(READ_CANVAS) != initial_image
    assert get_center(cursor)[0] > initial_x
    page.mouse.click(initial_x, initial_y)
    expect(page.get_by_role("slider", name="Tree depth")).to_have_value("2")


def test_selected_rule_is_shown_in_every_panel_and_restored_from_the_url(open_page):
    page = open_page(f"{WINNING_URL}&scored=1", reduced_motion="reduce")
    click_button(page, "Well tracks")
    page.locator("#rules").get_by_role("button", name="61 < GR ≤ 97 API").click()
    wait_until_idle(page)
    training_mask, validation_mask = (
        (X[:, 0] > 61) & (X[:, 0] <= 97) for X in (X_TRAINING, X_VALIDATION)
    )
    proportions = np.bincount(Y_TRAINING[training_mask]) / training_mask.sum()
    expect(page.locator("#box")).to_contain_text(f"Gini {1 - (proportions**2).sum():.3f}")
    expect(page.locator("#box tr").last).to_have_text(
        f"All{training_mask.sum()}{validation_mask.sum()}"
    )
    expect(page.locator("#diagram [aria-pressed=true]")).to_contain_text("Shaly sand")
    expect(page.locator("[data-side=you] .selected-box")).to_be_visible()

    depths = WELL_TABLES[2]["DEPTH"].to_numpy()
    base_depth = round(depths[200], 2)
    enter_value(page, "Base of the depth range", base_depth)
    top_depth = float(page.get_by_label("Top of the depth range").input_value())
    track_fractions = ((depths[:200] - top_depth) / (base_depth - top_depth)).tolist()
    highlight_mask = page.locator(".bands path").last.evaluate(
        "(path, fractions) => fractions.map((y) => path.isPointInFill({x: 0.5, y}))",
        track_fractions,
    )
    assert highlight_mask == list(validation_mask[:200])

    enter_value(page, "Picked depth", depths[50])
    expect(page.locator(".ring")).to_have_count(2)
    expect(page.locator("#interval")).to_contain_text(f"GR {X_VALIDATION[50, 0]:.4g}")
    restored_page = open_page(page.url, reduced_motion="reduce")
    assert restored_page.locator("main").inner_text() == page.locator("main").inner_text()


def test_optimal_cutoffs_are_drawn_and_settings_change_the_cart_score(open_page):
    page = open_page("/?scored=1&depth=21")
    click_button(page, "Show the best possible")
    expect(page.locator(".guide")).to_have_count(3)
    assert read_number(locate_score(page, "best-training")) > 65
    page.get_by_text("Settings").click()
    page.get_by_label("Impurity").select_option("entropy")
    enter_value(page, "Leaf size", 40)
    page.get_by_label("Balance the facies").check()
    wait_until_idle(page)
    reference = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=40, class_weight="balanced"
    ).fit(*TRAINING_SAMPLES)
    assert_percentage(locate_score(page, "cart-training"), reference.score(*TRAINING_SAMPLES))


@pytest.mark.parametrize(
    "query", ["cutoffs=x60_y2", "depth=99&zoom=1,1", "field=<b>mars", "x=NOPE", "v=7", "seed=-1"]
)
def test_invalid_query_shows_a_notice_on_a_working_page(open_page, query):
    page = open_page(f"/?{query}")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("damaged|no field called <b>mars"))
    click_button(page, "Score")
    expect(page.get_by_test_id("verdict")).to_be_visible()


def test_real_field_is_scored_and_credited(real_wells_directory, open_page):
    page = open_page()
    page.get_by_label("Field").select_option("johan-sverdrup")
    click_button(page, "Score on 16/2-16")
    assert_percentage(locate_score(page, "cart-validation"), 7039 / 9683)
    expect(page.locator("footer")).to_contain_text(
        re.compile("19,219 rows used, 8,547 left out.*Bormann")
    )
    page.get_by_label("Y axis").select_option("RDEP")
    expect(locate_cutoff(page, 2)).to_have_accessible_name("Cutoff 2: Resistivity")


def test_depth_chart_marks_the_players_validation_score(open_page):
    page = open_page(f"{WINNING_URL}&scored=1")
    validation_score = locate_score(page, "you-validation")
    page.wait_for_function(IS_LINE_AT_SCORE, arg=read_number(validation_score))
    click_button(page, "Reset")
    expect(page.locator(".level-name")).to_have_text(f"You {validation_score.inner_text()}")
    page.wait_for_function(IS_LINE_AT_SCORE, arg=read_number(validation_score))


def test_showing_and_hiding_scores_does_not_remount_the_players_crossplot(open_page):
    page = open_page(WINNING_URL)
    crossplot = page.locator("[data-side=you]").element_handle()
    for button_name, crossplot_count, cart_sizes in [
        ("Score", 2, ["Depth 2, 4 boxes"]),
        ("Show the best", 2, ["Depth 2, 4 boxes"]),
        ("Cover again", 1, []),
        ("Score", 2, ["Depth 2, 4 boxes"]),
    ]:
        click_button(page, button_name)
        expect(page.locator(".board .box-name").first).to_be_visible()
        expect(page.locator(".board:has(.box-name)")).to_have_count(crossplot_count)
        expect(page.locator("#cart-size")).to_have_text(cart_sizes)
        assert crossplot.evaluate("element => element.isConnected")


def test_score_shows_the_verdicts_tree_and_the_slider_names_every_other(open_page):
    page = open_page("/?v=1&cutoffs=x90_y2.45_y2.05_o_o_o_o&scored=1")
    cart_score = locate_score(page, "cart-validation")
    expect(page.get_by_test_id("verdict")).to_contain_text("67.5% against 65.7%")
    expect(cart_score).to_have_text("65.7%")
    expect(page.locator("#cart-size")).to_have_text("Depth 3, 4 boxes")
    set_slider(page, "Tree depth", 5)
    for selector in "#scoreboard", "#cart-confusion":
        expect(page.locator(selector)).to_contain_text("CART, depth 5")
    click_button(page, "Show that tree")
    expect(cart_score).to_have_text("65.7%")


def test_one_button_takes_the_depth_that_the_left_out_wells_favour(open_page):
    page = open_page(f"{WINNING_URL}&scored=1&curve=wells")
    expect(page.locator(".curves .keys")).to_contain_text("Well AWell BWell C")
    favoured_depth = read_number(page.locator(".curves .keys span", has_text="Best"))
    click_button(page, "which the wells favour")
    expect(page.get_by_role("slider", name="Tree depth")).to_have_value(f"{favoured_depth:g}")
