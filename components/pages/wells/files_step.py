"""The files step: what needs a decision, the files themselves, and what was assumed."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import (
    build_card,
    build_collapsed_card,
    build_note,
    build_row,
    build_slot,
    build_table,
)
from components.common.formatting import format_count
from components.framework.actions import create_action
from components.framework.fragments import Fragments, create_fragment
from components.pages.wells.decisions import ImportReview, build_decisions, build_note_lines
from components.pages.wells.import_controls import build_depth_unit_select, build_kind_select
from components.pages.wells.layout import build_drop_zone
from components.pages.wells.parameters import WellsParameters
from components.pages.wells.state import WellsState
from components.pages.wells.steps import STEP_SLOT, build_step_link
from components.pages.wells.well_pairs import build_name_list
from data.readers.notes import NoteGroup
from data.storage.uploads import Upload


def create_files_fragments(
    upload: Upload, review: ImportReview, params: WellsParameters
) -> Fragments:
    return {
        STEP_SLOT: create_fragment(_build_layout, upload.key),
        "decisions": create_fragment(build_decisions, review, params),
        "files": create_fragment(
            _build_file_table, upload.list_files(), upload.list_removed_files(), review, params
        ),
        "notes": create_fragment(_build_notes, review.note_groups),
        "well-names": create_fragment(_build_well_names, review, params.names_page),
    }


def _build_layout(field_key: str) -> list[Any]:
    return [
        build_slot("decisions"),
        build_card("Files", build_drop_zone(field_key), build_slot("files", "stack")),
        build_slot("notes", "step-cards"),
        build_collapsed_card("Well names", build_slot("well-names", "stack")),
    ]


def _build_file_rows(
    number: int, name: str, review: ImportReview, params: WellsParameters
) -> list[list[Any]]:
    """Return a row for each table of the file, which has several if it is a workbook."""
    remove_action = create_action(WellsState.remove_file, number)
    remove = build_button("×", remove_action, "quiet icon", f"Remove {name}")
    rows: list[list[Any]] = []
    for table in review.tables:
        if table.source == name or table.source.startswith(f"{name}, sheet "):
            status = html.Small("Not used", className="fault")
            column_text = format_count(len(table.columns), "column")
            rows.append(
                [
                    [table.source, status if review.is_refused(table.source) else None],
                    build_kind_select(table, review.overrides),
                    build_step_link(column_text, params, "curves", table.source)
                    if table.columns
                    else "",
                    "" if rows else remove,
                ]
            )
    return rows or [[name, html.Span("Not readable", className="fault"), "", remove]]


def _build_restore_button(text: str, number: int, name: str) -> html.Button:
    action = create_action(WellsState.restore_file, number)
    return build_button(text, action, "link", f"{text}: {name}")


def _build_file_table(
    names: Mapping[int, str],
    removed_names: Mapping[int, str],
    review: ImportReview,
    params: WellsParameters,
) -> list[Any]:
    """The last file to be removed keeps its row, so that no other row moves under the pointer."""
    rows_by_number = {
        number: _build_file_rows(number, name, review, params) for number, name in names.items()
    }
    earlier_removals = list(removed_names.items())
    if earlier_removals:
        number, name = earlier_removals.pop()
        undo = _build_restore_button("Undo", number, name)
        rows_by_number[number] = [[html.S(name), build_note("Removed"), "", undo]]
    rows = [row for number in sorted(rows_by_number) for row in rows_by_number[number]]
    content: list[Any] = [build_table("Files", ["File", "Holds", "", ""], rows, "file-table")]
    if earlier_removals:
        items = [
            build_row(name, _build_restore_button("Restore", number, name))
            for number, name in earlier_removals
        ]
        summary = html.Summary(f"{format_count(len(items), 'file')} removed earlier")
        content.append(html.Details([summary, *items], className="why"))
    if review.overrides.depth_unit:
        content.append(build_depth_unit_select(review.overrides.depth_unit))
    return content


def _build_note_list(groups: Sequence[NoteGroup]) -> html.Ul:
    return html.Ul([html.Li(build_note_lines(group.lines)) for group in groups], className="notes")


def _build_notes(groups: Sequence[NoteGroup]) -> list[Any]:
    matches = [group for group in groups if group.topic == "matched_rows"]
    others = [group for group in groups if not (group.needs_decision or group in matches)]
    title = f"Assumed or converted ({len(others):,})"
    return [
        build_card("Rows matched", _build_note_list(matches)) if matches else None,
        build_collapsed_card(title, _build_note_list(others)) if others else None,
    ]


def _build_well_names(review: ImportReview, page_index: int) -> list[Any]:
    shown_names = {well.name for well in review.list_wells_to_pair()}
    wells = [well for well in review.unmatched_wells if well.name not in shown_names]
    return build_name_list(wells, review.well_names, review.overrides, page_index)
