import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score

import cart
from tests.helpers.brute_force import generate_blobs


@pytest.mark.parametrize("balanced", [False, True])
def test_leave_one_group_out_matches_sklearn_cross_validation(balanced):
    X, y = generate_blobs(1500)
    wells = np.array(["A", "B", "C"])[np.arange(len(y)) % 3]
    model = cart.DecisionTreeClassifier(class_weight="balanced")
    result = cart.leave_one_group_out(model, X, y, wells, depths=[2, 5, 99], balanced=balanced)
    assert list(result.groups) == ["A", "B", "C"]
    for scores, depth in zip(result.scores.T, [2, 5, 99], strict=True):
        expected = cross_val_score(
            clone(model).set_params(max_depth=depth),
            X,
            y,
            groups=wells,
            cv=LeaveOneGroupOut(),
            scoring="balanced_accuracy" if balanced else None,
        )
        assert scores == pytest.approx(expected)


def test_permuting_the_only_informative_feature_lowers_accuracy_to_chance():
    X, _ = generate_blobs(2000)
    y = X[:, 2] > np.median(X[:, 2])
    model = cart.DecisionTreeClassifier().fit(X, y)
    result = cart.permutation_importance(model, X, y, n_repeats=20)
    assert result.importances_mean == pytest.approx([0, 0, 0.5, 0], abs=0.01)
