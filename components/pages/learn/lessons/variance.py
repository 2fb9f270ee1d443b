"""Lesson 7, “Variance”: bootstrap samples and bagging."""

from typing import Any

import numpy as np
from dash import html

from components.common import figures
from components.common.controls import build_button, build_slider
from components.common.elements import build_card, build_note, build_slot, build_statistic
from components.common.formatting import format_percent
from components.common.widgets import Chart, Live
from components.crossplot.payloads import create_guide_lines, encode_tree
from components.crossplot.viewer import create_viewer_fragments
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import build_viewer_card, create_training_fragments
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import Quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons.variance import (
    MAX_ENSEMBLE_ROWS,
    MAX_ENSEMBLE_SIZE,
    SHALLOW_DEPTH,
    compute_disagreement,
    compute_ensemble_scores,
    fit_bootstrap_tree,
)
from core.modeling.experiment import Experiment

_MAX_PREVIOUS_TREES = 6
_SIZE_SIGNAL = "trees"
_SET_ENSEMBLE_SIZE = create_value_action(LessonState.set_option, option="ensemble_size")


def _build_layout() -> list[Any]:
    pick = {
        "axis": "x",
        "action": _SET_ENSEMBLE_SIZE,
        "signal": _SIZE_SIGNAL,
        "whole": [1, MAX_ENSEMBLE_SIZE],
    }
    chart = Chart(
        id="votes", label="Validation score against the number of trees", pick=pick, className="low"
    )
    viewers = [
        build_viewer_card(
            "shallow", f"Depth {SHALLOW_DEPTH}", tools=build_note("Earlier draws are faint")
        ),
        build_viewer_card("deep", "Fully grown"),
    ]
    return [
        html.Section(build_slot("regrow", "row sum"), className="card"),
        html.Div(viewers, className="pair short"),
        build_card("The vote", build_slot("vote", "row grower"), chart),
    ]


def _create_view(state: LessonState) -> LessonView:
    experiment = state.default_experiment
    seed, ensemble_size = state.params.bootstrap_seed, state.params.ensemble_size
    shallow_disagreement = compute_disagreement(experiment, seed, SHALLOW_DEPTH)
    deep_disagreement = compute_disagreement(experiment, seed, None)
    single_score = experiment.get_cart_tree().compute_score("validation")
    ensemble_score = single_score
    if ensemble_size:
        ensemble_score = float(compute_ensemble_scores(experiment)[ensemble_size - 1])
    fragments = {
        **create_training_fragments(experiment),
        **_create_tree_fragments(experiment, seed + 1),
        "regrow": create_fragment(
            _build_resampling_panel, seed, shallow_disagreement, deep_disagreement
        ),
        "vote": create_fragment(_build_ensemble_panel, experiment, ensemble_size, single_score),
        "votes.figure": create_fragment(
            _build_ensemble_figure, experiment, single_score, has_ensemble=ensemble_size > 0
        ),
        "votes.cursor": create_static_fragment(ensemble_size or None),
    }

    first_shallow_disagreement = compute_disagreement(experiment, 0, SHALLOW_DEPTH)
    first_deep_disagreement = compute_disagreement(experiment, 0, None)
    context: TemplateContext = {
        "shallow_disagreement": format_percent(shallow_disagreement),
        "deep_disagreement": format_percent(deep_disagreement),
        "is_shallow_tree_stabler": shallow_disagreement <= deep_disagreement,
        "single_score": format_percent(single_score),
        "ensemble_size": ensemble_size,
        "ensemble_score": format_percent(ensemble_score),
        "is_ensemble_better": ensemble_score > single_score,
        "is_subsampled": len(experiment.get_samples()) > MAX_ENSEMBLE_ROWS,
        "max_row_count": f"{MAX_ENSEMBLE_ROWS:,}",
        "first_shallow_disagreement": format_percent(first_shallow_disagreement),
        "first_deep_disagreement": format_percent(first_deep_disagreement),
    }
    options_by_sign = {0: "Neither", 1: "The deep tree", -1: "The shallow tree"}
    sign = int(np.sign(first_deep_disagreement - first_shallow_disagreement))
    quiz = Quiz(tuple(options_by_sign.values()), (options_by_sign[sign],))
    code = format_sklearn_code(
        experiment.logs,
        f"BaggingClassifier(tree, n_estimators={ensemble_size or MAX_ENSEMBLE_SIZE}).fit(X, y)",
    )
    return LessonView(fragments, context, quiz, code)


