"""Free play's depth chart, and the texts that follow the depth slider."""

from typing import Any

from dash import html

from components.common.controls import build_button, build_labelled_input
from components.common.elements import build_slot
from components.common.figures import Figure
from components.common.formatting import format_count
from components.common.widgets import Live
from components.crossplot import depth_chart
from components.crossplot.well_curves import build_well_curves_figure
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.play.parameters import CurveType
from components.pages.play.state import PlayState
from core.game.explanations import count_tiny_leaves_by_depth
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_LABELS
from data.models.field import SCORED_ROLES


def build_tree_size(experiment: Experiment, depth_option: int, text: str | None = None) -> Live:
    """Return the size of CART's tree. `text` replaces it until the slider moves."""
    texts = [
        f"Depth {label}, {format_count(leaf_count, 'box', 'boxes')}"
        for label, leaf_count in zip(DEPTH_LABELS, experiment.count_leaves_by_depth(), strict=True)
    ]
    return depth_chart.build_depth_text(texts, depth_option, text)


def build_tiny_leaf_note(experiment: Experiment, depth_option: int) -> html.P:
    """Return the caption of the rings that mark the leaves with one or two samples."""
    texts = [
        f"{format_count(count, 'box holds', 'boxes hold')} only one or two samples"
        if count
        else "No box holds only one or two samples yet"
        for count in count_tiny_leaves_by_depth(experiment)
    ]
    return html.P(depth_chart.build_depth_text(texts, depth_option), className="tiny-boxes")


def _build_chart_layout() -> list[Any]:
    chart = depth_chart.build_depth_chart(id="curves", className="curves")
    return [chart, build_slot("tiny-boxes"), build_slot("curve-picker")]


def _build_curve_picker(curve_type: CurveType) -> html.Label:
    action = create_value_action(PlayState.set_option, option="curve_type")
    options = {"validation": "The validation well", "wells": "Each well left out in turn"}
    return build_labelled_input("select", "Depth curve", action, curve_type, options=options)


def create_chart_fragments(state: PlayState) -> Fragments:
    """Fill the chart. The player's score is an overlay, so an edit leaves the figure alone."""
    experiment, level = state.cart_experiment, None
    if state.params.curve_type == "wells":
        figure = create_fragment(_build_cross_validation_figure, experiment)
        note = create_fragment(_build_favoured_depth_button, experiment)
    else:
        figure = create_fragment(_build_validation_figure, experiment)
        note = create_fragment(build_tiny_leaf_note, experiment, state.cart_depth)
        level = {"name": "You", "value": 100 * state.player_tree.compute_score("validation")}
    return {
        "subject": create_fragment(_build_chart_layout),
        "tiny-boxes": note,
        "curve-picker": create_fragment(_build_curve_picker, state.params.curve_type),
        "curves.figure": figure,
        "curves.level": create_static_fragment(level),
        "curves.cursor": create_static_fragment(state.cart_depth),
    }


def _build_validation_figure(experiment: Experiment) -> Figure:
    training, validation = map(experiment.compute_depth_curve, SCORED_ROLES)
    return depth_chart.build_depth_figure(training, validation, "Validation")


def _build_cross_validation_figure(experiment: Experiment) -> Figure:
    training = experiment.compute_depth_curve("training")
    return build_well_curves_figure(experiment.cross_validate_wells(), training)


def _build_favoured_depth_button(experiment: Experiment) -> html.Button:
    depth_option = experiment.cross_validate_wells().favoured_depth
    return build_button(
        f"Use depth {depth_chart.format_depth(depth_option)}, which the wells favour",
        create_action(PlayState.set_depth, depth_option),
    )
