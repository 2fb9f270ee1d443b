"""Export a classroom's results as CSV, for the instructor."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import pandas as pd

from core.classroom.leaderboard import RankedEntry, get_leaderboard
from core.classroom.models import Classroom, Phase, Student, Submission
from core.classroom.repository import ClassroomRepository
from core.modeling.cutoff_layout import iterate_splits, parse_layout
from core.modeling.settings import DEPTH_LABELS
from data.writers.csv import format_csv

_BRANCH_LABELS = frozendict(y="yes", n="no")
_MIN_SCORE_DECIMALS = 4


class _Row(NamedTuple):
    student: Student
    entry: Submission | None
    ranked: RankedEntry | None  # None before the reveal
    logs: tuple[str, str]
    score_decimals: int

    def round_score(self, score: float | None) -> float | None:
        return None if score is None else round(score, self.score_decimals)


def _format_time(timestamp: float) -> str:
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M:%S}"


def _describe_layout(layout: str, logs: tuple[str, str]) -> str:
    conditions = []
    for path, split in iterate_splits(parse_layout(layout)):
        condition = f"{logs[split.feature]} <= {split.threshold}"
        if path:
            condition += f" (if {' then '.join(_BRANCH_LABELS[branch] for branch in path)})"
        conditions.append(condition)
    return "; ".join(conditions)


_COLUMNS: tuple[tuple[str, Callable[[_Row], object]], ...] = (
    ("Name", lambda row: row.student.name),
    ("Receipt", lambda row: row.entry and row.entry.receipt),
    ("Submitted (UTC)", lambda row: row.entry and _format_time(row.entry.submitted_at)),
    ("Training", lambda row: row.entry and row.round_score(row.entry.training_score)),
    ("Validation", lambda row: row.entry and row.round_score(row.entry.validation_score)),
    ("Validation rank", lambda row: row.ranked and row.ranked.validation_rank),
    ("Blind", lambda row: row.ranked and row.round_score(row.ranked.blind_score)),
    ("Blind rank", lambda row: row.ranked and row.ranked.blind_rank),
    ("Checks used", lambda row: row.student.check_count),
    ("CART depth", lambda row: row.student.depth and DEPTH_LABELS[row.student.depth - 1]),
    ("Cutoffs", lambda row: row.entry and _describe_layout(row.entry.layout, row.logs)),
    ("Reasoning", lambda row: row.entry and row.entry.reasoning),
)


def export_results_csv(repository: ClassroomRepository, classroom: Classroom) -> bytes:
    """Return one row for each student. The blind columns are empty until that well is opened.

    With a roster, the last column is the student ID, and absent students have a row too.
    """
    ranked_entries, decimals = {}, _MIN_SCORE_DECIMALS
    if classroom.phase >= Phase.REVEAL:
        leaderboard = get_leaderboard(repository, classroom)
        ranked_entries = {entry.student_id: entry for entry in leaderboard.entries}
        decimals = max(decimals, leaderboard.percent_decimals + 3)
    logs = classroom.settings.logs
    rows = [
        _Row(student, student.entry, ranked_entries.get(student.id), logs, decimals)
        for student in repository.list_students(classroom.code)
    ]
    columns = {heading: [get_value(row) for row in rows] for heading, get_value in _COLUMNS}
    enrolments = repository.get_enrolments(classroom.code).list_enrolments()
    table = pd.DataFrame(columns)
    if roster_ids := [enrolment.roster_id for enrolment in enrolments if enrolment.roster_id]:
        table["Student ID"] = [row.student.roster_id for row in rows]
        absent_ids = set(roster_ids) - set(table["Student ID"])
        absent_rows = [
            {"Name": enrolment.name, "Student ID": enrolment.roster_id}
            for enrolment in enrolments
            if enrolment.roster_id in absent_ids
        ]
        table = pd.DataFrame([*table.to_dict("records"), *absent_rows], columns=table.columns)
    return format_csv(table.convert_dtypes()).encode("utf-8-sig")
