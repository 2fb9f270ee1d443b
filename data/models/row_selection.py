"""A selection of a well's rows, by zone and by the range of any log."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.cache_keys import FieldsCacheKey
from data.errors import DataError
from data.models.columns import ZONE


def _format_bound(bound: float | None) -> str:
    return "" if bound is None else repr(float(bound)).removesuffix(".0")


@dataclass(frozen=True)
class RowFilter(FieldsCacheKey):
    """Selects the rows with `low` <= `log` <= `high`. A bound of None is no limit.

    A row without a value of `log` is selected only if `keeps_missing`.
    """

    log: str
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    keeps_missing: bool = False

    def __post_init__(self) -> None:
        if not all(bound is None or math.isfinite(bound) for bound in (self.low, self.high)):
            raise DataError(f"The filter {self.format_text()} needs finite bounds.")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise DataError(
                f"The filter on {self.log} has a lower bound ({_format_bound(self.low)}) above its "
                f"upper bound ({_format_bound(self.high)})."
            )

    @classmethod
    def parse_text(cls, text: str) -> Self:
        """Return the filter that `text` gives as LOG=LOW:HIGH, or raise DataError."""
        log, _, bounds = text.rpartition("=")
        try:
            low, high = (float(bound) if bound.strip() else None for bound in bounds.split(":"))
        except ValueError:
            log = ""
        if not log.strip():
            raise DataError(
                f"The filter {text} is not of the form LOG=LOW:HIGH, such as GR=20:150 or CALI=:14."
            )
        return cls(log.strip(), low, high)

    def format_text(self) -> str:
        return f"{self.log}={_format_bound(self.low)}:{_format_bound(self.high)}"

    def describe_range(self) -> str:
        low, high = _format_bound(self.low), _format_bound(self.high)
        if low and high:
            text = f"from {low} to {high}"
        else:
            text = f"at least {low}" if low else f"at most {high}" if high else "present"
        return f"{self.log} {text}{' or missing' if self.keeps_missing else ''}"

    def compute_mask(self, values: NDArray[np.float64]) -> NDArray[np.bool_]:
        low = -np.inf if self.low is None else self.low
        high = np.inf if self.high is None else self.high
        mask = (low <= values) & (values <= high)
        return mask | np.isnan(values) if self.keeps_missing else mask


@dataclass(frozen=True)
class RowSelection(FieldsCacheKey):
    """The rows that are in any of `zones`, if there are some, and pass all of `filters`."""

    zones: tuple[str, ...] = ()
    filters: tuple[RowFilter, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.zones or self.filters)

    def list_columns(self, *, required_only: bool = False) -> list[str]:
        """Return the columns that are read, or only those without which no row is selected."""
        logs = [item.log for item in self.filters if not (required_only and item.keeps_missing)]
        return list(dict.fromkeys([ZONE, *logs] if self.zones else logs))

    def _compute_zone_mask(self, column: pd.Series | pd.Categorical) -> NDArray[np.bool_]:
        """Look up the category codes, which is several times as fast as `isin`."""
        values = column.array if isinstance(column, pd.Series) else column
        is_selected = [zone in self.zones for zone in values.categories.tolist()]
        mask: NDArray[np.bool_] = np.array([*is_selected, False]).take(values.codes)
        return mask  # a missing zone has code -1, which takes the last item

    def compute_mask(
        self, columns: pd.DataFrame | Mapping[str, Any], row_count: int
    ) -> NDArray[np.bool_]:
        """Return whether each row is selected. An absent column has only missing values."""
        mask = np.ones(row_count, bool)
        if self.zones:
            mask &= self._compute_zone_mask(columns[ZONE]) if ZONE in columns else False
        for item in self.filters:
            mask &= item.compute_mask(np.asarray(columns.get(item.log, np.nan), float))
        return mask

    def describe_rows(self) -> str:
        """Return a phrase such as "zone Upper or Lower, and GR at most 80"."""
        zones = [f"zone {' or '.join(self.zones)}"] if self.zones else []
        return ", and ".join([*zones, *(item.describe_range() for item in self.filters)])


ALL_ROWS = RowSelection()
