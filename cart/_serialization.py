"""Serialize a fitted tree as JSON. The keys are the saved-tree format's, not attribute names.

Version 2 is version 1 with a "model" object, in which an application describes the tree's inputs
and classes. This package passes that object through without interpreting it.
"""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from cart._estimators import DecisionTreeClassifier, DecisionTreeRegressor
from cart._features import Feature
from cart._impurity import IMPURITY_FUNCTIONS
from cart._optimal_estimator import OptimalTreeClassifier
from cart._splits import Splits
from cart._tree import Tree
from cart._tree_estimator import TreeEstimator
from cart.kernels import Array

FORMAT_NAME = "cart-tree"

_ESTIMATOR_TYPES = frozendict[str, type[TreeEstimator]](
    DecisionTreeClassifier=DecisionTreeClassifier,
    DecisionTreeRegressor=DecisionTreeRegressor,
    OptimalTreeClassifier=OptimalTreeClassifier,
)


def to_json(estimator: TreeEstimator) -> str:
    """Serialize a fitted tree estimator.

    Parameters
    ----------
    estimator : DecisionTreeClassifier, DecisionTreeRegressor or OptimalTreeClassifier
        A fitted estimator.

    Returns
    -------
    str
        A versioned JSON document that `from_json` reads.

    Raises
    ------
    ValueError
        If a class label or category is not a string, number or boolean.
    """
    return encode_document(estimator)


def encode_document(estimator: TreeEstimator, metadata: Mapping[str, Any] | None = None) -> str:
    """Return the document of `to_json`: in version 2 if there is `metadata`, else in version 1."""
    tree = estimator._get_fitted_tree()
    splits, params = tree.splits, estimator.get_params()
    for label in () if tree.classes is None else tree.classes.tolist():
        _validate_label(label)
    for feature in tree.features:
        for category in feature.categories or ():
            _validate_label(category)
    if isinstance(params.get("class_weight"), Mapping):  # JSON object keys can only be strings
        params["class_weight"] = list(params["class_weight"].items())
    if params.get("categorical_features") is not None:
        params["categorical_features"] = list(params["categorical_features"])
    params.pop("random_state", None)
    document = {
        "format": FORMAT_NAME,
        "version": 1 if metadata is None else 2,
        **({} if metadata is None else {"model": metadata}),
        "estimator": type(estimator).__name__,
        "params": params,
        "named": hasattr(estimator, "feature_names_in_"),
        "proven_optimal": getattr(estimator, "proven_optimal_", None),
        "criterion": tree.criterion,
        "columns": [
            {"name": feature.name, "values": feature.categories, "has_gaps": feature.has_missing}
            for feature in tree.features
        ],
        "classes": tree.classes,
        "feature": splits.feature,
        "left": splits.left,
        "member_start": splits.category_offsets,
        "members": splits.category_codes,
        "missing_left": splits.missing_left,
        "cutoff": [_encode_threshold(threshold) for threshold in splits.threshold.tolist()],
        "count": tree.sample_count,
        "value": tree.value,
        "spread": tree.moments,
    }
    return json.dumps(document, default=lambda array: array.tolist(), allow_nan=False)


def from_json(text: str | bytes) -> TreeEstimator:
    """Deserialize a fitted tree estimator. The document is validated, and no code in it runs.

    Parameters
    ----------
    text : str or bytes
        A document from `to_json`, or a tree that Cutoffs saved.

    Returns
    -------
    DecisionTreeClassifier, DecisionTreeRegressor or OptimalTreeClassifier
        The fitted estimator.

    Raises
    ------
    ValueError
        If `text` is not a saved tree, has an unsupported version, or is inconsistent.
    """
    return decode_document(text)[0]


