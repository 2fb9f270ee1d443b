"""Lesson 8, “Predicting a number”: regression trees."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from dash import html

from cart.lowlevel import Array
from components.common import figures
from components.common.controls import build_labelled_input
from components.common.elements import build_card, build_note, build_slot, build_statistic
from components.common.facies import build_proportion_bar
from components.common.widgets import Chart
from components.crossplot.depth_chart import (
    DEPTH_VIEW_OPTIONS,
    build_depth_chart,
    build_depth_figure,
    build_depth_slider,
    build_depth_text,
)
from components.crossplot.payloads import (
    build_log_axis,
    encode_frame,
    encode_points,
    encode_tree,
)
from components.framework.actions import (
    create_value_action,
)
from components.framework.fragments import create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import build_viewer_card
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_depth_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons.regression import (
    Regression,
    compute_prediction_curve,
    fit_regression,
    list_target_logs,
)
from core.modeling.scales import fit_scale
from core.modeling.settings import DEPTH_LABELS, get_max_depth
from data.models.facies import Facies

# Viridis, from light to dark, whose order is also visible without colour vision.
_COLOURS = (
    *("#fde725", "#bddf26", "#7ad151", "#44bf70", "#22a884"),
    *("#21918c", "#2a788e", "#355f8d", "#414487", "#482475"),
)
_PALETTE = tuple(Facies("", colour, "circle") for colour in _COLOURS)
_MAX_SCATTER_POINTS = 800


@dataclass(frozen=True)
class RegressionState(LessonState):
    """The log to predict, and the depth of the trees."""

    default_depth = 3


def _build_layout() -> list[Any]:
    prediction_chart = Chart(
        id="steps", label="The prediction along one log, over the samples", className="fills"
    )
    prediction_cards = [
        build_card("Along one log", prediction_chart),
        build_viewer_card("shaded", "On two logs", build_slot("shades", "row board-foot")),
    ]
    return [
        html.Section(build_slot("controls", "row grower"), className="card"),
        html.Div(prediction_cards, className="pair short"),
        build_card(
            "Error against depth, on two logs",
            build_depth_chart(id="curves", className="low"),
            tools=build_slot("errors", "row sum"),
        ),
    ]


def _create_view(state: RegressionState) -> LessonView:
    experiment, depth_option = state.default_experiment, state.depth_option
    target_logs = list_target_logs(experiment)
    target_log = next(
        (log for log in target_logs if log.name == state.params.target_log), target_logs[0]
    )
    regression = fit_regression(experiment, target_log)
    view = {"cloud": "training", "depth": depth_option, "strength": 0.45} | DEPTH_VIEW_OPTIONS
    fragments = {
        "controls": create_fragment(
            _build_controls, [log.name for log in target_logs], target_log.name, depth_option
        ),
        "training.samples": create_fragment(_encode_binned_samples, regression),
        "shaded.frame": create_fragment(encode_frame, experiment.scales, _PALETTE, zoomable=False),
        "shaded.tree": create_fragment(_encode_binned_tree, regression),
        "shaded.view": create_static_fragment(view),
        "shades": create_fragment(_build_colour_bar, regression),
        "steps.figure": create_fragment(_build_prediction_figure, regression, depth_option),
        "curves.figure": create_fragment(_build_error_figure, regression),
        "curves.cursor": create_static_fragment(depth_option),
        "errors": create_fragment(_build_error_statistics, regression, depth_option),
    }

    def format_error(error: float) -> str:
        return f"{_format_number(error)} {target_log.unit}".strip()

    validation_errors = regression.errors["validation"]
    context: TemplateContext = {
        "target_log": target_log.name,
        "current_error": format_error(validation_errors[depth_option - 1]),
        "full_training_error": format_error(regression.errors["training"][-1]),
        "full_validation_error": format_error(validation_errors[-1]),
        "best_error": format_error(validation_errors.min()),
        "best_depth": DEPTH_LABELS[validation_errors.argmin()],
    }
    code = format_sklearn_code(
        experiment.logs,
        estimator_name="DecisionTreeRegressor",
        target_name=target_log.name,
        max_depth=get_max_depth(depth_option),
    )
    return LessonView(fragments, context, create_depth_quiz(-validation_errors), code)


def _format_number(value: float) -> str:
    """Format to three significant digits, with no exponent."""
    return np.format_float_positional(round(value, 9), 3, fractional=False, trim="-")


def _compute_bin_edges(regression: Regression) -> Array:
    """Return the inner edges of equal-frequency bins of the target, one bin for each colour."""
    quantiles = np.linspace(0, 1, len(_PALETTE) + 1)[1:-1]
    return np.asarray(np.quantile(regression.target_values, quantiles))


def _encode_binned_samples(regression: Regression) -> dict[str, Any]:
    bin_indices = np.searchsorted(_compute_bin_edges(regression), regression.target_values)
    return encode_points(regression.matrix, bin_indices, regression.experiment.scales)


def _encode_binned_tree(regression: Regression) -> dict[str, Any]:
    bin_indices = np.searchsorted(_compute_bin_edges(regression), regression.tree.value)
    return encode_tree(regression.tree, regression.experiment.scales, bin_indices)


def _build_colour_bar(regression: Regression) -> list[Any]:
    edges = _compute_bin_edges(regression)
    return [
        build_note(f"{regression.target_log.name} up to {_format_number(edges[0])}"),
        build_proportion_bar(_PALETTE, [1] * len(_PALETTE)),
        build_note(f"over {_format_number(edges[-1])}"),
    ]


def _build_controls(log_names: list[str], target_name: str, depth_option: int) -> list[Any]:
    action = create_value_action(LessonState.set_option, option="target_log")
    options = {name: name for name in log_names}
    return [
        build_labelled_input("select", "Predict", action, target_name, options=options),
        build_depth_slider(depth_option),
    ]


def _build_prediction_figure(regression: Regression, depth_option: int) -> figures.Figure:
    feature, values = regression.root_feature, regression.target_values
    point_count = min(len(values), _MAX_SCATTER_POINTS)
    rows = np.random.default_rng(0).choice(len(values), point_count, replace=False)
    sample_trace = figures.build_marker_trace(
        regression.matrix[rows, feature],
        values[rows],
        "#98a1ae",
        f"{point_count:,} of the samples",
        size=3,
        cliponaxis=True,
    )
    curve = compute_prediction_curve(regression, get_max_depth(depth_option))
    x_scale = regression.experiment.scales[feature]
    y_scale = fit_scale(regression.target_log, values)
    return figures.build_figure(
        [
            sample_trace,
            figures.build_line_trace(*curve, figures.TEXT_COLOUR, "Prediction", shape="hvh"),
        ],
        (56, 10, 8, 40),
        xaxis=build_log_axis(x_scale, x_scale.low, x_scale.high),
        yaxis=build_log_axis(y_scale, y_scale.low, y_scale.high),
    )


def _build_error_figure(regression: Regression) -> figures.Figure:
    return build_depth_figure(
        regression.errors["training"],
        regression.errors["validation"],
        "Validation",
        error_title=f"Error {regression.target_log.unit}",
    )


def _build_error_statistics(regression: Regression, depth_option: int) -> list[Any]:
    return [
        build_statistic(
            f"{role.title()} error",
            build_depth_text([_format_number(error) for error in errors], depth_option),
        )
        for role, errors in regression.errors.items()
    ]


LESSON = Lesson(RegressionState, _build_layout, _create_view)
