"""The depth tracks of the validation well, and their controls."""

from typing import Any

import numpy as np
from dash import html

from cart.lowlevel import format_exact
from components.common.controls import build_button, build_input
from components.common.elements import build_note, build_row, build_slot
from components.common.widgets import Tracks
from components.crossplot.tracks import build_facies_bands, build_tracks_figure, encode_leaf_depths
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.play.state import PlayState
from core.modeling.cutoff_layout import get_node_path
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.samples import list_whole_wells
from core.tracks import DepthInterval

_COLUMN_TITLES = ("True", "You", "CART")
_PICK_DEPTH = create_value_action(PlayState.pick_depth)


def build_well_layout() -> list[Any]:
    pick = {"axis": "y", "action": _PICK_DEPTH, "signal": "picked depth"}
    label = "Depth tracks: the logs, then the true facies, yours and CART's"
    return [
        build_slot("track-well"),
        Tracks(id="tracks", label=label, pick=pick, className="tracks"),
        build_slot("interval", "stack tight"),
    ]


def create_well_fragments(state: PlayState) -> Fragments:
    player_tree, cart_tree, row = state.player_tree, state.get_tree("cart"), state.picked_row
    depths, interval = state.experiment.get_samples("validation").depths, state.depth_interval
    well, _ = state.track_rows
    path = get_node_path(state.selected_tree.tree, state.selected_node)
    selected = {"side": state.params.selected_side, "path": path} if path else None
    return {
        "track-well": create_fragment(
            _build_well_picker, state.experiment, well.name, state.cart_title
        ),
        "tracks.figure": create_fragment(
            build_tracks_figure,
            state.field,
            well.name,
            cart_tree.experiment.logs,
            interval,
            _COLUMN_TITLES,
        ),
        "tracks.bands": create_fragment(_build_bands, player_tree, cart_tree, well.name, interval),
        "tracks.playerDepths": create_fragment(
            _encode_leaf_depths, player_tree, well.name, interval
        ),
        "tracks.cartDepths": create_fragment(_encode_leaf_depths, cart_tree, well.name, interval),
        "tracks.selected": create_static_fragment(selected),
        "tracks.cursor": create_static_fragment(None if row is None else float(depths[row])),
        "interval": create_fragment(
            _build_controls,
            player_tree,
            cart_tree,
            interval,
            row,
            is_zoomed=state.params.depth_interval is not None,
        ),
    }


def _build_well_picker(experiment: Experiment, well_name: str, cart_title: str) -> html.Div:
    """Name the well and CART's tree. Several validation wells get a picker."""
    wells = list_whole_wells(experiment.field, "validation")
    indices = np.unique(experiment.get_samples("validation").well_indices)
    options = {wells[index].name: wells[index].name for index in indices}
    action = create_value_action(PlayState.set_track_well)
    picker = build_input("select", "Well on the tracks", action, well_name, options=options)
    title = picker if len(options) > 1 else html.H3(well_name)
    return build_row(title, build_note(cart_title), class_name="spread")


def _build_bands(
    player_tree: EvaluatedTree, cart_tree: EvaluatedTree, well_name: str, interval: DepthInterval
) -> list[Any]:
    samples = player_tree.experiment.get_samples("validation")
    _, rows = samples.select_well_rows(well_name)
    predictions = [tree.predict_facies("validation") for tree in (player_tree, cart_tree)]
    columns = [column[rows] for column in (samples.facies_indices, *predictions)]
    return build_facies_bands(samples.field.facies, interval, samples.depths[rows], columns)


def _encode_leaf_depths(
    evaluated: EvaluatedTree, well_name: str, interval: DepthInterval
) -> dict[str, Any]:
    samples = evaluated.experiment.get_samples("validation")
    _, rows = samples.select_well_rows(well_name)
    leaves, depths = evaluated.get_leaves("validation")[rows], samples.depths[rows]
    return encode_leaf_depths(evaluated.tree, leaves, depths, interval, len(_COLUMN_TITLES))


def _build_interval_controls(interval: DepthInterval, *, is_zoomed: bool) -> html.Div:
    set_top = create_value_action(PlayState.set_interval_bound, bound="top")
    set_base = create_value_action(PlayState.set_interval_bound, bound="base")
    zoom_in = create_action(PlayState.zoom_tracks, factor=3)
    zoom_out = create_action(PlayState.zoom_tracks, factor=1 / 3) if is_zoomed else None
    show_all = create_action(PlayState.zoom_tracks, factor=0) if is_zoomed else None
    return build_row(
        build_input("number", "Top of the depth range", set_top, format_exact(interval[0])),
        "to",
        build_input("number", "Base of the depth range", set_base, format_exact(interval[1])),
        build_button("+", zoom_in, "quiet icon", "Narrow the depth range"),
        build_button("−", zoom_out, "quiet icon", "Widen the depth range"),
        build_button("All", show_all, "quiet icon", "All depths"),
        class_name="tight",
    )


def _describe_sample(player_tree: EvaluatedTree, cart_tree: EvaluatedTree, row: int) -> str:
    samples = player_tree.experiment.get_samples("validation")
    names = [facies.name for facies in samples.field.facies]
    values = ", ".join(
        f"{log} {value:.4g}" for log, value in zip(samples.logs, samples.matrix[row], strict=True)
    )
    return (
        f"{values}. True: {names[samples.facies_indices[row]]}. "
        f"You: {names[player_tree.predict_facies('validation')[row]]}. "
        f"CART: {names[cart_tree.predict_facies('validation')[row]]}."
    )


def _build_controls(
    player_tree: EvaluatedTree,
    cart_tree: EvaluatedTree,
    interval: DepthInterval,
    picked_row: int | None,
    *,
    is_zoomed: bool,
) -> list[html.Div]:
    depth_text, description = "", "Pick a depth on the tracks to find its point on the crossplots."
    if picked_row is not None:
        depth_text = f"{player_tree.experiment.get_samples('validation').depths[picked_row]:.2f}"
        description = _describe_sample(player_tree, cart_tree, picked_row)
    depth_input = build_input(
        "number", "Picked depth", _PICK_DEPTH, depth_text, placeholder="Depth"
    )
    return [
        _build_interval_controls(interval, is_zoomed=is_zoomed),
        build_row(depth_input, build_note(description), class_name="picked"),
    ]
