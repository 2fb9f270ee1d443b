import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cart

rng = np.random.default_rng(0)
FRAME = pd.DataFrame({"GR": rng.normal(size=60), "zone": rng.choice(list("abcd"), 60)})
FRAME.loc[::4, "GR"] = np.nan
LABELS = np.where(FRAME.GR.isna(), 7, rng.integers(2, size=60))
MODEL = cart.DecisionTreeClassifier(max_depth=4, class_weight={7: 2}).fit(FRAME, LABELS)


@pytest.mark.parametrize(
    ("model", "X"),
    [
        (MODEL, FRAME),
        (cart.DecisionTreeRegressor().fit(FRAME, LABELS / 3), FRAME),
        (cart.OptimalTreeClassifier().fit([[1], [2]], ["sand", 'a "b"']), [[0], [3]]),
    ],
)
def test_round_trip_preserves_parameters_predictions_and_rules(model, X):
    restored = cart.from_json(cart.to_json(model))
    assert restored.get_params() == model.get_params()
    assert list(restored.predict(X)) == list(model.predict(X))
    assert restored.rules() == model.rules()
    assert list(restored.feature_importances_) == list(model.feature_importances_)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"version": 3}, "version 3"),
        ({"version": 2}, "no valid 'model'"),
        ({"format": "other"}, "not a saved tree"),
        ({"left": [0]}, "damaged"),
        ({"feature": [2] * MODEL.tree_.node_count}, "impossible column"),
        ({"left": [1] * MODEL.tree_.node_count}, "impossible column, parent or child"),
    ],
)
def test_invalid_document_is_rejected(overrides, message):
    with pytest.raises(ValueError, match=message):
        cart.from_json(json.dumps(json.loads(cart.to_json(MODEL)) | overrides))


@settings(max_examples=500)
@given(st.data())
def test_mutated_document_is_rejected_or_safe_to_use(data):
    document = json.loads(cart.to_json(MODEL))
    container, key = document, data.draw(st.sampled_from(sorted(document)))
    while isinstance(container[key], list) and container[key] and data.draw(st.integers(0, 3)):
        container, key = container[key], data.draw(st.integers(0, len(container[key]) - 1))
    container[key] = data.draw(
        st.integers(-2, 30) | st.sampled_from([None, 2**32, 1.5, "x", [], {}])
    )
    try:
        model = cart.from_json(json.dumps(document))
    except ValueError as error:
        assert "tree" in str(error)
    else:
        assert set(model.apply(FRAME)) <= {rule.node for rule in model.rules()}
        assert len(model.predict_proba(FRAME)) == len(FRAME)
