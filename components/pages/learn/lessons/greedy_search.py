"""Lesson 3, “Greedy is not best”: CART against the optimal tree."""

from dataclasses import dataclass
from typing import Any, override

from dash import html

from components.common.elements import (
    build_card,
    build_slot,
    build_table,
)
from components.common.formatting import format_percent
from components.crossplot.editor import build_editor_card, build_live_score, create_editor_fragments
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.rule_panels import format_split
from components.crossplot.viewer import create_viewer_fragments
from components.framework.fragments import create_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import build_viewer_card, create_training_fragments
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons.greedy_search import (
    COMPARED_DEPTH,
    compare_with_optimal_tree,
    evaluate_root_split,
)
from core.modeling.cutoff_layout import LayoutLimits
from core.modeling.experiment import EvaluatedTree


@dataclass(frozen=True)
class GreedySearchState(LessonState):
    """The player's tree, which may be as large as the two that it is compared with."""

    @property
    @override
    def layout_limits(self) -> LayoutLimits:
        return LayoutLimits(max_cutoffs=2**COMPARED_DEPTH - 1, max_levels=COMPARED_DEPTH)


def _build_layout() -> list[Any]:
    cards = [
        build_viewer_card("greedy", "CART"),
        build_viewer_card("best", "Best possible"),
        build_editor_card(),
        build_card("On the training wells", build_slot("compared")),
    ]
    return [html.Div(cards, className="pair short")]


def _create_view(state: GreedySearchState) -> LessonView:
    experiment = state.default_experiment
    comparison = compare_with_optimal_tree(experiment)
    greedy_tree, optimal_tree = comparison.greedy_tree, comparison.optimal_tree
    fragments = create_editor_fragments(state) | create_training_fragments(experiment)
    fragments["compared"] = create_fragment(
        _build_comparison_table, greedy_tree, optimal_tree, state.player_tree
    )
    for element_id, evaluated in ("greedy", greedy_tree), ("best", optimal_tree):
        tree = create_fragment(encode_evaluated_tree, evaluated)
        fragments |= create_viewer_fragments(element_id, experiment, tree)

    difference, sample_count = comparison.score_difference, len(experiment.get_samples())
    greedy_gini = evaluate_root_split(greedy_tree).impurity
    optimal_gini = evaluate_root_split(optimal_tree).impurity
    difference_points = f"{100 * difference:.1f}"
    context: TemplateContext = {
        "greedy_gini": f"{greedy_gini:.3f}",
        "optimal_gini": f"{optimal_gini:.3f}",
        "is_optimal_gini_higher": optimal_gini > greedy_gini + 1e-9,
        "greedy_score": format_percent(greedy_tree.compute_score("training")),
        "optimal_score": format_percent(optimal_tree.compute_score("training")),
        "is_optimal_score_higher": difference > 0,
        "extra_correct_count": f"{round(difference * sample_count):,}",
        "sample_count": f"{sample_count:,}",
        "difference_points": difference_points,
    }
    distractors = (f"{100 * value:.1f}" for value in (0, difference / 2, difference + 0.06))
    code = format_sklearn_code(
        experiment.logs,
        "# scikit-learn has no exact search; cart does:",
        f"cart.OptimalTreeClassifier(max_depth={COMPARED_DEPTH}).fit(X, y)",
        max_depth=COMPARED_DEPTH,
    )
    return LessonView(fragments, context, create_quiz(difference_points, *distractors), code)


def _build_comparison_table(
    greedy_tree: EvaluatedTree, optimal_tree: EvaluatedTree, player_tree: EvaluatedTree
) -> html.Div:
    trees = greedy_tree, optimal_tree, player_tree
    root_splits = [
        format_split(evaluated, 0) if evaluated.tree.max_depth else "none" for evaluated in trees
    ]
    results = [evaluate_root_split(evaluated) for evaluated in trees]
    rows = [
        ["First cutoff", *root_splits],
        ["Gini after it (lower looks better)", *(f"{result.impurity:.3f}" for result in results)],
        ["Accuracy after it", *(format_percent(result.training_score) for result in results)],
        [
            "Accuracy after two levels",
            format_percent(greedy_tree.compute_score("training")),
            format_percent(optimal_tree.compute_score("training")),
            build_live_score(player_tree),
        ],
    ]
    header = ["", "CART", "Best", "You"]
    return build_table("The three trees", header, rows, "numbers totals unwrapped")


LESSON = Lesson(GreedySearchState, _build_layout, _create_view)
