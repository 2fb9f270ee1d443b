"""Render `/`: the rounds, or free play if the URL is one of its links."""

from components.crossplot.depth_chart import DEPTH_VIEW_OPTIONS
from components.crossplot.editor import create_editor_fragments
from components.crossplot.history import EditHistory
from components.crossplot.viewer import describe_visible_samples
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.field_loading import describe_invalid_parameters, render_with_field
from components.pages.game import cutoff_panels, depth_panels, layout
from components.pages.game.parameters import RoundParameters
from components.pages.game.state import RoundState
from components.pages.play import stage
from components.pages.play.page import render_play_page
from components.pages.play.parameters import PlayParameters
from components.pages.play.tree_jobs import REFRESH_SECONDS, poll_tree_job
from core.game.rounds import CutoffRound
from core.modeling.cutoff_layout import format_layout
from core.modeling.experiment import EvaluatedTree
from data.models.field import SCORED_ROLES, Field

_FREE_PLAY_NAMES = frozenset({"v", *PlayParameters.get_url_names().values()})


def render_home_page(request: PageRequest) -> PageResponse:
    if "round" not in request.query and not _FREE_PLAY_NAMES.isdisjoint(request.query):
        return render_play_page(request)
    return render_with_field(request, "Play", RoundParameters, _render_round)


def _render_round(
    request: PageRequest, field: Field, params: RoundParameters, invalid_names: list[str]
) -> PageResponse:
    history = EditHistory.from_client_state(request.client_state)
    state, reset_names = RoundState.from_params(params, field, history)
    state, notices = apply_actions(state, request)
    params, experiment, is_waiting = state.params, state.experiment, False
    if game_round := state.cutoff_round:
        best_tree = poll_tree_job(
            (experiment, game_round),
            lambda: game_round.get_best_known_tree(experiment),
            request.tab_id,
        )
        fragments = _create_cutoff_fragments(state, game_round, best_tree)
        is_waiting = best_tree is None
    else:
        fragments = _create_depth_fragments(state)
    fragments["progress"] = create_fragment(
        layout.build_progress, params.round_number, len(state.rounds), params.passed_rounds
    )
    view = f"round {params.round_number}, scored {state.result is not None}"
    fragments["scroll.view"] = create_static_fragment(view)
    fragments["legend"] = stage.create_legend_fragment(experiment, ("training",))
    fragments["sample-caption"] = create_fragment(
        describe_visible_samples, experiment.get_samples(), state.visible_window
    )
    return PageResponse(
        "Play",
        join_url("/", params.format_round_query()),
        create_fragment(
            layout.build_round_layout,
            params.format_field_query(),
            field.credit,
            is_depth_round=game_round is None,
        ),
        fragments,
        describe_invalid_parameters(invalid_names + reset_names) + notices,
        state.history.to_client_state(),
        refresh_seconds=REFRESH_SECONDS if is_waiting else None,
    )


def _create_cutoff_fragments(
    state: RoundState, game_round: CutoffRound, best_tree: EvaluatedTree | None
) -> Fragments:
    params, result = state.params, state.result
    fragments = create_editor_fragments(state, is_plain=True, revealed_roles=state.revealed_roles)
    fragments |= stage.create_player_tree_fragments(state, is_beside=result is None)
    if result is None:
        hint_layout = format_layout(state.layout) if params.show_hint else None
        return fragments | {
            "brief": create_fragment(
                cutoff_panels.build_brief, game_round, state.experiment, hint_layout
            ),
            "standing": create_fragment(cutoff_panels.build_standing, state.player_tree, best_tree),
            "actions": create_fragment(cutoff_panels.build_score_button, state.field),
            "cart-column": create_static_fragment(None),
        }
    has_next_round = params.round_number < len(state.rounds)
    return fragments | {
        "brief": create_fragment(cutoff_panels.build_result, result, best_tree),
        "standing": create_static_fragment(None),
        "actions": create_fragment(
            cutoff_panels.build_result_buttons,
            params.round_number + 1 if has_next_round else None,
            is_passed=result.is_passed,
        ),
        **stage.create_cart_fragments(state, result.cart_tree, SCORED_ROLES, animate=True),
        "cart-size": create_fragment(stage.describe_tree_size, result.cart_tree),
    }


def _create_depth_fragments(state: RoundState) -> Fragments:
    cart_fragments = stage.create_cart_fragments(
        state,
        state.experiment.get_cart_tree(),
        SCORED_ROLES,
        has_diagram=state.result is not None,
        depth=state.cart_depth,
        mark_small_leaves=True,
        **DEPTH_VIEW_OPTIONS,
    )
    return cart_fragments | depth_panels.create_depth_fragments(state)
