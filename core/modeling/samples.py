"""The rows of a field that a tree is fitted to or scored on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cart.lowlevel import Array, Feature, Target
from data.caching import cache_results
from data.errors import DataError
from data.models.columns import DEPTH, FACIES, ZONE
from data.models.facies import Facies
from data.models.field import SCORED_ROLES, Field, Role, Well
from data.models.row_selection import ALL_ROWS, RowSelection

DEFAULT_LOGS = ("GR", "RHOB")


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """The rows that have a facies and the first two logs. Further logs may have gaps."""

    field: Field
    logs: tuple[str, ...]
    role: Role
    matrix: Array
    facies_indices: Array  # into `field.facies`
    depths: Array
    well_indices: Array  # into `field.get_wells(role)`
    excluded_counts: dict[str, int]  # of rows, by the first reason
    selection: RowSelection

    @property
    def cache_key(self) -> tuple[object, ...]:
        return self.field, self.logs, self.role, self.selection

    @property
    def deferred_byte_count(self) -> int:
        return self.matrix.nbytes  # of `sorted_matrix`

    def __len__(self) -> int:
        return len(self.facies_indices)

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        zones = self.field.wells[0].table.get(ZONE)
        return tuple(
            Feature(name, tuple(zones.cat.categories) if name == ZONE else None, bool(has_missing))
            for name, has_missing in zip(self.logs, np.isnan(self.matrix.min(axis=0)), strict=True)
        )

    @cached_property
    def sorted_matrix(self) -> Array:
        """`matrix` with each column sorted independently."""
        return np.sort(np.asfortranarray(self.matrix), axis=0)

    def select_well_rows(self, well_name: str | None = None) -> tuple[Well, slice]:
        """Return one of `field.wells` and the range of its samples, which are in order of depth.

        It is the well called `well_name` if that has samples, or else the first that has.
        """
        wells = list_whole_wells(self.field, self.role)
        indices = np.unique(self.well_indices).tolist()
        index = next((index for index in indices if wells[index].name == well_name), indices[0])
        start, stop = np.searchsorted(self.well_indices, [index, index + 1]).tolist()
        return wells[index], slice(start, stop)

    @property
    def commonest_facies(self) -> Facies:
        return self.field.facies[int(np.bincount(self.facies_indices).argmax())]

    def describe_excluded_rows(self) -> str:
        """Return how many rows were excluded and why, or an empty string if none were."""
        reasons = ", ".join(
            f"{count:,} {reason}" for reason, count in self.excluded_counts.items() if count
        )
        return f"{sum(self.excluded_counts.values()):,} left out: {reasons}" if reasons else ""

    def create_target(self, *, balanced: bool = False) -> Target:
        """Return the facies as a `cart` target. If `balanced`, all have the same total weight."""
        names = np.array([facies.name for facies in self.field.facies], dtype=object)
        target = Target(self.facies_indices, names)
        return target.with_class_weight("balanced" if balanced else None)


def list_whole_wells(field: Field, role: Role) -> list[Well]:
    """Return the well that each of `field.get_wells(role)` is, or is a part of."""
    return [
        well
        for well in field.wells
        if (well.role == role if well.holdout_depth is None else role in SCORED_ROLES)
    ]


def build_feature_matrix(table: pd.DataFrame, logs: tuple[str, ...]) -> Array:
    """Return the `logs` of a well's `table` as a float matrix, with a zone as its category code."""
    matrix = np.empty((len(table), len(logs)))
    for index, name in enumerate(logs):
        values = table[name]
        matrix[:, index] = values.cat.codes.where(values.notna()) if name == ZONE else values
    return matrix


def select_samples(
    field: Field, logs: tuple[str, ...], role: Role, selection: RowSelection = ALL_ROWS
) -> Samples:
    """Return the usable rows of the wells that have `role`. Raises DataError if there are none."""
    return _select_samples(field, logs, role, selection)


@cache_results(24)
def _select_samples(
    field: Field, logs: tuple[str, ...], role: Role, selection: RowSelection
) -> Samples:
    for name in logs:
        if not (name == ZONE and field.has_zones):
            field.get_log(name)
    wells = field.get_wells(role)
    if not wells:
        raise DataError(f"{field.title} has no labelled {role} well.")
    matrix = np.concatenate([build_feature_matrix(well.table, logs) for well in wells])
    facies_indices = np.concatenate([well.table[FACIES].cat.codes for well in wells])
    is_usable = facies_indices >= 0
    excluded_counts = {"with no facies label": int((~is_usable).sum())}
    for name, values in zip(logs[:2], matrix.T, strict=False):
        is_missing = is_usable & np.isnan(values)
        excluded_counts[f"with no {name}"] = int(is_missing.sum())
        is_usable &= ~is_missing
    if not is_usable.any():
        raise DataError(
            f"No row of {field.describe_wells(role)} has a facies together with "
            f"{' and '.join(logs[:2])}."
        )
    if selection:
        is_usable = _apply_selection(selection, wells, is_usable, excluded_counts)
        if not is_usable.any():
            raise DataError(
                f"No labelled row of {field.describe_wells(role)}, for {role}, has "
                f"{selection.describe_rows()}."
            )
    depths = np.concatenate([well.table[DEPTH] for well in wells])
    well_indices = np.repeat(np.arange(len(wells)), [len(well.table) for well in wells])
    return Samples(
        field,
        logs,
        role,
        matrix[is_usable],
        facies_indices[is_usable].astype(np.uint8),
        depths[is_usable],
        well_indices[is_usable],
        excluded_counts,
        selection,
    )


def _apply_selection(
    selection: RowSelection, wells: Sequence[Well], is_usable: Array, counts: dict[str, int]
) -> Array:
    """Return `is_usable` within `selection`, and add the other rows to `counts` by reason."""
    steps = {
        "outside the zones": RowSelection(selection.zones),
        "outside the filters": RowSelection(filters=selection.filters),
    }
    for reason, step in steps.items():
        mask = np.concatenate([step.compute_mask(well.table, len(well.table)) for well in wells])
        counts[reason] = int((is_usable & ~mask).sum())
        is_usable = is_usable & mask
    return is_usable


def list_feature_names(field: Field) -> list[str]:
    """Return every column that a tree may split on: the logs, then any zone."""
    names = [log.name for log in field.logs]
    return [*names, ZONE] if field.has_zones else names