def decode_document(text: str | bytes) -> tuple[TreeEstimator, Any]:
    """Return the estimator of `from_json`, and the unvalidated metadata, or None in version 1."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is not a saved tree: it is not JSON ({error}).") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT_NAME:
        raise ValueError(f"This is not a saved tree: its format is not {FORMAT_NAME!r}.")
    if document.get("version") not in (1, 2):
        raise ValueError(
            f"This tree was saved in format version {document.get('version')!r}, and this release "
            "reads versions 1 and 2."
        )
    try:
        return _read_estimator(document), dict(document["model"]) if document[
            "version"
        ] == 2 else None
    except KeyError as error:
        raise ValueError(f"The saved tree is damaged: it has no valid {error}.") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"The saved tree is damaged: {error}") from error


def _encode_threshold(threshold: float) -> float | str | None:
    """Encode NaN as null and infinity as a string, because JSON has neither."""
    if np.isnan(threshold):
        return None
    return threshold if np.isfinite(threshold) else str(threshold)


def _validate_label(label: Any) -> Any:
    if not isinstance(label, str | int | float):
        raise ValueError(f"Labels in JSON must be text, numbers or booleans, not {label!r}.")
    return label


def _read_floats(document: dict[str, Any], key: str) -> Array:
    array = np.array(document[key], np.float64)
    _check_numbers(key, array, np.isfinite(array))
    return array


def _read_integers(document: dict[str, Any], key: str) -> Array:
    array = _read_floats(document, key)
    _check_numbers(key, array, (array == array.round()) & (array >= 0) & (array < 2**31))
    return array.astype(np.int64)


def _check_numbers(key: str, array: Array, is_valid: Array) -> None:
    if not is_valid.all():
        raise ValueError(f"its {key} list holds {array[~is_valid][0]:g}, which is out of range.")


def _read_splits(document: dict[str, Any]) -> Splits:
    features = tuple(
        Feature(
            str(column["name"]),
            None if column["values"] is None else tuple(map(_validate_label, column["values"])),
            bool(column["has_gaps"]),
        )
        for column in document["columns"]
    )
    splits = Splits(
        features,
        threshold=np.array(document["cutoff"], np.float64),
        missing_left=_read_integers(document, "missing_left"),
        feature=_read_integers(document, "feature"),
        left=_read_integers(document, "left"),
        category_offsets=_read_integers(document, "member_start"),
        category_codes=_read_integers(document, "members"),
    )
    category_counts = np.array([len(feature.categories or ()) for feature in features])
    code_limits = np.repeat(category_counts[splits.feature], np.diff(splits.category_offsets))
    if (is_invalid := splits.category_codes >= code_limits).any():
        index = is_invalid.argmax()
        raise ValueError(
            f"members[{index}] is {splits.category_codes[index]}, but its column has "
            f"{code_limits[index]} values."
        )
    is_categorical = np.array([feature.categories is not None for feature in features])
    is_numeric_split = ~is_categorical[splits.feature] & (splits.left != 0)
    if (is_invalid := np.isnan(splits.threshold) == is_numeric_split).any():
        node = is_invalid.argmax()
        expected = "a number" if is_numeric_split[node] else "null"
        raise ValueError(f"cutoff[{node}] is {splits.threshold[node]}, expected {expected}.")
    return splits


def _read_estimator(document: dict[str, Any]) -> TreeEstimator:
    splits = _read_splits(document)
    estimator_type, classes, moments = _ESTIMATOR_TYPES[document["estimator"]], None, None
    value, criterion = _read_floats(document, "value"), document["criterion"]
    if estimator_type is DecisionTreeRegressor:
        moments = _read_floats(document, "spread")
    else:
        labels = list(map(_validate_label, document["classes"]))
        classes = np.array(labels, None if len(set(map(type, labels))) == 1 else object)
        if criterion not in IMPURITY_FUNCTIONS:
            raise ValueError(
                f"criterion is {criterion!r}, expected one of {[*IMPURITY_FUNCTIONS]}."
            )
        _check_numbers("value", value, value >= 0)
        if not value.any():
            raise ValueError("its value list has no positive class weight.")
    tree = Tree(splits, criterion, classes, _read_integers(document, "count"), value, moments)

    params = dict(document["params"])
    if isinstance(params.get("class_weight"), list):
        params["class_weight"] = dict(params["class_weight"])
    estimator = estimator_type(**params)._set_tree(tree, has_feature_names=bool(document["named"]))
    if isinstance(estimator, OptimalTreeClassifier):
        estimator.proven_optimal_ = bool(document["proven_optimal"])
    return estimator
