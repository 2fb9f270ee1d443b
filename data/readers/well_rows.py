"""Divide the rows of a resolved table among wells."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import UWI, WELL
from data.models.names import normalise_well_name
from data.readers.import_report import UnmatchedWell
from data.readers.limits import MAX_WELLS
from data.readers.notes import WellPairNote
from data.readers.raw_well import RawWell
from data.readers.resolved_table import ResolvedTable
from data.readers.well_matching import list_candidates, match_file_name, match_well_names

_MAX_LISTED_NAMES = 9
_MAX_NAME_COMPARISONS = 20_000


def get_paired_name(name: str, well_pairs: Mapping[str, str]) -> str | None:
    """Return the entry for `name`. The keys of `well_pairs` are from `normalise_well_name`."""
    return well_pairs.get(normalise_well_name(name))


def _pop_well_names(rows: pd.DataFrame, notes: list[str]) -> pd.Series | None:
    """Remove the WELL column from `rows` and return it without gaps, or None if it is empty."""
    names = rows.pop(WELL) if WELL in rows else None
    if names is None or names.isna().all():
        return None
    if names.isna().any():
        if pd.isna(names.iloc[0]):
            raise DataError(f"line {names.index[0]} has no well name.")
        notes.append("rows with no well name were given the name above them.")
    return names.ffill()


def split_by_well(table: ResolvedTable) -> Iterator[tuple[tuple[str, ...], pd.DataFrame]]:
    """Yield each well's names and rows. The names are empty if the table gives none."""
    rows = pd.DataFrame(table.columns, copy=False)
    names = _pop_well_names(rows, table.notes)
    if names is None:
        yield table.raw_table.well_names, rows
        return
    spellings = names.cat.categories
    if len(spellings) > MAX_WELLS:
        raise DataError(f"it has {len(spellings):,} wells; the limit is {MAX_WELLS}.")
    well_codes, _ = pd.factorize(np.array([normalise_well_name(name) for name in spellings]))
    for _, well_rows in rows.groupby(well_codes[names.cat.codes.to_numpy()], sort=False):
        spelling_counts = names[well_rows.index].value_counts(sort=False)
        well_name = spelling_counts.idxmax()
        for spelling in spelling_counts.index[spelling_counts > 0].drop(well_name):
            table.notes.append(f"{spelling} was taken to be {well_name}.")
        yield (well_name,), well_rows


def match_label_rows(
    table: ResolvedTable,
    wells: Sequence[RawWell],
    well_pairs: Mapping[str, str],
    unmatched_wells: list[UnmatchedWell],
) -> dict[int, pd.DataFrame]:
    """Return the rows of a table of labels by the index of their well in `wells`.

    Appends each name that matches no well to `unmatched_wells`. Raises `DataError` if none does.
    """
    raw_table, rows = table.raw_table, pd.DataFrame(table.columns, copy=False)
    uwis = rows.pop(UWI) if UWI in rows else pd.Series(raw_table.uwi, rows.index)
    names = _pop_well_names(rows, table.notes)
    is_named = names is not None or bool(raw_table.well_names)
    if names is None:
        name = next(iter(raw_table.well_names), raw_table.fallback_well_name)
        names = pd.Series(name, rows.index)
    codes, unique_names = pd.factorize(names)
    pairs = {name: get_paired_name(name, well_pairs) for name in unique_names}
    unpaired_names = [name for name, pair in pairs.items() if pair is None]
    aliases = [well.aliases for well in wells]

    indices = match_well_names(unpaired_names, aliases)
    uwis_by_name = uwis.astype(object).groupby(names.astype(object)).first().dropna().to_dict()
    indices_by_uwi = match_well_names(set(uwis_by_name.values()) - {""}, aliases)
    respellings = []
    for name in unpaired_names:
        index = indices.get(name, indices_by_uwi.get(uwis_by_name.get(name, "")))
        if index is None and not is_named:
            index = 0 if len(wells) == 1 else match_file_name(name, aliases)
        if index is not None:
            indices[name] = index
            if not wells[index].has_name(name) and (is_named or len(wells) > 1):
                respellings.append(f"{name} as {wells[index].name}")
    if respellings:
        table.notes.append(f"its well names were matched: {_join_names(respellings)}.")
    paired_indices = match_well_names(filter(None, pairs.values()), aliases, is_exact=True)
    indices |= {
        name: paired_indices[pair] for name, pair in pairs.items() if pair in paired_indices
    }

    unmatched_names = [name for name, pair in pairs.items() if name not in indices and pair != ""]
    if unmatched_names:
        matched_indices = set(indices.values())
        other_names = [
            well.name for index, well in enumerate(wells) if index not in matched_indices
        ]
        unmatched_wells += _describe_unmatched(unmatched_names, other_names, raw_table.source)
        _report_unmatched(table, unmatched_names, other_names, has_matches=bool(indices))
    row_indices = np.array([indices.get(name, -1) for name in unique_names])[codes]
    return {int(index): group for index, group in rows.groupby(row_indices) if index >= 0}


def _describe_unmatched(
    names: Sequence[str], well_names: Sequence[str], source: str
) -> Iterator[UnmatchedWell]:
    for index, name in enumerate(names):
        is_compared = index * len(well_names) < _MAX_NAME_COMPARISONS
        yield UnmatchedWell(name, source, list_candidates(name, well_names) if is_compared else ())


def _join_names(names: Sequence[str]) -> str:
    text, other_count = ", ".join(names[:_MAX_LISTED_NAMES]), len(names) - _MAX_LISTED_NAMES
    return f"{text} and {other_count:,} more" if other_count > 0 else text


def _report_unmatched(
    table: ResolvedTable, names: Sequence[str], well_names: Sequence[str], *, has_matches: bool
) -> None:
    """Report the `names` in `table` that match no well. It has no rows for `well_names`."""
    advice = "If they are the same wells, pair them on the Wells page or with --pair NAME=WELL."
    note = f"there are no logs for {_join_names(names)}"
    if not has_matches:
        logs = f"the logs are of {_join_names(well_names)}. {advice}"
        raise DataError(
            f"it is for {_join_names(names)}, but {logs if well_names else 'no file has logs.'}"
        )
    if well_names:
        note += f", and it has no rows for {_join_names(well_names)}. {advice}"
    table.notes.append(WellPairNote(note) if well_names else f"{note}.")
