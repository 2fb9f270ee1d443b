from dataclasses import replace

import numpy as np
import pytest

import cart
from core.fields import load_field
from core.modeling.experiment import Experiment
from core.modeling.thresholds import shorten_thresholds


@pytest.mark.parametrize("decimals", [0, 2, 3])
def test_no_number_at_the_training_resolution_changes_leaf(decimals):
    random = np.random.default_rng(decimals)
    matrix = random.normal(0, 30, (20_000, 2)).round(decimals)
    training = matrix[:300]
    tree = cart.DecisionTreeClassifier().fit(training, random.integers(3, size=300)).tree_
    splits = shorten_thresholds(tree, np.sort(training, axis=0)).splits
    assert (splits.find_leaves(matrix) == tree.splits.find_leaves(matrix)).all()
    np.testing.assert_array_equal(splits.threshold, splits.threshold.round(decimals + 1))


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([30.0, 70.0], 50),
        ([68.1, 68.4], 68.25),
        ([61.23456789, 63.0], 62.11728),
        ([2.300000011, 2.300000032], 2.30000002),
    ],
)
def test_threshold_has_seven_digits_unless_the_training_values_need_more(values, expected):
    matrix = np.array(values)[:, None]
    tree = cart.DecisionTreeClassifier().fit(matrix, [0, 1]).tree_
    assert shorten_thresholds(tree, matrix).splits.threshold[0] == expected


def test_thresholds_do_not_depend_on_held_out_wells():
    field = load_field("teaching")
    training_field = replace(field, wells=field.get_wells("training"))
    first, second = (
        Experiment(source, ("GR", "RHOB")).get_cart_tree().tree.splits.threshold
        for source in (field, training_field)
    )
    np.testing.assert_array_equal(first, second)
