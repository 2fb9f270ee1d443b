"""The layouts and panels of a student's page. `student_page.py` fills their slots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dash import html

from components.common.controls import build_button, build_input
from components.common.elements import (
    build_card,
    build_inline_slot,
    build_note,
    build_row,
    build_slot,
    build_statistic,
    build_table,
    to_html_attributes,
)
from components.common.facies import build_legend
from components.common.formatting import format_percent
from components.common.layout import build_page
from components.common.widgets import Crossplot, Watch
from components.crossplot.depth_chart import build_depth_chart, format_depth
from components.crossplot.editor import build_editor_card, build_live_score
from components.crossplot.viewer import build_sample_cloud
from components.framework.actions import create_action, create_value_action
from components.pages.classroom.leaderboard_panels import build_entry_cards, build_ranking_cards
from components.pages.classroom.status_elements import build_submission_status
from components.pages.classroom.student_state import StudentState
from core.classroom.models import MAX_REASONING_LENGTH, Phase, ValidationCheck
from core.modeling.experiment import EvaluatedTree
from data.models.facies import Facies

_RESUMPTION_TEXT = "To resume on another device, note your personal code: "


class EntryReceipt(NamedTuple):
    """A submission without its held-out scores, which are secret until the reveal."""

    receipt: str
    layout: str
    reasoning: str
    training_score: float


def build_layout(status_key: str, credit: str) -> html.Div:
    """Return the layout that every phase shares, so that the samples are sent only once."""
    personal_code = html.B(id="own-code", className="personal-code")
    return build_page(
        "Class",
        Watch(id="watch", url=f"/status/{status_key}"),
        build_sample_cloud(),
        build_slot("stage", "unboxed"),
        html.Footer([build_note(_RESUMPTION_TEXT, personal_code), build_note(credit)]),
        field_picker=build_row(build_inline_slot("timer"), html.B(id="who"), class_name="who"),
        navigation=build_slot("phases", "unboxed"),
    )


def build_phase_layout(phase: Phase, title: str, palette: Sequence[Facies]) -> list[Any]:
    texts = html.Div([html.H1(id="title"), html.P(id="note", className="aside")])
    headline = html.Div(texts, className="headline")
    match phase:
        case Phase.JOIN:
            text = "You are in. The crossplot appears here when the instructor starts the round."
            return [html.Section([html.H1(title), html.P(text)], className="card lone")]
        case Phase.CUTOFFS:
            return [headline, build_legend(palette), _build_cutoffs_panels()]
        case Phase.DEPTH:
            submit = create_action(StudentState.submit_depth)
            button = build_button("Choose this depth", submit, "primary")
            headline = html.Div([texts, button], className="headline")
            return [headline, build_submission_status("choice"), _build_depth_panels(palette)]
        case Phase.REVEAL | Phase.BLIND:
            cards = [*build_ranking_cards(), *build_entry_cards()]
            return [headline, html.Div(cards, className="pair")]


def _build_cutoffs_panels() -> html.Div:
    submit = create_action(StudentState.submit_entry)
    reasoning_input = build_input(
        "text",
        "Your reasoning",
        create_value_action(StudentState.set_reasoning),
        "",
        element_id="reason",
        submit_action=submit,
        maxLength=MAX_REASONING_LENGTH,
        placeholder="Why these cutoffs, geologically?",
    )
    submit_button = build_button("Submit", submit, "primary")
    sidebar_cards = [
        build_card("Your score", build_slot("score", "stack")),
        build_card(
            "Your entry",
            build_row(reasoning_input, submit_button, class_name="unbroken"),
            build_submission_status("receipt"),
        ),
    ]
    sidebar = html.Div(sidebar_cards, className="stack")
    return html.Div([build_editor_card(), sidebar], className="pair wide-first desk")


def _build_depth_panels(palette: Sequence[Facies]) -> html.Div:
    crossplot = Crossplot(id="grown", label="Crossplot with CART's boxes")
    crossplot_card = build_card("CART", crossplot, build_legend(palette), class_name="board-card")
    chart = build_depth_chart(id="curves", className="fills")
    slider_card = html.Section(
        [build_slot("slider"), chart, build_slot("scores", "row sum")], className="card"
    )
    return html.Div([crossplot_card, slider_card], className="pair")


def build_depth_receipt(submitted_depth: int | None, *, is_current: bool) -> list[html.P]:
    if submitted_depth is None:
        return []
    text = (
        f"You chose depth {format_depth(submitted_depth)}. You may change it until the blind well "
        "is opened."
    )
    return [html.P(text, className="receipt" if is_current else "receipt is-outdated")]


def build_score_panel(
    player_tree: EvaluatedTree,
    checks: Sequence[ValidationCheck],
    max_checks: int,
    *,
    is_round_open: bool,
) -> list[Any]:
    remaining_count = max_checks - len(checks)
    well_names = player_tree.experiment.field.describe_wells("validation")
    check_button = build_button(
        f"Check on {well_names} ({remaining_count} left)",
        create_action(StudentState.check_validation) if remaining_count and is_round_open else None,
    )
    rows = [
        [
            f"Check {number}",
            format_percent(check.training_score),
            format_percent(check.validation_score),
            build_button(
                "Use",
                create_action(StudentState.restore_layout, check.layout),
                "link",
                f"Use the cutoffs of check {number}",
            ),
        ]
        for number, check in enumerate(checks, 1)
    ]
    training_score = build_statistic("Training accuracy", build_live_score(player_tree))
    header = ["", "Training", "Validation", ""]
    return [
        build_row(training_score, check_button if max_checks else None, class_name="spread"),
        build_table("Your checks", header, rows, "numbers") if rows else None,
    ]


def build_receipt_placeholder() -> list[html.P]:
    text = "Not submitted yet. You can submit again until the round closes; the last entry counts."
    return [build_note(text)]


def build_receipt(entry: EntryReceipt, *, is_current: bool) -> list[Any]:
    """Confirm what the server holds. `is_current` is whether the page still shows the same."""
    confirmation: list[Any] = [
        "Submitted. Receipt ",
        html.B(entry.receipt, **to_html_attributes(data_testid="receipt")),
        f", {format_percent(entry.training_score)} in training: ",
        html.Q(entry.reasoning, **to_html_attributes(data_testid="received-reasoning")),
    ]
    if is_current:
        return [html.P(confirmation, className="receipt")]
    restore = create_action(StudentState.restore_entry, entry.layout, entry.reasoning)
    return [
        html.P(confirmation, className="receipt is-outdated"),
        build_button("Go back to it", restore, "link"),
    ]
