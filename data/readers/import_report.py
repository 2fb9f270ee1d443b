"""What an import reports about each table, and about well names that it could not match."""

from dataclasses import dataclass

from data.cache_keys import FieldsCacheKey
from data.readers.overrides import TableKind
from data.readers.resolved_table import CurveMapping


@dataclass(frozen=True)
class TableSummary(FieldsCacheKey):
    """How a file or worksheet was read. `source` is its key in `ImportOverrides.table_kinds`."""

    source: str
    kind: TableKind
    columns: tuple[CurveMapping, ...]


@dataclass(frozen=True)
class UnmatchedWell(FieldsCacheKey):
    """A well that the table `source` has labels for, and that has no logs under that name.

    `name` is its key in `ImportOverrides.well_pairs`. `candidates` has the field's wells with a
    similar name, the most similar first.
    """

    name: str
    source: str
    candidates: tuple[str, ...]
