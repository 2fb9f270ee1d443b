"""Validate X and encode it as a float matrix, in which NaN is a missing value."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from cart._validation import convert_to_array, convert_to_floats, is_missing, sort_values
from cart.kernels import Array
from cart.kernels.sorting import MAX_ROWS

MAX_CATEGORIES = 1000
UNKNOWN_CATEGORY_CODE = -1


@dataclass(frozen=True)
class Feature:
    """The description of one column of X.

    Attributes
    ----------
    name : str
        The DataFrame's column name, or ``feature_0``, ``feature_1`` and so on.
    categories : tuple or None
        The values of a categorical feature; None for a numeric one. The encoded matrix contains
        category codes, which are indices into this tuple.
    has_missing : bool
        Whether any training value was missing.
    """

    name: str
    categories: tuple[Hashable, ...] | None = None
    has_missing: bool = False


def get_feature_names(X: Any) -> list[str] | None:
    """Return a DataFrame's column names if they are all strings, and otherwise None."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def encode_training_features(
    X: Any, categorical_features: Sequence[int | str] | None = None
) -> tuple[Array, tuple[Feature, ...]]:
    """Return the encoded matrix and the features inferred from X.

    Columns of strings, booleans or pandas categories are categorical, as are those listed in
    `categorical_features`.
    """
    table = _validate_table(X)
    names = get_feature_names(X) or [f"feature_{index}" for index in range(table.shape[1])]
    if len(set(names)) < len(names):
        duplicate_name = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"X has more than one column named {duplicate_name!r}.")
    categorical_indices = _resolve_categorical_indices(categorical_features, names)
    if not categorical_indices and _is_numeric_table(table):
        features = tuple(map(Feature, names))
    else:
        features = tuple(
            _infer_feature(
                name, _get_column(table, index), is_categorical=index in categorical_indices
            )
            for index, name in enumerate(names)
        )
    matrix, is_finite = _encode_table(table, features)
    if not is_finite:
        features = tuple(
            replace(feature, has_missing=bool(np.isnan(values).any()))
            for feature, values in zip(features, matrix.T, strict=True)
        )
    return matrix, features


def encode_features(
    X: Any, features: tuple[Feature, ...], estimator_name: str, *, check_names: bool
) -> tuple[Array, bool]:
    """Return X encoded with the training `features`, and whether it has no missing value."""
    table = _validate_table(X)
    actual_names, expected_names = get_feature_names(X), [feature.name for feature in features]
    if check_names and actual_names is not None and actual_names != expected_names:
        raise ValueError(
            "The feature names should match those that were passed during fit, in the same "
            f"order. Expected columns {expected_names}, but X has {actual_names}."
        )
    if table.shape[1] != len(features):
        raise ValueError(
            f"X has {table.shape[1]} features, but {estimator_name} is expecting {len(features)} "
            "features as input."
        )
    return _encode_table(table, features)


def _validate_table(X: Any) -> Any:
    """Return X as a non-empty DataFrame or 2-D array."""
    table = X if hasattr(X, "columns") else convert_to_array(X, "X")
    if len(table.shape) != 2 and table.shape != (0,):
        raise ValueError(
            f"X must have shape (n_samples, n_features), got {table.shape}. Reshape your data "
            "with X.reshape(-1, 1) for one feature or X.reshape(1, -1) for one sample."
        )
    if 0 in table.shape:
        empty_axis = "feature(s)" if table.shape[0] else "sample(s)"
        raise ValueError(
            f"X is empty: it has 0 {empty_axis} (shape={table.shape}) while a minimum of 1 is "
            "required."
        )
    if table.shape[0] >= MAX_ROWS:
        raise ValueError(f"X has {table.shape[0]:,} rows; the limit is {MAX_ROWS - 1:,}.")
    return table


def _is_numeric_table(table: Any) -> bool:
    dtypes = [table.dtype] if isinstance(table, np.ndarray) else table.dtypes
    return all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes)


