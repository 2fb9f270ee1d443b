"""The layouts and panels of a student's homework page. `work_page.py` fills their slots."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.controls import build_button, build_input
from components.common.elements import (
    build_card,
    build_note,
    build_row,
    build_slot,
    build_statistic,
    to_html_attributes,
)
from components.common.formatting import format_count, format_percent
from components.common.layout import build_message_page, build_page
from components.common.widgets import Crossplot
from components.crossplot.depth_chart import build_depth_chart
from components.crossplot.editor import build_editor_card, build_live_score
from components.crossplot.viewer import build_sample_cloud
from components.framework.actions import create_action, create_value_action
from components.pages.assignments.elements import describe_part
from components.pages.assignments.work_state import WorkState
from components.pages.classroom.enrolment_panel import build_personal_code
from components.pages.classroom.status_elements import build_submission_status
from core.assignments.models import Part, Progress, Work
from core.classroom.models import MAX_REASONING_LENGTH
from core.modeling.experiment import EvaluatedTree


def build_waiting_page(title: str, opening_time: str) -> html.Div:
    message = f"You are enrolled. This assignment opens on {opening_time}."
    return build_message_page("Class", title, message, build_slot("account", "row"))


def build_layout(title: str, credit: str) -> html.Div:
    heading = html.Div([html.H1(title), html.P(id="standing", className="aside")])
    return build_page(
        "Class",
        build_sample_cloud(),
        build_row(heading, build_slot("parts"), class_name="spread"),
        build_slot("stage", "unboxed"),
        html.Footer(build_note(credit)),
        navigation=build_slot("account", "row account"),
    )


def build_account(name: str, roster_id: str, personal_code: str) -> list[Any]:
    return [
        html.Span(f"{name} ({roster_id})"),
        html.Span(["To resume elsewhere: ", build_personal_code(personal_code)]),
        build_button("Sign out", create_action(WorkState.sign_out), "link"),
    ]


def build_part_tabs(progress: Progress, open_part: Part) -> html.Div:
    buttons = [
        build_button(
            f"✓ {item.part.title}" if item.attempts else item.part.title,
            create_action(WorkState.open_part, item.part.key),
            pressed=item.part == open_part,
        )
        for item in progress.parts
    ]
    return html.Div(
        buttons, className="switch", role="group", **to_html_attributes(aria_label="Parts")
    )


def _build_submission_content(part: Part, *, can_submit: bool) -> list[Any]:
    """Enter does not submit the reasoning, because attempts are few."""
    reasoning_input = build_input(
        "text",
        "Your reasoning",
        create_value_action(WorkState.set_reasoning),
        "",
        element_id="reason",
        maxLength=MAX_REASONING_LENGTH,
        placeholder="Why these cutoffs?" if part.kind == "round" else "Why this depth?",
    )
    return [
        reasoning_input if can_submit and part.kind != "lesson" else None,
        build_slot("submitting", "row"),
        build_submission_status("receipt"),
    ]


def build_part_layout(part: Part, *, can_submit: bool) -> html.Section | list[html.Div]:
    title, submission = describe_part(part), _build_submission_content(part, can_submit=can_submit)
    if part.kind == "lesson":
        return build_card(title, build_slot("question", "stack"), *submission, class_name="lone")
    content: list[Any]
    if part.kind == "round":
        levels = format_count(part.cutoff_round.limits.max_levels, "level")
        advice = (
            f"Drag the cutoffs so that each box holds one facies, in at most {levels}. You are "
            "marked on the validation well, against CART."
        )
        plot_card, content = build_editor_card(), [build_slot("score", "stack")]
    else:
        advice = "Choose how deep CART grows. You are marked on a well that you have not seen."
        crossplot = Crossplot(id="grown", label="Crossplot with CART's boxes")
        plot_card = build_card("CART", crossplot, class_name="board-card")
        chart = build_depth_chart(id="curves", className="fills")
        content = [build_slot("slider"), chart, build_slot("score", "row sum")]
    cards = [build_card(title, html.P(advice), *content), build_card("Your answer", *submission)]
    columns = [plot_card, html.Div(cards, className="stack")]
    return [build_slot("legend"), html.Div(columns, className="pair wide-first desk")]


def build_score_panel(
    player_tree: EvaluatedTree, best_score: float, checks: Sequence[Work], checks_left: int
) -> list[Any]:
    content: list[Any] = [
        build_row(
            build_statistic("Your training score", build_live_score(player_tree)),
            build_statistic("Best known", format_percent(best_score)),
            class_name="sum",
        )
    ]
    for number, check in enumerate(checks, 1):
        restore = create_action(WorkState.restore_layout, check.answer)
        content.append(
            build_row(
                html.Span(f"Check {number}: {format_percent(check.score or 0)} in validation"),
                build_button("Restore", restore, "link", f"Restore check {number}"),
            )
        )
    if checks_left:
        text = f"Check on the validation well ({checks_left} left)"
        content.append(build_button(text, create_action(WorkState.check_validation)))
    return content


def build_submission_buttons(
    attempts_left: int, next_part: Part | None, *, is_open: bool, is_submitted: bool
) -> list[Any]:
    """`is_submitted` means that what the page shows is one of the stored attempts."""
    if not is_open:
        return [html.P("The due time has passed, so nothing more is accepted.")]
    content: list[Any] = []
    if attempts_left:
        submit = create_action(WorkState.submit_attempt)
        content.append(build_button("Submit", submit, "" if is_submitted else "primary"))
    if next_part:
        class_name = "primary" if is_submitted or not attempts_left else ""
        advance = create_action(WorkState.open_part, next_part.key)
        content.append(build_button(f"Go to {next_part.title}", advance, class_name))
    return [*content, build_note(f"{format_count(attempts_left, 'attempt')} left.")]


def build_question(
    text: str, options: Sequence[str], answer: str | None, lesson_url: str, *, can_choose: bool
) -> list[Any]:
    buttons = [
        build_button(
            option,
            create_action(WorkState.choose_answer, option) if can_choose else None,
            "option",
            pressed=option == answer,
        )
        for option in options
    ]
    link = html.A(
        "Work through the lesson on your practice field", href=lesson_url, target="_blank"
    )
    return [html.P([link, ", then answer here."]), html.P(html.B(text)), build_row(*buttons)]
