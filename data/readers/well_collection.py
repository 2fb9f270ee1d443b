"""Group the rows of many tables by well, on one depth grid, and label them from other tables."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import pandas as pd

from data.errors import DataError, NoWellDataError
from data.models.columns import BASE, DEPTH, FACIES, SOURCE_DEPTH, UWI, WELL, ZONE
from data.models.names import normalise_well_name
from data.models.quantities import QUANTITIES
from data.readers.column_resolution import resolve_columns
from data.readers.depth_alignment import DisjointDepthsError, measure_sampling, merge_wells
from data.readers.depth_units import complete_depth_columns, share_depth_unit
from data.readers.import_report import TableSummary, UnmatchedWell
from data.readers.interval_labels import label_wells
from data.readers.limits import MAX_WELLS, validate_table_shape
from data.readers.notes import DecisionNote, DepthUnitNote
from data.readers.overrides import ImportOverrides
from data.readers.predictions import is_predicted_curve, rename_predicted_zones
from data.readers.raw_table import RawTable
from data.readers.raw_well import RawWell, sort_by_depth, validate_single_well
from data.readers.resolved_table import CurveMapping, ResolvedTable
from data.readers.table_kinds import classify_table, validate_depth_columns
from data.readers.well_matching import match_well_names
from data.readers.well_rows import get_paired_name, match_label_rows, split_by_well

_SAMPLING_ROW_COUNT = 1000
_UNSTATED_UNIT_NOTE = DepthUnitNote(
    "the depth unit is not stated, so the depths are kept as written. A LAS export needs it."
)


@dataclass
class WellCollection:
    """The output of `collect_wells`. It may be cached, so later steps must not modify it."""

    raw_tables: tuple[RawTable, ...]
    tables: list[ResolvedTable]
    wells: list[RawWell] = field(default_factory=list)
    custom_log_units: dict[str, str] = field(default_factory=dict)
    curve_mappings: dict[str, CurveMapping] = field(default_factory=dict)  # by `SOURCE:KEY`
    facies_codes: dict[str, int] = field(default_factory=dict)  # by label, from legends
    notes: list[tuple[str, str]] = field(default_factory=list)  # (source, note)
    errors: list[str] = field(default_factory=list)
    table_summaries: list[TableSummary] = field(default_factory=list)
    file_well_keys: set[str] = field(default_factory=set)
    unmatched_wells: list[UnmatchedWell] = field(default_factory=list)


def collect_wells(raw_tables: Iterable[RawTable], overrides: ImportOverrides) -> WellCollection:
    """Return the wells in `raw_tables`. An invalid table adds to `errors` and is skipped.

    Of `overrides`, only those of curves and tables, `well_pairs` and `depth_unit` are used.
    """
    raw_tables = tuple(raw_tables)
    tables = [ResolvedTable(rename_predicted_zones(raw_table)) for raw_table in raw_tables]
    collection = WellCollection(raw_tables, tables)
    well_pairs = {normalise_well_name(name): pair for name, pair in overrides.well_pairs.items()}
    for table in collection.tables:
        with _record_error(collection, table):
            _resolve_table(collection, table, overrides)
    _add_log_tables(collection, well_pairs)
    for table in collection.tables:  # last, because intervals may precede their logs
        if table.columns and table.raw_table.kind != "logs":
            with _record_error(collection, table):
                _add_intervals(collection, table, well_pairs)

    collection.unmatched_wells.sort(key=lambda well: not well.candidates)
    for table in collection.tables:
        source, mappings = table.raw_table.source, tuple(table.curve_mappings.values())
        collection.table_summaries.append(TableSummary(source, table.raw_table.kind, mappings))
        collection.curve_mappings |= table.curve_mappings
        if table.columns:
            collection.facies_codes = table.facies_codes | collection.facies_codes
        collection.notes += [(source, note) for note in table.notes]
    collection.notes += [
        (well.source, _UNSTATED_UNIT_NOTE) for well in collection.wells if not well.depth_unit
    ]
    return collection


@contextmanager
def _record_error(collection: WellCollection, table: ResolvedTable) -> Iterator[None]:
    """On `DataError`, add it to `collection`, and discard the columns and notes of `table`."""
    try:
        yield
    except DataError as error:
        table.columns, table.notes = {}, []
        if isinstance(error, NoWellDataError) and table.raw_table.is_optional:
            table.notes.append(f"it was skipped: {error}")
        else:
            collection.errors.append(f"{table.raw_table.source}: {error}")


def _resolve_table(
    collection: WellCollection, table: ResolvedTable, overrides: ImportOverrides
) -> None:
    source = table.raw_table.source
    table.raw_table = classify_table(
        table.raw_table, overrides.get_curve_types(source), overrides.table_kinds.get(source)
    )
    if table.raw_table.kind == "ignore":
        return
    resolve_columns(table, overrides)
    validate_depth_columns(table.raw_table, table.columns.keys())
    complete_depth_columns(table, overrides.depth_unit)
    _register_custom_logs(collection, table)
    names = [*table.raw_table.well_names, table.raw_table.fallback_well_name]
    if WELL in table.columns:
        names += list(table.columns[WELL].cat.categories)
    collection.file_well_keys.update(map(normalise_well_name, names))


def _register_custom_logs(collection: WellCollection, table: ResolvedTable) -> None:
    """Record each custom log's unit, and rename a log that an earlier table has in another unit."""
    for name, unit in table.custom_log_units.items():
        if collection.custom_log_units.setdefault(name, unit).casefold() != unit.casefold():
            new_name = f"{name} ({unit or 'no unit'})"
            table.notes.append(
                f"{name} has another unit in an earlier file, so it was kept as {new_name}."
            )
            table.columns[new_name] = table.columns.pop(name)
            collection.custom_log_units[new_name] = unit