def _create_tree_fragments(experiment: Experiment, seed: int) -> Fragments:
    """Show the shallow and the full tree of `seed`, with the shallow trees of earlier seeds."""
    guides = []
    for previous_seed in range(max(seed - _MAX_PREVIOUS_TREES, 0), seed):
        tree = fit_bootstrap_tree(experiment, previous_seed).truncate_to_depth(SHALLOW_DEPTH)
        guides += create_guide_lines(tree, "faint")
    shallow_tree = create_fragment(_encode_bootstrap_tree, experiment, seed, SHALLOW_DEPTH)
    full_tree = create_fragment(_encode_bootstrap_tree, experiment, seed, None)
    return {
        **create_viewer_fragments("shallow", experiment, shallow_tree, guides=guides),
        **create_viewer_fragments("deep", experiment, full_tree),
    }


def _encode_bootstrap_tree(
    experiment: Experiment, seed: int, max_depth: int | None
) -> dict[str, Any]:
    tree = fit_bootstrap_tree(experiment, seed).truncate_to_depth(max_depth)
    return encode_tree(tree, experiment.scales, tree.prediction)


def _build_resampling_panel(
    seed: int, shallow_disagreement: float, deep_disagreement: float
) -> list[Any]:
    action = create_action(LessonState.set_option, seed + 1, option="bootstrap_seed")
    return [
        build_button("Regrow on a new draw", action, "primary", "Regrow on a new draw"),
        build_statistic("Shallow answers changed", format_percent(shallow_disagreement)),
        build_statistic("Deep answers changed", format_percent(deep_disagreement)),
    ]


def _build_ensemble_panel(
    experiment: Experiment, ensemble_size: int, single_score: float
) -> list[Any]:
    single_statistic = build_statistic("One deep tree", format_percent(single_score))
    if not ensemble_size:
        action = create_action(LessonState.set_option, MAX_ENSEMBLE_SIZE, option="ensemble_size")
        button = build_button(f"Let {MAX_ENSEMBLE_SIZE} trees vote", action, "primary")
        return [single_statistic, button]
    texts = [format_percent(score) for score in compute_ensemble_scores(experiment)]
    live_score = Live(signal=_SIZE_SIGNAL, texts=texts, first=1, text=texts[ensemble_size - 1])
    size_labels = [str(size) for size in range(1, MAX_ENSEMBLE_SIZE + 1)]
    return [
        single_statistic,
        build_statistic("The vote", live_score),
        build_slider("Trees", _SET_ENSEMBLE_SIZE, ensemble_size, size_labels, _SIZE_SIGNAL),
    ]


def _build_ensemble_figure(
    experiment: Experiment, single_score: float, *, has_ensemble: bool
) -> figures.Figure:
    traces = [
        figures.build_line_trace(
            [0, MAX_ENSEMBLE_SIZE],
            [100 * single_score] * 2,
            figures.MUTED_COLOUR,
            "One deep tree",
            dash="dot",
        )
    ]
    if has_ensemble:
        sizes, scores = range(1, MAX_ENSEMBLE_SIZE + 1), compute_ensemble_scores(experiment)
        traces.append(
            figures.build_line_trace(sizes, 100 * scores, figures.TEXT_COLOUR, "The vote")
        )
    return figures.build_figure(
        traces,
        (46, 14, 8, 36),
        xaxis=figures.build_axis(
            "Trees in the vote", range=[0, MAX_ENSEMBLE_SIZE + 1], showgrid=False
        ),
        yaxis=figures.build_axis(ticksuffix="%", showline=False, nticks=5),
    )


LESSON = Lesson(LessonState, _build_layout, _create_view)
