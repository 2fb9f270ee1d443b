"""Render free play: apply its actions, and choose the fragment for each slot."""

from typing import Any

from components.crossplot.depth_chart import DEPTH_VIEW_OPTIONS, build_depth_slider
from components.crossplot.editor import create_editor_fragments
from components.crossplot.history import EditHistory
from components.crossplot.payloads import create_guide_lines
from components.crossplot.point_display import create_point_fragments
from components.crossplot.row_selection import create_selection_fragment
from components.crossplot.rule_panels import build_rule_list, create_node_fragment
from components.crossplot.viewer import create_sample_fragments
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions
from components.pages.field_loading import describe_invalid_parameters, render_with_field
from components.pages.play import depth_panel, layout, reports, scores, settings, stage, well_panel
from components.pages.play.parameters import PlayParameters, format_free_play_url
from components.pages.play.score_elements import build_score_button
from components.pages.play.state import PlayState
from components.pages.play.tree_jobs import REFRESH_SECONDS, poll_tree_job
from core.fields import list_field_titles
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import SCORED_ROLES, Field


def render_play_page(request: PageRequest) -> PageResponse:
    return render_with_field(request, "Play", PlayParameters, _render_field)


def _render_field(
    request: PageRequest, field: Field, params: PlayParameters, invalid_names: list[str]
) -> PageResponse:
    history = EditHistory.from_client_state(request.client_state)
    state, reset_names = PlayState.from_params(params, field, history)
    state, notices = apply_actions(state, request)
    state, log_notices = state.drop_unscorable_logs()
    notices += log_notices
    optimal_tree = _poll_optimal_tree(state.experiment, request.tab_id)
    fragments = _create_common_fragments(state, optimal_tree)
    if state.params.is_scored:
        fragments |= _create_scored_fragments(state, optimal_tree)
    else:
        fragments |= _create_covered_fragments(state, optimal_tree)
    titles = list_field_titles(is_owner=request.identity.is_owner)
    return PageResponse(
        "Play",
        format_free_play_url(state.params.format_query()),
        create_fragment(
            layout.build_play_layout,
            field,
            titles,
            params.format_field_query(),
            params.format_new_field_query(),
        ),
        fragments,
        describe_invalid_parameters(invalid_names + reset_names) + notices,
        state.history.to_client_state(),
        refresh_seconds=REFRESH_SECONDS if optimal_tree is None else None,
    )


def _poll_optimal_tree(experiment: Experiment, tab_id: str) -> EvaluatedTree | None:
    """Return the optimal tree, or None if the page would have to wait for the search."""
    key = (
        experiment.field,
        experiment.logs,
        experiment.selection,
        experiment.settings.balanced_accuracy,
    )
    return poll_tree_job(key, lambda: experiment.get_optimal_tree().tree, tab_id)


def _get_point_options(state: PlayState) -> dict[str, Any]:
    """Return the view options with which both crossplots draw their points."""
    params, ringed_point = state.params, None
    if params.plotted_role == "validation" and state.picked_row is not None:
        ringed_point = state.experiment.get_samples("validation").matrix[state.picked_row].tolist()
    return {"cloud": params.plotted_role, "errors": params.mark_errors, "ring": ringed_point}


