"""The cutoff editor: the player's crossplot with draggable cutoffs, and its tools."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_card, build_slot
from components.common.formatting import format_percent
from components.common.widgets import Crossplot, Live, NodeTools
from components.crossplot.payloads import encode_editable_tree, encode_frame
from components.crossplot.state import CrossplotState
from components.crossplot.viewer import create_sample_fragments
from components.framework.actions import create_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from core.modeling.cutoff_layout import count_cutoffs, find_node, get_node_path
from core.modeling.experiment import EvaluatedTree
from data.models.field import Role


def build_editor_card(title: str = "Your cutoffs", class_name: str = "") -> html.Section:
    """Return the editor's layout. The page must also hold `build_sample_cloud()`."""
    return build_card(
        title,
        Crossplot(id="you", side="you", label="Crossplot with your cutoffs"),
        build_slot("editor", "row board-foot"),
        tools=build_slot("board-tools", "row tight"),
        class_name=f"board-card player-card {class_name}",
    )


def create_editor_fragments(
    state: CrossplotState[Any, Any],
    *,
    is_plain: bool = False,
    revealed_roles: Sequence[Role] = ("training",),
    **view_options: Any,
) -> Fragments:
    """Fill `build_editor_card`. `view_options` extend the `view` prop of its crossplot.

    A plain editor has no zoom. A box's rule is shown with its counts for `revealed_roles`.
    """
    experiment, params, player_tree = state.experiment, state.params, state.player_tree
    selected_path = None
    if params.selected_side == "you":
        selected_node = find_node(player_tree.tree, params.selected_path)
        selected_path = get_node_path(player_tree.tree, selected_node)
    edit_limits = {
        "canAdd": count_cutoffs(state.layout) < state.layout_limits.max_cutoffs,
        "canRemove": not state.has_single_cutoff,
        "maxLevels": state.layout_limits.max_levels,
    }
    view = {"cloud": "training", "editable": edit_limits, "selected": selected_path}
    zoom = None if is_plain else params.zoom
    return create_sample_fragments(experiment) | {
        "you.frame": create_fragment(
            encode_frame,
            experiment.scales,
            experiment.field.public_facies,
            zoom,
            zoomable=not is_plain,
        ),
        "you.tree": create_fragment(encode_editable_tree, player_tree, revealed_roles),
        "you.view": create_static_fragment(view | view_options),
        "editor": create_fragment(NodeTools),
        "board-tools": create_fragment(
            _build_toolbar,
            can_undo=bool(state.history.undo_stack),
            can_redo=bool(state.history.redo_stack),
            can_reset=params.cutoffs is not None,
            is_zoomed=zoom is not None,
            is_plain=is_plain,
        ),
    }


def build_live_score(player_tree: EvaluatedTree) -> Live:
    """Return the player's training score, which follows a drag."""
    return Live(
        signal="live score",
        text=format_percent(player_tree.compute_score("training")),
        attributes={"data-testid": "score-you-training"},
    )


def _build_toolbar(
    *, can_undo: bool, can_redo: bool, can_reset: bool, is_zoomed: bool, is_plain: bool
) -> list[html.Button]:
    undo = create_action(CrossplotState.undo_edit) if can_undo else None
    redo = create_action(CrossplotState.redo_edit) if can_redo else None
    reset = create_action(CrossplotState.reset_cutoffs) if can_reset else None
    undo_button = build_button("Undo", undo, "quiet")
    reset_button = build_button("Reset", reset, "quiet")
    if is_plain:
        return [undo_button, reset_button]
    zoom_in = create_action(CrossplotState.zoom_crossplot, factor=2)
    zoom_out = create_action(CrossplotState.zoom_crossplot, factor=0.5) if is_zoomed else None
    fit = create_action(CrossplotState.set_zoom) if is_zoomed else None
    return [
        undo_button,
        build_button("Redo", redo, "quiet"),
        reset_button,
        build_button("+", zoom_in, "quiet icon", "Zoom in"),
        build_button("−", zoom_out, "quiet icon", "Zoom out"),
        build_button("Fit", fit, "quiet", "Fit the whole crossplot"),
    ]
