"""Refuse, by name, each table that takes a field past the limit on facies or on zones."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from data.models.columns import FACIES, ZONE
from data.models.facies import MAX_FACIES
from data.readers.limits import MAX_ZONES
from data.readers.overrides import ImportOverrides
from data.readers.well_collection import WellCollection, collect_wells

_LIMITS = frozendict({FACIES: (MAX_FACIES, "facies"), ZONE: (MAX_ZONES, "zones")})

type _LabelGetter = Callable[[pd.Series], set[str]]


def apply_label_limits(collection: WellCollection, overrides: ImportOverrides) -> WellCollection:
    """Return `collection`, or one without the tables that exceed a limit. Earlier tables stay.

    Facies are counted after renames, so a merge can bring a table back.
    """

    def get_facies(labels: pd.Series) -> set[str]:
        codes = collection.facies_codes
        names = (overrides.rename_facies(label, codes.get(label)) for label in _list_labels(labels))
        return {name.casefold() for name in names} - {""}

    def get_zones(labels: pd.Series) -> set[str]:
        return {label.casefold() for label in _list_labels(labels)}

    errors = _find_errors(collection, FACIES, get_facies) | _find_errors(
        collection, ZONE, get_zones
    )
    if not errors:
        return collection
    raw_tables = (raw for index, raw in enumerate(collection.raw_tables) if index not in errors)
    reduced = collect_wells(raw_tables, overrides)
    return replace(
        reduced,
        errors=[*reduced.errors, *errors.values()],
        curve_mappings=collection.curve_mappings,  # so that the user can correct those tables
        table_summaries=collection.table_summaries,
    )


def _list_labels(labels: pd.Series) -> list[str]:
    return [label for label in labels.unique() if pd.notna(label)]


def _find_errors(
    collection: WellCollection, column: str, get_labels: _LabelGetter
) -> dict[int, str]:
    """Return the error of each table that must go to keep `column` in its limit, by index."""
    limit, noun = _LIMITS[column]
    used_labels = set().union(
        *(get_labels(well.table[column]) for well in collection.wells if column in well.table)
    )
    errors: dict[int, str] = {}
    if len(used_labels) <= limit:
        return errors
    kept_labels: set[str] = set()
    for index, table in enumerate(collection.tables):
        if column in table.columns:
            labels = kept_labels | (get_labels(table.columns[column]) & used_labels)
            if len(labels) <= limit:
                kept_labels = labels
            else:
                errors[index] = (
                    f"{table.raw_table.source}: it brings the field to {len(labels):,} {noun}; "
                    f"the limit is {limit:,}."
                )
    return errors
