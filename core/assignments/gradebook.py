"""Export an assignment's marks as CSV, with one row for each student ID."""

import pandas as pd

from core.assignments.models import Assignment, Progress
from core.assignments.repository import AssignmentRepository
from core.assignments.times import format_time_input
from data.writers.csv import format_csv


def _compute_percent(assignment: Assignment, progress: Progress) -> float:
    return round(100 * progress.total_points / assignment.max_points, 1)


def export_gradebook_csv(repository: AssignmentRepository, assignment: Assignment) -> bytes:
    """Return the totals, each part's points, and the reasoning of each attempt that counts."""
    zone, parts = assignment.time_zone, assignment.parts
    headings = [
        *("Student ID", "Name", "Percent", f"Total (of {assignment.max_points})"),
        *(f"{part.title} (of {part.max_points})" for part in parts),
        *(f"Last submitted ({zone})", f"Due ({zone})"),
        *(f"{part.title} reasoning" for part in parts if part.kind != "lesson"),
    ]
    rows = []
    for student, progress in repository.list_progress(assignment):
        times = [work.submitted_at for part in progress.parts for work in part.attempts]
        attempts = [part.counted_attempt for part in progress.parts if part.part.kind != "lesson"]
        rows.append(
            [
                *(student.roster_id, student.name),
                *(_compute_percent(assignment, progress), progress.total_points),
                *(part.points for part in progress.parts),
                format_time_input(max(times), zone) if times else None,
                format_time_input(assignment.get_due_time(student), zone),
                *(attempt and attempt.reasoning for attempt in attempts),
            ]
        )
    return format_csv(pd.DataFrame(rows, columns=headings)).encode("utf-8-sig")


def export_canvas_csv(repository: AssignmentRepository, assignment: Assignment) -> bytes:
    """Return each percentage under the columns that Canvas requires, matched by SIS User ID."""
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    title = f"{assignment.title} marks" if assignment.title in headings else assignment.title
    rows = [
        [student.name, "", student.roster_id, "", "", _compute_percent(assignment, progress)]
        for student, progress in repository.list_progress(assignment)
    ]
    return format_csv(pd.DataFrame(rows, columns=[*headings, title])).encode()
