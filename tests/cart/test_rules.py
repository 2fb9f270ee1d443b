import re

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from cart import DecisionTreeClassifier, export_text
from tests.helpers.brute_force import small_datasets


def evaluate_premise(premise, sample):
    """Evaluate a formatted premise on a dict of feature values, by translating it to Python."""
    code = re.sub(r"\((\S+ < )?(\w+)([^()]*) or missing\)", r"(\2 is None or \1\2\3)", premise)
    code = code.replace("missing", "None").replace("anything", "True")
    for expression in code.split(" AND "):
        name = re.search(r"feature_\d|zone|GR|$", expression)[0]
        rejects_missing_value = name and sample[name] is None and "None" not in expression
        if rejects_missing_value or not eval(expression, {}, sample):
            return False
    return True


@given(small_datasets(with_missing=True), st.floats(1e-12, 1e18), st.sampled_from([[], [0]]))
def test_each_sample_satisfies_only_the_rule_of_its_leaf(dataset, scale, categorical_features):
    X, y, _ = dataset
    X = X * scale
    model = DecisionTreeClassifier(categorical_features=categorical_features).fit(X, y)
    thresholds = model.tree_.splits.threshold[np.isfinite(model.tree_.splits.threshold)]
    values = np.concatenate([thresholds, np.nextafter(thresholds, np.inf), X.ravel(), [np.nan]])
    X_test = np.random.default_rng(0).choice(values, (25, X.shape[1]))
    premises = {rule.node: rule.format_premise(missing=True) for rule in model.rules()}
    for row, leaf in zip(X_test, model.apply(X_test), strict=True):
        sample = {
            f"feature_{index}": None if np.isnan(value) else float(value)
            for index, value in enumerate(row)
        }
        matches = [node for node, text in premises.items() if evaluate_premise(text, sample)]
        assert matches == [leaf]


def test_rules_merge_bounds_and_include_units():
    X = pd.DataFrame({"GR": [10, 20, 30, 40.5, 50, 60]})
    model = DecisionTreeClassifier().fit(X, list("aabbcc"))
    assert [rule.text({"GR": "API"}) for rule in model.rules()] == [
        "IF GR <= 25 API THEN a",
        "IF 25 < GR <= 45.25 API THEN b",
        "IF GR > 45.25 API THEN c",
    ]


def test_explain_lists_each_split_on_the_decision_path():
    X = pd.DataFrame({"GR": [10, 20, 30, 40.5, 50, 60]})
    steps = DecisionTreeClassifier().fit(X, list("aabbcc")).explain(X.iloc[2])
    assert [(str(step.question), step.answer) for step in steps] == [
        ("GR <= 25", False),
        ("GR <= 45.25", True),
    ]


def test_export_text_never_rounds_a_threshold():
    model = DecisionTreeClassifier().fit([[1.0], [1.001]], [0, 1])
    threshold = float(re.search(r"<= (\S+)", export_text(model))[1])
    assert list(model.predict([[threshold], [np.nextafter(threshold, 2)]])) == [0, 1]
