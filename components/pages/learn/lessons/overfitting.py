"""Lesson 5, “How deep?”: overfitting, pruning, and held-out data."""

from dataclasses import dataclass
from typing import Any, Self

from dash import html

from components.common import figures
from components.common.controls import build_button, build_slider
from components.common.elements import (
    build_card,
    build_note,
    build_row,
    build_slot,
    build_statistic,
)
from components.common.formatting import format_percent
from components.common.widgets import Chart
from components.crossplot.depth_chart import (
    build_depth_chart,
    build_depth_figure,
    build_depth_slider,
    build_depth_statistics,
    format_depth,
)
from components.crossplot.parameters import Window
from components.crossplot.payloads import encode_frame
from components.framework.actions import (
    action_handler,
    create_action,
    create_value_action,
)
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import (
    build_viewer_card,
    create_depth_viewer_fragments,
    create_training_fragments,
)
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_depth_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.errors import InvalidActionError
from core.lessons import overfitting
from core.lessons.overfitting import CCP_ALPHAS, LEAF_SIZES
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_LABELS, UNLIMITED_DEPTH, get_max_depth

_ALPHA_LABELS = ("none", *(f"{alpha:f}".rstrip("0") for alpha in CCP_ALPHAS[1:]))
_ALPHA_SIGNAL = "alpha"
_SET_ALPHA = create_value_action(LessonState.set_option, option="alpha_index")


@dataclass(frozen=True)
class OverfittingState(LessonState):
    """A depth, a leaf size and a pruning strength, and those that were tested on the blind well."""

    default_depth = UNLIMITED_DEPTH

    @action_handler
    def open_blind_well(self) -> Self:
        params = self.params
        if params.blind_settings:
            raise InvalidActionError("The blind well has been opened, so it is blind no longer.")
        settings = self.depth_option, params.leaf_size_index, params.alpha_index
        return self.with_params(blind_settings=settings)


def _build_layout() -> list[Any]:
    pick = {
        "axis": "x",
        "action": _SET_ALPHA,
        "signal": _ALPHA_SIGNAL,
        "whole": [0, len(CCP_ALPHAS) - 1],
    }
    pruning_chart = Chart(
        id="pruning",
        label="Training and validation scores against pruning",
        pick=pick,
        className="low",
    )
    depth_chart = build_depth_chart(id="curves", className="fills")
    cards = [
        build_viewer_card(
            "grown", "CART", build_slot("scores", "row sum"), tools=build_slot("zoom", "row tight")
        ),
        html.Section([build_slot("slider"), depth_chart], className="card"),
        html.Section([build_slot("brakes", "stack tight"), pruning_chart], className="card"),
        build_card("Honest scores", build_slot("honest", "stack")),
    ]
    return [html.Div(cards, className="pair short")]


def _create_view(state: OverfittingState) -> LessonView:
    fragments = _create_fragments(state)
    experiment, settings = state.default_experiment, state.experiment.settings
    scores, full_tree = experiment.compute_depth_curve("validation"), experiment.get_cart_tree()
    split_scores = overfitting.compare_validation_splits(experiment)
    context: TemplateContext = {
        "full_training_score": format_percent(full_tree.compute_score("training")),
        "full_validation_score": format_percent(scores[-1]),
        "singleton_count": f"{len(overfitting.find_singleton_leaves(full_tree)):,}",
        "leaf_count": f"{full_tree.tree.n_leaves:,}",
        "is_overfitted": bool(scores.max() > scores[-1]),
        "best_score": format_percent(scores.max()),
        "best_depth": DEPTH_LABELS[scores.argmax()],
        "validation_well": experiment.field.describe_wells("validation"),
        "score_by_rows": format_percent(split_scores.by_rows),
        "score_by_well": format_percent(split_scores.by_well),
        "is_row_split_optimistic": split_scores.by_rows > split_scores.by_well,
    }
    code = format_sklearn_code(
        experiment.logs,
        max_depth=get_max_depth(state.depth_option),
        min_samples_leaf=settings.min_samples_leaf,
        ccp_alpha=settings.ccp_alpha,
    )
    return LessonView(fragments, context, create_depth_quiz(scores), code)


def _create_fragments(state: OverfittingState) -> Fragments:
    params, depth_option = state.params, state.depth_option
    experiment, default_experiment = state.experiment, state.default_experiment
    unpruned_experiment = experiment.with_settings(ccp_alpha=0.0)
    # Fill the cache in this background job, because fragments are built in the request's thread.
    overfitting.compute_pruning_curves(unpruned_experiment)
    window = overfitting.find_singleton_window(experiment.get_cart_tree_at_depth(depth_option))
    return {
        **create_training_fragments(default_experiment),
        **create_depth_viewer_fragments("grown", experiment, depth_option),
        "grown.frame": create_fragment(
            encode_frame, default_experiment.scales, state.field.facies, params.zoom
        ),
        "zoom": create_fragment(_build_zoom_buttons, window, is_zoomed=params.zoom is not None),
        "scores": create_fragment(build_depth_statistics, experiment, depth_option),
        "slider": create_fragment(build_depth_slider, depth_option),
        "curves.figure": create_fragment(_build_score_figure, experiment),
        "curves.cursor": create_static_fragment(depth_option),
        "brakes": create_fragment(
            _build_regularization_sliders, params.leaf_size_index, params.alpha_index
        ),
        "pruning.figure": create_fragment(_build_pruning_figure, unpruned_experiment),
        "pruning.cursor": create_static_fragment(params.alpha_index),
        "honest": create_fragment(
            _build_held_out_scores, default_experiment, params.blind_settings
        ),
    }


