"""The instructor's table of students, and the editor that renames or removes one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dash import html

from components.common.controls import build_button, build_labelled_input, build_pager
from components.common.elements import build_row, build_table
from components.common.formatting import format_count, format_percent
from components.crossplot.depth_chart import format_depth
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.classroom.enrolment_panel import build_reissue_row
from components.pages.classroom.instructor_state import DISMISS_CONFIRMATION, InstructorState
from components.pages.classroom.parameters import InstructorParameters
from core.classroom.leaderboard import Leaderboard, RankedEntry
from core.classroom.models import MAX_NAME_LENGTH, Classroom, Phase, Student

_STUDENTS_PER_PAGE = 20
_HEADER = (
    *("Name", "Receipt", "Checks", "Training", "Validation"),
    *("Reasoning", "Depth", "Blind", "Rank", ""),
)


class _RosterRow(NamedTuple):
    student: Student
    entry_index: int | None = None  # in the leaderboard
    ranked_entry: RankedEntry | None = None


def create_roster_fragments(
    classroom: Classroom,
    all_students: Sequence[Student],
    leaderboard: Leaderboard | None,
    params: InstructorParameters,
) -> Fragments:
    """List the students who have yet to submit first, and the others by rank."""
    students = [student for student in all_students if not student.is_removed]
    removed_names = {student.id: student.name for student in all_students if student.is_removed}
    entries = leaderboard.entries if leaderboard else ()
    entry_indices = {entry.student_id: index for index, entry in enumerate(entries)}

    def get_sort_key(student: Student) -> tuple[bool, int]:
        return not classroom.is_waiting_for(student), entry_indices.get(student.id, len(students))

    last_page_index = max(len(students) - 1, 0) // _STUDENTS_PER_PAGE
    page_index = min(params.roster_page, last_page_index)
    offset = page_index * _STUDENTS_PER_PAGE
    rows = []
    for student in sorted(students, key=get_sort_key)[offset : offset + _STUDENTS_PER_PAGE]:
        index = entry_indices.get(student.id)
        rows.append(_RosterRow(student, index, None if index is None else entries[index]))

    summary = format_count(len(students), "player")
    if pending_count := sum(map(classroom.is_waiting_for, students)):
        summary += f"; waiting for {pending_count:,}, who are listed first"
    editor = create_static_fragment([])
    for student in students:
        if student.id == params.edited_student_id:
            is_confirming = params.pending_confirmation == "remove"
            editor = create_fragment(
                _build_editor,
                student.id,
                student.name,
                student.personal_code,
                is_confirming=is_confirming,
            )
    decimals = leaderboard.percent_decimals if leaderboard else 1
    roster = create_fragment(
        _build_roster, rows, summary, page_index, last_page_index, classroom.phase, decimals
    )
    removed = create_fragment(_build_removed_list, removed_names)
    return {"editing": editor, "removed": removed, "roster": roster}


def _build_editor(
    student_id: int, name: str, personal_code: str, *, is_confirming: bool
) -> list[Any]:
    if is_confirming:
        remove = create_action(InstructorState.remove_student, student_id)
        # In a row of its own, so that React cannot reuse the focused Remove button to confirm.
        confirmation = build_row(
            html.Span("They can be restored later."),
            build_button("Keep this player", DISMISS_CONFIRMATION),
            build_button(f"Remove {name}", remove, "danger"),
        )
        return [confirmation]
    confirm = create_action(InstructorState.request_confirmation, "remove")
    rename = create_value_action(InstructorState.rename_student, student_id)
    name_input = build_labelled_input(
        "text", "Rename", rename, name, maxLength=MAX_NAME_LENGTH, autoFocus=True
    )
    close = create_action(InstructorState.edit_student, None)
    reissue_row = build_reissue_row(personal_code) if personal_code else None
    return [
        name_input,
        reissue_row,
        build_button("Remove", confirm, "danger"),
        build_button("Done", close),
    ]


def _build_removed_list(names_by_id: Mapping[int, str]) -> list[Any]:
    buttons = [
        build_button(f"Restore {name}", create_action(InstructorState.restore_student, student_id))
        for student_id, name in names_by_id.items()
    ]
    return [html.Span("Removed:", className="aside"), *buttons] if buttons else []


def _build_row_tools(student: Student, entry_index: int | None) -> html.Div:
    buttons = []
    if entry_index is not None:
        project = create_action(InstructorState.project_entry, entry_index)
        buttons.append(build_button("Show", project, "link", f"Show the entry of {student.name}"))
    edit = create_action(InstructorState.edit_student, student.id)
    buttons.append(build_button("Edit", edit, "link", f"Edit {student.name}"))
    return build_row(*buttons, class_name="tight unbroken")


def _build_cells(row: _RosterRow, phase: Phase, decimals: int) -> list[Any]:
    student, entry, ranked_entry = row.student, row.student.entry, row.ranked_entry
    missing_receipt = "" if phase == Phase.JOIN else html.B("Not submitted")
    blind_score = ranked_entry.blind_score if ranked_entry else None
    return [
        f"{student.name} ({student.roster_id})" if student.roster_id else student.name,
        entry.receipt if entry else missing_receipt,
        student.check_count,
        format_percent(entry.training_score) if entry else "",
        format_percent(entry.validation_score, decimals) if entry else "",
        entry.reasoning if entry else "",
        format_depth(student.depth) if student.depth else "",
        "" if blind_score is None else format_percent(blind_score, decimals),
        ranked_entry.rank if ranked_entry else "",
        _build_row_tools(student, row.entry_index),
    ]


def _build_roster(
    rows: Sequence[_RosterRow],
    summary: str,
    page_index: int,
    last_page_index: int,
    phase: Phase,
    decimals: int,
) -> list[Any]:
    set_page = create_value_action(InstructorState.set_roster_page)
    cells = [_build_cells(row, phase, decimals) for row in rows]
    return [
        build_pager(summary, set_page, page_index, last_page_index, "players"),
        build_table("Players", _HEADER, cells, "roster") if rows else None,
    ]
