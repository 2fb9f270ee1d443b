"""Wells and fields."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from data.errors import DataError
from data.models.columns import DEPTH, FACIES, ZONE
from data.models.depth_labels import format_depth
from data.models.derived_logs import DerivedLog
from data.models.facies import HIDDEN_FACIES, Facies
from data.models.log import Log
from data.models.normalisation import GrReference
from data.models.units import METRES, Unit

type Role = Literal["training", "validation", "blind", "unused"]

SCORED_ROLES: tuple[Role, ...] = ("training", "validation")


@dataclass(frozen=True, eq=False)
class Well:
    """The samples of one well.

    Attributes
    ----------
    table
        Has the columns DEPTH (in metres, ascending), every log of the field, FACIES and
        optionally ZONE. FACIES and ZONE are categorical, with the same categories in every well
        of a field.
    holdout_depth
        Set only if this well supplies both training and validation samples: those at or below
        this depth are for validation.
    uwi
        The unique well identifier in its files, or "".
    depth_unit
        The unit of the depths in the file that gave its depth grid. None if no file states it:
        DEPTH then has the files' values, and must not be called metres.
    source_depths
        Set only if the depths in its files differ from DEPTH. See `get_source_depths`.
    measured_gr
        Set only if the GR in `table` is normalised. See `measured_table`. Both series are aligned
        with `table` by index, so they stay valid when rows are selected.
    uncropped_gr
        Set only if a depth range has removed rows. See `gr_source_table`.
    """

    name: str
    role: Role
    table: pd.DataFrame
    holdout_depth: float | None = None
    uwi: str = ""
    depth_unit: Unit | None = METRES
    source_depths: pd.Series | None = None
    measured_gr: pd.Series | None = None
    uncropped_gr: pd.DataFrame | None = None

    @property
    def is_labelled(self) -> bool:
        return bool(self.table[FACIES].notna().any())

    @property
    def depth_symbol(self) -> str:
        """The unit of DEPTH: "m", or "" if it is not stated."""
        return "m" if self.depth_unit else ""

    @property
    def measured_table(self) -> pd.DataFrame:
        """`table` with GR as it was measured, even if the field is normalised."""
        if self.measured_gr is None or "GR" not in self.table:
            return self.table
        return self.table.assign(GR=self.measured_gr.reindex(self.table.index))

    @property
    def gr_source_table(self) -> pd.DataFrame:
        """DEPTH, measured GR and any ZONE of the whole well, which give its GR percentiles."""
        return self.measured_table if self.uncropped_gr is None else self.uncropped_gr

    def has_log(self, name: str) -> bool:
        """Return whether the column `name` has at least one value."""
        return name in self.table and bool(self.table[name].notna().any())

    def get_source_depths(self) -> NDArray[np.float64]:
        """Return the depth of each row of `table` as it is in the files, in `depth_unit`."""
        depths = self.table[DEPTH] if self.source_depths is None else self.source_depths
        return np.asarray(depths.reindex(self.table.index), float)


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """A set of wells that share their logs and facies.

    `key` and `revision` together identify the measured contents. `revision` is the seed and size
    of a synthetic field, or a hash of the inputs of any other. `gr_reference` is set if GR is
    normalised. `derived_logs` defines those of `logs` that are computed, and is never stored.
    """

    key: str
    title: str
    wells: tuple[Well, ...]
    logs: tuple[Log, ...]
    facies: tuple[Facies, ...]
    credit: str = ""
    revision: str = ""
    gr_reference: GrReference | None = None
    derived_logs: tuple[DerivedLog, ...] = ()

    def __repr__(self) -> str:
        return f"Field({self.key!r}, {self.revision!r})"

    @property
    def cache_key(self) -> tuple[object, ...]:
        return "Field", self.key, self.revision, bool(self.gr_reference), bool(self.derived_logs)

    @property
    def depth_symbol(self) -> str:
        """The `depth_symbol` that all wells share, or "" if any well's unit is not stated."""
        return "m" if all(well.depth_unit for well in self.wells) else ""

    @property
    def has_zones(self) -> bool:
        return ZONE in self.wells[0].table

    @property
    def zones(self) -> tuple[str, ...]:
        return tuple(self.wells[0].table[ZONE].cat.categories) if self.has_zones else ()

    @property
    def validation_well(self) -> Well:
        """The first whole well that supplies validation samples, or else the first well."""
        candidates = (
            well
            for well in self.wells
            if well.role == "validation" or well.holdout_depth is not None
        )
        return next(candidates, self.wells[0])

    def get_log(self, name: str) -> Log:
        """Return the log called `name`, or raise `DataError`."""
        for log in self.logs:
            if log.name == name:
                return log
        log_names = ", ".join(log.name for log in self.logs)
        raise DataError(f"{self.title} has no log called {name}. Its logs are {log_names}.")

    def resolve_zone(self, name: str) -> str:
        """Return the zone called `name` in any case, or raise `DataError`."""
        zones = self.zones
        if name in zones:
            return name
        for zone in zones:
            if zone.casefold() == name.strip().casefold():
                return zone
        advice = f"The zones are {', '.join(zones)}." if zones else "Add a file of tops or zones."
        raise DataError(f"There is no zone called {name}. {advice}")

    def get_well(self, name: str) -> Well:
        """Return the well called `name`, or raise `DataError`."""
        for well in self.wells:
            if well.name == name:
                return well
        well_names = ", ".join(well.name for well in self.wells)
        raise DataError(f"There is no well called {name}. The wells are {well_names}.")

    def get_wells(self, role: Role) -> tuple[Well, ...]:
        """Return the wells with `role`. A well with a `holdout_depth` gives only that part."""
        wells = []
        for well in self.wells:
            if well.holdout_depth is None:
                if well.role == role:
                    wells.append(well)
            elif role in SCORED_ROLES:
                is_held_out = well.table[DEPTH] >= well.holdout_depth
                side, mask = (
                    ("above", ~is_held_out) if role == "training" else ("below", is_held_out)
                )
                depth = format_depth(well.holdout_depth, well.depth_symbol, ".1f")
                name = f"{well.name} {side} {depth}"
                wells.append(replace(well, name=name, role=role, table=well.table[mask]))
        return tuple(wells)

    def find_blind_only_facies(self) -> set[str]:
        """Return the names of the facies that a blind well has and no other well has."""
        if all(well.role != "blind" for well in self.wells):
            return set()
        is_blind, is_elsewhere = np.zeros((2, len(self.facies) + 1), bool)  # the last is code -1
        for well in self.wells:
            (is_blind if well.role == "blind" else is_elsewhere)[well.table[FACIES].array.codes] = (
                True
            )
        return {
            self.facies[index].name for index in np.flatnonzero(is_blind[:-1] & ~is_elsewhere[:-1])
        }

    @cached_property
    def public_facies(self) -> tuple[Facies, ...]:
        """`facies`, with a placeholder for each that would reveal the labels of a blind well."""
        hidden_names = self.find_blind_only_facies()
        return tuple(
            HIDDEN_FACIES if facies.name in hidden_names else facies for facies in self.facies
        )

    def describe_wells(self, role: Role) -> str:
        """Return the names of the wells with `role`, or their count if there are over two."""
        names = [well.name for well in self.get_wells(role)]
        return " and ".join(names) if len(names) < 3 else f"{len(names)} wells"
