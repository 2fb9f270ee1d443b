"""Operate each lesson's controls, and compare its numbers with NumPy's or scikit-learn's."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pycontree import ConTree
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.helpers.browser import (
    assert_percentage,
    click_button,
    enter_value,
    get_center,
    locate_score,
    read_number,
    set_slider,
    wait_for_lesson,
    wait_until_idle,
)
from tests.helpers.brute_force import compute_split_impurity, compute_weighted_impurity
from tests.helpers.teaching_samples import (
    TRAINING_SAMPLES,
    WELL_TABLES,
    X_VALIDATION,
    Y_VALIDATION,
    compute_expected_score,
    select_samples,
)

X, Y = TRAINING_SAMPLES
UNIT_WEIGHTS = np.ones(len(Y))
COAL_CODE = 5


@pytest.fixture
def open_lesson(open_page):
    def open_lesson_page(lesson_number):
        page = open_page(f"/learn/{lesson_number}")
        wait_for_lesson(page)
        return page

    return open_lesson_page


def expect_number(page, test_id, expected):
    expect(page.get_by_test_id(test_id)).to_have_text(re.compile(f"^{expected:.3f}%?$"))


def test_lesson_1_shows_the_impurity_of_a_node_and_of_a_split(open_lesson):
    page = open_lesson(1)
    set_slider(page, "Samples of Coal", 20)
    proportions = np.array([12, 6, 2, 20]) / 40
    expect_number(page, "gini", 1 - (proportions**2).sum())
    expect_number(page, "entropy", -(proportions * np.log2(proportions)).sum())

    enter_value(page, "Value of the selected GR cutoff", 70)
    click_button(page, "Switch to RHOB")
    enter_value(page, "Value of the selected RHOB cutoff", 2.4)
    page.get_by_role("group", name="Impurity").get_by_text("Entropy").click()
    root_entropy = compute_weighted_impurity(Y, UNIT_WEIGHTS, "entropy") / len(Y)
    split_entropy = compute_split_impurity(X[:, 1] <= 2.4, Y, UNIT_WEIGHTS, "entropy") / len(Y)
    expect_number(page, "weighted-average", split_entropy)
    expect_number(page, "gain", root_entropy - split_entropy)

    click_button(page, "0.500")
    expect(page.locator("#question")).to_contain_text("Not that one")
    root_gini = compute_weighted_impurity(Y, UNIT_WEIGHTS, "gini") / len(Y)
    click_button(page, f"{root_gini:.3f}")
    page.reload()
    expect(page.locator("#question")).to_contain_text("Right.")


def test_lesson_2_steps_through_the_split_search_in_either_unit(open_lesson):
    page = open_lesson(2)
    reference = DecisionTreeClassifier(max_leaf_nodes=3).fit(X, Y).tree_

    def compute_child_impurity(node):
        children = [reference.children_left[node], reference.children_right[node]]
        return np.average(reference.impurity[children], weights=reference.n_node_samples[children])

    expect_number(page, "after-cart", compute_child_impurity(0))
    plotted_minimum = page.locator(".board .plot").evaluate(
        "plot => Math.min(...plot.data[0].y, ...plot.data[1].x)"
    )
    assert plotted_minimum == pytest.approx(compute_child_impurity(0), abs=1e-5)
    click_button(page, "Next")
    page.get_by_label("Density in kg/m³").check()
    expect_number(page, "after-cart", compute_child_impurity(1))
    expect(page.locator("#growth")).to_contain_text(re.compile(r"RHOB ≤ 2\d\d\d"))
    expect(page.locator("#text")).to_contain_text("0 of 2,000 samples change box")
    click_button(page, "Play")
    expect(page.get_by_text("Split 4 of 15")).to_be_visible()


def test_lesson_3_compares_the_greedy_tree_with_the_optimal_tree(open_lesson):
    page = open_lesson(3)
    enter_value(page, "Value of the selected GR cutoff", 62)
    cells = page.locator("#compared tr").last.locator("td")
    assert_percentage(cells.nth(0), DecisionTreeClassifier(max_depth=2).fit(X, Y).score(X, Y))
    assert_percentage(cells.nth(1), np.mean(ConTree(max_depth=2).fit(X, Y).predict(X) == Y))
    handles = page.get_by_role("slider").all()
    thresholds = [float(handle.get_attribute("aria-valuenow")) for handle in handles]
    assert_percentage(locate_score(page, "you-training"), compute_expected_score(*thresholds))


def test_lesson_4_shows_the_decision_path_of_a_typed_or_clicked_sample(open_lesson):
    page = open_lesson(4)
    enter_value(page, "GR", 30)
    enter_value(page, "RHOB", 2.68)
    page.get_by_label("Zone", exact=True).select_option("Platform")
    expect(page.locator(".questions li").first).to_have_text(
        "Is the zone Platform? It is Platform, so yes."
    )
    expect(page.get_by_test_id("prediction")).to_have_text("Limestone")
    in_zone = np.concatenate([WELL_TABLES[index]["ZONE"] == "Platform" for index in (0, 1)])
    reference = DecisionTreeClassifier(max_depth=3).fit(X[in_zone], Y[in_zone])
    leaf = reference.apply([[30, 2.68]])[0]
    assert read_number(page.locator("#box td").last) == reference.tree_.n_node_samples[leaf]

    gr_input = page.get_by_label("GR", exact=True)
    for target in page.locator(".tracks"), page.locator(".area"):
        previous_value = gr_input.input_value()
        page.mouse.click(*get_center(target))
        expect(gr_input).not_to_have_value(previous_value)
    assert float(gr_input.input_value()) in X[:, 0]


def test_lesson_5_regularizes_the_tree_and_scores_the_blind_well_once(open_lesson):
    page = open_lesson(5)
    click_button(page, "Zoom to a sliver")
    expect(page).to_have_url(re.compile("zoom="))
    for label, position in ("Tree depth", 6), ("Leaf size", 6), ("Pruning", 12):
        set_slider(page, label, position)
    expect(page.locator("#code")).to_contain_text(
        "max_depth=6, min_samples_leaf=30, ccp_alpha=0.0019"
    )
    reference = DecisionTreeClassifier(max_depth=6, min_samples_leaf=30, ccp_alpha=0.0019).fit(X, Y)
    assert read_number(page.get_by_test_id("boxes")) == reference.get_n_leaves()
    assert_percentage(
        page.get_by_test_id("validation"), reference.score(X_VALIDATION, Y_VALIDATION)
    )
    click_button(page, "Open the blind well")
    set_slider(page, "Tree depth", 1)
    assert_percentage(page.get_by_test_id("blind"), reference.score(*select_samples(3)))
    expect(page.get_by_role("button", name="Open the blind well")).to_have_count(0)


def test_lesson_6_gives_noise_impurity_importance_but_no_permutation_importance(open_lesson):
    page = open_lesson(6)
    page.get_by_label("Add a log of pure noise").check()
    noise_cells = page.locator("#bars tr", has_text="Pure noise").locator("td")
    impurity_cell, permutation_cell = noise_cells.nth(1), noise_cells.nth(2)
    assert read_number(impurity_cell) > 5 > 2 > abs(read_number(permutation_cell))

    set_slider(page, "Tree depth", 3)
    reference = DecisionTreeClassifier(max_depth=3).fit(X, Y)
    gr_cells = page.locator("#bars tr", has_text="GR").locator("td")
    assert_percentage(gr_cells.nth(1), reference.feature_importances_[0])
    assert read_number(impurity_cell) == read_number(permutation_cell) == 0
    X_permuted = X_VALIDATION.copy()
    X_permuted[:, 1] = np.random.default_rng(0).permutation(X_permuted[:, 1])
    permuted_score = reference.score(X_permuted, Y_VALIDATION)
    expect(page.locator("#y-fall")).to_contain_text(f"{permuted_score:.1%} after")


def test_lesson_7_shows_bootstrap_variance_and_the_majority_vote(open_lesson):
    def predict_from_bootstrap(classifier, generator):
        weights = np.bincount(generator.integers(len(Y), size=len(Y)), minlength=len(Y))
        return classifier.fit(X, Y, weights).predict(X_VALIDATION)

    page = open_lesson(7)
    click_button(page, "Regrow")
    first_predictions, second_predictions = (
        predict_from_bootstrap(
            DecisionTreeClassifier(max_depth=2), np.random.default_rng(seed).spawn(1)[0]
        )
        for seed in (1, 2)
    )
    assert_percentage(
        page.get_by_test_id("shallow-answers-changed"),
        np.mean(first_predictions != second_predictions),
    )

    click_button(page, "Let 100 trees vote")
    tree_predictions = [
        predict_from_bootstrap(DecisionTreeClassifier(random_state=0), generator)
        for generator in np.random.default_rng(0).spawn(100)
    ]
    majority_classes = [np.bincount(votes).argmax() for votes in np.transpose(tree_predictions)]
    # Deep trees have tied splits on the two logs, and scikit-learn breaks such ties at random.
    assert read_number(page.get_by_test_id("the-vote")) == pytest.approx(
        100 * np.mean(majority_classes == Y_VALIDATION), abs=1
    )


def test_lesson_8_shows_the_root_mean_squared_error(open_lesson):
    page = open_lesson(8)
    page.get_by_label("Predict", exact=True).select_option("DTC")
    set_slider(page, "Tree depth", 4)
    training_dtc, _ = select_samples(0, 1, logs=["DTC"])
    reference = DecisionTreeRegressor(max_depth=4).fit(X, training_dtc.ravel())
    error = np.sqrt(np.mean((reference.predict(X_VALIDATION) - WELL_TABLES[2]["DTC"]) ** 2))
    assert read_number(page.get_by_test_id("validation-error")) == float(f"{error:.3g}")


def test_lesson_9_scores_a_diagonal_boundary_and_a_rare_facies(open_lesson):
    page = open_lesson(9)
    set_slider(page, "Tree depth", 3)
    (x_low, y_low), (x_high, y_high) = np.quantile(X, [0.05, 0.95], axis=0)
    labels = (X[:, 1] - y_low) / (y_high - y_low) > (X[:, 0] - x_low) / (x_high - x_low)
    assert_percentage(
        page.get_by_test_id("training"),
        DecisionTreeClassifier(max_depth=3).fit(X, labels).score(X, labels),
    )

    set_slider(page, "Tree depth", 2)
    click_button(page, "A rare facies")
    expect(page.locator(".is-marked")).to_have_text(re.compile(r"Coal\d+00%"))
    page.get_by_label("Balance the facies").check()
    wait_until_idle(page)
    reference = DecisionTreeClassifier(max_depth=2, class_weight="balanced").fit(X, Y)
    coal_recall = np.mean(reference.predict(X[Y == COAL_CODE]) == COAL_CODE)
    expect(page.locator(".is-marked td").last).to_have_text(f"{coal_recall:.0%}")


def test_glossary_term_expands_inline(open_lesson):
    page = open_lesson(1)
    page.get_by_role("button", name="Gini impurity").first.click()
    expect(page.locator("#text").get_by_role("note")).to_contain_text('criterion="gini"')
