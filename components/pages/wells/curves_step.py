"""The curves step: what each column of a file holds, and the names and colours of the facies."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import html

from components.common.controls import build_input, build_labelled_input
from components.common.elements import build_card, build_note, build_row, build_slot, build_table
from components.framework.actions import create_value_action
from components.framework.fragments import Fragments, create_fragment
from components.pages.wells.import_controls import build_curve_table, build_kind_select
from components.pages.wells.parameters import WellsParameters
from components.pages.wells.state import MAX_NAME_LENGTH, WellsState
from components.pages.wells.steps import STEP_SLOT
from data.readers.assembly import ImportResult
from data.readers.import_report import TableSummary
from data.readers.overrides import ImportOverrides


def create_curves_fragments(
    result: ImportResult, overrides: ImportOverrides, params: WellsParameters
) -> Fragments:
    # A label with no samples occurs only in blind wells.
    label_counts = {
        label: count
        for label, count in result.label_counts.items()
        if count or params.is_blind_open
    }
    colours = {facies.name: facies.colour for facies in result.field.facies} if result.field else {}
    return {
        STEP_SLOT: create_fragment(_build_layout),
        "curves": create_fragment(
            _build_curves, result.tables, overrides, params.source, result.errors
        ),
        "facies": create_fragment(_build_facies_table, label_counts, colours, overrides),
    }


def _build_layout() -> html.Div:
    cards = [
        build_card("Curves", build_slot("curves", "stack")),
        build_card("Facies", build_slot("facies", "stack")),
    ]
    return html.Div(cards, className="pair")


def _build_curves(
    tables: Sequence[TableSummary],
    overrides: ImportOverrides,
    source: str | None,
    errors: Sequence[str],
) -> list[Any]:
    """Return the columns of the table `source`, or of the first if there is no such table."""
    if not tables:
        return [build_note("No file could be read yet.")]
    table = next((table for table in tables if table.source == source), tables[0])
    file_select = build_labelled_input(
        "select",
        "File",
        create_value_action(WellsState.set_option, option="source"),
        table.source,
        options={other.source: other.source for other in tables},
    )
    kind_select = html.Label(["holds", build_kind_select(table, overrides)], className="labelled")
    refusals = [
        html.P([html.B("Not used. "), error], className="refusal", role="alert")
        for error in errors
        if error.startswith(f"{table.source}:")
    ]
    hint = "A correction changes this file only, until you apply it to all."
    return [
        build_row(file_select, kind_select),
        html.Div([*refusals, build_note(hint) if len(tables) > 1 else None], className="stack"),
        build_curve_table(table.columns, tables, overrides),
    ]


def _build_facies_row(
    label: str, count: int, colours: Mapping[str, str], overrides: ImportOverrides
) -> list[Any]:
    name, is_included = (
        overrides.facies_names.get(label) or label,
        overrides.is_facies_included(label),
    )
    set_included = create_value_action(WellsState.set_facies_included, label=label)
    rename = create_value_action(WellsState.rename_facies, label=label)
    colour_cell: Any = build_note("Left out")
    if is_included and name in colours:
        set_colour = create_value_action(WellsState.set_facies_colour, facies_name=name)
        colour_cell = build_input("color", f"Colour of {label}", set_colour, colours[name].lower())
    return [
        build_labelled_input("checkbox", label, set_included, is_included),
        f"{count:,}" if count else "Blind only",
        build_input("text", f"Name for {label}", rename, name, maxLength=MAX_NAME_LENGTH),
        colour_cell,
    ]


def _build_facies_table(
    label_counts: Mapping[str, int], colours: Mapping[str, str], overrides: ImportOverrides
) -> list[Any]:
    """Return a row for each label in the files. `colours` is keyed by the name in the field."""
    if not label_counts:
        return [
            build_note(
                "No facies were found. Choose the facies curve, or add a table of "
                "well, top, base and facies."
            )
        ]
    rows = [
        _build_facies_row(label, count, colours, overrides)
        for label, count in sorted(label_counts.items(), key=lambda item: -item[1])
    ]
    header = ["In the files", "Samples", "Name", "Colour"]
    return [
        build_note("Give two facies one name to merge them. Untick one to leave it out."),
        build_table("Facies", header, rows, "facies-table"),
    ]
