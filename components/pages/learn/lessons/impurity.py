"""Lesson 1, “How mixed is a box?”: Gini impurity, entropy and gain."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np
from dash import html
from pydantic import Field as Constraints

import cart
from cart.lowlevel import compute_proportions
from components.common.controls import (
    build_button,
    build_input,
)
from components.common.elements import (
    build_card,
    build_note,
    build_row,
    build_slot,
    build_statistic,
    build_table,
)
from components.common.facies import build_facies_label, build_proportion_bar
from components.crossplot.editor import build_editor_card, create_editor_fragments
from components.crossplot.rule_panels import format_split
from components.framework.actions import action_handler, create_action, create_value_action
from components.framework.fragments import create_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import build_criterion_toggle
from components.pages.learn.parameters import MAX_FACIES_COUNT
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons.impurity import count_training_facies, list_commonest_facies
from core.modeling.experiment import EvaluatedTree
from data.models.facies import Facies

_INITIAL_COUNTS = (12, 6, 2, 0, 0, 0)


@dataclass(frozen=True)
class ImpurityState(LessonState):
    """An example node whose facies counts can be edited, and one cutoff."""

    @property
    def palette(self) -> tuple[Facies, ...]:
        """The facies of the example node."""
        return list_commonest_facies(self.default_experiment, len(_INITIAL_COUNTS))

    @property
    def facies_counts(self) -> tuple[int, ...]:
        """The count of each facies of `palette`."""
        counts, facies_count = self.params.facies_counts, len(self.palette)
        return counts if len(counts) == facies_count else _INITIAL_COUNTS[:facies_count]

    @action_handler
    def set_facies_count(
        self, value: int, index: Annotated[int, Constraints(ge=0, lt=len(_INITIAL_COUNTS))]
    ) -> Self:
        counts = self.facies_counts
        return self.with_params(facies_counts=(*counts[:index], value, *counts[index + 1 :]))


def _build_layout() -> list[Any]:
    slots = [build_slot("counts", "counts"), build_slot("measures", "stack")]
    split_card = build_card(
        "One split, in full", build_slot("worked", "stack"), tools=build_slot("criterion")
    )
    return [
        build_card("One box", html.Div(slots, className="pair")),
        html.Div([build_editor_card("Your cutoff"), split_card], className="pair"),
    ]


def _create_view(state: ImpurityState) -> LessonView:
    palette, counts, criterion = state.palette, state.facies_counts, state.params.criterion
    fragments = create_editor_fragments(state) | {
        "counts": create_fragment(_build_count_sliders, palette, counts),
        "measures": create_fragment(_build_impurity_measures, palette, counts),
        "criterion": create_fragment(build_criterion_toggle, criterion),
        "worked": create_fragment(_build_gain_calculation, state.player_tree),
    }
    root_counts = count_training_facies(state.default_experiment)
    gini = float(cart.gini(root_counts))
    context: TemplateContext = {
        "sample_count": f"{root_counts.sum():,}",
        "facies_count": int(np.count_nonzero(root_counts)),
        "gini": f"{gini:.3f}",
        "sum_of_squares": f"{1 - gini:.3f}",
    }
    distractors = (f"{value:.3f}" for value in (1 - gini, cart.entropy(root_counts), 0.5, 0))
    code = format_sklearn_code(
        state.params.logs,
        "tree.tree_.impurity  # root, yes side, no side",
        criterion=criterion,
        max_depth=1,
    )
    return LessonView(fragments, context, create_quiz(f"{gini:.3f}", *distractors), code)


def _build_count_sliders(palette: tuple[Facies, ...], counts: tuple[int, ...]) -> list[Any]:
    cells: list[Any] = []
    for index, (facies, count) in enumerate(zip(palette, counts, strict=True)):
        action = create_value_action(ImpurityState.set_facies_count, index=index)
        slider = build_input(
            "range", f"Samples of {facies.name}", action, count, min=0, max=MAX_FACIES_COUNT
        )
        cells += [build_facies_label(facies), slider, html.Span(count)]
    return cells


def _build_result_row(label: str, value: float, formula: str) -> html.Div:
    return build_row(build_statistic(label, f"{value:.3f}"), build_note(formula), class_name="sum")


def _build_impurity_measures(palette: tuple[Facies, ...], counts: tuple[int, ...]) -> list[Any]:
    shares = [share for share in compute_proportions(counts) if share]
    gini_formula = "1 − " + " − ".join(f"{share:.2f}²" for share in shares)
    entropy_formula = " ".join(f"− {share:.2f} log₂ {share:.2f}" for share in shares)
    presets = {"Make it pure": [20] + [0] * (len(counts) - 1), "Mix evenly": [10] * len(counts)}
    preset_buttons = [
        build_button(text, create_action(LessonState.set_option, preset, option="facies_counts"))
        for text, preset in presets.items()
    ]
    return [
        build_proportion_bar(palette, counts),
        _build_result_row(
            "Gini", float(cart.gini(counts)), gini_formula if shares else "An empty box."
        ),
        _build_result_row("Entropy", float(cart.entropy(counts)), entropy_formula),
        build_row(*preset_buttons),
    ]


def _build_gain_calculation(stump: EvaluatedTree) -> list[Any]:
    tree, palette = stump.tree, stump.experiment.field.facies
    rows: list[list[Any]] = [
        [build_facies_label(palette[index]), *(f"{count:,.0f}" for count in tree.value[:, index])]
        for index in np.flatnonzero(tree.value[0])
    ]
    rows += [
        ["Samples", *(f"{count:,}" for count in tree.sample_count)],
        [tree.criterion.title(), *(f"{impurity:.3f}" for impurity in tree.impurity)],
    ]
    root_count, left_count, right_count = tree.sample_count
    root_impurity, left_impurity, right_impurity = tree.impurity
    mean_impurity = root_impurity - tree.gain[0]
    mean_formula = (
        f"({left_count:,} × {left_impurity:.3f} + {right_count:,} × {right_impurity:.3f}) "
        f"/ {root_count:,}"
    )
    header = [f"{format_split(stump, 0)}?", "Before", "Yes", "No"]
    return [
        build_table("The split", header, rows, "numbers totals"),
        _build_result_row("Weighted average", mean_impurity, mean_formula),
        _build_result_row("Gain", tree.gain[0], f"{root_impurity:.3f} − {mean_impurity:.3f}"),
    ]


LESSON = Lesson(ImpurityState, _build_layout, _create_view)
