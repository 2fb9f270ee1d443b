"""Saved-tree format 1 is pinned in both directions by the examples in tests/formats."""

import numpy as np
import pandas as pd
import pytest

import cart
from tests.helpers.paths import FORMATS_DIRECTORY

REGRESSION_X = pd.DataFrame(
    {"GR": [10, 20, 30, 40, np.nan, np.nan, 15, 35], "ZONE": list("aaaaaabb")}
)
REGRESSION_Y = [1, 1, 2, 2, 16, 16, 6, 6]
XOR_X = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_Y = [0, 1, 1, 0]


def read_example(file_name):
    return (FORMATS_DIRECTORY / file_name).read_text().strip()


@pytest.mark.parametrize(
    "file_name", ["tree-1.json", "tree-1-regressor.json", "tree-1-optimal.json"]
)
def test_resaving_an_example_gives_the_same_document(file_name):
    document = read_example(file_name)
    assert cart.to_json(cart.from_json(document)) == document


def test_fitted_regressor_is_written_as_its_example():
    model = cart.DecisionTreeRegressor(max_depth=3, categorical_features=["ZONE"])
    model.fit(REGRESSION_X, REGRESSION_Y, sample_weight=[1, 1, 1, 1, 1, 1, 2, 2])
    assert cart.to_json(model) == read_example("tree-1-regressor.json")


def test_fitted_optimal_tree_is_written_as_its_example():
    model = cart.OptimalTreeClassifier(class_weight={1: 2}).fit(XOR_X, XOR_Y)
    assert cart.to_json(model) == read_example("tree-1-optimal.json")


def test_regressor_example_predicts_its_training_targets():
    model = cart.from_json(read_example("tree-1-regressor.json"))
    assert list(model.predict(REGRESSION_X)) == REGRESSION_Y


def test_optimal_example_keeps_its_predictions_parameters_and_proof():
    model = cart.from_json(read_example("tree-1-optimal.json"))
    assert list(model.predict(XOR_X)) == XOR_Y
    assert model.class_weight == {1: 2}
    assert model.proven_optimal_ is True
