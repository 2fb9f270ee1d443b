"""Lesson 4, “Follow a sample”: the decision path from the root to a leaf."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, Self, override

from dash import html

from cart import Condition
from cart.lowlevel import format_exact
from components.common.controls import (
    build_labelled_input,
)
from components.common.elements import build_card, build_slot, build_statistic
from components.common.widgets import Chart
from components.crossplot.parameters import Side
from components.crossplot.payloads import encode_samples, encode_tree
from components.crossplot.rule_panels import build_node_details, format_premise, format_split
from components.crossplot.tracks import build_facies_bands, build_tracks_figure
from components.crossplot.viewer import create_viewer_fragments
from components.framework.actions import action_handler, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.learn.lesson import Lesson, LessonView
from components.pages.learn.panels import (
    build_step_controls,
    build_viewer_card,
    create_legend_fragments,
)
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import create_quiz
from components.pages.learn.sklearn_code import format_sklearn_code
from components.pages.learn.state import LessonState
from core.lessons import decision_path
from core.lessons.decision_path import DecisionPath, Sample
from core.lessons.derived_fields import has_training_zones
from core.modeling.cutoff_layout import get_node_path
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.samples import Samples
from core.modeling.scales import ScalePair
from core.tracks import DepthInterval

# Positions in the validation well, as fractions of its rows.
_INITIAL_SAMPLE_POSITION = 0.6
_QUIZ_SAMPLE_POSITION = 0.3

_MAX_QUIZ_DISTRACTORS = 5


@dataclass(frozen=True)
class DecisionPathState(LessonState):
    """A sample, and how many splits it has passed. Any change to it restarts the animation."""

    @property
    def sample(self) -> Sample:
        """The chosen sample, with an example's values and zone as defaults."""
        params = self.params
        example = decision_path.get_example_sample(
            self.default_experiment, _INITIAL_SAMPLE_POSITION
        )
        is_picked_in_well = params.sample_values and params.sample_depth
        default_zone = None if is_picked_in_well else example.zone
        return Sample(params.sample_values or example.values, params.sample_zone or default_zone)

    def _restart_animation(self, **changes: Any) -> Self:
        return self.with_params(**changes, step=0, is_playing=True)

    @action_handler
    @override
    def select_point(self, side: Side, x: float, y: float) -> Self:
        """Follow the training sample nearest to a point of the crossplot."""
        sample = decision_path.find_sample_near_point(self.default_experiment, (x, y))
        return self._restart_animation(
            sample_values=sample.values, sample_zone=sample.zone, sample_depth=None
        )

    @action_handler
    def pick_depth(self, value: float) -> Self:
        """Follow the validation sample nearest to a depth in the well."""
        sample, depth = decision_path.find_sample_near_depth(self.default_experiment, value)
        return self._restart_animation(
            sample_values=sample.values, sample_zone=sample.zone, sample_depth=depth
        )

    @action_handler
    def set_sample_value(self, value: float, feature: Literal[0, 1]) -> Self:
        values = list(self.sample.values)
        values[feature] = value
        return self._restart_animation(sample_values=values, sample_depth=None)

    @action_handler
    def set_sample_zone(self, value: str) -> Self:
        return self._restart_animation(sample_zone=value)


def _build_layout() -> list[Any]:
    action = create_value_action(DecisionPathState.pick_depth)
    tracks = Chart(
        id="tracks",
        label="Logs and facies of the validation well",
        pick={"axis": "y", "action": action, "signal": "picked depth"},
        className="tracks",
    )
    inputs_slot = build_slot("sample", "row board-foot")
    input_cards = [
        build_viewer_card("followed", "Pick a point", inputs_slot, side="you"),
        build_card("Or a depth", tracks),
    ]
    result_cards = [
        build_card("Its questions", build_slot("questions", "stack")),
        build_card("The box that it has reached", build_slot("box", "stack")),
    ]
    return [
        html.Div(input_cards, className="pair wide-first"),
        html.Div(result_cards, className="pair"),
    ]


def _create_view(state: DecisionPathState) -> LessonView:
    experiment, sample = state.default_experiment, state.sample
    path = decision_path.trace_decision_path(experiment, sample)
    last_step = len(path.nodes) if path.zone_condition else len(path.nodes) - 1
    step = min(state.params.step, last_step)
    fragments = {
        **create_legend_fragments(experiment),
        **_create_node_fragments(experiment, sample, path, step),
        **_create_track_fragments(experiment),
        "tracks.cursor": create_static_fragment(state.params.sample_depth),
        "sample": create_fragment(_build_sample_inputs, experiment, sample),
        "questions": create_fragment(
            _build_decision_list,
            experiment,
            sample,
            step,
            last_step,
            is_playing=state.params.is_playing,
        ),
    }

    quiz_sample = decision_path.get_example_sample(experiment, _QUIZ_SAMPLE_POSITION)
    quiz_path = decision_path.trace_decision_path(experiment, quiz_sample)
    subtree_premise = format_premise(quiz_path.subtree, quiz_path.nodes[-1])
    context: TemplateContext = {
        "has_zone_split": path.zone_condition is not None,
        "has_own_zones": has_training_zones(experiment.field),
        "quiz_sample": _describe_sample(experiment, quiz_sample),
        "quiz_premise": _format_zone_premise(quiz_path) + subtree_premise,
        "quiz_prediction": quiz_path.prediction,
    }
    distractors = (facies.name for facies in experiment.field.facies[:_MAX_QUIZ_DISTRACTORS])
    code = format_sklearn_code(
        experiment.logs,
        f"tree.decision_path([{list(sample.values)}])",
        "# Here `train` is the rows on this side of the zone question.",
        max_depth=decision_path.SUBTREE_DEPTH,
    )
    quiz = create_quiz(quiz_path.prediction, *distractors)
    return LessonView(fragments, context, quiz, code, last_step)


