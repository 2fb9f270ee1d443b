from dataclasses import replace

import numpy as np
import pytest

from core.fields import load_field
from core.game.results import score_cutoff_round, score_depth_round
from core.game.rounds import CUTOFF_ROUNDS, ROUNDS, list_rounds
from core.modeling.cutoff_layout import (
    iterate_splits,
    parse_layout,
    replace_subtree,
    validate_layout,
)
from core.modeling.experiment import Experiment

LOGS = ("GR", "RHOB")
SEEDS = range(12)
FIELD_CASES = [*(("teaching", seed) for seed in SEEDS), ("johan-sverdrup", 0), ("troll-area", 0)]


def create_experiment(seed=0, logs=LOGS):
    return Experiment(load_field("teaching", seed), logs)


@pytest.fixture(params=FIELD_CASES, ids=str)
def experiment(request):
    field_key, seed = request.param
    if field_key != "teaching":
        request.getfixturevalue("real_wells_directory")
    return Experiment(load_field(field_key, seed), LOGS)


def compute_score(experiment, layout):
    return experiment.get_player_tree(layout).compute_score("training")


@pytest.mark.parametrize("game_round", CUTOFF_ROUNDS)
def test_dragging_any_starting_cutoff_either_way_changes_the_displayed_score(
    experiment, game_round
):
    layout = validate_layout(game_round.get_starting_layout(experiment), game_round.limits)
    starting_score = compute_score(experiment, layout)
    splits = dict(iterate_splits(layout))
    assert len(splits) == game_round.limits.max_cutoffs
    for path, split in splits.items():
        scale = experiment.scales[split.feature]
        for fraction in (-0.2, -0.1, -0.05, 0.05, 0.1, 0.2):
            threshold = split.threshold + fraction * (scale.high - scale.low)
            dragged = replace_subtree(layout, path, replace(split, threshold=threshold))
            assert f"{compute_score(experiment, dragged):.1%}" != f"{starting_score:.1%}"


@pytest.mark.parametrize("game_round", CUTOFF_ROUNDS)
def test_the_start_does_not_pass_and_the_best_known_tree_beats_cart_in_training(
    experiment, game_round
):
    starting_tree = experiment.get_player_tree(game_round.get_starting_layout(experiment))
    best_tree = game_round.get_best_known_tree(experiment)
    assert not score_cutoff_round(game_round, starting_tree).is_passed
    assert best_tree.tree.n_leaves <= game_round.limits.max_cutoffs + 1
    assert best_tree.tree.max_depth <= game_round.limits.max_levels
    best_score = best_tree.compute_score("training")
    assert best_score > game_round.get_cart_tree(experiment).compute_score("training")
    assert compute_score(experiment, game_round.get_hint_layout(experiment)) > best_score - 0.01


def test_the_best_single_cutoff_equals_brute_force():
    experiment = create_experiment()
    samples, best_count = experiment.get_samples(), 0
    for values in samples.matrix.T:
        for threshold in np.unique(values):
            sides = (
                samples.facies_indices[values <= threshold],
                samples.facies_indices[values > threshold],
            )
            best_count = max(
                best_count, sum(np.bincount(side, minlength=1).max() for side in sides)
            )
    best_tree = CUTOFF_ROUNDS[0].get_best_known_tree(experiment)
    assert best_tree.compute_score("training") == pytest.approx(best_count / len(samples))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_teaching_round_can_be_passed_and_round_three_names_all_facies(seed):
    experiment = create_experiment(seed)
    for game_round in CUTOFF_ROUNDS:
        player_tree = experiment.get_player_tree(game_round.get_hint_layout(experiment))
        assert score_cutoff_round(game_round, player_tree).is_passed
    names = set(player_tree.tree.prediction[player_tree.tree.splits.leaves])
    assert names == {"Sand", "Shaly sand", "Shale", "Limestone", "Marl", "Coal"}
    peak_depth = int(experiment.compute_depth_curve("validation").argmax()) + 1
    assert score_depth_round(experiment, peak_depth).difference.estimate > 0


def test_matching_cart_passes_only_the_warm_up():
    experiment = create_experiment()
    for game_round, outcome in zip(CUTOFF_ROUNDS, ("match", "close", "close"), strict=True):
        result = score_cutoff_round(game_round, game_round.get_cart_tree(experiment))
        assert (result.outcome, result.is_passed) == (outcome, outcome == "match")


def test_cutting_off_the_coal_first_can_win_round_three():
    layout = parse_layout("y2.02_o_x62_y2.48_o_o_x100_o_o")
    result = score_cutoff_round(CUTOFF_ROUNDS[2], create_experiment().get_player_tree(layout))
    assert result.outcome == "win"


@pytest.mark.parametrize(("depth", "outcome"), [(2, "lose"), (6, "win"), (21, "close")])
def test_a_depth_is_compared_with_the_unlimited_tree_on_the_blind_well(depth, outcome):
    assert score_depth_round(create_experiment(), depth).outcome == outcome


def test_a_field_with_no_blind_well_has_no_depth_round():
    field = load_field("teaching")
    field_without_blind = replace(field, wells=field.wells[:3], revision="no blind well")
    assert list_rounds(Experiment(field, LOGS)) == ROUNDS
    assert list_rounds(Experiment(field_without_blind, LOGS)) == ROUNDS[:3]


def test_a_logarithmic_axis_has_a_starting_layout():
    experiment, game_round = create_experiment(logs=("RDEP", "NPHI")), CUTOFF_ROUNDS[1]
    starting_score = compute_score(experiment, game_round.get_starting_layout(experiment))
    assert compute_score(experiment, None) < starting_score
    assert starting_score < compute_score(experiment, game_round.get_hint_layout(experiment))
