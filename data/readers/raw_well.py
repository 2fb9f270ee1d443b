"""The rows of one well before assembly, in order of depth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import DEPTH, SOURCE_DEPTH
from data.models.depth_labels import format_depth
from data.models.names import normalise_well_name
from data.models.units import Unit

_MIN_MEAN_RUN_LENGTH = 4  # with shorter monotonic runs, the rows are unsorted and not stacked
_MIN_OVERLAP_COUNT = 3


@dataclass
class RawWell:
    """One well's rows in order of depth, with only the columns that its files have.

    `names` has the preferred name first. `source` and `depth_unit` are those of the file that gave
    its depth grid. The SOURCE_DEPTH column is in `depth_unit`, which is None if it is not stated.
    """

    names: tuple[str, ...]
    source: str
    depth_unit: Unit | None
    table: pd.DataFrame
    uwi: str = ""
    has_vertical_depths: bool = False
    position: tuple[int, int] = (0, 0)  # the index of its first table, and its order in that table

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def depth_symbol(self) -> str:
        return "m" if self.depth_unit else ""

    @property
    def aliases(self) -> tuple[str, ...]:
        """`names`, and the UWI if there is one."""
        return (*self.names, self.uwi) if self.uwi else self.names

    def describe_range(self) -> str:
        depths = self.table[DEPTH]
        return f"{depths.min():g} to {format_depth(depths.max(), self.depth_symbol)}"

    def with_depth_unit(self, unit: Unit) -> RawWell:
        """Return this well, whose unit was not stated, with its depths converted from `unit`."""
        return replace(self, depth_unit=unit, table=convert_depths(self.table, [DEPTH], unit))

    def has_name(self, name: str) -> bool:
        """Return whether `name` is one of `names`, ignoring case and spacing."""
        return normalise_well_name(name) in map(normalise_well_name, self.names)

    def get_override[T](self, overrides_by_well: Mapping[str, T], default: T) -> T:
        """Return the first entry whose key is a name of this well, or `default`."""
        matches = (value for name, value in overrides_by_well.items() if self.has_name(name))
        return next(matches, default)


def convert_depths(rows: pd.DataFrame, columns: Iterable[str], unit: Unit) -> pd.DataFrame:
    """Return `rows` with those of `columns` that it has converted from `unit` to metres."""
    if unit.factor == 1:
        return rows
    return rows.assign(
        **{name: (rows[name] * unit.factor).round(10) for name in columns if name in rows}
    )


def validate_single_well(rows: pd.DataFrame) -> None:
    """Raise `DataError` if `rows` has long runs over the same depths, as stacked wells do."""
    if rows[DEPTH].is_monotonic_increasing:
        return
    depths = rows.drop_duplicates()[DEPTH]
    step_signs = np.sign(np.diff(depths))
    reverse_sign = -1 if step_signs.sum() >= 0 else 1
    run_starts = np.flatnonzero(step_signs == reverse_sign) + 1
    if len(depths) < _MIN_MEAN_RUN_LENGTH * (len(run_starts) + 1):
        return
    runs = np.split(depths.to_numpy(), run_starts)
    for run_start, (previous_run, run) in zip(run_starts, pairwise(runs), strict=True):
        overlap_count = min(_count_in_range(previous_run, run), _count_in_range(run, previous_run))
        if overlap_count >= _MIN_OVERLAP_COUNT:
            raise DataError(
                f"the depths start again on line {depths.index[run_start]}, as if another well "
                "began, but no column names the wells. Add a WELL column, or "
                "say which column that is."
            )


def _count_in_range(depths: NDArray[np.float64], reference: NDArray[np.float64]) -> int:
    return int(((depths >= reference.min()) & (depths <= reference.max())).sum())


def sort_by_depth(rows: pd.DataFrame, well_name: str, notes: list[str]) -> pd.DataFrame:
    """Return `rows` in order of depth, without exact duplicates. Appends to `notes`."""
    if not rows[DEPTH].is_monotonic_increasing:
        notes.append(f"the rows of {well_name} were sorted by depth.")
        rows = rows.sort_values(DEPTH, kind="stable")
    if (np.diff(rows[DEPTH]) == 0).any():
        original_count = len(rows)
        rows = rows.drop_duplicates()
        if duplicate_count := original_count - len(rows):
            notes.append(f"{duplicate_count:,} repeated row(s) of {well_name} were counted once.")
        repeated_depths = rows[DEPTH][rows[DEPTH].duplicated()]
        if len(repeated_depths):
            notes.append(
                f"{well_name} has different rows at one depth {len(repeated_depths):,} time(s), "
                f"first at {rows[SOURCE_DEPTH][repeated_depths.index[0]]:g}. All were kept; check "
                "that it is really one well."
            )
    return rows.reset_index(drop=True)
