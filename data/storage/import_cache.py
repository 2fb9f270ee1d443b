"""In-memory results of the slow import steps, for the one upload that was imported last.

The limits on the size of an upload bound them.
"""

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache, cached

from data.readers.limits import WorkbookUsage
from data.readers.overrides import ImportOverrides
lazy from data.readers.raw_table import RawTable
lazy from data.readers.well_collection import WellCollection, collect_wells


@dataclass(frozen=True)
class ParsedFile:
    """A file's tables or its error message, and its field's usage before and after parsing."""

    tables: list[RawTable]
    error: str
    initial_usage: WorkbookUsage
    final_usage: WorkbookUsage

    @property
    def is_workbook(self) -> bool:
        return self.final_usage != self.initial_usage


type ParsedFiles = dict[tuple[Path, int], ParsedFile]
"""By path and modification time."""

import_lock = threading.Lock()
"""Held during an import, so that concurrent imports neither repeat nor evict each other's work."""


@cached(LRUCache(maxsize=1), condition=threading.Condition())
def get_parsed_files(upload_directory: Path) -> ParsedFiles:
    """Return the cache of parsed files for `upload_directory`, which the caller fills."""
    return {}


def _compute_collection_key(tables: tuple[RawTable, ...], overrides: ImportOverrides) -> Hashable:
    # Tables hash by identity. `collect_wells` depends on no other override.
    return (
        tables,
        frozendict(overrides.curve_types),
        frozendict(overrides.curve_units),
        repr((overrides.file_curve_types, overrides.file_curve_units)),
        frozendict(overrides.table_kinds),
        frozendict(overrides.well_pairs),
        overrides.depth_unit,
    )


@cached(LRUCache(maxsize=1), key=_compute_collection_key, condition=threading.Condition())
def collect_wells_cached(
    tables: tuple[RawTable, ...], overrides: ImportOverrides
) -> WellCollection:
    return collect_wells(tables, overrides)


def clear_import_cache() -> None:
    get_parsed_files.cache_clear()
    collect_wells_cached.cache_clear()
