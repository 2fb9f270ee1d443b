"""The model step: the choice of tree and rows, its scores, and a preview on one well."""

from typing import Any

from dash import html

from cart.lowlevel import extract_split_nodes
from components.common.controls import (
    Toggle,
    build_button,
    build_labelled_input,
    build_toggle_group,
)
from components.common.elements import build_card, build_note, build_row, build_slot
from components.common.formatting import format_count
from components.common.widgets import Chart, Cloud, Crossplot, Upload
from components.crossplot.depth_chart import build_depth_slider
from components.crossplot.parameters import Side
from components.crossplot.payloads import encode_frame, encode_tree
from components.crossplot.predicted_points import create_predicted_point_fragments
from components.crossplot.row_selection import (
    build_extra_log_picker,
    create_selection_fragment,
    list_log_options,
)
from components.crossplot.score_report import create_track_fragments
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import join_url
from components.pages.play.parameters import PlayParameters
from components.pages.play.state import PlayState
from components.pages.wells.parameters import WellsParameters, resolve_model
from components.pages.wells.score_panel import build_score_card, create_score_fragments
from components.pages.wells.state import WellsState
from components.pages.wells.steps import STATUS_SLOT, STEP_SLOT
from components.pages.wells.wells_step import create_status_fragment
from core.modeling.cutoff_layout import MAX_CUTOFFS, format_layout
from core.modeling.derivation import add_derived_logs
from core.modeling.facies_model import FaciesModel
from core.modeling.log_choice import describe_log_choice
from core.modeling.saved_trees import MAX_TREE_BYTES, describe_input_difference, list_input_notes
from data.errors import DataError
from data.models.field import Field, Well


def select_well(field: Field, params: WellsParameters) -> tuple[Well, bool]:
    """Return the well to predict, and whether its labels may be shown."""
    well = field.get_well(params.export_well) if params.export_well else field.validation_well
    return well, well.is_labelled and (well.role != "blind" or params.is_blind_open)


def describe_model(model: FaciesModel) -> str:
    return f"{model.title}: {format_count(model.tree.n_leaves, 'box', 'boxes')}"


def build_tracks_chart() -> Chart:
    return Chart(id="well-tracks", label="The well's logs and predicted facies", className="tracks")


def _build_layout(
    blind_well_names: tuple[str, ...], *, is_blind_open: bool, has_curves: bool
) -> list[html.Section]:
    previews = [
        Cloud(id="predicted", name="predicted"),
        Crossplot(id="zoned", label="The well's samples, on the boxes of the predicted facies"),
        build_tracks_chart(),
    ]
    return [
        build_card(
            "Model",
            build_slot("which", "stack"),
            build_slot("rows"),
            build_slot("score-summaries", "score-summaries"),
            build_slot("summary", "stack"),
            build_slot("legend"),
            html.Div(previews, className="preview"),
            build_slot("point-notes", "point-notes"),
        ),
        build_score_card(blind_well_names, is_blind_open=is_blind_open, has_curves=has_curves),
    ]


def _build_error_layout() -> html.Section:
    return build_card("No model yet", build_slot("which", "stack"), build_slot("rows"))


def create_error_fragments(
    field: Field, params: WellsParameters, error: DataError, *, is_owner: bool
) -> Fragments:
    """Return a step that gives the reason why `params` name no model, and the ways to get one."""
    has_saved_tree = params.saved_tree_key is not None
    return {
        STEP_SLOT: create_fragment(_build_error_layout),
        "which": create_fragment(
            _build_tree_error, str(error), is_owner=is_owner, has_saved_tree=has_saved_tree
        ),
        "rows": create_selection_fragment(field, params),
    }


def create_model_fragments(field: Field, params: WellsParameters, *, is_owner: bool) -> Fragments:
    field = add_derived_logs(field)
    try:
        model = resolve_model(field, params, is_owner=is_owner)
        scales = model.get_scales(field)
    except DataError as error:
        return create_error_fragments(field, params, error, is_owner=is_owner)
    cart_state = None
    if params.selected_side == "cart" and not params.saved_tree_key:
        cart_state, _ = PlayState.from_params(params, field)
    well, show_labels = select_well(field, params)
    score_fragments = create_score_fragments(model, field, params, cart_state)
    return {
        STEP_SLOT: create_fragment(
            _build_layout,
            tuple(well.name for well in field.get_wells("blind")),
            is_blind_open=params.is_blind_open,
            has_curves="well-curves.figure" in score_fragments,
        ),
        "which": create_fragment(
            _build_tree_controls,
            field,
            model.logs,
            params.selected_side,
            params.saved_tree_key,
            cart_state.cart_depth if cart_state else None,
            has_cutoffs=params.cutoffs is not None,
        ),
        "rows": create_selection_fragment(field, params),
        STATUS_SLOT: create_status_fragment(field, params),
        "summary": create_fragment(
            _build_summary, model, field, well.name, params.field_key, params.seed
        ),
        **create_predicted_point_fragments(
            model, field, well, params, is_blind_open=params.is_blind_open
        ),
        "zoned.frame": create_fragment(
            encode_frame, scales, model.build_palette(field), zoomable=False
        ),
        "zoned.tree": create_fragment(_encode_model_tree, model, field),
        "zoned.view": create_static_fragment({"cloud": "predicted"}),
        **create_track_fragments(
            "well-tracks",
            model,
            field,
            well,
            show_labels=show_labels,
            min_bed_thickness=params.min_bed_thickness,
        ),
        **score_fragments,
    }


