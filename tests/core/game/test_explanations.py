import re

import pytest

from core.fields import load_field
from core.game.explanations import (
    count_tiny_leaves_by_depth,
    create_hint,
    explain_cutoff_result,
    explain_depth_result,
)
from core.game.results import score_cutoff_round, score_depth_round
from core.game.rounds import CUTOFF_ROUNDS
from core.modeling.cutoff_layout import get_split, iterate_splits, parse_layout
from core.modeling.editing import set_threshold
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_OPTIONS
from tests.helpers.teaching_samples import WELL_TABLES


def create_experiment(seed=0):
    return Experiment(load_field("teaching", seed), ("GR", "RHOB"))


def explain_layout(round_index, cutoffs):
    player_tree = create_experiment().get_player_tree(parse_layout(cutoffs))
    result = score_cutoff_round(CUTOFF_ROUNDS[round_index], player_tree)
    return " ".join(explain_cutoff_result(result)).replace("\N{NO-BREAK SPACE}", " ")


def test_a_win_names_the_deciding_facies_and_the_greedy_first_cutoff():
    text = explain_layout(1, "x62_y2.48_o_o_x99_o_o")
    gamma_ray = WELL_TABLES[2].query("FACIES == 'Shaly sand'")["GR"]
    correct_count = gamma_ray.between(62, 99, inclusive="right").sum()
    assert f"Shaly sand: you got {correct_count} of its {len(gamma_ray)} samples right" in text
    assert "CART is greedy: it cut first at GR ≈100" in text
    assert "CART's cutoff at RHOB ≈2.26 is wasted" in text


def test_a_loss_names_the_missing_box_and_the_wasted_cutoff():
    text = explain_layout(1, "x100_y2.1_o_o_x150_o_o")
    assert "You have no box for Limestone." in text
    assert "Your cutoff at GR 150 is wasted: it corrects nothing." in text
    assert "Your GR 100 is as greedy." in text


@pytest.mark.parametrize(
    ("round_index", "cutoffs", "expected"),
    [
        (0, "x118_o_o", "purest boxes, GR ≈100. Your GR 118 leaves them more mixed."),
        (1, "x41.5_y2.275_o_o_x133.5_o_o", "purest single split. Your GR 41.5 starts worse, and"),
    ],
)
def test_a_loss_compares_the_first_cutoffs(round_index, cutoffs, expected):
    assert expected in explain_layout(round_index, cutoffs)


def test_identical_trees_are_explained_as_equal():
    game_round = CUTOFF_ROUNDS[0]
    result = score_cutoff_round(game_round, game_round.get_cart_tree(create_experiment()))
    assert explain_cutoff_result(result) == [
        "Both trees get the same number of every facies right."
    ]


@pytest.mark.parametrize(
    ("depth", "expected"), [(2, "too shallow"), (6, "top of the curve"), (16, "memorise too")]
)
def test_a_depth_is_explained_by_its_side_of_the_peak(depth, expected):
    assert expected in explain_depth_result(score_depth_round(create_experiment(), depth))[1]


def test_tiny_leaves_are_counted_as_in_each_truncated_tree():
    experiment = create_experiment()
    trees = [experiment.get_cart_tree_at_depth(option).tree for option in DEPTH_OPTIONS]
    expected = [(tree.sample_count[tree.splits.leaves] <= 2).sum() for tree in trees]
    assert count_tiny_leaves_by_depth(experiment) == expected


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game_round", CUTOFF_ROUNDS[1:])
def test_following_the_hints_wins_the_round(seed, game_round):
    experiment = create_experiment(seed)
    layout = game_round.get_starting_layout(experiment)
    steps = {"left": -4, "right": 4, "up": -0.04, "down": 0.04}
    for _ in range(100):
        hint = create_hint(game_round, experiment, layout)
        if not (match := re.search(r"Drag \w+\s([\d.]+) further (\w+)", hint)):
            break
        path = next(p for p, split in iterate_splits(layout) if split.threshold == float(match[1]))
        threshold = experiment.scales[get_split(layout, path).feature].round_cutoff(
            float(match[1]) + steps[match[2]]
        )
        layout = set_threshold(experiment, layout, path, threshold)
    assert "close to the best known" in hint
    assert score_cutoff_round(game_round, experiment.get_player_tree(layout)).is_passed


@pytest.mark.parametrize(
    ("cutoffs", "expected"),
    [
        ("y2.4_o_o", "Switch the cutoff at RHOB\N{NO-BREAK SPACE}2.4 to GR."),
        ("x62_o_o", "another cutoff, on RHOB"),
    ],
)
def test_a_hint_corrects_the_arrangement_of_the_cutoffs(cutoffs, expected):
    assert expected in create_hint(CUTOFF_ROUNDS[1], create_experiment(), parse_layout(cutoffs))


def test_a_hint_frees_a_cutoff_when_all_are_in_use():
    layout = parse_layout("x63_y2_x30_o_o_y2.48_o_o_x100_o_o")
    hint = create_hint(CUTOFF_ROUNDS[2], create_experiment(), layout)
    assert hint.startswith("Remove GR\N{NO-BREAK SPACE}30")