def _has_logs(table: ResolvedTable) -> bool:
    """Return whether `table` has a curve other than depths, names and labels."""
    return bool(table.columns.keys() - {WELL, UWI, DEPTH, SOURCE_DEPTH, FACIES, ZONE})


def _has_labels(table: ResolvedTable) -> bool:
    return any(table.columns[name].count() for name in (FACIES, ZONE) if name in table.columns)


def _compute_grid_priority(table: ResolvedTable) -> tuple[bool, bool, int]:
    """Return a key that is greatest for the table that should give a well its depth grid."""
    sampling = measure_sampling(table.columns[DEPTH].to_numpy()[:_SAMPLING_ROW_COUNT])
    standard_log_count = len(table.columns.keys() & QUANTITIES.keys())
    return _has_logs(table), sampling.is_regular and standard_log_count > 0, standard_log_count


def _add_log_tables(collection: WellCollection, well_pairs: Mapping[str, str]) -> None:
    """Add the tables of samples. The wells are in the order of their first table."""
    tables = {
        index: table
        for index, table in enumerate(collection.tables)
        if table.columns and table.raw_table.kind == "logs"
    }
    has_logs = any(map(_has_logs, tables.values()))
    queue = sorted(tables, key=lambda index: _compute_grid_priority(tables[index]), reverse=True)
    deferred_indices = set()
    for index in queue:
        table = tables[index]
        with _record_error(collection, table):
            if has_logs and not _has_logs(table):
                _add_label_log(collection, table, well_pairs)
                continue
            note_count = len(table.notes)
            try:
                _add_logs(collection, table, index, well_pairs)
            except DisjointDepthsError:
                if index in deferred_indices:
                    raise
                del table.notes[note_count:]  # a later run may extend the well to its depths
                deferred_indices.add(index)
                queue.append(index)
    collection.wells.sort(key=lambda well: well.position)


def _create_raw_well(table: ResolvedTable, names: tuple[str, ...], rows: pd.DataFrame) -> RawWell:
    raw_table = table.raw_table
    uwis = rows.pop(UWI).dropna() if UWI in rows else pd.Series()
    return RawWell(
        names,
        raw_table.source,
        table.depth_unit,
        sort_by_depth(rows, names[0], table.notes),
        raw_table.uwi if uwis.empty else uwis.iloc[0],
        raw_table.has_vertical_depths,
    )


