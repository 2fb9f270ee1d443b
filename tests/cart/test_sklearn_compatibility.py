"""cart against scikit-learn: the same results, and the same estimator protocol."""

import pickle
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import tree as sklearn_tree
from sklearn.base import clone
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import cart
from cart.lowlevel import compute_node_losses
from tests.helpers.brute_force import generate_blobs

X, y = generate_blobs(1500)
X_TEST, Y_TEST = generate_blobs(3000)
WEIGHTS = np.random.default_rng(1).random(len(y)) * (np.arange(len(y)) % 9 > 0)
REGRESSION_Y = X[:, 0] * X[:, 1] + y

# These keep leaves large, so that no two features tie: scikit-learn breaks ties at random.
PARAMETER_SETS = [
    {"max_depth": 3},
    {"max_leaf_nodes": 9},
    {"max_leaf_nodes": 6, "max_depth": 3},
    {"min_samples_leaf": 60},
    {"min_samples_leaf": 0.05},
    {"min_samples_split": 0.2},
    {"min_impurity_decrease": 0.02},
    {"ccp_alpha": 0.015},
]


def fit_model_and_reference(class_name, target, weights=None, X_train=X, **parameters):
    """Fit cart's and scikit-learn's estimators of the same name and parameters."""
    model = getattr(cart, class_name)(**parameters)
    reference = getattr(sklearn_tree, class_name)(**parameters, random_state=0)
    return model.fit(X_train, target, weights), reference.fit(X_train, target, weights)


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["unweighted", "weighted"])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "parameters",
    [
        *PARAMETER_SETS,
        {"max_depth": 3, "class_weight": "balanced"},
        {"max_depth": 3, "class_weight": {0: 3, 2: 0.5}},
    ],
    ids=str,
)
def test_classifier_matches_sklearn(parameters, criterion, weights):
    model, reference = fit_model_and_reference(
        "DecisionTreeClassifier", y, weights, criterion=criterion, **parameters
    )
    assert (model.get_depth(), model.get_n_leaves()) == (
        reference.get_depth(),
        reference.get_n_leaves(),
    )
    np.testing.assert_allclose(
        model.predict_proba(X_TEST), reference.predict_proba(X_TEST), atol=1e-9
    )
    np.testing.assert_allclose(
        model.feature_importances_, reference.feature_importances_, atol=1e-9
    )
    assert model.score(X_TEST, Y_TEST) == pytest.approx(reference.score(X_TEST, Y_TEST))


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["unweighted", "weighted"])
@pytest.mark.parametrize("parameters", PARAMETER_SETS, ids=str)
def test_regressor_matches_sklearn(parameters, weights):
    model, reference = fit_model_and_reference(
        "DecisionTreeRegressor", REGRESSION_Y, weights, **parameters
    )
    np.testing.assert_allclose(model.predict(X[WEIGHTS > 0]), reference.predict(X[WEIGHTS > 0]))
    assert model.score(X, REGRESSION_Y, WEIGHTS) == pytest.approx(
        reference.score(X, REGRESSION_Y, WEIGHTS)
    )


def test_missing_values_are_routed_as_in_sklearn():
    rng = np.random.default_rng(3)
    X_train, X_test = X.copy(), np.where(rng.random(X_TEST.shape) < 0.3, np.nan, X_TEST)
    X_train[:, :2][rng.random((len(y), 2)) < 0.1 * (1 + y[:, None])] = np.nan
    model, reference = fit_model_and_reference(
        "DecisionTreeClassifier", y, X_train=X_train, max_depth=4, min_samples_leaf=20
    )
    np.testing.assert_allclose(model.predict_proba(X_test), reference.predict_proba(X_test))


