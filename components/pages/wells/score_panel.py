"""The card that scores a model: pooled, by well, by facies, and on the blind wells."""

from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_card, build_note, build_row, build_slot
from components.common.figures import Figure
from components.common.formatting import format_percent
from components.crossplot.depth_chart import build_depth_chart, format_depth
from components.crossplot.score_report import (
    build_blind_layout,
    build_facies_scores,
    build_score_summary,
    build_well_scores,
    create_blind_fragments,
)
from components.crossplot.well_curves import build_well_curves_figure
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.play.state import PlayState
from components.pages.wells.parameters import WellsParameters
from components.pages.wells.state import WellsState
from core.modeling.experiment import Experiment
from core.modeling.facies_model import FaciesModel
from core.modeling.metrics import ScoreReport, evaluate_model
from data.models.field import SCORED_ROLES, Field


def build_score_card(
    blind_well_names: tuple[str, ...], *, is_blind_open: bool, has_curves: bool
) -> html.Section:
    return build_card(
        "Scores",
        build_slot("scores", "stack"),
        build_slot("depth-choice"),
        build_depth_chart(id="well-curves", className="well-curves") if has_curves else None,
        *build_blind_layout(blind_well_names, is_open=is_blind_open),
    )


def create_score_fragments(
    model: FaciesModel, field: Field, params: WellsParameters, cart_state: PlayState | None
) -> Fragments:
    """Fill `build_score_card`, and the "score-summaries" slot beside the choice of tree.

    `cart_state` is None unless `model` is CART's tree for `field`.
    """
    set_blind_open = create_value_action(WellsState.set_option, option="is_blind_open")
    tables = create_fragment(_build_tables_toggle, is_shown=False)
    if params.show_score_tables:  # they take as long to build as the rest of the page
        tables = create_fragment(_build_tables, model, field)
    fragments = {
        "score-summaries": create_fragment(_build_summaries, model, field),
        "scores": tables,
        "depth-choice": create_static_fragment(None),
        **create_blind_fragments(model, field, set_blind_open, is_open=params.is_blind_open),
    }
    if cart_state is None:
        return fragments
    if params.curve_type != "wells":
        return fragments | {"depth-choice": create_fragment(_build_curves_prompt)}
    experiment, depth = cart_state.cart_experiment, cart_state.cart_depth
    return fragments | {
        "depth-choice": create_fragment(_build_depth_choice, experiment, depth),
        "well-curves.figure": create_fragment(_build_curves_figure, experiment),
        "well-curves.cursor": create_static_fragment(depth),
    }


def _evaluate_scored_roles(model: FaciesModel, field: Field) -> list[ScoreReport]:
    return [report for role in SCORED_ROLES if (report := evaluate_model(model, field, role))]


def _build_summaries(model: FaciesModel, field: Field) -> list[html.Div]:
    return list(map(build_score_summary, _evaluate_scored_roles(model, field)))


def _build_tables_toggle(*, is_shown: bool) -> html.Div:
    toggle = create_action(WellsState.set_option, not is_shown, option="show_score_tables")
    label = "Scores by well and by facies"
    return build_row(
        build_button(label, toggle, label=label, pressed=is_shown),
        build_note("Each well's accuracy; precision, recall and F1; the confusion matrix."),
    )


def _build_tables(model: FaciesModel, field: Field) -> list[Any]:
    reports = _evaluate_scored_roles(model, field)
    content: list[Any] = [_build_tables_toggle(is_shown=True)]
    if not any(report.wells for report in reports):
        return [*content, build_note("No training or validation well can be scored.")]
    facies_scores = build_facies_scores(reports[-1]) if reports[-1].wells else None
    return [*content, build_well_scores(reports), facies_scores]


def _build_curves_prompt() -> html.Div:
    show_curves = create_action(WellsState.set_option, "wells", option="curve_type")
    return build_row(
        build_button("Leave out each well in turn", show_curves),
        build_note("Finds the depth that carries over best from well to well."),
    )


def _build_depth_choice(experiment: Experiment, depth: int) -> html.Div:
    curves = experiment.cross_validate_wells()
    favoured_depth = curves.favoured_depth
    set_depth = create_action(WellsState.set_depth, favoured_depth)
    hide_curves = create_action(WellsState.set_option, "validation", option="curve_type")
    return build_row(
        build_button(
            f"Use depth {format_depth(favoured_depth)}",
            None if depth == favoured_depth else set_depth,
        ),
        build_note(
            "With each well left out in turn, that depth has the best mean score: "
            f"{format_percent(curves.mean_scores.max())}."
        ),
        build_button("Hide the curves", hide_curves, "quiet"),
    )


def _build_curves_figure(experiment: Experiment) -> Figure:
    training_scores = experiment.compute_depth_curve("training")
    return build_well_curves_figure(experiment.cross_validate_wells(), training_scores)
