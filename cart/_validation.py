"""Validation of scalar parameters, and conversion of array-like input."""

from collections.abc import Iterable
from math import ceil
from numbers import Integral, Real
from typing import Any

import numpy as np

from cart.kernels import Array


def validate_integer(name: str, value: Any, minimum: int) -> int:
    """Return `value` as an int, or raise ValueError unless it is an integer >= `minimum`."""
    if not _is_integer_at_least(value, minimum):
        raise ValueError(f"{name} must be an integer >= {minimum}, got {value!r}.")
    return int(value)


def validate_optional_integer(name: str, value: Any, minimum: int) -> int | None:
    """Validate as `validate_integer` does, but also accept None."""
    if value is None:
        return None
    if not _is_integer_at_least(value, minimum):
        raise ValueError(f"{name} must be None or an integer >= {minimum}, got {value!r}.")
    return int(value)


def _is_integer_at_least(value: Any, minimum: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= minimum


def validate_non_negative(name: str, value: Any) -> float:
    """Return `value` as a float, or raise ValueError unless it is a number >= 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise ValueError(f"{name} must be a number >= 0, got {value!r}.")
    return float(value)


def resolve_sample_count(name: str, value: Any, minimum: int, row_count: int) -> int:
    """Return the number of samples for `value`, an integer or a fraction of `row_count`."""
    if isinstance(value, float | np.floating) and 0 < value <= 1 and (value < 1 or minimum > 1):
        return max(minimum, ceil(value * row_count))
    return validate_integer(name, value, minimum)


def is_missing(value: Any) -> bool:
    """Return True for None, NaN, NaT and pandas' NA, whose comparisons are not booleans."""
    equals_itself = value == value
    return value is None or not (isinstance(equals_itself, bool | np.bool_) and equals_itself)


def sort_values(values: Iterable[Any]) -> list[Any]:
    """Sort `values`, by type name and repr if they are not mutually comparable."""
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (type(value).__name__, repr(value)))


def convert_to_array(data: Any, name: str) -> Array:
    """Convert as `np.asarray` does, but keep the numbers in a list that also contains strings."""
    if hasattr(data, "toarray"):
        raise TypeError(f"{name} is sparse, but dense data is required. Pass {name}.toarray().")
    if np.ma.isMaskedArray(data):
        return np.where(np.ma.getmaskarray(data), np.array(None), np.ma.getdata(data))
    try:
        array = np.asarray(data)
    except ValueError as error:
        raise ValueError(f"The rows of {name} are not all the same length.") from error
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} has dtype {array.dtype}.")
    if array.dtype.kind in "US" and not isinstance(data, np.ndarray):
        return np.asarray(data, dtype=object)
    return array


def convert_to_floats(array: Array, name: str) -> Array:
    """Convert `array` to float64, with NaN for each missing value."""
    try:
        if array.dtype == object:
            return np.array([np.nan if is_missing(item) else float(item) for item in array])
        return np.asarray(array, np.float64)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must hold numbers: {error}.") from error