@pytest.mark.parametrize(
    ("class_name", "target"),
    [("DecisionTreeClassifier", y), ("DecisionTreeRegressor", REGRESSION_Y)],
)
def test_pruning_path_matches_sklearn(class_name, target):
    models = fit_model_and_reference(class_name, target, min_samples_leaf=25)
    actual, expected = (model.cost_complexity_pruning_path(X, target, WEIGHTS) for model in models)
    np.testing.assert_allclose(actual.ccp_alphas, expected.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(actual["impurities"], expected["impurities"])


def test_scores_along_the_pruning_path_match_refitting():
    model = cart.DecisionTreeClassifier(min_samples_leaf=25).fit(X, y)
    path = model.cost_complexity_pruning_path(X, y)
    refits = [clone(model).set_params(ccp_alpha=alpha).fit(X, y) for alpha in path.ccp_alphas]
    assert [refit.get_n_leaves() for refit in refits] == list(path.n_leaves)
    expected = [refit.score(X_TEST, Y_TEST) for refit in refits]
    losses = compute_node_losses(model, X_TEST, Y_TEST)
    assert losses.compute_score_by_alpha(path) == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"show_weights": True, "spacing": 2}, {"max_depth": 1}])
def test_export_text_matches_sklearn(options):
    model, reference = fit_model_and_reference(
        "DecisionTreeClassifier", y, X_train=(X * 2).round(), max_depth=3
    )
    names = {"feature_names": list("abcd"), "class_names": list("wxyz")}
    assert cart.export_text(model, **names, **options) == sklearn_tree.export_text(
        reference, **names, **options
    )


def test_grid_search_over_a_pipeline_matches_sklearn():
    frame = pd.DataFrame(X, columns=list("abcd"))
    searches = [
        GridSearchCV(
            make_pipeline(StandardScaler(), module.DecisionTreeClassifier(min_samples_leaf=30)),
            {"decisiontreeclassifier__max_depth": [1, 2, 3]},
        ).fit(frame, y)
        for module in (cart, sklearn_tree)
    ]
    scores = [search.cv_results_["mean_test_score"] for search in searches]
    assert scores[0] == pytest.approx(scores[1])
    assert repr(clone(searches[0].best_estimator_[-1])) == (
        "DecisionTreeClassifier(max_depth=3, min_samples_leaf=30)"
    )
    restored_search = pickle.loads(pickle.dumps(searches[0]))
    assert (restored_search.predict(frame) == searches[0].predict(frame)).all()


def test_inverse_frequency_weights_give_balanced_accuracy():
    model = cart.DecisionTreeClassifier(max_depth=3).fit(X, y)
    assert model.score(X_TEST, Y_TEST, 1 / np.bincount(Y_TEST)[Y_TEST]) == pytest.approx(
        balanced_accuracy_score(Y_TEST, model.predict(X_TEST))
    )


def test_fitting_imports_neither_sklearn_nor_pandas():
    script = (
        "import sys, cart; cart.DecisionTreeClassifier().fit([[0.], [1.]], [0, 1]);"
        "print({'sklearn', 'pandas', 'dash'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def get_expected_failures(estimator):
    """docs/cart.md gives the reasons in full."""
    failures = {"check_class_weight_classifiers": "it relies on min_weight_fraction_leaf"}
    if isinstance(estimator, cart.OptimalTreeClassifier):
        failures["check_estimators_nan_inf"] = "predict routes the NaN that fit rejects"
    if isinstance(estimator, cart.BaggingClassifier):
        return {"check_sample_weight_equivalence_on_dense_data": "repeating rows changes the draw"}
    return failures


# scikit-learn issues this warning both when it lists the checks and when it runs them.
INHERITANCE_WARNING = "Estimator .* does not inherit"

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", INHERITANCE_WARNING)
    parametrize_estimator_checks = parametrize_with_checks(
        [
            cart.DecisionTreeClassifier(),
            cart.DecisionTreeRegressor(),
            cart.OptimalTreeClassifier(),
            cart.BaggingClassifier(n_estimators=9),
        ],
        expected_failed_checks=get_expected_failures,
    )


@parametrize_estimator_checks
@pytest.mark.filterwarnings(f"ignore:{INHERITANCE_WARNING}")
@pytest.mark.filterwarnings("always:A column-vector y")  # check_supervised_y_2d records it
def test_estimator_passes_sklearn_check(estimator, check):
    check(estimator)
