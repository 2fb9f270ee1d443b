"""The download buttons of every export format."""

from typing import Any

from dash import html

from cart.lowlevel import format_exact
from components.common.controls import build_labelled_input
from components.common.elements import build_row
from components.common.widgets import Download, Upload
from components.framework.actions import Action
from core.exports.registry import EXPORT_FORMATS, ExportGroup
from data.models.depth_labels import format_depth_heading


def build_bed_input(
    value_action: Action, min_bed_thickness: float, depth_symbol: str
) -> html.Label:
    """Return the input of the minimum bed thickness, which is off at 0."""
    return build_labelled_input(
        "number",
        format_depth_heading("Minimum bed thickness", depth_symbol),
        value_action,
        format_exact(min_bed_thickness) if min_bed_thickness else "",
        placeholder="off",
    )


def build_export_panel(
    well_names: list[str],
    well_name: str,
    set_well_action: Action,
    tree_upload: Upload | None,
    bed_input: html.Label | None = None,
) -> html.Div:
    """Return buttons that export the tree and the well in the page's URL."""
    options = {name: name for name in well_names}
    well_picker = build_labelled_input(
        "select", "Well", set_well_action, well_name, options=options
    )
    extra_controls: dict[ExportGroup, list[Any]] = {
        ExportGroup.PREDICTIONS: [well_picker, bed_input],
        ExportGroup.EVERYTHING: [tree_upload],
    }
    children: list[Any] = []
    for group in ExportGroup:
        buttons = [
            Download(label=export.title, name=f"{group}: {export.title}", path=f"/export/{key}")
            for key, export in EXPORT_FORMATS.items()
            if export.group is group
        ]
        children += [html.H3(group.value), build_row(*buttons, *extra_controls.get(group, []))]
        if group is ExportGroup.PREDICTIONS and len(well_names) > 1:
            children += [html.H3("All wells"), build_row(*_build_all_wells_buttons())]
    return html.Div(children, className="downloads")


def _build_all_wells_buttons() -> list[Download]:
    return [
        Download(label=export.title, name=f"All wells: {export.title}", path=f"/export/{key}?all=1")
        for key, export in EXPORT_FORMATS.items()
        if export.is_prediction
    ]
