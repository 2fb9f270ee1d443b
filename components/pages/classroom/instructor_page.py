"""The instructor's console: the next phase, the scores to beat, and the roster."""

from dataclasses import replace
from typing import Any, NamedTuple

from dash import html

from components.common.controls import Toggle, build_button, build_toggle_group
from components.common.elements import (
    build_card,
    build_collapsed_card,
    build_inline_slot,
    build_note,
    build_row,
    build_slot,
    build_statistic,
    build_table,
)
from components.common.formatting import format_count, format_percent
from components.common.layout import build_page
from components.crossplot.viewer import build_sample_cloud
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.classroom import enrolment_panel, leaderboard_panels, status_elements
from components.pages.classroom.creation_page import describe_field_privacy, render_creation_page
from components.pages.classroom.instructor_state import DISMISS_CONFIRMATION, InstructorState
from components.pages.classroom.parameters import InstructorParameters
from components.pages.classroom.roster import create_roster_fragments
from components.pages.field_loading import describe_invalid_parameters
from core.classroom.leaderboard import Leaderboard, get_leaderboard
from core.classroom.models import Classroom, Phase
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import format_optimal_tree_name, get_reference_trees, load_experiment
from core.modeling.experiment import Experiment
from data.models.field import SCORED_ROLES

_REFRESH_SECONDS = 1


class _PhasePrompt(NamedTuple):
    advance_label: str | None
    instruction: str


_PHASE_PROMPTS = frozendict(
    {
        Phase.JOIN: _PhasePrompt(
            "Start the round",
            "Open the projector page, and wait for the room to join. Latecomers can join until "
            "you close joining.",
        ),
        Phase.CUTOFFS: _PhasePrompt(
            "Close the round and reveal",
            "Students are placing cutoffs. The reveal freezes every entry.",
        ),
        Phase.REVEAL: _PhasePrompt(
            "Go on to depth", "Put entries on the projector, and ask what their authors saw."
        ),
        Phase.DEPTH: _PhasePrompt(
            "Open the blind well",
            "Students are choosing a depth for CART. The blind well opens once, and freezes their "
            "choices.",
        ),
        Phase.BLIND: _PhasePrompt(
            None, "The class is over. Look at how the ranks moved, and export the results."
        ),
    }
)


def render_instructor_page(
    request: PageRequest,
    repository: ClassroomRepository,
    classroom: Classroom,
    student_origin: str | None,
) -> PageResponse:
    params, invalid_names = InstructorParameters.parse_query(request.query)
    enrolments = repository.get_enrolments(classroom.code)
    panel, request = enrolment_panel.apply_enrolment_actions(enrolments, request)
    if panel.has_added_roster:
        repository.set_joining_closed(classroom.code, is_closed=True)
    state, notices = apply_actions(InstructorState(params, repository, classroom), request)
    if (updated_classroom := repository.get_classroom(classroom.code)) is None:
        creation_request = PageRequest("/class", {}, identity=request.identity)
        return render_creation_page(creation_request, repository)
    classroom = updated_classroom
    experiment = load_experiment(repository, classroom)
    layout_classroom = replace(classroom.without_volatile_state(), is_joining_closed=False)
    return PageResponse(
        classroom.title,
        join_url(f"/class/{classroom.code}", state.params.format_query()),
        create_fragment(_build_layout, layout_classroom, experiment, student_origin),
        _create_fragments(repository, classroom, state.params),
        [*describe_invalid_parameters(invalid_names), *panel.notices, *notices],
        refresh_seconds=_REFRESH_SECONDS,
    )


