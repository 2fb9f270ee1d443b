import numpy as np
import pandas as pd
import pytest

from cart.lowlevel import extract_split_nodes
from core.modeling.experiment import Experiment
from data.datasets.random_geology import generate_random_geology_field
from data.datasets.teaching import generate_teaching_field

LOGS = ("GR", "RHOB")


@pytest.fixture(scope="module")
def experiments():
    return [Experiment(generate_random_geology_field(seed), LOGS) for seed in range(9000, 9060)]


def find_best_layout(experiment):
    return extract_split_nodes(experiment.get_optimal_tree().tree.tree)


def compute_lead(experiment, layout):
    cart_score = experiment.get_cart_tree(2).compute_score("validation")
    return experiment.get_player_tree(layout).compute_score("validation") - cart_score


def test_best_cutoffs_lead_cart_by_five_points(experiments):
    leads = [compute_lead(experiment, find_best_layout(experiment)) for experiment in experiments]
    assert np.mean(np.array(leads) >= 0.05) >= 0.9


def test_best_cutoffs_of_the_teaching_field_rarely_beat_cart(experiments):
    layout = find_best_layout(Experiment(generate_teaching_field(), LOGS))
    assert np.mean([compute_lead(experiment, layout) > 0 for experiment in experiments]) <= 0.2


def test_best_cutoffs_of_another_seed_rarely_beat_cart(experiments):
    layouts = [find_best_layout(experiment) for experiment in experiments]
    wins = [
        compute_lead(experiment, layouts[index - offset]) > 0
        for index, experiment in enumerate(experiments)
        for offset in (1, 2, 3)
    ]
    assert np.mean(wins) <= 0.2


def test_seeds_differ_in_facies_and_in_the_first_greedy_split(experiments):
    assert len({tuple(f.name for f in each.field.facies) for each in experiments}) >= 15
    assert {int(each.get_cart_tree(2).tree.splits.feature[0]) for each in experiments} == {0, 1}


def test_mean_readings_are_those_of_real_rocks(experiments):
    for experiment in experiments:
        means = experiment.field.wells[0].table.groupby("FACIES").mean(numeric_only=True)
        assert means["GR"].idxmax() in ("Shale", "Tuff")
        assert means["GR"].between(5, 210).all()
        assert means["RHOB"].drop("Coal", errors="ignore").between(1.95, 2.87).all()
        assert means["RHOB"].get("Coal", 0) < 1.9


@pytest.mark.parametrize("seed", [0, 2**63 - 1, 2**127])
def test_wells_logs_and_zones_are_named_as_in_the_teaching_field(seed):
    field, teaching_field = generate_random_geology_field(seed), generate_teaching_field()
    assert field.logs == teaching_field.logs
    for well, expected in zip(field.wells, teaching_field.wells, strict=True):
        assert (well.name, well.role) == (expected.name, expected.role)
        assert list(well.table["ZONE"].unique()) == list(expected.table["ZONE"].unique())
        assert well.table.notna().all(axis=None)
    pd.testing.assert_frame_equal(
        field.wells[3].table, generate_random_geology_field(seed).wells[3].table
    )


def test_seed_gives_the_same_values_in_every_release():
    table = generate_random_geology_field(4).wells[0].table
    assert table.loc[0, ["DEPTH", "GR", "RHOB", "FACIES"]].tolist() == [
        1750.0,
        194.38,
        2.3548,
        "Shale",
    ]
