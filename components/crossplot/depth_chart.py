"""The tree-depth slider, and the chart of scores against depth that is linked to it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import html

from cart.lowlevel import Array
from components.common import figures
from components.common.controls import build_slider
from components.common.elements import build_statistic
from components.common.formatting import format_percent
from components.common.widgets import Chart, Live
from components.crossplot.state import DepthSliderState
from components.framework.actions import create_value_action
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_LABELS, DEPTH_OPTIONS, UNLIMITED_DEPTH
from data.models.field import Role

_DEPTH_SIGNAL = "depth"
_BREAK_PADDING = 0.03
_MIN_AXIS_BREAK = 30  # percent; a lower break would not magnify the scores above it
_FONT_SIZE = 13
_GAP_COLOUR = "rgba(245,158,11,0.24)"
_SET_DEPTH = create_value_action(DepthSliderState.set_depth)

DEPTH_VIEW_OPTIONS: dict[str, Any] = {"signal": _DEPTH_SIGNAL, "unlimited": UNLIMITED_DEPTH}
"""The view options that make a crossplot truncate its tree as the slider moves."""


def format_depth(depth_option: int) -> str:
    return DEPTH_LABELS[depth_option - 1]


def build_depth_text(
    texts: Sequence[str], depth_option: int, text: str | None = None, /, **attributes: str
) -> Live:
    """Return text that follows the slider. `texts` has one item for each of DEPTH_OPTIONS.

    `text` replaces the item for `depth_option` until the slider moves.
    """
    return Live(
        signal=_DEPTH_SIGNAL,
        texts=list(texts),
        first=1,
        text=text or texts[depth_option - 1],
        attributes=attributes,
    )


def build_depth_score(
    experiment: Experiment,
    role: Role,
    depth_option: int,
    text: str | None = None,
    /,
    **attributes: str,
) -> Live:
    """Return CART's score on `role`, which follows the slider. See `build_depth_text`."""
    texts = [format_percent(score) for score in experiment.compute_depth_curve(role)]
    return build_depth_text(texts, depth_option, text, **attributes)


def build_depth_slider(depth_option: int, *, is_previewed: bool = True) -> html.Label:
    return build_slider(
        "Tree depth",
        _SET_DEPTH,
        depth_option,
        DEPTH_LABELS,
        _DEPTH_SIGNAL,
        is_previewed=is_previewed,
    )


def build_depth_statistics(experiment: Experiment, depth_option: int) -> list[html.Div]:
    """Return CART's leaf count and scores, which follow the slider."""
    leaf_counts = [f"{count:,}" for count in experiment.count_leaves_by_depth()]
    return [
        build_statistic("Boxes", build_depth_text(leaf_counts, depth_option)),
        build_statistic("Training", build_depth_score(experiment, "training", depth_option)),
        build_statistic("Validation", build_depth_score(experiment, "validation", depth_option)),
    ]


def build_depth_chart(**props: Any) -> Chart:
    """Return the target of a `build_depth_figure`. A pointer on it moves the slider."""
    pick = {
        "axis": "x",
        "action": _SET_DEPTH,
        "signal": _DEPTH_SIGNAL,
        "whole": [1, UNLIMITED_DEPTH],
    }
    label = "Training and validation scores against tree depth"
    return Chart(label=label, pick=pick, testId="depth-chart", **props)


def _choose_axis_break(held_out_curves: Sequence[Array]) -> int:
    """Return a percentage a little below the peak and the fall of every curve, or 0 for no break.

    assets/js/axis_break.js compresses the scores below it, which would otherwise flatten the fall.
    """
    lowest = min(curve[curve.argmax() :].min() for curve in held_out_curves)
    axis_break = 5 * math.floor(20 * (lowest - _BREAK_PADDING))
    return axis_break if axis_break >= _MIN_AXIS_BREAK else 0


def _build_score_axis(axis_break: int, maximum: float) -> dict[str, Any]:
    step = 5 if maximum - axis_break <= 35 else 10
    compressed_ticks = [0, 10 * round(axis_break / 20)] if axis_break else []
    ticks = [*compressed_ticks, *range(axis_break, 101, step)]
    return {
        "range": [0, maximum + 1.5],
        "tickvals": ticks,
        "ticktext": [f"{tick}%" for tick in ticks],
    }


def _build_gap_trace(training: Array, held_out: Array) -> dict[str, Any]:
    """Shade the depths at which the training score exceeds the held-out score."""
    outline = np.concatenate([training, np.minimum(training, held_out)[::-1]])
    depths = [*DEPTH_OPTIONS, *reversed(DEPTH_OPTIONS)]
    return figures.build_line_trace(
        depths, outline, _GAP_COLOUR, "Overfitting", width=0, fill="toself", fillcolor=_GAP_COLOUR
    )


def build_depth_figure(
    training: Array,
    held_out: Array,
    held_out_name: str,
    error_title: str = "",
    font_size: int = _FONT_SIZE,
    other_curves: Sequence[Array] = (),
    *,
    show_best: bool = True,
) -> figures.Figure:
    """Plot two curves of scores or, if `error_title` names the y axis, of errors.

    The y axis leaves room for `other_curves` of scores, whose traces the caller adds.
    """
    factor = 1 if error_title else 100
    best_index = int(held_out.argmin() if error_title else held_out.argmax())
    traces = [
        figures.build_line_trace(
            DEPTH_OPTIONS, factor * training, figures.MUTED_COLOUR, "Training", 2.5, "dot"
        ),
        figures.build_line_trace(
            DEPTH_OPTIONS, factor * held_out, figures.TEXT_COLOUR, held_out_name, 3
        ),
        figures.build_marker_trace(
            [DEPTH_OPTIONS[best_index]],
            [factor * held_out[best_index]],
            figures.TEXT_COLOUR,
            f"Best: {DEPTH_LABELS[best_index]}",
            "star",
            16,
        ),
    ]
    if not show_best:
        traces.pop()
    y_axis = figures.build_axis(error_title, showline=False, nticks=8)
    axis_break = 0
    if not error_title:
        traces.append(_build_gap_trace(factor * training, factor * held_out))
        axis_break = _choose_axis_break([held_out, *other_curves])
        maximum = 100 * max(curve.max() for curve in (training, held_out, *other_curves))
        y_axis |= _build_score_axis(axis_break, float(maximum))
    ticks = [1, *range(3, 19, 3)]
    return figures.build_figure(
        traces,
        (58 if error_title else 42, 8, 8, 38),
        font_size,
        xaxis=figures.build_axis(
            "Tree depth",
            range=[0.5, UNLIMITED_DEPTH + 0.5],
            tickvals=[*ticks, UNLIMITED_DEPTH],
            ticktext=[*ticks, "all"],
            showgrid=False,
            tickangle=0,
        ),
        yaxis=y_axis,
        meta={"axisBreak": axis_break},
    )
