"""Cards, controls and fragments that several lessons use."""

from typing import Any

from dash import html

from components.common.controls import build_button, build_option_group
from components.common.elements import build_card, build_note, build_row
from components.common.facies import build_legend
from components.common.widgets import Crossplot
from components.crossplot.depth_chart import DEPTH_VIEW_OPTIONS
from components.crossplot.parameters import Side
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.viewer import create_sample_fragments, create_viewer_fragments
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment
from components.pages.learn.state import LessonState
from core.modeling.experiment import Experiment


def build_viewer_card(
    element_id: str, title: Any, *footer: Any, side: Side | None = None, tools: Any = None
) -> html.Section:
    """Return the target of `create_viewer_fragments`. With a `side`, a click selects a point."""
    label = f"Crossplot: {title}" if isinstance(title, str) else "Crossplot"
    crossplot = Crossplot(id=element_id, side=side, label=label)
    return build_card(title, crossplot, *footer, tools=tools, class_name="board-card")


def create_legend_fragments(experiment: Experiment) -> Fragments:
    return {"legend": create_fragment(build_legend, experiment.field.facies)}


def create_training_fragments(experiment: Experiment) -> Fragments:
    """Return the training samples and their legend."""
    return create_sample_fragments(experiment) | create_legend_fragments(experiment)


def create_depth_viewer_fragments(
    element_id: str, experiment: Experiment, depth_option: int, **view_options: Any
) -> Fragments:
    """Fill a viewer with CART's full tree, which the browser truncates as the slider moves."""
    tree = create_fragment(encode_evaluated_tree, experiment.get_cart_tree())
    return create_viewer_fragments(
        element_id, experiment, tree, depth=depth_option, **DEPTH_VIEW_OPTIONS, **view_options
    )


def build_criterion_toggle(criterion: str) -> html.Div:
    action = create_value_action(LessonState.set_option, option="criterion")
    return build_option_group("Impurity", action, criterion, {"gini": "Gini", "entropy": "Entropy"})


def build_step_controls(step: int, last_step: int, caption: str, *, is_playing: bool) -> html.Div:
    """Return the Back, Next and Play or Pause buttons of an animation."""

    def build_step_button(
        text: str, label: str, target_step: int, *, starts_playing: bool = False
    ) -> html.Button:
        action = create_action(LessonState.set_step, target_step, is_playing=starts_playing)
        return build_button(text, action if 0 <= target_step <= last_step else None, label=label)

    if is_playing:
        play_button = build_step_button("Pause", "Play or pause", step)
    else:
        start_step = 0 if step >= last_step else step + 1
        play_button = build_step_button("Play", "Play or pause", start_step, starts_playing=True)
    return build_row(
        build_step_button("Back", "Back", step - 1),
        build_step_button("Next", "Next", step + 1),
        play_button,
        build_note(caption),
    )