def _create_common_fragments(state: PlayState, optimal_tree: EvaluatedTree | None) -> Fragments:
    params, experiment, cart_experiment = state.params, state.experiment, state.cart_experiment
    side, is_scored = params.selected_side, params.is_scored
    selected_tree, selected_node = state.selected_tree, state.selected_node
    visible_optimal_tree = optimal_tree if params.show_optimal else None
    guides = visible_optimal_tree and create_guide_lines(visible_optimal_tree.tree, "best")
    set_rules_page = create_value_action(PlayState.set_option, option="rules_page")
    editor_fragments = create_editor_fragments(
        state, revealed_roles=state.revealed_roles, guides=guides, **_get_point_options(state)
    )
    return {
        **editor_fragments,
        **stage.create_player_tree_fragments(state, is_beside=not is_scored),
        **reports.create_report_fragments(state),
        **create_point_fragments(experiment, params, params.plotted_role, state.revealed_roles),
        "scroll.view": create_static_fragment(f"scored {is_scored}"),
        "strip": create_fragment(
            settings.build_plot_controls,
            state.field,
            params.logs,
            params.plotted_role,
            is_scored=is_scored,
            mark_errors=params.mark_errors,
        ),
        "sample-caption": create_fragment(
            settings.build_plot_caption,
            experiment.get_samples(params.plotted_role),
            state.visible_window,
            mark_errors=params.mark_errors,
            can_draw_cart=len(cart_experiment.logs) == 2 or not is_scored,
        ),
        "rows": create_selection_fragment(state.field, params),
        "side": create_fragment(settings.build_side_toggle, side, is_scored=is_scored),
        "box": create_node_fragment(selected_tree, selected_node, state.revealed_roles),
        "rules": create_fragment(
            build_rule_list, selected_tree, side, selected_node, params.rules_page, set_rules_page
        ),
        "settings": create_fragment(
            settings.build_settings_panel,
            experiment.settings,
            state.field,
            cart_experiment.logs,
        ),
        "exports": create_fragment(
            settings.build_exports,
            state.field,
            side,
            params.export_well,
            params.min_bed_thickness,
            is_scored=is_scored,
        ),
        "footnote": create_fragment(settings.build_footnote, experiment, state.revealed_roles),
    }


def _create_covered_fragments(state: PlayState, optimal_tree: EvaluatedTree | None) -> Fragments:
    params = state.params
    return {
        "headline": create_fragment(scores.build_challenge, state.player_tree),
        "standing": create_fragment(
            scores.build_standing,
            state.player_tree,
            optimal_tree,
            can_show_optimal=params.look_count > 0 or params.show_optimal,
            show_optimal=params.show_optimal,
        ),
        "actions": create_fragment(
            build_score_button, state.field, create_action(PlayState.reveal_scores)
        ),
        "cart-column": create_static_fragment(None),
    }


def _create_cart_fragments(state: PlayState) -> Fragments:
    """Send CART's whole tree, which the slider truncates, or else the verdict's tree."""
    experiment, shown_tree, depth = state.cart_experiment, state.get_tree("cart"), state.cart_depth
    size_text = stage.describe_tree_size(shown_tree) if state.shows_matched_tree else None
    fragments = stage.create_cart_fragments(
        state,
        shown_tree if state.shows_matched_tree else experiment.get_cart_tree(),
        SCORED_ROLES,
        is_zoomable=True,
        depth=depth,
        animate=state.shows_matched_tree,
        mark_small_leaves=state.subject == "depth" and state.params.plotted_role == "training",
        **_get_point_options(state),
        **DEPTH_VIEW_OPTIONS,
    )
    size = create_fragment(depth_panel.build_tree_size, experiment, depth, size_text)
    return fragments | {"cart-size": size}


def _create_scored_fragments(state: PlayState, optimal_tree: EvaluatedTree | None) -> Fragments:
    params = state.params
    fragments = {
        "headline": create_fragment(
            scores.build_verdict,
            state.player_tree,
            params.look_count,
            is_matched=state.shows_matched_tree,
        ),
        "standing": create_fragment(layout.build_scored_panel),
        "actions": create_static_fragment(None),
        "scoreboard": create_fragment(
            scores.build_scoreboard,
            state.player_tree,
            state.get_tree("cart"),
            state.cart_title,
            state.cart_depth,
            optimal_tree,
            show_optimal=params.show_optimal,
        ),
        "optimal-caption": create_fragment(
            scores.build_optimal_caption, optimal_tree if params.show_optimal else None
        ),
        "subject-toggle": create_fragment(settings.build_subject_toggle, state.subject),
        "slider": create_fragment(build_depth_slider, state.cart_depth),
        **create_sample_fragments(state.experiment, "validation"),
        **_create_cart_fragments(state),
    }
    if state.subject == "depth":
        return fragments | depth_panel.create_chart_fragments(state)
    fragments["subject"] = create_fragment(well_panel.build_well_layout)
    return fragments | well_panel.create_well_fragments(state)
