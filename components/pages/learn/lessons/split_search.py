"""Lesson 2, “How the algorithm chooses”: the search for the best split."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from cart import Tree
from cart.lowlevel import Array, CandidateSplits, SplitNode
from components.common import figures
from components.common.controls import (
    build_labelled_input,
)
from components.common.elements import (
    build_card,
    build_note,
    build_row,
    build_slot,
    build_statistic,
)
from components.crossplot.editor import build_editor_card, create_editor_fragments
from components.crossplot.history import EMPTY_HISTORY
from components.crossplot.payloads import (
    create_guide_lines,
    encode_evaluated_tree,
    encode_frame,
)
from components.crossplot.rule_panels import format_split
from components.framework.actions import (
    CheckboxValue,
    action_handler,
    create_value_action,
)
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import (
    build_criterion_toggle,
    build_step_controls,
    create_legend_fragments,
)
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import Quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons import split_search
from core.lessons.derived_fields import RESCALE_FACTOR
from core.lessons.greedy_search import evaluate_root_split
from core.modeling.cutoff_layout import format_layout, get_node_path, map_splits
from core.modeling.experiment import EvaluatedTree, Experiment

_MAX_CURVE_POINTS = 400


@dataclass(frozen=True)
class SplitSearchState(LessonState):
    """A step of CART's growth. At the first, the player has one cutoff to compare with it."""

    @action_handler
    def set_y_rescaled(self, value: CheckboxValue) -> Self:
        """Change the unit of the y log, and convert any cutoff on it."""
        factor = float(RESCALE_FACTOR) ** (int(value) - int(self.params.is_y_rescaled))

        def convert_threshold(split: SplitNode) -> SplitNode:
            threshold = split.threshold * factor if split.feature == 1 else split.threshold
            return replace(split, threshold=round(threshold, 9))

        cutoffs = format_layout(map_splits(self.layout, convert_threshold))
        state = self.with_params(is_y_rescaled=value, cutoffs=cutoffs, zoom=None)
        return replace(state, history=EMPTY_HISTORY)  # its snapshots are in the previous unit


def _build_layout() -> list[Any]:
    return [
        build_card("Growth", build_slot("growth", "stack")),
        build_editor_card("Impurity at every cutoff", "tall"),
    ]


def _create_view(state: SplitSearchState) -> LessonView:
    params, experiment, default_experiment = (
        state.params,
        state.experiment,
        state.default_experiment,
    )
    last_step = max(split_search.count_growth_steps(experiment) - 1, 0)
    step = min(params.step, last_step)
    fragments = _create_fragments(state, step, last_step)

    root_step = split_search.get_growth_step(default_experiment, 0)
    best_feature = int(root_step.final_tree.tree.splits.feature[0])
    same_class_step = split_search.find_same_class_step(experiment)
    context: TemplateContext = {
        "candidate_count": f"{split_search.get_growth_step(experiment, step).candidate_count:,}",
        "criteria_agree": split_search.is_root_split_independent_of_criterion(default_experiment),
        "same_class_split": None if same_class_step is None else same_class_step + 1,
        "y_log": params.y_log,
        "moved_count": split_search.count_samples_moved_by_rescaling(default_experiment),
        "sample_count": f"{len(default_experiment.get_samples()):,}",
        "best_log": params.logs[best_feature],
        "other_log": params.logs[1 - best_feature],
        "best_impurity": f"{root_step.minimum_impurities[best_feature]:.3f}",
        "other_impurity": f"{root_step.minimum_impurities[1 - best_feature]:.3f}",
    }
    quiz = Quiz(params.logs, (params.logs[best_feature],))
    code = format_sklearn_code(params.logs, criterion=params.criterion, max_leaf_nodes=step + 2)
    return LessonView(fragments, context, quiz, code, last_step)


def _create_fragments(state: SplitSearchState, step: int, last_step: int) -> Fragments:
    experiment = state.experiment
    growth_step = split_search.get_growth_step(experiment, step)
    final_tree, node = growth_step.final_tree.tree, growth_step.node
    guides = create_guide_lines(final_tree, "next", [node])
    player_tree = state.player_tree if step == 0 else None
    fragments = {
        **create_editor_fragments(state, guides=guides),
        **create_legend_fragments(experiment),
        "you.frame": create_fragment(_encode_frame_with_curves, experiment, step, player_tree),
        "board-tools": create_static_fragment([]),
        "growth": create_fragment(
            _build_growth_panel,
            experiment,
            step,
            last_step,
            player_tree,
            is_playing=state.params.is_playing,
            is_y_rescaled=state.params.is_y_rescaled,
        ),
    }
    if step == 0:
        return fragments
    view = {"cloud": "training", "selected": get_node_path(final_tree, node), "guides": guides}
    return fragments | {
        "you.tree": create_fragment(encode_evaluated_tree, growth_step.current_tree),
        "you.view": create_static_fragment(view),
        "editor": create_fragment(
            build_note, "The outlined box gains most from a split, so it is next."
        ),
    }


def _describe_majority(tree: Tree, node: int) -> str:
    return f"{tree.proportions[node, tree.class_index[node]]:.0%} {tree.prediction[node]}"


