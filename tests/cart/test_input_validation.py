import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import cart
from cart import DecisionTreeClassifier, DecisionTreeRegressor, OptimalTreeClassifier
from tests.helpers.brute_force import generate_blobs

X, Y = [[1.0], [2.0], [3.0]], [0, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], []), "empty"),
        (([1, 2, 3], Y), "Reshape"),
        (([[1], [2, 3], [4]], Y), "same length"),
        ((X, [0, 1]), "3 samples, but y has 2"),
        (([[1], [np.inf], [3]], Y), "infinity in column 'feature_0', row 1"),
        ((X, [0, np.nan, 1]), "missing label.*row 1"),
        ((X, ["a", "b", None]), "missing label.*row 2"),
        ((X, ["a", np.nan, "b"]), "missing label.*row 1"),
        ((X, pd.Series([1, None, 2], dtype="Int64")), "missing label"),
        ((X, pd.Series(["a", None, "b"], dtype="string")), "missing label"),
        ((X, Y, [1, -1, 1]), "not negative"),
        ((X, Y, [1, np.nan, 1]), "finite"),
        ((X, Y, [0, 0, 0]), "zero"),
        ((X, Y, [1, 1]), "sample_weight has 2"),
        ((pd.DataFrame({"GR": ["1.5", "n/a", "3.5"]}), Y), "'GR' holds numbers.*'n/a'"),
        ((pd.DataFrame([[1, 2]] * 3, columns=["GR", "GR"]), Y), "more than one column named"),
        ((pd.DataFrame({"day": pd.date_range("2020", periods=3)}), Y), "dates"),
        (([[str(index)] for index in range(1001)], [0] * 1001), "limit is 1,000"),
    ],
)
def test_invalid_training_data_raises_an_error_with_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        DecisionTreeClassifier().fit(*arguments)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("criterion", "squared_error"),
        ("max_depth", 0),
        ("max_depth", 2.5),
        ("max_leaf_nodes", 1),
        ("min_samples_leaf", 0),
        ("min_samples_split", 1),
        ("min_impurity_decrease", -1),
        ("ccp_alpha", np.nan),
        ("class_weight", "even"),
        ("class_weight", {"sand": 2}),
        ("class_weight", {0: -2}),
        ("categorical_features", ["zone"]),
    ],
)
def test_invalid_parameter_is_named_in_the_error(name, value):
    with pytest.raises(ValueError, match=name):
        DecisionTreeClassifier(**{name: value}).fit(X, Y)


def test_predict_before_fit_raises_not_fitted_error():
    with pytest.raises(cart.NotFittedError, match="Call fit"):
        DecisionTreeClassifier().predict(X)


def test_predict_rejects_columns_that_differ_from_training():
    frame = pd.DataFrame({"GR": [1, 2, 3], "RHOB": [3, 2, 1]})
    with pytest.raises(ValueError, match=r"Expected columns \['GR', 'RHOB'\]"):
        DecisionTreeClassifier().fit(frame, Y).predict(frame[["RHOB", "GR"]])
    with pytest.raises(ValueError, match="has 1 features"):
        DecisionTreeClassifier().fit(frame, Y).predict(X)


def test_score_rejects_labels_of_another_type():
    with pytest.raises(ValueError, match="labels like"):
        DecisionTreeClassifier().fit(X, Y).score(X, ["0", "1", "1"])


def test_regressor_rejects_a_missing_target():
    with pytest.raises(ValueError, match=r"missing value.*row 1"):
        DecisionTreeRegressor().fit(X, [1, None, 2])


def test_optimal_classifier_rejects_a_depth_above_three():
    with pytest.raises(ValueError, match="1, 2 or 3"):
        OptimalTreeClassifier(4).fit(X, Y)


def test_optimal_classifier_rejects_missing_values():
    with pytest.raises(ValueError, match="has missing values"):
        OptimalTreeClassifier().fit([[1], [np.nan], [3]], Y)


@pytest.mark.parametrize(
    "y",
    [
        ["shale", "sand", "sand"],
        np.array(["shale", "sand", "sand"]),
        [True, False, False],
        [65000, -3, -3],
        np.array([-128, 127, 127], np.int8),
        [0.5, 1.5, 1.5],
        [1, "1", "1"],
        pd.Series([(1, 2), (0, 1), (0, 1)]),
        pd.Categorical(["b", "a", "a"]),
    ],
    ids=repr,
)
def test_labels_of_any_type_are_predicted_unchanged(y):
    model = DecisionTreeClassifier().fit(X, y)
    assert list(model.predict(X)) == list(y)
    assert model.score(X, y) == 1


def test_dtype_and_memory_layout_do_not_change_the_tree():
    matrix, y = generate_blobs()
    read_only = matrix.copy()
    read_only.setflags(write=False)
    frame = pd.DataFrame(matrix)
    variants = [
        matrix.astype("f4"),
        matrix.astype(">f8"),
        np.asfortranarray(matrix),
        read_only,
        frame,
    ]
    variants += [np.repeat(matrix, 2, axis=1)[:, ::2], frame.astype("Float64"), matrix.tolist()]
    expected = DecisionTreeClassifier().fit(matrix, y).apply(matrix)
    for variant in variants:
        assert (DecisionTreeClassifier().fit(variant, y).apply(variant) == expected).all()


@pytest.mark.parametrize("estimator_type", [DecisionTreeClassifier, OptimalTreeClassifier])
def test_single_class_constant_features_and_single_sample_are_supported(estimator_type):
    assert list(estimator_type().fit(X, ["sand"] * 3).predict([[9]])) == ["sand"]
    assert estimator_type().fit([[1, 5]] * 3, Y).predict_proba([[0, 0]])[0] == pytest.approx(
        [1 / 3, 2 / 3]
    )
    assert estimator_type().fit([[1]], [7]).get_n_leaves() == 1


@pytest.mark.parametrize("estimator_type", [DecisionTreeClassifier, OptimalTreeClassifier])
def test_more_than_256_classes_are_supported(estimator_type):
    labels = np.repeat(np.arange(300), 3)
    model = estimator_type().fit(labels[:, None], labels)
    assert model.score(labels[:, None], labels) == pytest.approx(model.get_n_leaves() / 300)


def test_tree_deeper_than_the_recursion_limit_supports_every_operation():
    matrix, y = np.arange(3000.0)[:, None], np.arange(3000) % 2
    model = DecisionTreeClassifier().fit(matrix, y)
    assert model.get_depth() == 2999
    assert len(model.rules()) == 3000
    assert len(model.explain([2999.0])) == 2999
    assert cart.export_text(model, max_depth=None, spacing=1).count("class:") == 3000
    assert model.cost_complexity_pruning_path(matrix, y).n_leaves[-1] == 1
    deserialized = cart.from_json(cart.to_json(model))
    for model_copy in deserialized, copy.deepcopy(model), pickle.loads(pickle.dumps(model)):
        assert (model_copy.predict(matrix) == y).all()
