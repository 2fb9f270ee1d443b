"""The panels of the last round, in which the player chooses CART's depth."""

from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_slot, to_html_attributes
from components.common.figures import Figure, build_line_trace
from components.common.formatting import format_percent
from components.crossplot import depth_chart
from components.crossplot.viewer import create_sample_fragments
from components.framework.actions import create_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.game.parameters import RoundParameters
from components.pages.game.state import RoundState
from components.pages.play import depth_panel, verdict
from components.pages.play.parameters import format_free_play_url
from components.pages.play.score_elements import (
    PRIMARY_FOCUS_KEY,
    build_primary_button,
    get_test_id,
)
from core.fields import SYNTHETIC_TITLES
from core.game.explanations import explain_depth_result
from core.game.results import RoundResult
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_OPTIONS
from data.models.field import SCORED_ROLES

_BLIND_COLOUR = "#009E73"


def create_depth_fragments(state: RoundState) -> Fragments:
    experiment, params, result = state.experiment, state.params, state.result
    depth, is_open = state.cart_depth, result is not None
    fragments = create_sample_fragments(experiment) | {
        "cart-size": create_fragment(depth_panel.build_tree_size, experiment, depth),
        "slider": create_fragment(depth_chart.build_depth_slider, depth),
        "depth-scores": create_fragment(_build_scores, experiment, depth),
        "tiny-boxes": create_fragment(depth_panel.build_tiny_leaf_note, experiment, depth),
        "curves.figure": create_fragment(_build_figure, experiment, is_open=is_open),
        "curves.cursor": create_static_fragment(depth),
    }
    if result is None or params.chosen_depth is None:
        well_names = state.field.describe_wells("blind")
        return {
            "brief": create_fragment(_build_brief, well_names, show_hint=params.show_hint),
            "standing": create_fragment(_build_chart_card),
            "chart-column": create_static_fragment(None),
            "actions": create_fragment(_build_open_button, len(state.field.get_wells("blind"))),
            **fragments,
        }
    return {
        "brief": create_fragment(_build_result, result, params.chosen_depth),
        "standing": create_static_fragment(None),
        "chart-column": create_fragment(_build_chart_card),
        **fragments,
        "actions": create_fragment(
            _build_result_buttons, params.field_key, params.seed, is_passed=result.is_passed
        ),
    }


def _build_chart_card() -> html.Section:
    content = [
        build_slot("slider"),
        build_slot("depth-scores", "depth-scores"),
        depth_chart.build_depth_chart(id="curves", className="curves"),
        build_slot("tiny-boxes"),
    ]
    return html.Section(content, className="card depth-card")


def _build_scores(experiment: Experiment, depth_option: int) -> list[html.Div]:
    baseline, columns = experiment.get_baseline_tree(), []
    for role in SCORED_ROLES:
        test_id = get_test_id(f"cart-{role}")
        caption: list[Any] = [
            html.B(role.title()),
            html.Br(),
            f"guessing {format_percent(baseline.compute_score(role))}",
        ]
        score = depth_chart.build_depth_score(experiment, role, depth_option, **test_id)
        columns.append(html.Div([score, html.Small(caption)], className=role))
    return columns


def _build_figure(experiment: Experiment, *, is_open: bool) -> Figure:
    training, validation = map(experiment.compute_depth_curve, SCORED_ROLES)
    if not is_open:
        return depth_chart.build_depth_figure(training, validation, "Validation")
    blind = experiment.compute_depth_curve("blind")
    figure = depth_chart.build_depth_figure(
        training, validation, "Validation", other_curves=[blind]
    )
    figure["data"].append(build_line_trace(DEPTH_OPTIONS, 100 * blind, _BLIND_COLOUR, "Blind", 3))
    return figure


def _build_brief(well_names: str, *, show_hint: bool) -> list[Any]:
    advice = html.P(
        "Left alone, CART memorises the training wells. Drag on the chart to stop it at a depth "
        f"that does better on unseen {well_names}.",
        className="lead",
    )
    hint = html.P(
        [html.B("Hint. "), "Ignore the training curve. Go to the star, where validation peaks."],
        className="lead hint",
    )
    return [html.H1("How deep should the tree grow?"), hint if show_hint else advice]


def _build_open_button(well_count: int) -> html.Button:
    text = "Score on the blind well" if well_count == 1 else "Score on the blind wells"
    return build_primary_button(text, create_action(RoundState.reveal_scores))


def _build_result(result: RoundResult, chosen_depth: int) -> html.Section:
    names = f"You: depth {depth_chart.format_depth(chosen_depth)}", "CART: no limit"
    return verdict.build_result_card(
        result,
        verdict.build_score_bars(result, names),
        *(html.P(sentence) for sentence in explain_depth_result(result)),
        verdict.build_interval_details(
            result,
            "Your depth's score minus the unlimited tree's",
            "A blind well is a fair test only once: any later choice has seen it.",
        ),
    )


def _build_result_buttons(field_key: str, seed: int, *, is_passed: bool) -> list[Any]:
    """Offer a new game, on new wells if the field is synthetic."""
    params = RoundParameters(field_key=field_key, seed=seed)
    free_play_url = format_free_play_url(params.format_field_query())
    has_seed = field_key in SYNTHETIC_TITLES
    replay_query = params.format_new_field_query() if has_seed else params.format_field_query()
    replay = html.A(
        "New field" if has_seed else "Play again",
        href=f"/?{replay_query}&round=1",
        className="button primary" if is_passed else "button link skip",
        **to_html_attributes(data_key=PRIMARY_FOCUS_KEY if is_passed else None),
    )
    if is_passed:
        return [html.A("Go to free play", href=free_play_url, className="button"), replay]
    return [
        build_button("Get a hint", create_action(RoundState.retry_round, show_hint=True)),
        build_primary_button("Try again", create_action(RoundState.retry_round)),
        replay,
    ]