def _get_column(table: Any, index: int) -> Any:
    return table[:, index] if isinstance(table, np.ndarray) else table[table.columns[index]]


def _resolve_categorical_indices(
    categorical_features: Sequence[int | str] | None, names: list[str]
) -> set[int]:
    if categorical_features is None:
        return set()
    if isinstance(categorical_features, str) or not isinstance(categorical_features, Iterable):
        raise ValueError(
            "categorical_features must be a list of column names or indices, got "
            f"{categorical_features!r}."
        )
    indices = set()
    for column in categorical_features:
        if isinstance(column, bool | np.bool_) or column not in (*names, *range(len(names))):
            raise ValueError(
                f"categorical_features contains {column!r}, but the columns of X are {names}."
            )
        indices.add(names.index(column) if isinstance(column, str) else int(column))
    return indices


def _infer_feature(name: str, column: Any, *, is_categorical: bool) -> Feature:
    is_categorical = is_categorical or str(column.dtype).lower().startswith("categor")
    array = np.asarray(column)
    if array.dtype.kind in "mM":
        raise ValueError(
            f"Column {name!r} holds dates or times ({array.dtype}). Convert them to numbers first."
        )
    if array.dtype.kind in "fiu" and not is_categorical:
        return Feature(name)
    try:
        values = [value for value in set(array.tolist()) if not is_missing(value)]
    except TypeError as error:
        raise TypeError(
            f"Column {name!r}: each argument must be a string or a number ({error})."
        ) from error
    if not is_categorical:
        labels = [value for value in values if isinstance(value, str | bytes | bool | np.bool_)]
        if not labels:
            return Feature(name)
        if numbers := [value for value in values if _is_numeric_value(value)]:
            example_label = next(
                (label for label in sort_values(labels) if not _is_numeric_value(label)), labels[0]
            )
            raise ValueError(
                f"Column {name!r} holds numbers such as {sort_values(numbers)[0]} and text such as "
                f"{example_label!r}. Convert it to numbers, or list it in categorical_features."
            )
    if len(values) > MAX_CATEGORIES:
        raise ValueError(
            f"Categorical column {name!r} has {len(values):,} distinct values; the limit is "
            f"{MAX_CATEGORIES:,}."
        )
    return Feature(name, tuple(sort_values(values)))


def _is_numeric_value(value: Any) -> bool:
    """Return True for a number or a decimal string, which suggest a numeric column."""
    if isinstance(value, str):
        return "." in value and value.strip().lstrip("-").replace(".", "", 1).isdecimal()
    return isinstance(value, Real) and not isinstance(value, bool)


def _encode_table(table: Any, features: tuple[Feature, ...]) -> tuple[Array, bool]:
    """Return the encoded matrix, and whether it has no missing value."""
    if _is_numeric_table(table) and all(feature.categories is None for feature in features):
        matrix = table if isinstance(table, np.ndarray) else table.to_numpy()
        if matrix.dtype not in (np.float32, np.float64):
            matrix = matrix.astype(np.float64)
    else:
        matrix = np.empty(table.shape)
        for index, feature in enumerate(features):
            matrix[:, index] = _encode_column(np.asarray(_get_column(table, index)), feature)
    is_finite = bool(np.isfinite(matrix).all())
    if not is_finite and np.isinf(matrix).any():
        row, index = np.argwhere(np.isinf(matrix))[0]
        raise ValueError(
            f"X holds infinity in column {features[index].name!r}, row {row}. Use NaN for a "
            "missing value."
        )
    return np.asarray(matrix), is_finite


def _encode_column(array: Array, feature: Feature) -> Array:
    if feature.categories is None:
        return convert_to_floats(array, f"Column {feature.name!r}")
    values = array.tolist()
    codes: dict[Any, float] = {category: code for code, category in enumerate(feature.categories)}
    for value in set(values).difference(codes):
        codes[value] = np.nan if is_missing(value) else UNKNOWN_CATEGORY_CODE
    return np.fromiter(map(codes.__getitem__, values), np.float64, len(values))