def _create_fragments(
    repository: ClassroomRepository, classroom: Classroom, params: InstructorParameters
) -> Fragments:
    all_students = repository.list_students(classroom.code, include_removed=True)
    students = [student for student in all_students if not student.is_removed]
    fragments = {
        "lead": create_fragment(
            _build_headline,
            classroom.title,
            classroom.phase,
            sum(map(classroom.is_waiting_for, students)),
            is_confirming=params.pending_confirmation == "advance",
            is_time_up=classroom.remaining_seconds == 0,
        ),
        "timer": status_elements.create_timer_fragment(classroom),
        "more-time": create_fragment(
            _build_timer_button,
            classroom.phase,
            classroom.version,
            has_timer=classroom.closes_at is not None,
        ),
        "joining": create_fragment(_build_joining_button, is_closed=classroom.is_joining_closed),
        "enrolled": create_fragment(
            enrolment_panel.build_roster_summary,
            f"/class/{classroom.code}/codes.csv",
            *repository.get_enrolments(classroom.code).count_roster(),
        ),
        "deleting": create_fragment(
            _build_delete_buttons, is_confirming=params.pending_confirmation == "delete"
        ),
    }
    leaderboard = None
    if classroom.phase >= Phase.REVEAL:
        leaderboard = get_leaderboard(repository, classroom)
        fragments |= _create_leaderboard_fragments(classroom, leaderboard)
    return fragments | create_roster_fragments(classroom, all_students, leaderboard, params)


def _create_leaderboard_fragments(classroom: Classroom, leaderboard: Leaderboard) -> Fragments:
    project_entry = create_value_action(InstructorState.project_entry)
    entry_index = leaderboard.find_entry_index(classroom.projected_student_id)
    neighbour_actions = [
        {**project_entry, "value": index} if 0 <= index < len(leaderboard.entries) else None
        for index in ((entry_index or 0) - 1, (entry_index or 0) + 1)
    ]
    can_project = classroom.phase == Phase.REVEAL and bool(leaderboard.entries)
    return {
        **leaderboard_panels.create_ranking_fragments(leaderboard, project_entry),
        "projecting": create_fragment(_build_projector_toggle, entry_index, is_visible=can_project),
        **leaderboard_panels.create_entry_fragments(
            leaderboard, entry_index, always_show_name=True
        ),
        "browse": create_fragment(leaderboard_panels.build_entry_navigation, *neighbour_actions),
    }


def _build_layout(
    classroom: Classroom, experiment: Experiment, student_origin: str | None
) -> html.Div:
    result_panels = []
    if classroom.phase >= Phase.REVEAL:
        result_panels = [
            html.Div(leaderboard_panels.build_ranking_cards(), className="pair"),
            build_slot("projecting", "row"),
            build_sample_cloud(),
            html.Div(leaderboard_panels.build_entry_cards(), className="pair"),
        ]
    export_link = html.A(
        "Export CSV", href=f"/class/{classroom.code}/results.csv", download="", className="button"
    )
    joining_card = _build_joining_card(classroom.code, student_origin)
    return build_page(
        "Class",
        build_row(
            status_elements.build_phase_list(classroom.phase),
            build_row(build_inline_slot("timer"), build_slot("more-time")),
            class_name="spread",
        ),
        build_slot("lead", "headline"),
        html.Div([joining_card, _build_reference_card(classroom, experiment)], className="pair"),
        *result_panels,
        build_card(
            "Players",
            build_slot("editing", "row"),
            build_slot("removed", "row"),
            build_slot("roster", "stack"),
            tools=build_row(export_link, build_slot("deleting", "row")),
        ),
        build_collapsed_card(
            "Roster",
            build_note("Adding a roster closes joining: each student needs their personal code."),
            enrolment_panel.build_roster_inputs(),
            build_slot("enrolled", "row"),
        ),
    )


def _build_joining_card(code: str, student_origin: str | None) -> html.Section:
    if student_origin:
        address = html.B(status_elements.format_join_address(student_origin))
        instruction = html.P(["Students go to ", address, " and enter the code."])
    else:
        instruction = html.P(
            "Only this computer can reach the server. For students to join, stop it, and start "
            "it again with --host 0.0.0.0. The class will still be here.",
            className="refusal",
        )
    projector_link = html.A(
        "Open the projector page",
        href=f"/class/{code}/projector",
        target="_blank",
        className="button",
    )
    code_statistic = build_statistic("Class code", status_elements.format_code(code))
    code_row = build_row(code_statistic, projector_link, class_name="spread")
    return build_card("Joining", code_row, instruction, tools=build_slot("joining"))


