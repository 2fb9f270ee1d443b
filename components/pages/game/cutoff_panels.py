"""The side panel of a round of cutoffs: its challenge, the live score and the result."""

from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_note
from components.common.formatting import format_count, format_percent
from components.crossplot.editor import build_live_score
from components.framework.actions import create_action
from components.pages.game.state import RoundState
from components.pages.play import score_elements, verdict
from components.pages.play.score_elements import build_primary_button, build_score, spell_number
from core.game.explanations import create_hint, explain_cutoff_result
from core.game.results import RoundResult
from core.game.rounds import CutoffRound
from core.modeling.cutoff_layout import parse_layout
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import Field


def _describe_challenge(game_round: CutoffRound, experiment: Experiment) -> tuple[str, str]:
    cutoff_count, level_count = game_round.limits
    cutoffs = f"{spell_number(cutoff_count)} cutoff{'' if cutoff_count == 1 else 's'}"
    title = f"Can you beat the algorithm with {cutoffs}?"
    if game_round.is_warm_up:
        return title, (
            "Each dot is a rock sample. Drag the line to sort the rocks into boxes. A tie passes."
        )
    facies_count = len(experiment.list_facies(("training",)))
    advice = "CART takes the best-looking cutoff first, and never plans ahead. You can."
    if cutoff_count + 1 >= facies_count:
        advice = f"Now each of the {spell_number(facies_count)} facies can have a box."
    elif level_count > 2:
        advice = "Give the largest clouds a box each."
    if level_count > 2:
        advice += f" You and CART both get {spell_number(level_count)} levels."
    return title, advice


def build_brief(
    game_round: CutoffRound, experiment: Experiment, hint_cutoffs: str | None
) -> list[Any]:
    """Return the challenge. With `hint_cutoffs`, a hint for that layout replaces the advice."""
    title, advice = _describe_challenge(game_round, experiment)
    if hint_cutoffs is None:
        return [html.H1(title), html.P(advice, className="lead")]
    hint = create_hint(game_round, experiment, parse_layout(hint_cutoffs))
    return [html.H1(title), html.P([html.B("Hint. "), hint], className="lead hint")]


def _get_best_score(player_tree: EvaluatedTree, best_tree: EvaluatedTree | None) -> float | None:
    """Return the best known training score, which the player may have improved on."""
    if best_tree is None:
        return None
    return max(tree.compute_score("training") for tree in (player_tree, best_tree))


def build_standing(player_tree: EvaluatedTree, best_tree: EvaluatedTree | None) -> html.Section:
    """Return the live score. `best_tree` is None while its search is running."""
    best_score = _get_best_score(player_tree, best_tree)
    return score_elements.build_live_meter(player_tree, "Best known", best_score)


def build_score_button(field: Field) -> list[Any]:
    return score_elements.build_score_button(field, create_action(RoundState.reveal_scores))


def build_result(result: RoundResult, best_tree: EvaluatedTree | None) -> html.Section:
    player_tree, cart_tree = result.player_tree, result.cart_tree
    best_score = _get_best_score(player_tree, best_tree)
    training_scores = build_note(
        "Training: you ",
        build_live_score(player_tree),
        ", CART ",
        build_score("cart-training", cart_tree.compute_score("training")),
        f", best known {format_percent(best_score)}." if best_score else ".",
    )
    cutoffs = format_count(cart_tree.tree.n_leaves - 1, "cutoff")
    rules = f"CART had the same training samples and limits, and placed {cutoffs}."
    if result.is_warm_up:
        rules += " In the warm-up, coming within a point of CART passes."
    return verdict.build_result_card(
        result,
        verdict.build_score_bars(result),
        *(html.P(sentence) for sentence in explain_cutoff_result(result)),
        training_scores,
        verdict.build_interval_details(result, "Your score minus CART's", rules),
    )


def build_result_buttons(next_number: int | None, *, is_passed: bool) -> list[Any]:
    """Return the buttons after a result. `next_number` is None in the last round."""
    retry = create_action(RoundState.retry_round)
    advance = create_action(RoundState.start_round, next_number or 1)
    advance_text = "Next round" if next_number else "Play again"
    if is_passed:
        return [build_button("Try again", retry), build_primary_button(advance_text, advance)]
    return [
        build_button("Get a hint", create_action(RoundState.retry_round, show_hint=True)),
        build_primary_button("Try again", retry),
        build_button(advance_text, advance, "link skip"),
    ]
