"""The pieces that show a score, which the rounds and free play share."""

from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_note, to_html_attributes
from components.common.formatting import format_percent
from components.common.widgets import Meter
from components.crossplot.editor import build_live_score
from components.framework.actions import Action
from core.modeling.experiment import EvaluatedTree
from data.models.field import Field

PRIMARY_FOCUS_KEY = "primary action"

_NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


def spell_number(number: int) -> str:
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)


def get_test_id(name: str) -> dict[str, Any]:
    return to_html_attributes(data_testid=f"score-{name}")


def build_score(name: str, score: float) -> html.Span:
    """Return `score` with the test id for `name`."""
    return html.Span(format_percent(score), **get_test_id(name))


def _build_mark(label: str, value: Any, score: float, class_name: str) -> html.Span:
    return html.Span(
        [f"{label} ", html.B(value)],
        className=f"meter-mark {class_name}",
        style={"--position": f"{score:.4f}"},
    )


def build_live_meter(
    player_tree: EvaluatedTree, best_label: str, best_score: float | None, *notes: Any
) -> html.Section:
    """Return the live training score on a bar, between guessing and `best_score`."""
    experiment, score = player_tree.experiment, player_tree.compute_score("training")
    baseline_score = experiment.get_baseline_tree().compute_score("training")
    is_balanced = experiment.settings.balanced_accuracy
    meaning = "balanced accuracy in training" if is_balanced else "of training samples right"
    marks = [_build_mark("Guessing", format_percent(baseline_score), baseline_score, "is-low")]
    if best_score is not None:
        best_text = build_score("best-training", best_score)
        marks.append(_build_mark(best_label, best_text, best_score, "is-high"))
    return html.Section(
        [
            html.P([build_live_score(player_tree), html.Span(meaning)], className="live-score"),
            html.Div([Meter(value=score, target=best_score), *marks], className="meter"),
            *notes,
        ],
        className="card",
        **to_html_attributes(aria_label="Your training score"),
    )


def build_primary_button(text: str, action: Action) -> html.Button:
    """Return the button of the next step, which keeps the keyboard focus from step to step."""
    return build_button(text, action, "primary", focus_key=PRIMARY_FOCUS_KEY)


def build_score_button(field: Field, reveal_action: Action) -> list[Any]:
    well_names = field.describe_wells("validation")
    note = build_note("Then CART, the algorithm, plays. Unseen rock decides.")
    button = build_primary_button(f"Score on {well_names}", reveal_action)
    return [button, note, _build_covered_scores()]


def _build_covered_scores() -> html.P:
    """Tell a screen reader which scores are still to come. Their test ids are public names."""
    labels = {
        "you-validation": "Your validation score",
        "cart-training": "CART's training score",
        "cart-validation": "CART's validation score",
    }
    sentences = [
        html.Span([f"{label}: ", html.Span("covered", **get_test_id(name)), ". "])
        for name, label in labels.items()
    ]
    return html.P(sentences, className="visually-hidden")