def _build_joining_button(*, is_closed: bool) -> list[Any]:
    action = create_action(InstructorState.set_joining_closed, not is_closed)
    if is_closed:
        return [html.B("Closed to new players "), build_button("Open joining", action)]
    return [build_button("Close joining", action)]


def _build_reference_card(classroom: Classroom, experiment: Experiment) -> html.Section:
    settings, trees = classroom.settings, get_reference_trees(experiment, classroom)
    trees_by_name = {"CART": trees.cart, format_optimal_tree_name(classroom): trees.optimal}
    rows = [
        [name, *(format_percent(tree.compute_score(role)) for role in SCORED_ROLES)]
        for name, tree in trees_by_name.items()
    ]
    summary = (
        f"{experiment.field.title}, {' and '.join(settings.logs)}: "
        f"{format_count(settings.max_cutoffs, 'cutoff')}, "
        f"{format_count(settings.max_checks, 'validation check')}. "
    )
    return build_card(
        "To beat (only you see this before the reveal)",
        build_table("Scores to beat", ["", "Training", "Validation"], rows, "numbers"),
        build_note(summary, describe_field_privacy(classroom.source_field_key)),
    )


def _build_headline(
    title: str, phase: Phase, pending_count: int, *, is_confirming: bool, is_time_up: bool
) -> list[Any]:
    label, text = _PHASE_PROMPTS[phase]
    if is_time_up:
        text = "Time is up, so no more entries are accepted. Add time, or reveal."
    buttons = []
    if label:
        advance = create_action(InstructorState.advance_phase, Phase(phase + 1))
        if is_confirming:
            text = f"{label}? There is no going back."
            if pending_count:
                text = f"Still waiting for {format_count(pending_count, 'player')}. {text}"
            buttons = [
                build_button("Not yet", DISMISS_CONFIRMATION),
                build_button("Yes, go on", advance, "primary"),
            ]
        else:
            confirm = create_action(InstructorState.request_confirmation, "advance")
            action = advance if phase == Phase.JOIN else confirm
            buttons = [build_button(label, action, "primary", label)]
    return [html.Div([html.H1(title), html.P(text)]), *buttons]


def _build_projector_toggle(entry_index: int | None, *, is_visible: bool) -> list[Any]:
    if not is_visible:
        return []
    show_leaderboard = create_action(InstructorState.project_entry, None)
    show_entry = create_action(InstructorState.project_entry, entry_index or 0)
    toggles = [
        Toggle("The leaderboard", show_leaderboard, is_pressed=entry_index is None),
        Toggle("This entry beside CART", show_entry, is_pressed=entry_index is not None),
    ]
    return [html.H2("On the projector"), build_toggle_group("On the projector", toggles)]


def _build_timer_button(phase: Phase, version: int, *, has_timer: bool) -> html.Button | list[Any]:
    if phase != Phase.CUTOFFS:
        return []
    action = create_action(InstructorState.extend_timer, version=version, minutes=2)
    if has_timer:  # the label identifies the button for focus, as its action changes on each press
        return build_button("Add 2 minutes", action, label="Add 2 minutes")
    return build_button("Close in 2 minutes", action)


def _build_delete_buttons(*, is_confirming: bool) -> list[html.Button]:
    if not is_confirming:
        confirm = create_action(InstructorState.request_confirmation, "delete")
        return [build_button("Delete the class", confirm, "danger")]
    delete = create_action(InstructorState.delete_classroom)
    return [
        build_button("Keep it", DISMISS_CONFIRMATION),
        build_button("Delete it and every entry", delete, "danger"),
    ]
