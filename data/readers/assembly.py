"""Assemble collected wells into a field with common logs, facies and zones."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import DEPTH, FACIES, SOURCE_DEPTH, ZONE
from data.models.facies import create_facies
from data.models.field import Field, Role, Well
from data.models.names import compute_natural_sort_key, normalise_well_name
from data.models.quantities import QUANTITIES, create_log
from data.readers.curve_references import resolve_curve_references
from data.readers.facies_codes import resolve_facies_codes
from data.readers.files import read_files
from data.readers.gr_normalisation import normalise_field
from data.readers.import_report import TableSummary, UnmatchedWell
from data.readers.label_limits import apply_label_limits
from data.readers.notes import NoteGroup, group_notes
from data.readers.overrides import ImportOverrides
from data.readers.raw_well import RawWell
from data.readers.resolved_table import CurveMapping
from data.readers.roles import assign_roles
from data.readers.well_collection import WellCollection, collect_wells

PARSING_SHARE = 0.8
"""The fraction of an import's time that parsing takes, for progress reports."""


@dataclass(frozen=True, eq=False)
class ImportResult:
    """An imported field, with what the user needs to review the import.

    Attributes
    ----------
    field
        None if no file could be used.
    errors
        Why each rejected file or table was rejected.
    curve_mappings
        The type and unit that were assigned to each distinct curve.
    label_counts
        The number of samples with each facies label in the files, before renaming. Those of blind
        wells are not counted.
    label_codes
        The code of each label that a legend or a column of names gave.
    well_aliases
        Each well's name in the field, followed by its other names in the files.
    note_groups, role_notes
        Assumptions about the files, and about the roles of the wells.
    tables
        How each table was read, including those that were rejected.
    unmatched_wells
        The wells that have labels and no logs. Those with candidates come first.
    file_well_keys
        Every well name in the files, from `normalise_well_name`.
    """

    field: Field | None
    errors: tuple[str, ...]
    curve_mappings: tuple[CurveMapping, ...]
    label_counts: Mapping[str, int]
    label_codes: Mapping[str, int]
    well_aliases: tuple[tuple[str, ...], ...]
    note_groups: tuple[NoteGroup, ...]
    role_notes: tuple[str, ...] = ()
    tables: tuple[TableSummary, ...] = ()
    unmatched_wells: tuple[UnmatchedWell, ...] = ()
    file_well_keys: frozenset[str] = frozenset()

    @property
    def notes(self) -> tuple[str, ...]:
        """Every line of `note_groups`."""
        return tuple(line for group in self.note_groups for line in group.lines)

    def resolve_well_name(self, name: str) -> str:
        """Return the field's name for the well that `name` refers to, or else `name` itself."""
        for aliases in self.well_aliases:
            if normalise_well_name(name) in map(normalise_well_name, aliases):
                return aliases[0]
        return name


def read_field(
    paths: Sequence[Path],
    overrides: ImportOverrides | None = None,
    report_progress: Callable[[float], None] = lambda fraction: None,
) -> tuple[Field, ImportResult]:
    """Import the files at `paths` as one field. Raises `DataError` if any file is rejected.

    `overrides` may name curves as `resolve_curve_references` describes. `report_progress` receives
    the fraction completed.
    """
    raw_tables = read_files(paths, lambda fraction: report_progress(PARSING_SHARE * fraction))
    overrides = resolve_curve_references(overrides or ImportOverrides(), raw_tables)
    result = assemble_field(collect_wells(raw_tables, overrides), overrides)
    if result.errors or result.field is None:
        raise DataError("\n".join(result.errors))
    report_progress(1)
    return result.field, result


def assemble_field(
    collection: WellCollection, overrides: ImportOverrides, key: str = "files"
) -> ImportResult:
    """Apply `overrides` to the wells of `collection`, and return them as the field `key`."""
    collection = apply_label_limits(collection, overrides)
    notes: list[str] = []
    label_spellings, label_counts = _unify_spellings(collection.wells, FACIES, notes)
    facies_by_label = {
        label: overrides.rename_facies(spelling, collection.facies_codes.get(label))
        for label, spelling in label_spellings.items()
    }
    facies_names = sorted(set(facies_by_label.values()) - {""}, key=compute_natural_sort_key)
    result = ImportResult(
        field=None,
        errors=tuple(collection.errors),
        curve_mappings=tuple(collection.curve_mappings.values()),
        label_counts=label_counts,
        label_codes=collection.facies_codes,
        well_aliases=tuple(well.names for well in collection.wells),
        note_groups=_group_all_notes(collection, notes),
        tables=tuple(collection.table_summaries),
        unmatched_wells=tuple(collection.unmatched_wells),
        file_well_keys=frozenset(collection.file_well_keys),
    )
    if not collection.wells:
        return result

    zone_spellings, zone_counts = _unify_spellings(collection.wells, ZONE, notes)
    log_names = _list_log_names(collection.wells)
    unassigned_wells = []
    chosen_roles: dict[str, Role] = {}
    for raw_well in collection.wells:
        table = raw_well.table.reindex(columns=[DEPTH, SOURCE_DEPTH, *log_names])
        if zone_counts:
            table[ZONE] = _recode_column(raw_well.table, ZONE, zone_spellings, list(zone_counts))
        table[FACIES] = _recode_column(raw_well.table, FACIES, facies_by_label, facies_names)
        unassigned_wells.append(_create_well(raw_well, table, overrides))
        if role := raw_well.get_override(overrides.well_roles, None):
            chosen_roles[raw_well.name] = role
    wells, role_notes = assign_roles(unassigned_wells, chosen_roles)

    training_counts, blind_counts = (
        _count_labels(collection.wells, wells, role, label_spellings)
        for role in ("training", "blind")
    )
    visible_counts = {label: count - blind_counts[label] for label, count in label_counts.items()}
    facies_codes = resolve_facies_codes(
        {spelling: facies_by_label[spelling] for spelling in label_counts},
        {
            label_spellings.get(label, label): code
            for label, code in collection.facies_codes.items()
        },
        +training_counts,
    )
    field = Field(
        key=key,
        title=overrides.title or "Your wells",
        wells=wells,
        logs=tuple(
            create_log(name, collection.custom_log_units.get(name, "")) for name in log_names
        ),
        facies=create_facies(facies_names, overrides.facies_colours, facies_codes),
    )
    if overrides.normalise_gr:
        field = normalise_field(field, overrides, notes)
    return replace(
        result,
        field=field,
        label_counts=visible_counts,
        note_groups=_group_all_notes(collection, notes),
        role_notes=role_notes,
    )