def _encode_model_tree(model: FaciesModel, field: Field) -> dict[str, Any] | None:
    if len(model.logs) != 2:
        return None
    facies_indices = model.map_to_palette(model.tree.class_index, field)
    return encode_tree(model.tree, model.get_scales(field), facies_indices)


def build_tree_upload() -> Upload:
    return Upload(
        label="Open a saved tree",
        url="/upload/tree",
        action=create_value_action(WellsState.open_saved_tree),
        limit=MAX_TREE_BYTES,
        tooLarge="it is too large to be a saved tree.",
        className="button",
    )


def _build_tree_error(message: str, *, is_owner: bool, has_saved_tree: bool) -> list[Any]:
    advice, cart_button = "", None
    if has_saved_tree:
        cart_button = build_button("Use CART instead", create_action(WellsState.select_tree))
    elif is_owner:
        advice = "A tree saved from another field can still predict these wells."
    controls = build_row(build_tree_upload() if is_owner else None, cart_button)
    return [html.P(f"{message} {advice}"), controls]


def _build_tree_controls(
    field: Field,
    logs: tuple[str, ...],
    side: Side,
    saved_tree_key: str | None,
    cart_depth: int | None,
    *,
    has_cutoffs: bool,
) -> list[Any]:
    """Return the choice of tree and, unless `cart_depth` is None, the settings of CART's."""
    active_side = None if saved_tree_key else side
    toggles = [Toggle("CART", create_action(WellsState.select_tree), active_side == "cart")]
    if has_cutoffs:
        select_player = create_action(WellsState.select_tree, side="you")
        toggles.append(Toggle("Your cutoffs", select_player, active_side == "you"))
    if saved_tree_key:
        select_saved = create_action(WellsState.select_tree, saved_tree_key=saved_tree_key)
        toggles.append(Toggle("Saved tree", select_saved, is_pressed=True))
    tree_toggle = build_toggle_group("Which tree", toggles) if len(toggles) > 1 else None
    if cart_depth is None:
        return [build_row(tree_toggle)]
    options = list_log_options(field)
    set_x_log = create_value_action(WellsState.set_axis_log, axis="x")
    set_y_log = create_value_action(WellsState.set_axis_log, axis="y")
    return [
        build_row(
            tree_toggle,
            build_labelled_input("select", "X axis", set_x_log, logs[0], options=options),
            build_labelled_input("select", "Y axis", set_y_log, logs[1], options=options),
            build_depth_slider(cart_depth, is_previewed=False),
            class_name="grower",
        ),
        build_note(note) if (note := describe_log_choice(field, logs)) else None,
        build_extra_log_picker(field, logs),
    ]


def _build_play_link(model: FaciesModel, field: Field, field_key: str, seed: int) -> html.A | None:
    """Return a link to the same cutoffs on Play, if they would mean the same there."""
    if (
        len(model.logs) != 2
        or model.tree.n_leaves > MAX_CUTOFFS + 1
        or describe_input_difference(model, field)
        or not field.get_wells("training")
    ):
        return None
    # Not validated: if the tree is too deep to play, the Play page says so.
    filters = [item for item in model.selection.filters if not item.keeps_missing]
    params = PlayParameters.model_construct(
        field_key=field_key,
        seed=seed,
        zones=model.selection.zones,
        filters=tuple(item.format_text() for item in filters),
        exclude_bad_hole=len(filters) < len(model.selection.filters),
        x_log=model.logs[0],
        y_log=model.logs[1],
        cutoffs=format_layout(extract_split_nodes(model.tree)),
    )
    return html.A("Move these cutoffs by hand", href=join_url("/", params.format_query()))


def _build_summary(
    model: FaciesModel, field: Field, well_name: str, field_key: str, seed: int
) -> list[Any]:
    well_picker = build_labelled_input(
        "select",
        "Well",
        create_value_action(WellsState.set_option, option="export_well"),
        well_name,
        options={well.name: well.name for well in field.wells},
    )
    play_link = _build_play_link(model, field, field_key, seed)
    return [
        build_row(html.B(describe_model(model)), well_picker, play_link),
        *map(build_note, list_input_notes(model, field)),
    ]
