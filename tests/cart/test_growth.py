import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cart import DecisionTreeClassifier, DecisionTreeRegressor, to_json
from tests.helpers.brute_force import (
    compute_split_impurity,
    count_smaller_child,
    find_best_split,
    generate_blobs,
    iterate_categorical_splits,
    iterate_numeric_splits,
    resolve_weights,
    small_datasets,
)

CRITERIA = ["gini", "entropy", "squared_error"]
criteria = st.sampled_from(CRITERIA)


def create_estimator(criterion, **parameters):
    if criterion == "squared_error":
        return DecisionTreeRegressor(**parameters)
    return DecisionTreeClassifier(criterion=criterion, **parameters)


@given(small_datasets() | small_datasets(with_missing=True), criteria, st.integers(1, 3))
def test_every_node_has_the_brute_force_split(dataset, criterion, min_samples_leaf):
    X, y, sample_weight = dataset
    weights = resolve_weights(sample_weight, len(y))
    model = create_estimator(criterion, min_samples_leaf=min_samples_leaf).fit(*dataset)
    splits, leaves = model.tree_.splits, model.apply(X)
    queue = [(0, np.arange(len(y)))]
    for node, rows in queue:
        assert model.tree_.sample_count[node] == len(rows)
        expected = find_best_split(X[rows], y[rows], weights[rows], criterion, min_samples_leaf)
        if expected is None or len(set(y[rows])) == 1:
            assert (leaves[rows] == node).all()
        else:
            assert splits.feature[node] == expected.feature
            assert splits.threshold[node] == expected.threshold
            child = splits.left[node]
            queue += [(child, rows[expected.goes_left]), (child + 1, rows[~expected.goes_left])]


@given(small_datasets(with_missing=True), criteria, st.integers(1, 3))
def test_categorical_split_is_the_best_of_all_subsets(dataset, criterion, min_samples_leaf):
    X, y, sample_weight = dataset
    weights, categories = resolve_weights(sample_weight, len(y)), np.nan_to_num(X[:, 0], nan=9)
    model = create_estimator(
        criterion, max_depth=1, min_samples_leaf=min_samples_leaf, categorical_features=[0]
    )
    goes_left = model.fit(X[:, :1], y, sample_weight).apply(X[:, :1]) == 1
    impurities = [
        compute_split_impurity(mask, y, weights, criterion)
        for mask in iterate_categorical_splits(categories)
        if count_smaller_child(mask) >= min_samples_leaf
    ]
    if impurities and len(set(y)) > 1:
        impurity = compute_split_impurity(goes_left, y, weights, criterion)
        assert impurity == pytest.approx(min(impurities))
        assert weights[goes_left].sum() <= weights[~goes_left].sum() + 1e-9
    else:
        assert model.get_depth() == 0


@pytest.mark.parametrize("criterion", CRITERIA)
def test_split_of_many_categories_is_exact_for_two_classes(criterion):
    rng = np.random.default_rng(1)
    zones = rng.integers(13, size=300)
    y, weights = (rng.random(300) < rng.random(13)[zones]).astype(int), np.ones(300)
    X = pd.DataFrame({"zone": pd.Categorical(zones)})
    goes_left = create_estimator(criterion, max_depth=1).fit(X, y).apply(X) == 1
    expected = min(
        compute_split_impurity(mask, y, weights, criterion)
        for mask in iterate_categorical_splits(zones)
    )
    assert compute_split_impurity(goes_left, y, weights, criterion) == pytest.approx(expected)


def test_unknown_and_missing_categories_go_to_the_larger_child():
    X = pd.DataFrame({"zone": ["a", "b", "b", "c"], "flag": [True] * 4})
    model = DecisionTreeClassifier().fit(X, ["rare", "common", "common", "common"])
    X_test = pd.DataFrame({"zone": ["a", "unknown", None], "flag": [False] * 3})
    assert list(model.predict(X_test)) == ["rare", "common", "common"]


@given(small_datasets(with_missing=True), criteria, st.integers(1, 4))
def test_truncating_equals_growing_to_that_depth(dataset, criterion, depth):
    X, y, _ = dataset
    full_model = create_estimator(criterion).fit(*dataset)
    shallow_model = create_estimator(criterion, max_depth=depth).fit(*dataset)
    actual, expected = full_model.tree_.truncate_to_depth(depth), shallow_model.tree_
    for name in "feature", "threshold", "left", "missing_left":
        np.testing.assert_array_equal(getattr(actual.splits, name), getattr(expected.splits, name))
    np.testing.assert_allclose(actual.value, expected.value, atol=1e-12)
    assert full_model.score_by_depth(X, y, [depth]) == pytest.approx([shallow_model.score(X, y)])


@given(small_datasets() | small_datasets(with_missing=True), criteria, st.integers(1, 2))
def test_candidates_list_every_threshold_with_its_impurity(dataset, criterion, min_samples_leaf):
    X, y, sample_weight = dataset
    model = create_estimator(criterion, max_depth=2, min_samples_leaf=min_samples_leaf)
    node = min(1, model.fit(*dataset).tree_.node_count - 1)
    row_mask = model.tree_.splits.get_subtree_mask(node)[model.apply(X)]
    weights = resolve_weights(sample_weight, len(y))[row_mask]
    for feature, candidates in enumerate(model.candidate_cutoffs(X, y, node, sample_weight)):
        expected = {}
        for threshold, goes_left in iterate_numeric_splits(X[row_mask, feature]):
            if count_smaller_child(goes_left) >= min_samples_leaf:
                impurity = compute_split_impurity(goes_left, y[row_mask], weights, criterion)
                expected[threshold] = min(impurity / weights.sum(), expected.get(threshold, np.inf))
        actual = dict(zip(candidates.cutoffs, candidates.impurities, strict=True))
        assert actual == pytest.approx(expected)


def test_row_order_does_not_change_the_tree():
    X, y = generate_blobs()
    X, permutation = X.round(1), np.random.default_rng(0).permutation(len(y))
    permuted_model = DecisionTreeClassifier().fit(X[permutation], y[permutation])
    assert to_json(permuted_model) == to_json(DecisionTreeClassifier().fit(X, y))


@pytest.mark.parametrize("criterion", CRITERIA)
def test_best_split_is_found_with_weights_25_orders_of_magnitude_apart(criterion):
    rng = np.random.default_rng(2)
    X, y = np.arange(200.0)[:, None], (np.arange(200) >= 80).astype(int)
    weights = np.where(np.arange(200) < 190, rng.random(200) + 1, 1e-25) * 1e60
    model = create_estimator(criterion, max_depth=1).fit(X, y, weights)
    assert model.tree_.splits.threshold[0] == 79.5


def test_regression_keeps_precision_with_a_large_target_offset():
    X, y = generate_blobs()
    model = DecisionTreeRegressor(max_depth=4).fit(X, y)
    offset_model = DecisionTreeRegressor(max_depth=4).fit(X, y + 1e12)
    assert (model.apply(X) == offset_model.apply(X)).all()
    assert offset_model.tree_.impurity == pytest.approx(model.tree_.impurity, abs=1e-3)


@pytest.mark.parametrize("pair", [(1.0, np.nextafter(1, 2)), (-1.7e308, 1.7e308), (0.0, 5e-324)])
def test_extreme_adjacent_values_are_separated(pair):
    X = np.array(pair)[:, None]
    assert list(DecisionTreeClassifier().fit(X, [0, 1]).predict(X)) == [0, 1]
