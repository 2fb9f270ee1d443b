import numpy as np
import pandas as pd
import pytest

from core.modeling.experiment import Experiment
from data.datasets.teaching import DEFAULT_SEED, generate_teaching_field
from data.models.field import SCORED_ROLES


def create_experiment(seed):
    return Experiment(generate_teaching_field(seed), ("GR", "RHOB"))


def is_cart_suboptimal_and_overfitted(seed):
    experiment = create_experiment(seed)
    optimal_tree, greedy_tree = experiment.get_optimal_tree().tree, experiment.get_cart_tree(2)
    margins = [
        optimal_tree.compute_score(role) - greedy_tree.compute_score(role) for role in SCORED_ROLES
    ]
    validation_scores = experiment.compute_depth_curve("validation")
    return (
        min(margins) >= 0.05
        and experiment.get_cart_tree().compute_score("training") >= 0.99
        and validation_scores.max() - validation_scores[-1] >= 0.03
    )


def test_cart_is_suboptimal_and_overfits_on_the_default_seed():
    assert is_cart_suboptimal_and_overfitted(DEFAULT_SEED)


@pytest.mark.slow
def test_cart_is_suboptimal_and_overfits_on_most_seeds():
    assert np.mean([is_cart_suboptimal_and_overfitted(seed) for seed in range(1000, 1040)]) >= 0.8


def test_optimal_tree_has_a_leaf_for_each_major_facies():
    tree = create_experiment(DEFAULT_SEED).get_optimal_tree().tree.tree
    assert set(tree.prediction[tree.splits.leaves]) == {"Sand", "Shaly sand", "Shale", "Limestone"}


def test_seed_determines_the_field():
    table = generate_teaching_field(5).wells[0].table
    pd.testing.assert_frame_equal(table, generate_teaching_field(5).wells[0].table)
    assert not table.equals(generate_teaching_field(6).wells[0].table)


def test_seed_gives_the_same_values_in_every_release():
    table = generate_teaching_field(4).wells[0].table
    assert table.loc[0, ["DEPTH", "GR", "RHOB"]].tolist() == [1750.0, 71.79, 2.5887]


def test_wells_have_fixed_roles_and_plausible_beds():
    wells = generate_teaching_field(5).wells
    assert [well.role for well in wells] == ["training", "training", "validation", "blind"]
    for table in (well.table for well in wells):
        assert table.notna().all(axis=None)
        assert table["FACIES"].nunique() == 6
        bed_count = (table["FACIES"] != table["FACIES"].shift()).sum()
        assert 6 < len(table) / bed_count < 20
        medians = table.groupby("FACIES").median(numeric_only=True)
        assert (medians["GR"].idxmax(), medians["RHOB"].idxmin()) == ("Shale", "Coal")
        assert (medians["PHIE"].idxmax(), medians["DTC"].idxmin()) == ("Sand", "Limestone")
