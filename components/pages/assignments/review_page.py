"""The instructor's view of one student: their work and reasoning, code and extension."""

from dataclasses import replace
from typing import Any

from dash import html

from components.common.controls import build_button, build_labelled_input
from components.common.elements import build_card, build_note, build_slot
from components.common.formatting import format_percent
from components.common.layout import build_page
from components.common.widgets import Crossplot
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.viewer import (
    build_sample_cloud,
    create_sample_fragments,
    create_viewer_fragments,
)
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import create_fragment
from components.framework.page import PageResponse
from components.pages.assignments import elements
from components.pages.assignments.console_state import ConsoleState
from components.pages.classroom.enrolment_panel import build_reissue_row
from components.pages.play.stage import create_legend_fragment
from core.assignments.fields import load_experiment
from core.assignments.models import Assignment, PartProgress, Progress
from core.assignments.times import format_time_input
from core.classroom.enrolments import Enrolment
from core.modeling.cutoff_layout import parse_layout


def render_review(
    response: PageResponse, state: ConsoleState, enrolment: Enrolment, progress: Progress
) -> PageResponse:
    """Return the console's `response`, showing the work of `enrolment`."""
    assignment = state.assignment
    experiment = load_experiment(state.repository, assignment, enrolment)
    extension = enrolment.extended_due_at
    fragments = create_sample_fragments(experiment) | {
        "legend": create_legend_fragment(experiment, ("training",)),
        "access": create_fragment(
            _build_access_controls,
            enrolment.id,
            enrolment.personal_code,
            format_time_input(extension, assignment.time_zone) if extension else "",
            assignment.time_zone,
            is_confirming=state.params.pending_confirmation == "remove",
        ),
    }
    for part_progress in progress.parts:
        part, attempt = part_progress.part, part_progress.counted_attempt
        if attempt and part.kind == "round":
            tree = experiment.get_player_tree(parse_layout(attempt.answer))
            tree_fragment = create_fragment(encode_evaluated_tree, tree)
            fragments |= create_viewer_fragments(part.key, experiment, tree_fragment)
    student_name = f"{enrolment.name} ({enrolment.roster_id})"
    layout = create_fragment(_build_layout, assignment, student_name, progress)
    return replace(response, layout=layout, fragments=fragments)


def _build_layout(assignment: Assignment, student_name: str, progress: Progress) -> html.Div:
    total = elements.format_points(progress.total_points, assignment.max_points)
    headline = [
        html.Div([html.H1(student_name), html.P(f"{assignment.title}: {total} points")]),
        build_button("All students", create_action(ConsoleState.open_student, None), "primary"),
    ]
    cards = [_build_part_card(part, assignment.time_zone) for part in progress.parts]
    return build_page(
        "Class",
        build_sample_cloud(),
        html.Div(headline, className="headline"),
        html.Section(build_slot("access", "row spread"), className="card"),
        build_slot("legend"),
        html.Div(cards, className="pair"),
    )


def _build_part_card(progress: PartProgress, time_zone: str) -> html.Section:
    part, attempt = progress.part, progress.counted_attempt
    content: list[Any] = []
    if attempt is None:
        content.append(html.P("Not submitted."))
    elif part.kind == "round":
        content.append(Crossplot(id=part.key, label=f"Crossplot of {part.title}"))
    elif attempt.question:
        content.append(html.P(attempt.question))
    content += elements.build_attempt_list(progress, time_zone)
    if scores := [format_percent(check.score or 0) for check in progress.checks]:
        content.append(build_note(f"Validation checks: {', '.join(scores)}."))
    return build_card(elements.describe_part(part), *content)


def _build_access_controls(
    enrolment_id: int,
    personal_code: str,
    extension_text: str,
    time_zone: str,
    *,
    is_confirming: bool,
) -> list[Any]:
    if is_confirming:
        remove = create_action(ConsoleState.remove_student, personal_code)
        return [
            build_button("Keep them", create_action(ConsoleState.request_confirmation, None)),
            build_button("Remove them and all their work", remove, "danger"),
        ]
    confirm = create_action(ConsoleState.request_confirmation, "remove")
    return [
        build_reissue_row(personal_code),
        build_labelled_input(
            "text",
            "Extension until",
            create_value_action(ConsoleState.set_extension, enrolment_id),
            extension_text,
            time_zone,
            placeholder=elements.TIME_PLACEHOLDER,
        ),
        build_button("Remove this student", confirm, "danger"),
    ]
