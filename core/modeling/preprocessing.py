"""What a model does to a well's measured logs before its tree reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cart.lowlevel import Array
from core.modeling.derivation import select_derived_logs
from data.errors import DataError
from data.models.columns import ZONE
from data.models.derived_logs import DerivedLog
from data.models.field import Field, Well
from data.models.normalisation import GrReference, normalise_gr
from data.models.quantities import QUANTITIES
from data.models.row_selection import ALL_ROWS, RowSelection

type Column = Array | pd.Categorical


@dataclass(frozen=True)
class Preprocessing:
    """Three steps, in the order of the first three attributes.

    Attributes
    ----------
    gr_reference
        The percentiles that each well's measured GR is mapped onto. None means GR as measured.
    derived_logs
        Those that the tree or a filter reads.
    selection
        The rows that the model is for. Others get no facies.
    source_units
        The name and stated unit of each custom log that only a derived log or a filter reads.
    """

    gr_reference: GrReference | None = None
    derived_logs: tuple[DerivedLog, ...] = ()
    selection: RowSelection = ALL_ROWS
    source_units: tuple[tuple[str, str], ...] = ()

    def _expand_derived_logs(self, names: Iterable[str]) -> list[str]:
        sources = {item.name: item.source_logs for item in self.derived_logs}
        return list(dict.fromkeys(log for name in names for log in sources.get(name, (name,))))

    def list_source_columns(self, logs: Sequence[str], *, required_only: bool = False) -> list[str]:
        """Return the measured columns behind `logs` and `selection`.

        With `required_only`, omit those that a well may lack.
        """
        names = [*logs, *self.selection.list_columns(required_only=required_only)]
        return self._expand_derived_logs(names)

    def compute_columns(self, well: Well, logs: Sequence[str]) -> dict[str, Column]:
        """Return `logs` and the columns of `selection`. Raises DataError if `well` lacks one."""
        table = well.measured_table
        columns: dict[str, Column] = {
            name: get_column(table, name) if name in table else np.full(len(table), np.nan)
            for name in self.list_source_columns(logs)
        }
        required_names = self.list_source_columns(logs, required_only=True)
        if missing_names := [name for name in required_names if pd.isna(columns[name]).all()]:
            raise DataError(
                f"{well.name} has no {' or '.join(missing_names)}, which the tree needs."
            )
        if self.gr_reference is not None:
            columns["GR"] = normalise_gr(columns["GR"], well.gr_source_table, self.gr_reference)
            if np.isnan(columns["GR"]).all():
                raise DataError(
                    f"{well.name} has no GR within {self.gr_reference.rows.describe_rows()}, "
                    "from which the tree normalises GR."
                )
        return columns | {item.name: item.compute_values(columns) for item in self.derived_logs}


def get_column(table: pd.DataFrame, name: str) -> Column:
    """Return the values without their index: a DataFrame costs more than the prediction does."""
    return table[name].array if name == ZONE else table[name].to_numpy()


def create_preprocessing(
    field: Field, logs: Sequence[str], selection: RowSelection = ALL_ROWS
) -> Preprocessing:
    """Return the steps that give `logs` and `selection` the values that they have in `field`."""
    derived_logs = select_derived_logs(field, [*logs, *selection.list_columns()])
    source_names = Preprocessing(None, derived_logs, selection).list_source_columns(logs)
    custom_names = set(source_names) - {*logs, *QUANTITIES}
    source_units = tuple(
        (log.name, log.unit) for log in field.logs if log.name in custom_names and log.unit
    )
    reference = field.gr_reference if "GR" in source_names else None
    return Preprocessing(reference, derived_logs, selection, source_units)
