"""The estimator base class: scikit-learn's conventions, without depending on scikit-learn."""

import inspect
import sys
from functools import cache
from typing import Any, Self

import numpy as np
lazy from sklearn import utils as sklearn_utils  # used only when scikit-learn is the caller

from cart._features import Feature, encode_features
from cart._targets import (
    Target,
    encode_class_labels,
    encode_regression_values,
    factorize_labels,
    validate_sample_weight,
    validate_vector,
)
from cart.kernels import Array


class NotFittedError(ValueError, AttributeError):
    """Raised when an estimator is used before `fit`.

    If scikit-learn is imported, the error is also an instance of its ``NotFittedError``.
    """


@cache
def _create_combined_error_type(sklearn_error_type: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, sklearn_error_type), {})


class BaseEstimator:
    """Parameters are the constructor's arguments; fitted attributes end in an underscore."""

    _estimator_type = "classifier"
    _allows_missing = True
    features_: tuple[Feature, ...]

    def get_params(self, deep: bool = True) -> dict[str, Any]:  # noqa: FBT001, FBT002 (scikit-learn's signature)
        """Get the estimator's parameters.

        Parameters
        ----------
        deep : bool, default=True
            Include those of a nested estimator, named ``estimator__parameter``.

        Returns
        -------
        dict
            Parameter names mapped to their values.
        """
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and isinstance(value, BaseEstimator):
                params |= {f"{name}__{key}": item for key, item in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters. Their values are validated by `fit`.

        Parameters
        ----------
        **params
            Values by name, as `get_params` returns them.

        Returns
        -------
        self
        """
        for key, value in sorted(params.items()):
            if key not in (valid_params := self.get_params()):
                raise ValueError(
                    f"Invalid parameter {key!r}: {self!r} has {', '.join(valid_params)}."
                )
            name, _, nested_name = key.partition("__")
            if nested_name:
                getattr(self, name).set_params(**{nested_name: value})
            else:
                setattr(self, name, value)
        return self

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Compute the accuracy of a classifier, or the R^2 of a regressor.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The samples to predict.
        y : array-like of shape (n_samples,)
            The true values. A class that was absent in training counts as misclassified.
        sample_weight : array-like of shape (n_samples,), optional
            Non-negative weights ``w``; 1 by default.

        Returns
        -------
        float
            ``sum(w * (y == prediction)) / sum(w)`` for a classifier;
            ``1 - sum(w * (y - prediction) ** 2) / sum(w * (y - mean(y)) ** 2)`` for a regressor.
        """
        matrix, _ = self._encode_features(X)
        return self._score_encoded(matrix, self._encode_test_target(y, len(matrix), sample_weight))

    def __repr__(self) -> str:
        parameters = inspect.signature(type(self)).parameters
        arguments = [
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
            if repr(value) != repr(parameters[name].default)
        ]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __sklearn_tags__(self) -> Any:
        is_classifier = self._estimator_type == "classifier"
        return sklearn_utils.Tags(
            estimator_type=self._estimator_type,
            target_tags=sklearn_utils.TargetTags(required=True),
            classifier_tags=sklearn_utils.ClassifierTags() if is_classifier else None,
            regressor_tags=None if is_classifier else sklearn_utils.RegressorTags(),
            input_tags=sklearn_utils.InputTags(allow_nan=self._allows_missing),
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "features_")

    def _clone(self, **overrides: Any) -> Self:
        """Return an unfitted estimator with the same parameters, except for `overrides`."""
        return type(self)(**self.get_params(deep=False) | overrides)

    def _check_fitted(self) -> None:
        if self.__sklearn_is_fitted__():
            return
        error_type = NotFittedError
        if sklearn_exceptions := sys.modules.get("sklearn.exceptions"):
            error_type = _create_combined_error_type(sklearn_exceptions.NotFittedError)
        raise error_type(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _set_fitted_attributes(
        self, features: tuple[Feature, ...], classes: Array | None, *, has_feature_names: bool
    ) -> None:
        self.features_, self.n_features_in_ = features, len(features)
        if classes is not None:
            self.classes_, self.n_classes_ = classes, len(classes)
        if has_feature_names:
            self.feature_names_in_ = np.array([feature.name for feature in features], dtype=object)
        else:
            vars(self).pop("feature_names_in_", None)

    def _encode_features(self, X: Any) -> tuple[Array, bool]:
        """Return X encoded as in training, and whether it has no missing value."""
        self._check_fitted()
        check_names = hasattr(self, "feature_names_in_")
        return encode_features(X, self.features_, type(self).__name__, check_names=check_names)

    def _encode_training_target(self, y: Any, row_count: int, sample_weight: Any) -> Target:
        if self._estimator_type == "classifier":
            return encode_class_labels(y, row_count, sample_weight)
        return encode_regression_values(y, row_count, sample_weight)

    def _encode_test_target(self, y: Any, row_count: int, sample_weight: Any = None) -> Target:
        """Encode y with the training classes. All other labels share one additional index."""
        if self._estimator_type != "classifier":
            return encode_regression_values(y, row_count, sample_weight)
        labels, label_indices = factorize_labels(validate_vector(y, row_count), "y")
        class_indices = {label: index for index, label in enumerate(self.classes_.tolist())}
        is_type_mismatch = isinstance(labels[0], str) != isinstance(self.classes_[0], str)
        if is_type_mismatch and not any(label in class_indices for label in labels.tolist()):
            raise ValueError(
                f"y holds labels like {labels[0]!r}, but the classes are {list(class_indices)}."
            )
        unknown_index = len(class_indices)
        index_map = np.array(
            [class_indices.get(label, unknown_index) for label in labels.tolist()], np.uint16
        )
        weights = validate_sample_weight(sample_weight, row_count)
        return Target(index_map[label_indices], np.arange(unknown_index + 1), weights)

    def _score_encoded(self, matrix: Array, target: Target) -> float:
        raise NotImplementedError
