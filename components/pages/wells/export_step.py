"""The export step: the downloads, over the tracks of the well that they predict."""

from typing import Any

import numpy as np
from dash import html

from components.common.elements import build_card, build_note, build_row, build_slot
from components.common.facies import build_legend
from components.crossplot.export_panel import build_bed_input, build_export_panel
from components.crossplot.score_report import create_track_fragments
from components.framework.actions import create_value_action
from components.framework.fragments import Fragments, create_fragment
from components.pages.wells.import_controls import build_depth_unit_select
from components.pages.wells.model_step import (
    build_tracks_chart,
    build_tree_upload,
    create_error_fragments,
    describe_model,
    select_well,
)
from components.pages.wells.parameters import WellsParameters, resolve_model
from components.pages.wells.state import WellsState
from components.pages.wells.steps import STEP_SLOT
from core.modeling.derivation import add_derived_logs
from core.modeling.facies_model import FaciesModel
from data.errors import DataError
from data.models.field import Field


def create_export_fragments(
    field: Field, params: WellsParameters, depth_unit: str = "", *, is_owner: bool
) -> Fragments:
    """`depth_unit` is that of an upload's overrides."""
    field = add_derived_logs(field)
    try:
        model = resolve_model(field, params, is_owner=is_owner)
        model.get_scales(field)
    except DataError as error:
        return create_error_fragments(field, params, error, is_owner=is_owner)
    well, show_labels = select_well(field, params)
    thickness = params.min_bed_thickness
    return {
        STEP_SLOT: create_fragment(_build_layout),
        "export-summary": create_fragment(_build_summary, model),
        "depth-unit": create_fragment(_build_unit_prompt, field.depth_symbol, depth_unit),
        "downloads": create_fragment(
            _build_downloads, field, well.name, thickness, is_owner=is_owner
        ),
        "caption": create_fragment(_build_caption, model, field, well.name),
        **create_track_fragments(
            "well-tracks", model, field, well, show_labels=show_labels, min_bed_thickness=thickness
        ),
    }


def _build_layout() -> html.Div:
    slots = map(build_slot, ("export-summary", "depth-unit", "downloads"))
    preview = build_card("Predicted well", build_slot("caption"), build_tracks_chart())
    return html.Div([build_card("Export", *slots), preview], className="preview")


def _build_summary(model: FaciesModel) -> html.P:
    rows = f", for {model.selection.describe_rows()}" if model.selection else ""
    return build_note(f"{describe_model(model)}, on {', '.join(model.logs)}{rows}.")


def _build_caption(model: FaciesModel, field: Field, well_name: str) -> html.Div | html.P:
    try:
        predicted = model.predict_well(field.get_well(well_name))
    except DataError as error:
        return html.P(str(error), className="refusal")
    predicted_indices = predicted[predicted >= 0]
    caption = f"{well_name}: {len(predicted_indices):,} of {len(predicted):,} rows are predicted."
    palette = [model.classes[index] for index in np.unique(predicted_indices)]
    return build_row(build_note(caption), build_legend(palette))


def _build_unit_prompt(depth_symbol: str, depth_unit: str) -> Any:
    select = build_depth_unit_select(depth_unit)
    if depth_symbol:
        return select if depth_unit else None
    text = "Some files do not state their depth unit, and a LAS export needs it."
    return html.Div([html.P(text), select], className="decision")


def _build_downloads(
    field: Field, well_name: str, min_bed_thickness: float, *, is_owner: bool
) -> html.Div:
    set_well = create_value_action(WellsState.set_option, option="export_well")
    set_thickness = create_value_action(WellsState.set_option, option="min_bed_thickness")
    return build_export_panel(
        [well.name for well in field.wells],
        well_name,
        set_well,
        build_tree_upload() if is_owner else None,
        build_bed_input(set_thickness, min_bed_thickness, field.depth_symbol),
    )