def _merge_rows(well: RawWell, new_well: RawWell, table: ResolvedTable) -> RawWell:
    if well.has_vertical_depths != new_well.has_vertical_depths:
        raise DataError(
            f"{well.name} is also in {well.source}, and only one of them is in vertical depth. "
            "Give both a measured depth."
        )
    well, new_well = share_depth_unit(well, new_well, table.notes)
    return merge_wells(well, new_well, table.notes, has_zero_step=table.raw_table.has_zero_step)


def _add_logs(
    collection: WellCollection, table: ResolvedTable, table_index: int, pairs: Mapping[str, str]
) -> None:
    """Add the samples in `table`. `collection.wells` is unchanged if this raises `DataError`."""
    new_wells, paired_names = [], []
    for row_order, (names, rows) in enumerate(split_by_well(table)):
        paired_name = get_paired_name(next(iter(names), table.raw_table.fallback_well_name), pairs)
        if not names:
            validate_single_well(rows)
            names = (table.raw_table.fallback_well_name,)
            if paired_name is None:
                table.notes.append(
                    f"there is no well name in the file, so it was called {names[0]}."
                )
        if paired_name:
            names = (paired_name, *names)
            paired_names.append(paired_name)
        if paired_name != "":
            well = _create_raw_well(table, names, rows)
            new_wells.append(replace(well, position=(table_index, row_order)))

    wells = list(collection.wells)
    aliases = [well.aliases for well in wells]
    unpaired_names = [well.name for well in new_wells if well.name not in paired_names]
    indices = match_well_names(unpaired_names, aliases)
    indices |= match_well_names(paired_names, aliases, is_exact=True)
    indices_by_name = {normalise_well_name(well.name): index for index, well in enumerate(wells)}
    for new_well in new_wells:
        # An earlier table may have named the well by one of its other names, such as its UWI.
        keys = [normalise_well_name(name) for name in new_well.names]
        keys = keys[:1] if new_well.name in paired_names else keys
        alias_index = next((indices_by_name[key] for key in keys if key in indices_by_name), None)
        if (index := indices.get(new_well.name, alias_index)) is None:
            indices_by_name[keys[0]] = len(wells)
            wells.append(new_well)
            continue
        if not wells[index].has_name(new_well.name):
            table.notes.append(f"{new_well.name} was taken to be {wells[index].name}.")
        position = min(wells[index].position, new_well.position)
        wells[index] = replace(_merge_rows(wells[index], new_well, table), position=position)
    _commit_wells(collection, wells)


def _add_label_log(
    collection: WellCollection, table: ResolvedTable, well_pairs: Mapping[str, str]
) -> None:
    """Label wells from a table of samples that has only facies or zones. It adds no rows."""
    if not _has_labels(table):
        table.notes.append(DecisionNote("it has depths, but no log, facies or zone."))
        return
    wells = list(collection.wells)
    rows_by_well = match_label_rows(table, wells, well_pairs, collection.unmatched_wells)
    for index, rows in rows_by_well.items():
        if WELL not in table.columns:
            validate_single_well(rows)
        new_well = _create_raw_well(table, wells[index].names, rows)
        wells[index] = _merge_rows(wells[index], new_well, table)
    _commit_wells(collection, wells)


def _add_intervals(
    collection: WellCollection, table: ResolvedTable, well_pairs: Mapping[str, str]
) -> None:
    """Label the wells of `collection` with the tops or intervals in `table`."""
    if not _has_labels(table):
        if any(map(is_predicted_curve, table.raw_table.curves)):
            return
        edges = "tops and bases" if BASE in table.columns else "tops"
        raise DataError(f"it has {edges}, but no facies column or zone column. Say which is one.")
    rows_by_well = match_label_rows(table, collection.wells, well_pairs, collection.unmatched_wells)
    if rows_by_well:
        _commit_wells(collection, label_wells(collection.wells, rows_by_well, table))


def _commit_wells(collection: WellCollection, wells: list[RawWell]) -> None:
    """Make `wells` those of `collection`, or raise `DataError` if they exceed a limit."""
    column_count = len({column for well in wells for column in well.table} - {SOURCE_DEPTH})
    validate_table_shape(sum(len(well.table) for well in wells), column_count)
    if len(wells) > MAX_WELLS:
        raise DataError(f"it brings the field past the limit of {MAX_WELLS} wells.")
    collection.wells = wells
