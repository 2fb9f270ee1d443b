"""Lesson 6, “Which logs matter?”: impurity and permutation importance."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from dash import html

from components.common.controls import build_labelled_input
from components.common.elements import (
    build_card,
    build_inline_slot,
    build_note,
    build_slot,
    build_table,
)
from components.common.formatting import format_percent, format_percentage_points
from components.common.widgets import Cloud
from components.crossplot.depth_chart import build_depth_slider
from components.crossplot.payloads import (
    encode_points,
)
from components.framework.actions import (
    create_value_action,
)
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import (
    build_viewer_card,
    create_depth_viewer_fragments,
    create_legend_fragments,
)
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import Quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons.importance import (
    NOISE_LOG,
    compute_importances,
    compute_shuffled_accuracy,
    include_all_logs,
    shuffle_feature,
)
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.settings import UNLIMITED_DEPTH, get_max_depth

_AXIS_NAMES = ("x", "y")
_MAX_BAR_WIDTH = 78  # percent of the cell, which leaves space for the label


@dataclass(frozen=True)
class ImportanceState(LessonState):
    """The depth and the logs of the tree that is measured."""

    default_depth = UNLIMITED_DEPTH


def _build_layout() -> list[Any]:
    viewers = [
        build_viewer_card(
            axis,
            build_inline_slot(f"{axis}-title"),
            Cloud(id=f"{axis}-cloud", name=axis),
            build_slot(f"{axis}-fall", "row board-foot"),
        )
        for axis in _AXIS_NAMES
    ]
    return [
        build_card(
            "Two measures of importance", build_slot("controls", "row grower"), build_slot("bars")
        ),
        html.Div(viewers, className="pair short"),
    ]


def _create_view(state: ImportanceState) -> LessonView:
    params, depth_option = state.params, state.depth_option
    plotted_experiment, max_depth = state.default_experiment, get_max_depth(depth_option)
    all_logs_experiment = include_all_logs(plotted_experiment)
    experiment = all_logs_experiment if params.use_all_logs else plotted_experiment
    displayed = compute_importances(experiment, max_depth, add_noise=params.add_noise)
    fragments = {
        "controls": create_fragment(
            _build_controls,
            depth_option,
            add_noise=params.add_noise,
            use_all_logs=params.use_all_logs,
        ),
        "bars": create_fragment(
            _build_importance_table, experiment, max_depth, add_noise=params.add_noise
        ),
        **create_legend_fragments(experiment),
        **_create_shuffle_fragments(plotted_experiment, 0, depth_option),
        **_create_shuffle_fragments(plotted_experiment, 1, depth_option),
    }

    with_noise = compute_importances(experiment, None, add_noise=True)
    with_all_logs = compute_importances(all_logs_experiment, None, add_noise=False)
    losses = with_all_logs.permutation
    top_logs = tuple(with_all_logs.logs[index] for index in np.flatnonzero(losses == losses.max()))
    context: TemplateContext = {
        "noise_split_count": f"{with_noise.split_counts[-1]:,}",
        "noise_impurity_importance": format_percent(with_noise.impurity[-1]),
        "noise_loss_points": _format_loss(with_noise.permutation[-1]),
        "top_log": top_logs[0],
        "top_loss_points": f"{100 * losses.max():.1f}",
    }
    code = format_sklearn_code(
        displayed.logs,
        "tree.feature_importances_",
        "permutation_importance(tree, X_valid, y_valid)",
        max_depth=max_depth,
    )
    return LessonView(fragments, context, Quiz(with_all_logs.logs, top_logs), code)


def _format_loss(accuracy_loss: float) -> str:
    return format_percentage_points(accuracy_loss).removeprefix("+")


def _create_shuffle_fragments(experiment: Experiment, feature: int, depth_option: int) -> Fragments:
    """Show the validation well with `feature` shuffled, over the tree on the two plotted logs."""
    axis, evaluated = _AXIS_NAMES[feature], experiment.get_cart_tree_at_depth(depth_option)
    title = f"{experiment.field.describe_wells('validation')}, {experiment.logs[feature]} shuffled"
    return create_depth_viewer_fragments(axis, experiment, depth_option, cloud=axis) | {
        f"{axis}-title": create_static_fragment(title),
        f"{axis}-cloud.samples": create_fragment(_encode_shuffled_samples, experiment, feature),
        f"{axis}-fall": create_fragment(_build_shuffle_caption, evaluated, feature),
    }


def _encode_shuffled_samples(experiment: Experiment, feature: int) -> dict[str, Any]:
    facies_indices = experiment.get_samples("validation").facies_indices
    return encode_points(shuffle_feature(experiment, feature), facies_indices, experiment.scales)


def _build_shuffle_caption(evaluated: EvaluatedTree, feature: int) -> html.P:
    before = format_percent(evaluated.compute_score("validation"))
    after = format_percent(compute_shuffled_accuracy(evaluated, feature))
    return build_note(f"A tree on these two logs: {before} before, {after} after this shuffle.")


def _build_controls(depth_option: int, *, add_noise: bool, use_all_logs: bool) -> list[Any]:
    set_noise = create_value_action(LessonState.set_option, option="add_noise")
    set_all_logs = create_value_action(LessonState.set_option, option="use_all_logs")
    return [
        build_labelled_input("checkbox", "Add a log of pure noise", set_noise, add_noise),
        build_labelled_input("checkbox", "Use every log", set_all_logs, use_all_logs),
        build_depth_slider(depth_option, is_previewed=False),
    ]


def _build_bar(value: float, maximum: float, label: str) -> html.Div:
    width = _MAX_BAR_WIDTH * max(value, 0) / max(maximum, 1e-9)
    return html.Div([html.Span(style={"width": f"{width:.1f}%"}), label], className="bar")


def _build_importance_table(
    experiment: Experiment, max_depth: int | None, *, add_noise: bool
) -> html.Div:
    importances = compute_importances(experiment, max_depth, add_noise=add_noise)
    shares, losses = importances.impurity, importances.permutation
    rows = []
    for index in np.argsort(-shares, kind="stable"):
        log_name = importances.logs[index]
        rows.append(
            [
                html.B(log_name) if log_name == NOISE_LOG else log_name,
                f"{importances.split_counts[index]:,}",
                _build_bar(shares[index], shares.max(), format_percent(shares[index])),
                _build_bar(losses[index], losses.max(), _format_loss(losses[index])),
            ]
        )
    header = [
        "Log",
        "Splits",
        "Impurity importance: share of the gain in training",
        "Permutation importance: points lost in validation",
    ]
    return build_table("Importance of each log", header, rows, "bars")


LESSON = Lesson(ImportanceState, _build_layout, _create_view)
