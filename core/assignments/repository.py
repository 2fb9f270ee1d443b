"""Every read and write of an assignment. The transactions enforce its times and limits.

A write first locks the assignment: shared for a student's own work, exclusive otherwise.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import ColumnElement, Connection, select

from core.assignments.models import Assignment, Part, Progress, Work, group_work, parse_part
from core.assignments.times import describe_time, validate_period
from core.classroom.database import Database
from core.classroom.enrolments import (
    Enrolment,
    Enrolments,
    delete_enrolments,
    fetch_enrolments,
    match_device,
)
from core.classroom.locks import acquire_lock
from core.classroom.models import generate_code
from core.classroom.schema import assignment_work, assignments, enrolments
from core.errors import InvalidActionError
from data.caching import discard_fields

_DELETED_MESSAGE = "This assignment has been deleted."
_ASSIGNMENT_COLUMNS = [assignments.c[field.name] for field in fields(Assignment)]
_WORK_COLUMNS = [assignment_work.c[field.name] for field in fields(Work)]


def _fetch_assignments(
    connection: Connection, *conditions: ColumnElement[bool]
) -> list[Assignment]:
    query = select(*_ASSIGNMENT_COLUMNS).where(*conditions).order_by(assignments.c.due_at.desc())
    return [
        Assignment(**{**row, "parts": tuple(map(parse_part, row["parts"].split(",")))})
        for row in connection.execute(query).mappings()
    ]


def _fetch_progress(connection: Connection, assignment: Assignment, enrolment_id: int) -> Progress:
    query = select(*_WORK_COLUMNS).where(assignment_work.c.enrolment == enrolment_id)
    rows = connection.execute(query.order_by(assignment_work.c.id)).mappings()
    return group_work(assignment.parts, [Work(**row) for row in rows])


def _require_open_period(assignment: Assignment, enrolment: Enrolment, now: float) -> None:
    if now < assignment.opens_at:
        opening_time = describe_time(assignment.opens_at, assignment.time_zone)
        raise InvalidActionError(f"This assignment opens on {opening_time}.")
    if now > (due_at := assignment.get_due_time(enrolment)):
        due_time = describe_time(due_at, assignment.time_zone)
        raise InvalidActionError(f"This assignment was due on {due_time}, so nothing was recorded.")


@dataclass(frozen=True)
class AssignmentRepository:
    """The assignments in the class database. `code` names an assignment, `token` a browser."""

    database: Database

    def get_enrolments(self, code: str) -> Enrolments:
        return Enrolments(self.database, code)

    def list_assignments(self, *conditions: ColumnElement[bool]) -> list[Assignment]:
        """Return the assignments, the one that is due last first."""
        with self.database.open_connection() as connection:
            return _fetch_assignments(connection, *conditions)

    def get_assignment(self, code: str) -> Assignment | None:
        return next(iter(self.list_assignments(assignments.c.code == code)), None)

    def get_serialized_field(self, code: str) -> bytes:
        query = select(assignments.c.field_content).where(assignments.c.code == code)
        with self.database.open_connection() as connection:
            if (content := connection.scalar(query)) is None:
                raise InvalidActionError(_DELETED_MESSAGE)
        return bytes(content)

    def get_progress(self, assignment: Assignment, enrolment: Enrolment) -> Progress:
        with self.database.open_connection() as connection:
            return _fetch_progress(connection, assignment, enrolment.id)

    def list_progress(self, assignment: Assignment) -> list[tuple[Enrolment, Progress]]:
        """Return every student with their work, in order of enrolment."""
        query = (
            select(assignment_work.c.enrolment, *_WORK_COLUMNS)
            .join(enrolments)
            .where(enrolments.c.scope == assignment.code)
            .order_by(assignment_work.c.id)
        )
        work_by_enrolment = defaultdict(list)
        with self.database.open_connection() as connection:
            students = fetch_enrolments(connection, assignment.code)
            for row in connection.execute(query).mappings():
                values = dict(row)
                enrolment_id = values.pop("enrolment")
                work_by_enrolment[enrolment_id].append(Work(**values))
        return [
            (student, group_work(assignment.parts, work_by_enrolment[student.id]))
            for student in students
        ]

    @contextmanager
    def _lock_assignment(
        self, code: str, *, shared: bool = False
    ) -> Iterator[tuple[Connection, Assignment]]:
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, code, shared=shared)
            if not (matches := _fetch_assignments(connection, assignments.c.code == code)):
                raise InvalidActionError(_DELETED_MESSAGE)
            yield connection, matches[0]

    def add_work(self, code: str, token: str, idempotency_key: str, work: Work) -> None:
        """Record a check or an attempt of the student who is signed in with `token`.

        A retry, or a repeat of stored work, succeeds and changes nothing, even after the due time.
        """
        with self._lock_assignment(code, shared=True) as (connection, assignment):
            if not (matches := fetch_enrolments(connection, code, match_device(code, token))):
                raise InvalidActionError("You are signed out. Enter your personal code again.")
            enrolment, part = matches[0], parse_part(work.part_key)
            if part not in assignment.parts:
                raise InvalidActionError(f"{part.title} is not part of this assignment.")
            acquire_lock(connection, f"enrolment {enrolment.id}", shared=False)
            key_columns = {"enrolment": enrolment.id, "idempotency_key": idempotency_key}
            if connection.scalar(select(assignment_work.c.id).filter_by(**key_columns)):
                return
            progress = _fetch_progress(connection, assignment, enrolment.id).get_part(part)
            previous = progress.checks if work.mark is None else progress.attempts
            if (work.answer, work.reasoning) in ((old.answer, old.reasoning) for old in previous):
                return
            now = time.time()
            _require_open_period(assignment, enrolment, now)
            _require_allowance(assignment, part, len(previous), is_check=work.mark is None)
            work = replace(work, receipt=f"R-{generate_code()}", submitted_at=now)
            connection.execute(assignment_work.insert(), asdict(work) | key_columns)

    # The instructor's operations

    def add_assignment(
        self, assignment: Assignment, creation_key: str, serialized_field: bytes | None
    ) -> Assignment:
        """Store and return `assignment`, or return the one that has `creation_key`."""
        row = asdict(assignment) | {
            "parts": ",".join(part.key for part in assignment.parts),
            "creation_key": creation_key,
            "field_content": serialized_field,
        }
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, creation_key, shared=False)
            if stored := _fetch_assignments(connection, assignments.c.creation_key == creation_key):
                return stored[0]
            connection.execute(assignments.insert(), row)
        return assignment

    def set_period(
        self, code: str, *, opens_at: float | None = None, due_at: float | None = None
    ) -> None:
        """Change the times that are not None."""
        with self._lock_assignment(code) as (connection, assignment):
            opens_at, due_at = opens_at or assignment.opens_at, due_at or assignment.due_at
            validate_period(opens_at, due_at, assignment.time_zone)
            update = assignments.update().where(assignments.c.code == code)
            connection.execute(update.values(opens_at=opens_at, due_at=due_at))

    def set_enrolment_open(self, code: str, *, is_open: bool) -> None:
        with self._lock_assignment(code) as (connection, _):
            update = assignments.update().where(assignments.c.code == code)
            connection.execute(update.values(is_enrolment_open=is_open))

    def set_extension(self, code: str, enrolment_id: int, due_at: float | None) -> None:
        """Give one student a later `due_at`, or with None withdraw their extension."""
        with self._lock_assignment(code) as (connection, assignment):
            if due_at is not None and due_at <= assignment.due_at:
                due_time = describe_time(assignment.due_at, assignment.time_zone)
                raise InvalidActionError(f"An extension must be after the due time, {due_time}.")
            update = enrolments.update().filter_by(scope=code, id=enrolment_id)
            connection.execute(update.values(extended_due_at=due_at))

    def delete_assignment(self, code: str) -> None:
        """Delete the assignment from the database, its files and this process's caches."""
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, code, shared=False)
            delete_enrolments(connection, code)
            connection.execute(assignments.delete().where(assignments.c.code == code))
        self.database.erase_deleted_rows()
        discard_fields(lambda field: field.revision == code)


def _require_allowance(
    assignment: Assignment, part: Part, used_count: int, *, is_check: bool
) -> None:
    limit = assignment.max_checks if is_check else assignment.get_attempt_limit(part)
    if used_count >= limit:
        noun = "validation checks" if is_check else "attempts"
        raise InvalidActionError(f"You have no {noun} left in {part.title}: the limit is {limit}.")