def _group_all_notes(collection: WellCollection, field_notes: list[str]) -> tuple[NoteGroup, ...]:
    notes = [*collection.notes, *(("", note) for note in field_notes)]
    return group_notes(notes, {well.name for well in collection.wells})


def _count_labels(
    raw_wells: Sequence[RawWell], wells: Sequence[Well], role: Role, spellings: Mapping[str, str]
) -> Counter[str]:
    """Return the number of samples with each facies label in the files of the wells with `role`."""
    counts: Counter[str] = Counter()
    for raw_well, well in zip(raw_wells, wells, strict=True):
        if well.role == role:
            for label, count in raw_well.table[FACIES].value_counts(sort=False).items():
                counts[spellings.get(str(label), "")] += count
    return counts


def _create_well(raw_well: RawWell, table: pd.DataFrame, overrides: ImportOverrides) -> Well:
    """Return the rows of `table` that are in the well's depth range, as an unused well."""
    is_in_range = table[DEPTH].between(
        raw_well.get_override(overrides.top_depths, -np.inf),
        raw_well.get_override(overrides.base_depths, np.inf),
    )
    uncropped_gr = None
    if not is_in_range.all():
        # A pinned reference comes from release 0.1, which took percentiles after cropping.
        if "GR" in table and overrides.gr_reference is None:
            uncropped_gr = table.filter([DEPTH, "GR", ZONE])
        table = table[is_in_range].reset_index(drop=True)
    source_depths = table.pop(SOURCE_DEPTH)
    return Well(
        raw_well.name,
        "unused",
        table,
        uwi=raw_well.uwi,
        depth_unit=raw_well.depth_unit,
        source_depths=None if source_depths.equals(table[DEPTH]) else source_depths,
        uncropped_gr=uncropped_gr,
    )


def _list_log_names(wells: list[RawWell]) -> list[str]:
    """Return the logs that have a value in any well: standard logs first, then custom logs."""
    columns: dict[str, None] = {}
    for well in wells:
        for column in well.table:
            if column not in columns and well.table[column].count():
                columns[column] = None
    standard_logs = [name for name in QUANTITIES if name in columns]
    other_columns = (*standard_logs, DEPTH, SOURCE_DEPTH, FACIES, ZONE)
    custom_logs = [name for name in columns if name not in other_columns]
    return standard_logs + custom_logs


def _unify_spellings(
    wells: list[RawWell], column: str, notes: list[str]
) -> tuple[dict[str, str], dict[str, int]]:
    """Merge the labels in `column` that differ only in case, under their most frequent spelling.

    Returns that spelling for each label, and the number of rows for each such spelling.
    """
    label_counts: Counter[str] = Counter()
    for well in wells:
        if column in well.table:
            label_counts.update(well.table[column].value_counts(sort=False).to_dict())
    label_counts = +label_counts  # removes unused categories
    spellings_by_casefold: dict[str, str] = {}
    spellings = {
        label: spellings_by_casefold.setdefault(label.casefold(), label)
        for label, _ in label_counts.most_common()
    }
    merged_counts: Counter[str] = Counter()
    for label, count in label_counts.items():
        merged_counts[spellings[label]] += count
        if label != spellings[label]:
            notes.append(f"{label} was taken to be {spellings[label]}.")
    return spellings, dict(merged_counts)


def _recode_column(
    table: pd.DataFrame, column: str, new_names: Mapping[str, str], categories: list[str]
) -> pd.Categorical:
    """Return `column` renamed by `new_names`. A name that is not in `categories` is missing."""
    if column not in table:
        return pd.Categorical.from_codes(np.full(len(table), -1), categories)
    codes_by_name = {name: code for code, name in enumerate(categories)}
    labels = table[column].cat
    new_codes = [codes_by_name.get(new_names.get(label, ""), -1) for label in labels.categories]
    # A missing label has code -1, which selects the appended element.
    return pd.Categorical.from_codes(np.array([*new_codes, -1])[labels.codes], categories)
