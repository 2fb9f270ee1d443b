"""The tables in which a name in a file is paired with one of the field's wells."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.controls import build_input, build_pager
from components.common.elements import build_note, build_table
from components.common.formatting import format_count
from components.framework.actions import create_value_action
from components.pages.wells.state import PAIR_PREFIX, WellsState
from data.readers.import_report import UnmatchedWell
from data.readers.overrides import ImportOverrides

NAMES_PER_PAGE = 10


def _build_pair_row(well: UnmatchedWell, pair: str | None, well_names: Sequence[str]) -> list[Any]:
    """`pair` is the entry of `well` in `ImportOverrides.well_pairs`, if it has one."""
    options = {"": "A well of its own" if well.name in well_names else "Not paired"}
    for name in (*well.candidates, *well_names, *([pair] if pair else [])):
        if name != well.name or name == pair:
            options[PAIR_PREFIX + name] = f"{name} (similar)" if name in well.candidates else name
    options[PAIR_PREFIX] = "Leave its rows out"
    select = build_input(
        "select",
        f"Well for {well.name}",
        create_value_action(WellsState.set_well_pair, name=well.name),
        "" if pair is None else PAIR_PREFIX + pair,
        options=options,
    )
    return [[well.name, html.Small(well.source)], select]


def build_pair_table(
    wells: Sequence[UnmatchedWell], well_names: Sequence[str], overrides: ImportOverrides
) -> html.Div:
    """Return a select for each of `wells`, whose options are the field's `well_names`."""
    rows = [
        _build_pair_row(well, overrides.well_pairs.get(well.name), well_names) for well in wells
    ]
    return build_table("Well names", ["Name in the file", "Is the well"], rows, "pair-table")


def build_name_list(
    unmatched_wells: Sequence[UnmatchedWell],
    well_names: Sequence[str],
    overrides: ImportOverrides,
    page_index: int,
) -> list[Any]:
    """Return one page of the paired names, then `unmatched_wells`, then the field's own."""
    wells = {name: UnmatchedWell(name, "", ()) for name in overrides.well_pairs}
    for well in *unmatched_wells, *(UnmatchedWell(name, "", ()) for name in well_names):
        wells.setdefault(well.name, well)
    last_page_index = max(len(wells) - 1, 0) // NAMES_PER_PAGE
    page_index = min(page_index, last_page_index)
    page_wells = list(wells.values())[page_index * NAMES_PER_PAGE :][:NAMES_PER_PAGE]
    set_page = create_value_action(WellsState.set_option, option="names_page")
    summary = f"{format_count(len(wells), 'name')}, {len(overrides.well_pairs):,} paired by you."
    return [
        build_note("If the files have two names for one well, pair them to join their rows."),
        build_pair_table(page_wells, well_names, overrides),
        build_pager(summary, set_page, page_index, last_page_index, "names"),
    ]