def _create_node_fragments(
    experiment: Experiment, sample: Sample, path: DecisionPath, step: int
) -> Fragments:
    """Return the crossplot and the details of the node that `sample` has reached at `step`."""
    if path.zone_condition and step == 0:
        evaluated, depth = experiment.get_player_tree(None), 0
    else:
        evaluated, depth = path.subtree, step - 1 if path.zone_condition else step
    node = path.nodes[depth]
    # The subtree's own field has fewer labelled rows, and so other scales.
    scales = experiment.scales
    viewer_fragments = create_viewer_fragments(
        "followed",
        experiment,
        create_fragment(_encode_tree_on_scales, evaluated, scales),
        depth=depth,
        selected=get_node_path(evaluated.tree, node),
        ring=sample.values,
    )
    return viewer_fragments | {
        "training.samples": create_fragment(
            encode_samples, evaluated.experiment.get_samples(), scales
        ),
        "box": create_fragment(
            build_node_details,
            evaluated,
            node,
            ("training",),
            "Every training sample that has answered as this one has.",
            _format_zone_premise(path),
        ),
    }


def _encode_tree_on_scales(evaluated: EvaluatedTree, scales: ScalePair) -> dict[str, Any]:
    return encode_tree(evaluated.tree, scales)


def _describe_sample(experiment: Experiment, sample: Sample) -> str:
    values = " and ".join(
        f"{log_name} {format_exact(value)}"
        for log_name, value in zip(experiment.logs, sample.values, strict=True)
    )
    return f"{values}, and its zone is {sample.zone or 'unknown'}"


def _format_zones(condition: Condition) -> str:
    return " or ".join(map(str, condition.among or ()))


def _format_zone_premise(path: DecisionPath) -> str:
    """Return the condition on the zone, as a prefix for the premise of a rule of the subtree."""
    if path.zone_condition is None:
        return ""
    operator = "is" if path.meets_zone_condition else "is not"
    return f"the zone {operator} {_format_zones(path.zone_condition)} AND "


def _create_track_fragments(experiment: Experiment) -> Fragments:
    samples, field = experiment.get_samples("validation"), experiment.field
    well, rows = samples.select_well_rows()
    interval = float(samples.depths[rows][0]), float(samples.depths[rows][-1]) + 0.1
    return {
        "tracks.figure": create_fragment(
            build_tracks_figure, field, well.name, experiment.logs, interval, ["True"]
        ),
        "tracks.bands": create_fragment(_build_true_facies_bands, samples, interval),
    }


def _build_true_facies_bands(samples: Samples, interval: DepthInterval) -> list[Any]:
    _, rows = samples.select_well_rows()
    return build_facies_bands(
        samples.field.facies, interval, samples.depths[rows], [samples.facies_indices[rows]]
    )


def _build_sample_inputs(experiment: Experiment, sample: Sample) -> list[Any]:
    features: tuple[Literal[0, 1], ...] = (0, 1)
    value_inputs = [
        build_labelled_input(
            "number",
            experiment.logs[feature],
            create_value_action(DecisionPathState.set_sample_value, feature=feature),
            format_exact(sample.values[feature]),
        )
        for feature in features
    ]
    selected_zone = sample.zone or ""
    options = {zone: zone for zone in decision_path.list_zones(experiment)}
    if selected_zone not in options:
        options = {selected_zone: selected_zone or "unknown"} | options
    action = create_value_action(DecisionPathState.set_sample_zone)
    zone_input = build_labelled_input("select", "Zone", action, selected_zone, options=options)
    return [*value_inputs, zone_input]


def _build_decision(question: str, value: str, *, is_met: bool) -> html.Li:
    return html.Li([html.B(f"Is {question}?"), f" It is {value}, so {'yes' if is_met else 'no'}."])


def _build_decision_list(
    experiment: Experiment, sample: Sample, step: int, last_step: int, *, is_playing: bool
) -> list[Any]:
    path = decision_path.trace_decision_path(experiment, sample)
    splits, decisions = path.subtree.tree.splits, []
    if path.zone_condition:
        question, value = f"the zone {_format_zones(path.zone_condition)}", sample.zone or "unknown"
        decisions.append(_build_decision(question, value, is_met=path.meets_zone_condition))
    for node, child in pairwise(path.nodes):
        question = format_split(path.subtree, node)
        value = format_exact(sample.values[splits.feature[node]])
        decisions.append(_build_decision(question, value, is_met=child == splits.left[node]))
    hidden_items = [html.Li("…") for _ in decisions[step:]]
    caption = f"{step} of {last_step} answered"
    return [
        build_step_controls(step, last_step, caption, is_playing=is_playing),
        html.Ol(decisions[:step] + hidden_items, className="questions"),
        build_statistic("Prediction", path.prediction if step == last_step else "?"),
    ]


LESSON = Lesson(DecisionPathState, _build_layout, _create_view)
