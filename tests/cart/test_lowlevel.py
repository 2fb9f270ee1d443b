import numpy as np
import pandas as pd
import pytest

import cart
from cart.lowlevel import (
    Feature,
    GrowthParameters,
    SplitNode,
    Target,
    build_tree,
    compute_confusion_matrix,
    encode_class_labels,
    extract_split_nodes,
    grow_tree,
    iterate_rules,
    wrap_tree,
)
from tests.helpers.brute_force import generate_blobs

MATRIX = np.array([[1.0], [2.0], [3.0], [8.0], [9.0]])
FEATURES = (Feature("GR"),)
TARGET = encode_class_labels(list("aaabb"), 5)


def test_rounded_thresholds_keep_every_sample_in_its_leaf():
    X, y = generate_blobs()
    tree = cart.DecisionTreeClassifier().fit(X[:300], y[:300]).tree_
    rounded_tree = tree.with_rounded_thresholds(np.sort(X, axis=0))
    assert (rounded_tree.splits.find_leaves(X) == tree.splits.find_leaves(X)).all()
    thresholds = rounded_tree.splits.threshold[rounded_tree.splits.left > 0]
    assert np.mean(thresholds == thresholds.round(3)) > 0.8


def test_empty_leaf_inherits_the_prediction_of_its_parent():
    root = SplitNode(0, 3.0, right=SplitNode(0, 2.0))
    tree = build_tree(root, MATRIX, FEATURES, TARGET)
    leaves = [(rule.prediction, rule.samples) for rule in iterate_rules(tree)]
    assert leaves == [("a", 3), ("b", 0), ("b", 2)]
    assert tree.proportions[3] == pytest.approx([0, 1])
    assert extract_split_nodes(tree) == root


def test_wrapped_tree_serializes_and_checks_column_names():
    tree = build_tree(SplitNode(0, 5.0), MATRIX, FEATURES, TARGET, "entropy")
    model = cart.from_json(cart.to_json(wrap_tree(tree)))
    assert model.criterion == "entropy"
    assert list(model.predict(pd.DataFrame({"GR": [5, 6]}))) == ["a", "b"]
    with pytest.raises(ValueError, match=r"Expected columns \['GR'\]"):
        model.predict(pd.DataFrame({"RHOB": [5]}))


def test_confusion_matrix_has_true_classes_in_rows():
    matrix = compute_confusion_matrix(np.array([0, 0, 1]), np.array([1, 1, 1]), 2)
    assert matrix.tolist() == [[0, 2], [0, 1]]


def test_target_rejects_a_class_index_out_of_range():
    with pytest.raises(ValueError, match=r"\[0, 2\), got values from 0 to 2"):
        Target(np.array([0, 2]), np.array(["a", "b"]))


@pytest.mark.parametrize(
    ("matrix", "parameters", "message"),
    [
        (MATRIX[:4], GrowthParameters(), r"5 target values, got shape \(4, 1\)"),
        (np.hstack([MATRIX, MATRIX]), GrowthParameters(), "2 columns, but features has 1"),
        (MATRIX, GrowthParameters("squared_error"), "criterion='squared_error'"),
        (MATRIX, GrowthParameters(min_samples_leaf=0), "min_samples_leaf must be >= 1, got 0"),
    ],
)
def test_grow_tree_rejects_inconsistent_arguments(matrix, parameters, message):
    with pytest.raises(ValueError, match=message):
        grow_tree(matrix, FEATURES, TARGET, parameters)
