"""Free play's scoreboard, and its headline with the verdict."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_note, build_row, build_table
from components.common.formatting import format_count, format_percent
from components.common.glossary import link_terms
from components.crossplot.depth_chart import build_depth_score, build_depth_text
from components.crossplot.editor import build_live_score
from components.crossplot.rule_panels import format_split
from components.framework.actions import create_action
from components.pages.play import verdict
from components.pages.play.score_elements import (
    build_live_meter,
    build_score,
    get_test_id,
    spell_number,
)
from components.pages.play.state import PlayState, describe_cart
from core.game.explanations import explain_cutoff_result
from core.game.results import RoundResult
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.settings import DEPTH_OPTIONS
from data.models.field import SCORED_ROLES, Role


def _is_upper_bound(experiment: Experiment) -> bool:
    """With class weights that do not suit the metric, the player may be unable to reach it."""
    return experiment.settings.balance_classes != experiment.settings.balanced_accuracy


def _build_optimal_toggle(text: str, *, is_shown: bool, is_ready: bool) -> html.Button:
    verb = "Hide" if is_shown else "Show"
    action = create_action(PlayState.set_option, not is_shown, option="show_optimal")
    label = f"{verb} the best possible cutoffs"
    return build_button(f"{verb}{text}", action if is_ready else None, "link inline", label)


def build_standing(
    player_tree: EvaluatedTree,
    optimal_tree: EvaluatedTree | None,
    *,
    can_show_optimal: bool,
    show_optimal: bool,
) -> html.Section:
    """Return the live score before scoring. `optimal_tree` is None while its search is running."""
    label = "Best with 3 cutoffs" + (" ≤" if _is_upper_bound(player_tree.experiment) else "")
    toggle = _build_optimal_toggle(
        " the best possible cutoffs", is_shown=show_optimal, is_ready=optimal_tree is not None
    )
    return build_live_meter(
        player_tree,
        label,
        optimal_tree.compute_score("training") if optimal_tree else None,
        toggle if can_show_optimal else None,
        *build_optimal_caption(optimal_tree if show_optimal else None),
    )


def _build_optimal_row(
    optimal_tree: EvaluatedTree | None, prefix: str, *, is_shown: bool
) -> list[Any]:
    text = prefix + format_percent(optimal_tree.compute_score("training")) if optimal_tree else "…"
    toggle = _build_optimal_toggle("", is_shown=is_shown, is_ready=optimal_tree is not None)
    return [["Best with 3 cutoffs", toggle], html.Span(text, **get_test_id("best-training")), ""]


def _format_scores(evaluated: EvaluatedTree) -> list[str]:
    return [format_percent(evaluated.compute_score(role)) for role in SCORED_ROLES]


def build_scoreboard(
    player_tree: EvaluatedTree,
    cart_tree: EvaluatedTree,
    cart_title: str,
    depth_option: int,
    optimal_tree: EvaluatedTree | None,
    *,
    show_optimal: bool,
) -> list[Any]:
    """Return the table of scores. CART's row follows the slider from `cart_tree`."""
    experiment, cart_experiment = player_tree.experiment, cart_tree.experiment
    baseline = experiment.get_baseline_tree()
    titles = [describe_cart(cart_experiment, option) for option in DEPTH_OPTIONS]
    cart_scores = [
        build_depth_score(cart_experiment, role, depth_option, text, **get_test_id(f"cart-{role}"))
        for role, text in zip(SCORED_ROLES, _format_scores(cart_tree), strict=True)
    ]
    player_score = build_score("you-validation", player_tree.compute_score("validation"))
    prefix = "≤ " if _is_upper_bound(experiment) else ""
    rows: list[list[Any]] = [
        ["You", build_live_score(player_tree), player_score],
        [build_depth_text(titles, depth_option, cart_title), *cart_scores],
        _build_optimal_row(optimal_tree, prefix, is_shown=show_optimal),
        [f"Always guess {baseline.tree.prediction[0]}", *_format_scores(baseline)],
    ]
    metric = "Balanced accuracy" if experiment.settings.balanced_accuracy else "Accuracy"
    trees = {"Your tree": player_tree, "CART's tree": cart_tree}
    return [
        build_table("Scores", [metric, "Training", "Validation"], rows, "numbers scoreboard"),
        verdict.build_baseline_warning("validation", trees),
    ]


def build_optimal_caption(optimal_tree: EvaluatedTree | None) -> list[html.P]:
    if optimal_tree is None:
        return []
    splits = optimal_tree.tree.splits
    conditions = [
        prefix + format_split(optimal_tree, node)
        for node, prefix in enumerate(("", "if yes, ", "if no, "))
        if node < len(splits) and splits.left[node]
    ]
    return [build_note(f"The dashed lines: {'; '.join(conditions) or 'no cutoff helps'}.")]


def describe_leaf_shortage(player_tree: EvaluatedTree, roles: Sequence[Role]) -> str:
    """Return a sentence if the tree has fewer leaves than `roles` have facies, or else ""."""
    leaf_count = player_tree.tree.n_leaves
    facies_count = len(player_tree.experiment.list_facies(roles))
    if leaf_count >= facies_count:
        return ""
    return (
        f"{spell_number(leaf_count).title()} {'box' if leaf_count == 1 else 'boxes'} cannot name "
        f"{spell_number(facies_count)} facies, so nobody scores 100%."
    )


def build_challenge(player_tree: EvaluatedTree) -> list[Any]:
    shortage = link_terms(describe_leaf_shortage(player_tree, ("training",)))
    advice = ["Drag the cutoffs so that each box holds one facies. ", *shortage]
    return [html.H1("Can you beat the algorithm?"), html.P(advice, className="lead")]


def build_verdict(player_tree: EvaluatedTree, look_count: int, *, is_matched: bool) -> html.Section:
    """Return the verdict. Unless `is_matched`, it offers to show the tree that it used."""
    cart_tree, experiment = player_tree.get_matched_cart_tree(), player_tree.experiment
    result, tree, settings = (
        RoundResult(player_tree, cart_tree),
        player_tree.tree,
        experiment.settings,
    )
    limits = (
        f"{format_count(tree.n_leaves - 1, 'cutoff')} in {format_count(tree.max_depth, 'level')}"
    )
    if settings.min_samples_leaf > 1 or settings.ccp_alpha > 0:
        limits += " and by your settings"
    subtitle = (
        f"{format_percent(player_tree.compute_score('validation'))} against "
        f"{format_percent(cart_tree.compute_score('validation'))} for CART, held like you to "
        f"{limits}."
    )
    well_names = experiment.field.describe_wells("validation")
    tools = build_row(
        None
        if is_matched
        else build_button("Show that tree", create_action(PlayState.show_matched_tree)),
        build_note(f"{format_count(look_count, 'look')} at {well_names}"),
        build_button(
            "Cover again",
            create_action(PlayState.hide_scores),
            label=f"Cover again: stop counting looks at {well_names}",
        ),
    )
    details = verdict.build_interval_details(
        result,
        f"On {well_names}, your score minus CART's",
        " ".join(explain_cutoff_result(result)),
        describe_leaf_shortage(player_tree, SCORED_ROLES),
    )
    return verdict.build_result_card(result, details, tools, subtitle=subtitle)
