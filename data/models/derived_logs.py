"""Logs that are computed from other logs, one sample at a time."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.cache_keys import FieldsCacheKey

DERIVED_DECIMALS = 4


@dataclass(frozen=True)
class Term(FieldsCacheKey):
    """(`log` - `offset`) / `divisor`."""

    log: str
    offset: float = 0
    divisor: float = 1


def sum_terms(
    terms: tuple[Term, ...], columns: pd.DataFrame | Mapping[str, Any]
) -> NDArray[np.float64]:
    values = [(np.asarray(columns[term.log], float) - term.offset) / term.divisor for term in terms]
    return sum(values[1:], values[0])


@dataclass(frozen=True)
class DerivedLog(FieldsCacheKey):
    """The sum of `terms`, limited to the range 0 to 1 if `is_clipped`, then rounded."""

    name: str
    terms: tuple[Term, ...]
    _: KW_ONLY
    is_clipped: bool = False

    @property
    def source_logs(self) -> tuple[str, ...]:
        return tuple(term.log for term in self.terms)

    def compute_values(self, columns: pd.DataFrame | Mapping[str, Any]) -> NDArray[np.float64]:
        values = sum_terms(self.terms, columns)
        return (values.clip(0, 1) if self.is_clipped else values).round(DERIVED_DECIMALS)