def _describe_split(evaluated: EvaluatedTree, node: int) -> str:
    tree = evaluated.tree
    left_child = int(tree.splits.left[node])
    if not left_child:
        return "There is nothing to split."
    text = (
        f"CART asks {format_split(evaluated, node)} (dashed). The yes side is "
        f"{_describe_majority(tree, left_child)}, and the no side "
        f"{_describe_majority(tree, left_child + 1)}."
    )
    if tree.class_index[left_child] == tree.class_index[left_child + 1]:
        text += " Both sides get the same name, but one is purer."
    return text


def _build_growth_panel(
    experiment: Experiment,
    step: int,
    last_step: int,
    player_tree: EvaluatedTree | None,
    *,
    is_playing: bool,
    is_y_rescaled: bool,
) -> list[Any]:
    growth_step = split_search.get_growth_step(experiment, step)
    impurities = {"Before": growth_step.impurity_before, "After CART": growth_step.impurity_after}
    if player_tree:
        impurities["After yours"] = evaluate_root_split(player_tree).impurity
    statistics = [build_statistic(label, f"{value:.3f}") for label, value in impurities.items()]
    description = build_note(_describe_split(growth_step.final_tree, growth_step.node))
    y_log = experiment.logs[1]
    unit_checkbox = build_labelled_input(
        "checkbox",
        "Density in kg/m³" if y_log == "RHOB" else f"{y_log} × {RESCALE_FACTOR:,}",
        create_value_action(SplitSearchState.set_y_rescaled),
        is_y_rescaled,
    )
    caption = f"Split {step + 1} of {last_step + 1}"
    return [
        build_row(
            build_step_controls(step, last_step, caption, is_playing=is_playing),
            build_row(build_criterion_toggle(experiment.settings.criterion), unit_checkbox),
            class_name="spread",
        ),
        build_row(*statistics, description, class_name="sum"),
    ]


def _downsample_candidates(candidates: CandidateSplits) -> tuple[Array, Array]:
    """Return evenly spaced thresholds and their impurities, always including the minimum."""
    thresholds, impurities = candidates.cutoffs, candidates.impurities
    if not len(thresholds):
        return thresholds, impurities
    grid = np.linspace(thresholds[0], min(thresholds[-1], 1e300), _MAX_CURVE_POINTS)
    indices = np.union1d(np.searchsorted(thresholds, grid), [impurities.argmin()])
    indices = indices.clip(max=len(thresholds) - 1)
    return thresholds[indices], impurities[indices]


def _move_to_marginal_plot(trace: dict[str, Any], feature: int) -> dict[str, Any]:
    """Move a trace of impurity against threshold to the plot along the axis of `feature`."""
    if feature == 0:
        return trace | {"yaxis": "y2"}
    return trace | {"x": trace["y"], "y": trace["x"], "xaxis": "x2"}


def _build_split_marker(
    tree: Tree, node: int, impurity: float, colour: str, name: str, symbol: str, size: int
) -> dict[str, Any]:
    threshold = tree.splits.threshold[node]
    trace = figures.build_marker_trace([threshold], [impurity], colour, name, symbol, size)
    return _move_to_marginal_plot(trace, tree.splits.feature[node])


def _encode_frame_with_curves(
    experiment: Experiment, step: int, player_tree: EvaluatedTree | None
) -> dict[str, Any]:
    """Encode the axes, with impurity curves above them for x and beside them for y."""
    growth_step = split_search.get_growth_step(experiment, step)
    tree = growth_step.final_tree.tree
    lowest, highest = min(growth_step.minimum_impurities), growth_step.impurity_before
    traces = [
        _move_to_marginal_plot(
            figures.build_line_trace(*_downsample_candidates(candidates), figures.TEXT_COLOUR),
            feature,
        )
        for feature, candidates in enumerate(growth_step.candidates)
    ]
    if tree.max_depth:
        node = growth_step.node
        traces.append(
            _build_split_marker(tree, node, lowest, figures.TEXT_COLOUR, "CART", "star", 14)
        )
    if player_tree:
        impurity = evaluate_root_split(player_tree).impurity
        traces.append(
            _build_split_marker(
                player_tree.tree, 0, impurity, figures.ACCENT_COLOUR, "You", "circle", 10
            )
        )
    padding = 0.15 * (highest - lowest) + 1e-6
    impurity_axis = figures.build_axis(
        tree.criterion.title(),
        range=[lowest - padding, highest + padding],
        tickvals=[lowest, highest],
        tickformat=".2f",
        tickangle=0,
    )
    frame = encode_frame(experiment.scales, experiment.field.facies, zoomable=False)
    frame["figure"]["data"] = traces
    layout = frame["figure"]["layout"]
    layout["xaxis"]["domain"], layout["yaxis"]["domain"] = [0, 0.77], [0, 0.73]
    layout |= {
        "xaxis2": impurity_axis | {"domain": [0.8, 1], "anchor": "y"},
        "yaxis2": impurity_axis | {"domain": [0.78, 1], "anchor": "x"},
        "showlegend": True,
        "legend": {"x": 0.82, "y": 0.98},
    }
    return frame


LESSON = Lesson(SplitSearchState, _build_layout, _create_view)
