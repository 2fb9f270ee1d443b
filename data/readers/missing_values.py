"""The words and sentinel numbers that files use for a missing value."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from data.models.quantities import RESISTIVITY_LOGS, get_quantity

_NULL_WORDS = frozenset(
    {"", "-", "--", "?", "na", "n/a", "#n/a", "<na>", "nan"}
    | {"null", "(null)", "none", "undef", "undefined"}
)
_ERROR_VALUE_PATTERN = re.compile(
    r"#[^\d\s]\S*[!?]|#(n/?[abdv]|н/д|getting_data)( n/a)?|err:\d{3}"  # spreadsheets, any language
    r"|[-+]?1[.,]#(ind|inf|io|qnan|snan|qo|j|r)\d*|[-+]?(nan|nan\(\w+\)|inf|infinity)"  # C runtimes
    r"|#{2,}|\*{2,}"  # a number that overflowed its column
)

_SENTINELS = (
    *(-999.0, -999.25, -999.9, -999.99, -999.999),
    *(-9999.0, -9999.25, -9999.9, -9999.99, -99999.0, -99999.99, -999999.0),
    *(-32767.0, -32768.0, 1e30, -1e30),
)
# These can be real values of an unknown log or of a resistivity, but of no other standard log.
_STANDARD_LOG_SENTINELS = (-99.0, -99.9, -99.99, 999.25, 999.99, 9999.0, 9999.25, 9999.99, 99999.0)
_ROUNDED_SENTINELS = np.array([-999.0, -999.2, -999.25, -999.3, -999.9, -999.99, -999.999])
_SINGLE_PRECISION_ERROR = 1e-4
_MAX_CROSSING_STEP = 20


def is_null_word(text: str) -> bool:
    """Return whether `text` stands for a missing value, or for an error such as `#REF!`."""
    text = text.strip().casefold()
    return text in _NULL_WORDS or bool(_ERROR_VALUE_PATTERN.fullmatch(text))


def get_sentinels(declared_null: float | None) -> tuple[float, ...]:
    """Return the common sentinels, and `declared_null` if the file has one."""
    return _SENTINELS if declared_null is None else (*_SENTINELS, declared_null)


def get_depth_sentinels(declared_null: float | None) -> tuple[float, ...]:
    """Return the sentinels of a depth curve, in which a non-negative `declared_null` is valid."""
    if declared_null is not None and declared_null < 0:
        return get_sentinels(declared_null)
    return _SENTINELS


def find_missing_values(
    values: NDArray[np.float64], curve_type: str, declared_null: float | None
) -> NDArray[np.bool_]:
    """Return a mask of the `values` that are sentinels in a log of `curve_type`."""
    is_declared = values == (np.nan if declared_null is None else declared_null)
    if not (((values <= -99) | (values >= 999)) & ~is_declared).any():  # the range of the sentinels
        return np.asarray(is_declared)
    sentinels = get_sentinels(declared_null)
    if get_quantity(curve_type) and curve_type not in RESISTIVITY_LOGS:
        sentinels += _STANDARD_LOG_SENTINELS
    is_missing: NDArray[np.bool_] = np.isin(values, sentinels) | (abs(values) >= 1e30)
    is_near_null = (values > -1000) & (values <= -999)  # -999.25 after any rounding
    if get_quantity(curve_type):
        return is_missing | is_near_null
    # Any other log may really pass through a sentinel, as an elevation does.
    is_near_null &= ~is_missing
    candidates = values[is_near_null]
    is_missing[is_near_null] = np.any(
        [abs(candidates - sentinel) < _SINGLE_PRECISION_ERROR for sentinel in _ROUNDED_SENTINELS],
        axis=0,
    )
    is_undeclared = is_missing & (abs(values) < 1e30) & ~is_declared
    if is_undeclared.any():
        is_missing &= ~(is_undeclared & _find_crossings(values, is_missing))
    return is_missing


def _find_crossings(
    values: NDArray[np.float64], is_sentinel: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Return a mask of the sentinels on a steady rise or fall that has a real value nearby."""
    with np.errstate(invalid="ignore", over="ignore"):
        steps = np.diff(values)
        if not len(steps):
            return np.zeros_like(is_sentinel)
        before, after = np.r_[steps[0], steps], np.r_[steps, steps[-1]]
        is_steady = (before * after > 0) & (np.fmax(abs(before), abs(after)) <= _MAX_CROSSING_STEP)
        real_values = np.pad(np.where(is_sentinel, np.nan, values), 3, constant_values=np.nan)
        windows = sliding_window_view(real_values, 7)[is_steady & is_sentinel]
        distances = abs(windows - values[is_steady & is_sentinel, None])
    is_crossing: NDArray[np.bool_] = is_steady & is_sentinel
    is_crossing[is_crossing.copy()] = (distances <= _MAX_CROSSING_STEP).any(axis=1)
    return is_crossing
