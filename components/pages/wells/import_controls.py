"""The controls that correct how a table is read. Several steps of the Wells page use each."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import html

from components.common.controls import build_button, build_input, build_labelled_input
from components.common.elements import build_table
from components.common.widgets import Control
from components.framework.actions import create_action, create_value_action
from components.pages.wells.state import WellsState
from data.models import columns
from data.models.quantities import QUANTITIES, get_quantity
from data.models.units import DEPTH_UNITS
from data.readers.import_report import TableSummary
from data.readers.overrides import IGNORE, KEEP, ImportOverrides
from data.readers.resolved_table import CurveMapping

_CURVE_TYPE_LABELS = frozendict(
    {
        columns.DEPTH: "Depth",
        **{name: f"{name}, {quantity.log.title.lower()}" for name, quantity in QUANTITIES.items()},
        columns.FACIES: "Facies",
        columns.ZONE: "Zone",
        columns.WELL: "Well name",
        columns.TOP: "Top of interval",
        columns.BASE: "Base of interval",
        KEEP: "Another log",
        IGNORE: "Left out",
    }
)
_TABLE_KIND_LABELS: Mapping[str, str] = frozendict(
    logs="Logs", tops="Tops", intervals="Tops and bases", ignore="Nothing to use"
)


def build_kind_select(table: TableSummary, overrides: ImportOverrides) -> Control:
    reset_option = {"": "Detect again"} if table.source in overrides.table_kinds else {}
    return build_input(
        "select",
        f"What {table.source} holds",
        create_value_action(WellsState.set_table_kind, source=table.source),
        table.kind,
        options={**_TABLE_KIND_LABELS, **reset_option},
    )


def build_depth_unit_select(depth_unit: str) -> html.Label:
    return build_labelled_input(
        "select",
        "Depth unit",
        create_value_action(WellsState.set_depth_unit),
        depth_unit,
        "for files that state none",
        options={"": "not stated"} | {unit.name: unit.name for unit in DEPTH_UNITS},
    )


def _build_unit_cell(curve: CurveMapping, name: str) -> Control | str:
    quantity = get_quantity(curve.curve_type)
    if quantity is None or len(quantity.units) < 2:
        return curve.unit
    options = {"": "Detect again" if curve.unit else "not stated"}
    options |= {unit.name: unit.name for unit in quantity.units}
    action = create_value_action(
        WellsState.set_curve_unit, curve_key=curve.key, source=curve.source
    )
    return build_input("select", f"Unit of {name}", action, curve.unit, options=options)


def _build_apply_button(
    curve: CurveMapping, name: str, tables: Sequence[TableSummary], overrides: ImportOverrides
) -> html.Button | None:
    """Return a button if `curve` has a correction of its own, and other tables have that curve."""
    if not any(
        corrections.get(curve.source, {}).get(curve.key)
        for corrections in (overrides.file_curve_types, overrides.file_curve_units)
    ):
        return None
    table_count = sum(any(other.key == curve.key for other in table.columns) for table in tables)
    if table_count < 2:
        return None
    action = create_action(WellsState.apply_curve_to_all, curve.key, curve.source)
    text = f"Apply to all {table_count} files"
    return build_button(text, action, "link", f"{text}: {name}")


def build_curve_table(
    curves: Sequence[CurveMapping],
    tables: Sequence[TableSummary],
    overrides: ImportOverrides,
    *,
    show_sources: bool = False,
) -> html.Div:
    """Return the type and unit of `curves`. `tables` are all of the field's."""
    rows: list[list[Any]] = []
    for curve in curves:
        name = f"{curve.key} in {curve.source}" if show_sources else curve.key
        set_type = create_value_action(
            WellsState.set_curve_type, curve_key=curve.key, source=curve.source
        )
        type_select = build_input(
            "select", f"What {name} is", set_type, curve.curve_type, options=_CURVE_TYPE_LABELS
        )
        caption = curve.source if show_sources else curve.description
        is_informative = caption.casefold() not in ("", curve.label.casefold())
        rows.append(
            [
                [curve.key, html.Small(caption) if is_informative else None],
                [type_select, _build_apply_button(curve, name, tables, overrides)],
                _build_unit_cell(curve, name),
            ]
        )
    return build_table("Curves", ["Column", "Taken as", "Unit in the file"], rows, "curve-table")
