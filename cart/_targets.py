"""Validate and encode y and the sample weights."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cart._validation import convert_to_array, convert_to_floats, is_missing, sort_values
from cart.kernels import Array

MAX_CLASSES = 2**16 - 1
MAX_MAGNITUDE = 1e100

type ClassWeight = Mapping[Any, float] | str | None


class DataConversionWarning(UserWarning):
    """Input was converted to the expected shape."""


@dataclass(frozen=True, eq=False)
class Target:
    """Encoded target values and sample weights.

    Attributes
    ----------
    y : ndarray of shape (n_samples,)
        Indices into `classes`, or the values to predict in regression.
    classes : ndarray of shape (n_classes,) or None
        The class labels; None in regression.
    weights : ndarray of shape (n_samples,) or None
        Sample weights; None gives every sample weight 1.
    """

    y: Array
    classes: Array | None
    weights: Array | None = None

    def __post_init__(self) -> None:
        # The kernels index by `y` without bounds checks, so every instance is validated.
        if self.classes is not None and len(self.y):
            minimum = 0 if self.y.dtype.kind == "u" else self.y.min()
            index_limit = min(len(self.classes), MAX_CLASSES)
            if minimum < 0 or self.y.max() >= index_limit:
                raise ValueError(
                    f"y must contain class indices in [0, {index_limit}), got values from "
                    f"{self.y.min()} to {self.y.max()}."
                )
        dtype: type = np.float64
        if self.classes is not None:  # access is random, so a narrow dtype saves cache misses
            dtype = np.uint8 if len(self.classes) <= 256 else np.uint16
        object.__setattr__(self, "y", _ensure_contiguous_writable(self.y, dtype))
        if self.weights is not None:
            if self.weights.shape != self.y.shape:
                raise ValueError(
                    f"weights has shape {self.weights.shape}, but y has shape {self.y.shape}."
                )
            weights = _ensure_contiguous_writable(self.weights, np.float64)
            object.__setattr__(self, "weights", weights)

    def select_rows(self, rows: Array) -> Target:
        """Return the target of `rows`, an index array or a boolean mask."""
        weights = None if self.weights is None else self.weights[rows]
        return Target(self.y[rows], self.classes, weights)

    def multiply_weights(self, factors: Array) -> Target:
        """Return a copy with the weights multiplied by `factors`, of shape (n_samples,)."""
        return replace(self, weights=factors if self.weights is None else self.weights * factors)

    def compute_class_weights(self, class_weight: ClassWeight) -> Array:
        """Return a factor for each class. ``"balanced"`` equalizes the classes' sample counts."""
        assert self.classes is not None
        if class_weight is None:
            return np.ones(len(self.classes))
        if isinstance(class_weight, str) and class_weight == "balanced":
            counts = np.bincount(self.y, minlength=len(self.classes))
            factors: Array = len(self.y) / (np.count_nonzero(counts) * np.maximum(counts, 1))
            return factors
        if not isinstance(class_weight, Mapping):
            raise ValueError(
                f"class_weight must be None, 'balanced' or a dict, got {class_weight!r}."
            )
        labels = self.classes.tolist()
        unknown_labels = [label for label in class_weight if label not in labels]
        if unknown_labels and any(label not in class_weight for label in labels):
            raise ValueError(
                f"class_weight has keys {unknown_labels}, but the classes in y are {labels}."
            )
        return _validate_weights([class_weight.get(label, 1) for label in labels], "class_weight")

    def with_class_weight(self, class_weight: ClassWeight) -> Target:
        """Return a copy with each sample's weight multiplied by the factor of its class."""
        if class_weight is None:
            return self
        return self.multiply_weights(self.compute_class_weights(class_weight)[self.y])


