"""The result of a comparison with CART: who won, by how much, and how sure that is."""

from typing import Any

from dash import html

from components.common.elements import build_note, to_html_attributes
from components.common.facies import build_facies_marker
from components.common.formatting import format_percent, format_percentage_points
from components.pages.play.score_elements import build_score
from core.game.results import RoundResult
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import Role

_CONFETTI_COUNT = 22


def describe_outcome(result: RoundResult) -> str:
    match result.outcome:
        case "win":
            return "You win!"
        case "match":
            return "You matched CART!"
        case "lose":
            return "CART wins."
        case "behind":
            return "CART is ahead."
        case "close":
            return "Too close to call."


def describe_baseline(experiment: Experiment, role: Role) -> str:
    baseline = experiment.get_baseline_tree()
    score, well_names = baseline.compute_score(role), experiment.field.describe_wells(role)
    name = baseline.tree.prediction[0]
    return f"Always guessing {name} scores {format_percent(score)} on {well_names}."


def build_baseline_warning(role: Role, trees: dict[str, EvaluatedTree]) -> html.P | None:
    """Return a statement that names each of `trees` that does not beat the baseline, if any."""
    experiment = next(iter(trees.values())).experiment
    baseline_score = experiment.get_baseline_tree().compute_score(role)
    names = [name for name, tree in trees.items() if tree.compute_score(role) <= baseline_score]
    if not names:
        return None
    subject = f"{' and '.join(names)} {'does' if len(names) == 1 else 'do'}"
    text = f"{subject} not beat the baseline. {describe_baseline(experiment, role)}"
    return html.P(text, className="aside fault")


def _build_confetti(experiment: Experiment) -> html.Div:
    palette = experiment.list_facies(("training",))
    pieces = [
        html.Span(
            build_facies_marker(palette[index % len(palette)]),
            # Multiples of two irrational numbers scatter the pieces evenly.
            style={"--x": f"{index * 0.618 % 1:.2f}", "--y": f"{index * 0.414 % 1:.2f}"},
        )
        for index in range(_CONFETTI_COUNT)
    ]
    return html.Div(pieces, className="confetti", **to_html_attributes(aria_hidden="true"))


def build_result_card(result: RoundResult, *content: Any, subtitle: str = "") -> html.Section:
    """Return `content` under the outcome. A pass is green, with confetti."""
    title = html.H1(
        [describe_outcome(result), html.Small(f" {subtitle}") if subtitle else None],
        **to_html_attributes(data_testid="verdict"),
    )
    confetti = _build_confetti(result.player_tree.experiment) if result.is_passed else None
    return html.Section(
        [html.Header([title, confetti]), *content],
        className="card result is-passed" if result.is_passed else "card result",
    )


def build_score_bars(result: RoundResult, names: tuple[str, str] = ("You", "CART")) -> html.Div:
    """Return a bar for each tree's score and for the baseline, on the wells that decide."""
    experiment, role = result.player_tree.experiment, result.role
    baseline = experiment.get_baseline_tree()
    rows = [
        ("you", names[0], result.player_tree),
        ("cart", names[1], result.cart_tree),
        ("baseline", f"Always guess {baseline.tree.prediction[0]}", baseline),
    ]
    bars = [
        html.Div(
            [html.Span(name), build_score(f"{side}-{role}", tree.compute_score(role))],
            className=f"score-bar is-{side}",
            style={"--position": f"{tree.compute_score(role):.4f}"},
        )
        for side, name, tree in rows
    ]
    heading = build_note(f"Samples named right in {experiment.field.describe_wells(role)}")
    warning = build_baseline_warning(
        role, {"Your tree": result.player_tree, "CART's tree": result.cart_tree}
    )
    return html.Div([heading, *bars, warning], className="score-bars")


def build_interval_details(result: RoundResult, subject: str, *content: Any) -> html.Details:
    """Return the bootstrap interval of the difference that `subject` names, behind "Why?"."""
    difference = result.difference
    estimate, low, high = map(
        format_percentage_points, (difference.estimate, difference.low, difference.high)
    )
    interval = (
        f"{subject} is {estimate} points (95% interval {low} to {high}, from resampling "
        f"{difference.block_count} blocks of depth). Only an interval that excludes zero decides "
        "a winner."
    )
    return html.Details(
        [html.Summary("Why?"), *(build_note(text) for text in (interval, *content) if text)],
        className="why",
    )