def _build_zoom_buttons(singleton_window: Window | None, *, is_zoomed: bool) -> list[Any]:
    zoom_in = create_action(LessonState.set_zoom, singleton_window) if singleton_window else None
    fit = create_action(LessonState.set_zoom) if is_zoomed else None
    return [
        build_button("Zoom to a sliver", zoom_in, "quiet", "Zoom to a sliver"),
        build_button("Fit", fit, "quiet", "Fit the whole crossplot"),
    ]


def _build_score_figure(experiment: Experiment) -> figures.Figure:
    training_scores = experiment.compute_depth_curve("training")
    validation_scores = experiment.compute_depth_curve("validation")
    return build_depth_figure(training_scores, validation_scores, "Validation")


def _build_regularization_sliders(leaf_size_index: int, alpha_index: int) -> list[Any]:
    set_leaf_size = create_value_action(LessonState.set_option, option="leaf_size_index")
    leaf_size_labels = [str(size) for size in LEAF_SIZES]
    return [
        build_slider(
            "Leaf size", set_leaf_size, leaf_size_index, leaf_size_labels, "leaf", minimum=0
        ),
        build_slider("Pruning", _SET_ALPHA, alpha_index, _ALPHA_LABELS, _ALPHA_SIGNAL, minimum=0),
    ]


def _build_pruning_figure(experiment: Experiment) -> figures.Figure:
    curves, indices = overfitting.compute_pruning_curves(experiment), range(len(CCP_ALPHAS))
    traces = [
        figures.build_line_trace(
            indices, 100 * curves.training, figures.MUTED_COLOUR, "Training", dash="dot"
        ),
        figures.build_line_trace(
            indices, 100 * curves.validation, figures.TEXT_COLOUR, "Validation"
        ),
    ]
    tick_indices = list(indices[::5])
    return figures.build_figure(
        traces,
        (40, 14, 8, 36),
        xaxis=figures.build_axis(
            "Pruning of the unlimited tree",
            range=[-0.5, len(indices) - 0.5],
            tickvals=tick_indices,
            ticktext=[_ALPHA_LABELS[index] for index in tick_indices],
            showgrid=False,
        ),
        yaxis=figures.build_axis(ticksuffix="%", showline=False, nticks=5),
    )


def _build_held_out_scores(
    experiment: Experiment, blind_settings: tuple[int, int, int] | None
) -> list[Any]:
    split_scores = overfitting.compare_validation_splits(experiment)
    return [
        build_row(
            build_statistic("Random rows held out", format_percent(split_scores.by_rows)),
            build_statistic("Whole well held out", format_percent(split_scores.by_well)),
            class_name="sum",
        ),
        build_note("The same rows, scored by a fully grown tree on every log."),
        *_build_blind_well_panel(experiment, blind_settings),
    ]


def _build_blind_well_panel(
    experiment: Experiment, blind_settings: tuple[int, int, int] | None
) -> list[Any]:
    if not experiment.has_samples("blind"):
        text = "This field has no labelled blind well. Its owner can choose one on the Wells page."
        return [build_note(text)]
    if blind_settings is None:
        action = create_action(OverfittingState.open_blind_well)
        return [
            build_button("Open the blind well", action, "primary"),
            build_note("Choose your tree first: it opens once."),
        ]
    depth_option, leaf_size_index, alpha_index = blind_settings
    leaf_size, alpha = LEAF_SIZES[leaf_size_index], CCP_ALPHAS[alpha_index]
    experiment = experiment.with_settings(min_samples_leaf=leaf_size, ccp_alpha=alpha)
    evaluated = experiment.get_cart_tree_at_depth(depth_option)
    return [
        build_row(
            build_statistic(
                "Validation then", format_percent(evaluated.compute_score("validation"))
            ),
            build_statistic("Blind", format_percent(evaluated.compute_score("blind"))),
            class_name="sum",
        ),
        build_note(
            f"You opened {experiment.field.describe_wells('blind')} with depth "
            f"{format_depth(depth_option)}, leaf size {leaf_size}, pruning {alpha:g}. "
            "This score stands."
        ),
    ]


LESSON = Lesson(OverfittingState, _build_layout, _create_view)
