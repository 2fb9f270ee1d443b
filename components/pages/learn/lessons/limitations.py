"""Lesson 9, “Where trees struggle”: a diagonal boundary, many facies, and a rare facies."""

from typing import Any

import numpy as np
from dash import html

from components.common import figures
from components.common.controls import build_labelled_input, build_option_group
from components.common.elements import build_card, build_slot, build_table
from components.common.facies import build_facies_label
from components.crossplot.depth_chart import build_depth_slider, build_depth_statistics
from components.crossplot.payloads import (
    encode_frame,
)
from components.framework.actions import (
    create_value_action,
)
from components.framework.fragments import create_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import (
    build_viewer_card,
    create_depth_viewer_fragments,
    create_training_fragments,
)
from components.pages.learn.parameters import LimitationCase
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons import limitations
from core.lessons.derived_fields import compute_diagonal, relabel_by_diagonal
from core.lessons.impurity import count_training_facies
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.settings import get_max_depth

_CASE_TITLES: frozendict[str, str] = frozendict(
    slant="A slanted boundary", many="Many facies", rare="A rare facies"
)


def _build_layout() -> list[Any]:
    cards = [
        build_viewer_card("hard", "CART", build_slot("scores", "row sum")),
        build_card("What it names", build_slot("named")),
    ]
    return [
        html.Section(build_slot("controls", "row grower"), className="card"),
        html.Div(cards, className="pair wide-first"),
    ]


def _create_diagonal_experiment(experiment: Experiment) -> Experiment:
    return Experiment(relabel_by_diagonal(experiment), experiment.logs)


def _select_experiment(state: LessonState) -> Experiment:
    match state.params.limitation_case:
        case "slant":
            return _create_diagonal_experiment(state.default_experiment)
        case "many":
            return state.default_experiment
        case "rare":
            return state.default_experiment.with_settings(
                balance_classes=state.params.balance_classes
            )


def _create_view(state: LessonState) -> LessonView:
    case, depth_option = state.params.limitation_case, state.depth_option
    experiment, default_experiment = _select_experiment(state), state.default_experiment
    rarest_index = limitations.find_rarest_facies(default_experiment)
    fragments = {
        **create_training_fragments(experiment),
        **create_depth_viewer_fragments("hard", experiment, depth_option),
        "controls": create_fragment(
            _build_controls, case, depth_option, balance_classes=state.params.balance_classes
        ),
        "scores": create_fragment(build_depth_statistics, experiment, depth_option),
        "named": create_fragment(
            _build_recall_table,
            experiment.get_cart_tree_at_depth(depth_option),
            rarest_index if case == "rare" else None,
        ),
    }
    if case == "slant":
        fragments["hard.frame"] = create_fragment(_encode_frame_with_diagonal, default_experiment)
    context = _create_template_context(default_experiment, rarest_index)
    quiz = create_quiz(
        str(context["predicted_facies_count"]), *"1234", str(context["facies_count"])
    )
    code = format_sklearn_code(
        experiment.logs,
        max_depth=get_max_depth(depth_option),
        class_weight="balanced" if experiment.settings.balance_classes else None,
    )
    return LessonView(fragments, context, quiz, code)


def _create_template_context(experiment: Experiment, rarest_index: int) -> TemplateContext:
    palette, counts = experiment.field.facies, count_training_facies(experiment)
    depths = limitations.compute_first_prediction_depths(experiment)
    balanced_depths = limitations.compute_first_prediction_depths(
        experiment.with_settings(balance_classes=True)
    )
    shallow_tree = experiment.get_cart_tree(2)
    predicted_indices = np.flatnonzero(limitations.count_leaves_by_facies(shallow_tree))
    rarest_percent = 100 * counts[rarest_index] / counts.sum()
    diagonal_experiment = _create_diagonal_experiment(experiment)
    return {
        "diagonal_leaf_count": limitations.count_leaves_for_score(diagonal_experiment, 0.99),
        "facies_count": int(np.count_nonzero(counts)),
        "is_every_facies_predicted": bool((depths[counts > 0] >= 0).all()),
        "every_facies_depth": int(depths.max()),
        "rarest_facies": palette[rarest_index].name,
        "rarest_share": f"{rarest_percent:.2g}%".replace("1e+02", "100"),
        "rarest_depth": int(depths[rarest_index]),
        "balanced_rarest_depth": int(balanced_depths[rarest_index]),
        "leaf_count": shallow_tree.tree.n_leaves,
        "predicted_facies_count": len(predicted_indices),
        "predicted_facies": ", ".join(palette[index].name for index in predicted_indices),
    }


def _build_controls(case: LimitationCase, depth_option: int, *, balance_classes: bool) -> list[Any]:
    set_case = create_value_action(LessonState.set_option, option="limitation_case")
    set_balance = create_value_action(LessonState.set_option, option="balance_classes")
    checkbox = build_labelled_input("checkbox", "Balance the facies", set_balance, balance_classes)
    return [
        build_option_group("Case", set_case, case, _CASE_TITLES),
        build_depth_slider(depth_option),
        checkbox if case == "rare" else None,
    ]


def _encode_frame_with_diagonal(experiment: Experiment) -> dict[str, Any]:
    """Encode the axes of the relabelled field, with its true boundary extended across them."""
    relabelled = _create_diagonal_experiment(experiment)
    x, y = (
        [scale.from_axis_coordinate(start + multiple * (end - start)) for multiple in (-3, 4)]
        for scale, (start, end) in zip(experiment.scales, compute_diagonal(experiment), strict=True)
    )
    # Restore the exact ends: on a logarithmic axis, the trace's rounding could make one zero.
    trace = figures.build_line_trace(x, y, figures.ACCENT_COLOUR, dash="dash") | {"x": x, "y": y}
    frame = encode_frame(relabelled.scales, relabelled.field.facies, zoomable=False)
    frame["figure"]["data"] = [trace]
    return frame


def _build_recall_table(evaluated: EvaluatedTree, marked_index: int | None) -> html.Div:
    confusion_matrix = evaluated.compute_confusion_matrix("training")
    sample_counts = confusion_matrix.sum(axis=1)
    leaf_counts = limitations.count_leaves_by_facies(evaluated)
    palette = evaluated.experiment.field.facies
    rows = [
        html.Tr(
            [
                html.Th(build_facies_label(palette[index]), scope="row"),
                html.Td(f"{sample_counts[index]:,}"),
                html.Td(f"{leaf_counts[index]:,}"),
                html.Td(f"{confusion_matrix[index, index] / sample_counts[index]:.0%}"),
            ],
            className="is-marked" if index == marked_index else "",
        )
        for index in np.argsort(-sample_counts, kind="stable")
        if sample_counts[index]
    ]
    header = ["Facies", "Samples", "Boxes", "Recall"]
    return build_table("Boxes and recall in training", header, rows, "numbers")


LESSON = Lesson(LessonState, _build_layout, _create_view)