def _ensure_contiguous_writable(array: Array, dtype: type) -> Array:
    """Normalise the array's flags, because Numba compiles a kernel for each combination."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.writeable else array.copy()


def encode_class_labels(y: Any, row_count: int, sample_weight: Any = None) -> Target:
    """Return the classification target for `y`, which must have `row_count` labels."""
    array = validate_vector(y, row_count)
    classes, class_indices = factorize_labels(array, "y")
    has_fractions = array.dtype.kind == "f" and (classes != np.round(classes)).any()
    if has_fractions and len(classes) > max(row_count / 2, 8):
        raise ValueError(
            f"Unknown label type: y looks continuous, with {len(classes):,} distinct values in "
            f"{row_count:,} samples. Use DecisionTreeRegressor to predict a number."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES:,}.")
    return Target(class_indices, classes, validate_sample_weight(sample_weight, row_count))


def encode_regression_values(y: Any, row_count: int, sample_weight: Any = None) -> Target:
    """Return the regression target for `y`, which must have `row_count` numbers."""
    values = convert_to_floats(validate_vector(y, row_count), "y")
    if not -MAX_MAGNITUDE <= values.min() <= values.max() <= MAX_MAGNITUDE:
        row = int(np.argmin(np.abs(values) <= MAX_MAGNITUDE))
        if np.isnan(values[row]):
            raise ValueError(f"y holds a missing value (NaN) in row {row}.")
        raise ValueError(
            f"y holds infinity or too large a value in row {row}: {values[row]:g}. The limit on "
            f"its magnitude is {MAX_MAGNITUDE:g}."
        )
    return Target(values, None, validate_sample_weight(sample_weight, row_count))


def validate_vector(data: Any, row_count: int, name: str = "y") -> Array:
    """Return `data` as an array of shape (row_count,), or raise ValueError."""
    if data is None:
        raise ValueError(f"This call requires {name} to be passed, but the target {name} is None.")
    array = convert_to_array(data, name)
    if array.ndim == 2 and array.shape[1] == 1:
        warnings.warn(
            f"A column-vector {name} was passed when a 1d array was expected.",
            DataConversionWarning,
            stacklevel=4,
        )
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must have shape ({row_count},), got {array.shape}.")
    if len(array) != row_count:
        raise ValueError(
            f"X has {row_count} samples, but {name} has {len(array)}: lengths must match."
        )
    return array


def factorize_labels(array: Array, name: str) -> tuple[Array, Array]:
    """Return the sorted distinct labels, and the index of each element among them."""
    if array.dtype.kind in "iu":
        minimum, maximum = int(array.min()), int(array.max())
        # Over a small range, counting is faster than sorting.
        if maximum - minimum < max(len(array), 256) and maximum < 2**63:
            offsets = array.astype(np.intp, copy=False)
            offsets = offsets - minimum if minimum else offsets
            is_present = np.bincount(offsets) > 0
            classes = (np.flatnonzero(is_present) + minimum).astype(array.dtype)
            return classes, offsets if is_present.all() else (np.cumsum(is_present) - 1)[offsets]

    if array.dtype == object:
        labels = array.tolist()
        distinct_labels = set(labels)
        if not any(map(is_missing, distinct_labels)):
            sorted_labels = sort_values(distinct_labels)
            indices = {label: index for index, label in enumerate(sorted_labels)}
            classes = np.fromiter(sorted_labels, object, len(sorted_labels))
            if {type(label) for label in sorted_labels} in ({int}, {float}, {bool}):
                classes = np.array(sorted_labels)
            return classes, np.fromiter(map(indices.__getitem__, labels), np.intp, len(labels))
    else:
        # Labels often occur in runs, so only the first label of each run is looked up.
        run_starts = np.flatnonzero(np.append([True], array[1:] != array[:-1]))
        run_labels = array[run_starts]
        classes = np.unique(run_labels)
        if classes.dtype.kind == "f" and np.isinf(classes).any():
            raise ValueError(f"{name} holds infinity in row {np.argmax(np.isinf(array))}.")
        if not is_missing(classes[-1]):
            run_lengths = np.diff(run_starts, append=len(array))
            return classes, np.repeat(np.searchsorted(classes, run_labels), run_lengths)
    row = next(row for row, label in enumerate(array) if is_missing(label))
    raise ValueError(f"{name} has a missing label (NaN or None) in row {row}. Drop those rows.")


def validate_sample_weight(sample_weight: Any, row_count: int) -> Array | None:
    """Return `sample_weight` as floats of shape (row_count,), broadcasting a scalar."""
    if sample_weight is None:
        return None
    if np.isscalar(sample_weight):
        sample_weight = np.full(row_count, sample_weight)
    weights = validate_vector(sample_weight, row_count, "sample_weight")
    return _validate_weights(weights, "sample_weight")


def _validate_weights(values: Any, name: str) -> Array:
    weights = convert_to_floats(np.asarray(values), name)
    if not 0 <= weights.min() <= weights.max() <= MAX_MAGNITUDE:
        index = int(np.argmin((weights >= 0) & (weights <= MAX_MAGNITUDE)))
        raise ValueError(
            f"{name} must be finite, not negative and at most {MAX_MAGNITUDE:g}, got "
            f"{weights.flat[index]:g} at index {index}."
        )
    if not weights.any():
        raise ValueError(f"Every {name} is zero: at least one weight must be above zero.")
    return weights
