"""The refusals and guesses of an import, each with the controls that decide it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Self

from dash import html

from components.common.elements import build_card, build_row
from components.pages.wells.import_controls import (
    build_curve_table,
    build_depth_unit_select,
    build_kind_select,
)
from components.pages.wells.parameters import WellsParameters
from components.pages.wells.steps import build_step_link
from components.pages.wells.well_pairs import NAMES_PER_PAGE, build_pair_table
from data.cache_keys import FieldsCacheKey
from data.models.quantities import DEPTH_QUANTITY, get_quantity
from data.readers.assembly import ImportResult
from data.readers.import_report import TableSummary, UnmatchedWell
from data.readers.notes import NoteGroup
from data.readers.overrides import ImportOverrides
from data.readers.resolved_table import CurveMapping

_MAX_INLINE_CURVES = 3


@dataclass(frozen=True)
class ImportReview(FieldsCacheKey):
    """The part of an import that the files step shows. Unlike `ImportResult`, it has a key."""

    errors: tuple[str, ...]
    note_groups: tuple[NoteGroup, ...]
    tables: tuple[TableSummary, ...]
    unmatched_wells: tuple[UnmatchedWell, ...]
    well_names: tuple[str, ...]
    overrides: ImportOverrides

    @classmethod
    def from_result(cls, result: ImportResult, overrides: ImportOverrides) -> Self:
        well_names = tuple(aliases[0] for aliases in result.well_aliases)
        return cls(
            result.errors,
            result.note_groups,
            result.tables,
            result.unmatched_wells,
            well_names,
            overrides,
        )

    def is_refused(self, source: str) -> bool:
        return any(error.startswith(f"{source}:") for error in self.errors)

    def list_wells_to_pair(self) -> list[UnmatchedWell]:
        """Return the unmatched names that are shown with a refusal or a decision."""
        sources = {table.source for table in self.tables if self.is_refused(table.source)}
        for group in self.note_groups:
            sources.update(group.sources if group.topic == "well_pairs" else ())
        wells = {well.name: well for well in self.unmatched_wells if well.source in sources}
        return list(wells.values())[:NAMES_PER_PAGE] if self.well_names else []


def count_decisions(result: ImportResult) -> int:
    return len(result.errors) + sum(group.needs_decision for group in result.note_groups)


def build_note_lines(lines: Sequence[str]) -> list[Any]:
    """Return the first of `lines`, with the rest folded away."""
    if len(lines) == 1:
        return [html.P(lines[0])]
    others = html.Ul([html.Li(line) for line in lines[1:]], className="notes")
    summary = html.Summary(f"{len(lines) - 1:,} more like this")
    return [html.P(lines[0]), html.Details([summary, others], className="why")]


def _find_named_curves(text: str, tables: Sequence[TableSummary]) -> list[CurveMapping]:
    """Return the columns of `tables` whose label is a whole word of `text`."""
    return [
        curve
        for table in tables
        for curve in table.columns
        if curve.label in text and re.search(rf"(?<![\w.]){re.escape(curve.label)}(?!\w)", text)
    ]


def _lacks_depth_unit(table: TableSummary) -> bool:
    return any(
        get_quantity(curve.curve_type) is DEPTH_QUANTITY and not curve.unit
        for curve in table.columns
    )


def _build_pair_controls(review: ImportReview, sources: Collection[str]) -> html.Div | None:
    wells = [well for well in review.list_wells_to_pair() if well.source in sources]
    return build_pair_table(wells, review.well_names, review.overrides) if wells else None


def _build_table_controls(
    review: ImportReview, params: WellsParameters, text: str, tables: Sequence[TableSummary]
) -> list[Any]:
    """Return the controls of the columns that `text` names, or else of the first table's kind."""
    link = build_step_link(f"All columns of {tables[0].source}", params, "curves", tables[0].source)
    if curves := _find_named_curves(text, tables)[:_MAX_INLINE_CURVES]:
        return [build_curve_table(curves, review.tables, review.overrides, show_sources=True), link]
    kind_select = build_kind_select(tables[0], review.overrides)
    return [build_row(html.Label(["It holds", kind_select], className="labelled"), link)]


def _build_refusal(review: ImportReview, params: WellsParameters, error: str) -> html.Div:
    content: list[Any] = [html.P([html.B("Not used. "), error], role="alert")]
    table = next((table for table in review.tables if error.startswith(f"{table.source}:")), None)
    if table and (pair_table := _build_pair_controls(review, [table.source])):
        content.append(pair_table)
    elif table:
        if _lacks_depth_unit(table):
            content.append(build_depth_unit_select(review.overrides.depth_unit))
        content += _build_table_controls(review, params, error.removeprefix(table.source), [table])
    return html.Div(content, className="decision refusal")


def _build_decision(review: ImportReview, params: WellsParameters, group: NoteGroup) -> html.Div:
    content = build_note_lines(group.lines)
    tables = [table for table in review.tables if table.source in group.sources]
    if group.topic == "depth_unit":
        content.append(build_depth_unit_select(review.overrides.depth_unit))
    elif group.topic == "well_pairs":
        content.append(_build_pair_controls(review, group.sources))
    elif tables:
        content += _build_table_controls(review, params, group.lines[0], tables)
    else:  # a note on the whole field, such as GR normalisation's
        content.append(build_step_link("Wells and normalisation", params, "wells"))
    return html.Div(content, className="decision")


def build_decisions(review: ImportReview, params: WellsParameters) -> html.Section | None:
    """Return the refusals, then the notes that need a decision, or None if there are neither."""
    items = [_build_refusal(review, params, error) for error in review.errors]
    groups = [group for group in review.note_groups if group.needs_decision]
    groups.sort(key=lambda group: not group.topic)  # an unanswered question precedes a guess
    items += [_build_decision(review, params, group) for group in groups]
    return build_card("Check these first", *items) if items else None
