import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycontree import ConTree

from cart import DecisionTreeClassifier, OptimalTreeClassifier, UnprovenWarning
from tests.helpers.brute_force import (
    compute_minimum_error,
    generate_blobs,
    resolve_weights,
    small_datasets,
)


def assert_matches_brute_force(dataset, max_depth):
    X, y, sample_weight = dataset
    weights = resolve_weights(sample_weight, len(y))
    model = OptimalTreeClassifier(max_depth).fit(X, y, sample_weight)
    expected_error = compute_minimum_error(X, y, weights, max_depth)
    assert weights[model.predict(X) != y].sum() == pytest.approx(expected_error)
    assert model.proven_optimal_
    assert model.get_depth() <= max_depth
    assert model.tree_.sample_count.min() > 0


@given(small_datasets(max_distinct_values=12, max_rows=90), st.integers(1, 2))
def test_depths_one_and_two_match_brute_force(dataset, max_depth):
    assert_matches_brute_force(dataset, max_depth)


@settings(max_examples=40)
@given(small_datasets(max_distinct_values=5, max_rows=40))
def test_depth_three_matches_brute_force(dataset):
    assert_matches_brute_force(dataset, 3)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("max_depth", "row_count"), [(2, 6000), (3, 400)])
def test_error_count_matches_pycontree(max_depth, row_count, seed):
    X, y = generate_blobs(row_count, 2 + seed % 3, 2 + seed, seed)
    X = (X * 4**seed).round() if seed < 4 else (X * 1024).round()
    reference = ConTree(max_depth=max_depth).fit(X, y)
    model = OptimalTreeClassifier(max_depth).fit(X, y)
    assert (model.predict(X) != y).sum() == (reference.predict(X) != y).sum()


def test_optimal_tree_solves_xor_and_the_greedy_tree_does_not():
    X = np.array([(row, column) for row in range(8) for column in range(8)], float)
    y = (X[:, 0] > 3) ^ (X[:, 1] > 3)
    assert OptimalTreeClassifier().fit(X, y).score(X, y) == 1
    assert DecisionTreeClassifier(max_depth=2).fit(X, y).score(X, y) < 0.8


def test_timeout_warns_and_is_no_worse_than_the_greedy_tree():
    X, y = generate_blobs(3000, 5, 6)
    with pytest.warns(UnprovenWarning, match="unproven"):
        model = OptimalTreeClassifier(3, time_limit=0).fit(X, y)
    assert not model.proven_optimal_
    assert model.score(X, y) >= DecisionTreeClassifier(max_depth=3).fit(X, y).score(X, y)
