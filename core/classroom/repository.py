"""Every read and write of a classroom. The transactions enforce its phases and limits.

A write first locks the classroom: shared for a student's own data, exclusive otherwise.
So no write can overlap a change of phase, whichever process makes it.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, Executable, RowMapping, func, select

from core.classroom import models, queries, rows
from core.classroom.database import Database
from core.classroom.enrolments import Enrolments, delete_enrolments
from core.classroom.locks import acquire_lock
from core.classroom.models import Classroom, Phase, Student, Submission, ValidationCheck
from core.classroom.names import compute_name_key, validate_name, validate_reasoning
from core.classroom.schema import checks, class_fields, classes, players, submissions, wrong_codes
from core.errors import InvalidActionError
from data.caching import discard_fields

# Both limits are per minute. A whole class may share one IP address, so that limit is higher.
MAX_WRONG_CODES_PER_TOKEN = 10
MAX_WRONG_CODES_PER_ADDRESS = 200

JOINING_CLOSED_MESSAGE = "The instructor has closed this class to new players."
_DELETED_MESSAGE = "This class has been deleted."
_IS_NOT_REMOVED = players.c.name_key.is_not(None)


class ClassroomRepository:
    """The classrooms in the database at `url`. `code` names a classroom, `token` a browser."""

    def __init__(self, url: str | None = None) -> None:
        self.database = Database(url)

    def close(self) -> None:
        self.database.close()

    def _fetch_rows(self, query: Executable, **parameters: object) -> Sequence[RowMapping]:
        with self.database.open_connection() as connection:
            return connection.execute(query, parameters).mappings().all()

    def get_enrolments(self, code: str) -> Enrolments:
        return Enrolments(self.database, code)

    def get_classroom(self, code: str) -> Classroom | None:
        matches = self._fetch_rows(queries.SELECT_CLASSROOM, code=code)
        return rows.decode_classroom(matches[0]) if matches else None

    def get_classroom_by_status_key(self, status_key: str) -> Classroom | None:
        matches = self._fetch_rows(queries.SELECT_CLASSROOM_BY_STATUS_KEY, status_key=status_key)
        return rows.decode_classroom(matches[0]) if matches else None

    def list_classrooms(self) -> list[Classroom]:
        """Return every classroom, newest first."""
        query = select(classes).order_by(classes.c.created_at.desc())
        return [rows.decode_classroom(row) for row in self._fetch_rows(query)]

    def has_unrevealed_classroom(self, field_key: str) -> bool:
        """Return whether a classroom on the field with `field_key` has yet to reach its reveal."""
        query = select(classes.c.code).where(
            classes.c.source == field_key, classes.c.phase < int(Phase.REVEAL)
        )
        return bool(self._fetch_rows(query))

    def get_serialized_field(self, code: str) -> bytes:
        query = select(class_fields.c.content).where(class_fields.c.code == code)
        if not (matches := self._fetch_rows(query)):
            raise InvalidActionError(_DELETED_MESSAGE)
        return bytes(matches[0]["content"])

    def get_student(self, code: str, token: str) -> Student | None:
        matches = self._fetch_rows(queries.SELECT_STUDENT, code=code, token=token)
        return rows.decode_student(matches[0]) if matches else None

    def get_membership(self, code: str, token: str) -> tuple[Classroom, Student] | None:
        """Return the classroom and the student who has `token` in one query."""
        matches = self._fetch_rows(queries.SELECT_MEMBERSHIP, code=code, token=token)
        if not matches:
            return None
        return rows.decode_classroom(matches[0]), rows.decode_student(matches[0])

    def list_students(self, code: str, *, include_removed: bool = False) -> list[Student]:
        """Return the students in the order in which they joined."""
        students = map(rows.decode_student, self._fetch_rows(queries.SELECT_STUDENTS, code=code))
        return [student for student in students if include_removed or not student.is_removed]

    def list_checks(self, student_id: int) -> list[ValidationCheck]:
        matches = self._fetch_rows(queries.SELECT_CHECKS, student_id=student_id)
        return [rows.decode_check(row) for row in matches]

    @contextmanager
    def _lock_classroom(
        self, code: str, *, shared: bool = False
    ) -> Iterator[tuple[Connection, Classroom]]:
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, code, shared=shared)
            row = connection.execute(queries.SELECT_CLASSROOM, {"code": code}).mappings().first()
            if row is None:
                raise InvalidActionError(_DELETED_MESSAGE)
            yield connection, rows.decode_classroom(row)

    @contextmanager
    def _lock_student(self, code: str, token: str) -> Iterator[tuple[Connection, Classroom, int]]:
        """Yield the transaction, the classroom, and the id of the student who has `token`."""
        query = select(players.c.id).where(
            players.c.code == code, players.c.token == token, _IS_NOT_REMOVED
        )
        with self._lock_classroom(code, shared=True) as (connection, classroom):
            student_id = connection.scalar(query.with_for_update())
            if student_id is None:
                raise InvalidActionError("You are not in this class.")
            yield connection, classroom, student_id

    # Students' operations

    def find_classroom_with_rate_limit(
        self, code: str, *, token: str, ip_address: str
    ) -> Classroom | None:
        """Look up `code` for a visitor who has not joined, and record it if it is wrong."""
        minute = int(time.time() // 60)
        query = select(wrong_codes.c.token).where(
            wrong_codes.c.minute == minute, wrong_codes.c.address == ip_address
        )
        with self.database.begin_transaction() as connection:
            failed_tokens = connection.scalars(query).all()
            if (
                failed_tokens.count(token) >= MAX_WRONG_CODES_PER_TOKEN
                or len(failed_tokens) >= MAX_WRONG_CODES_PER_ADDRESS
            ):
                raise InvalidActionError(
                    "Too many wrong codes have been tried. Scan the QR code, or wait a minute."
                )
            row = connection.execute(queries.SELECT_CLASSROOM, {"code": code}).mappings().first()
            if row is not None:
                return rows.decode_classroom(row)
            connection.execute(wrong_codes.delete().where(wrong_codes.c.minute < minute))
            connection.execute(
                wrong_codes.insert(), {"minute": minute, "address": ip_address, "token": token}
            )
            return None

    def add_student(self, code: str, token: str, name: str, *, is_on_roster: bool = False) -> None:
        """Add a student, unless `token` has joined before. A roster overrides closed joining."""
        query = select(players.c.id).where(players.c.code == code, players.c.token == token)
        with self._lock_classroom(code) as (connection, classroom):
            if connection.scalar(query):
                return
            if classroom.is_joining_closed and not is_on_roster:
                raise InvalidActionError(JOINING_CLOSED_MESSAGE)
            _require_capacity(connection, code)
            columns = _reserve_name(connection, code, validate_name(name))
            connection.execute(players.insert(), {"code": code, "token": token, **columns})

    def add_check(self, code: str, token: str, check: ValidationCheck) -> None:
        """Record a validation check. Repeating a layout does not count towards the limit."""
        with self._lock_student(code, token) as (connection, classroom, student_id):
            _require_open_round(classroom)
            result = connection.execute(queries.SELECT_CHECKS, {"student_id": student_id})
            checked_layouts = [row["layout"] for row in result.mappings()]
            if check.layout in checked_layouts:
                return
            if len(checked_layouts) >= classroom.settings.max_checks:
                raise InvalidActionError("You have used all your validation checks.")
            connection.execute(checks.insert(), rows.encode_check(check) | {"player": student_id})

    def add_submission(
        self, code: str, token: str, idempotency_key: str, submission: Submission
    ) -> None:
        """Record `submission`. A retry succeeds and changes nothing, even after the round."""
        nonce = f"{idempotency_key} {submission.layout}"
        with self._lock_student(code, token) as (connection, classroom, student_id):
            query = select(submissions.c.nonce).where(submissions.c.player == student_id)
            stored_nonces = connection.scalars(query).all()
            if nonce in stored_nonces:
                return
            _require_open_round(classroom)
            if len(stored_nonces) >= models.MAX_SUBMISSIONS:
                raise InvalidActionError(
                    f"You have submitted {len(stored_nonces)} times, which is the limit."
                )
            reasoning = validate_reasoning(submission.reasoning)
            values = rows.encode_submission(replace(submission, reasoning=reasoning))
            connection.execute(
                submissions.insert(), values | {"player": student_id, "nonce": nonce}
            )

    def set_student_depth(self, code: str, token: str, depth: int) -> None:
        with self._lock_student(code, token) as (connection, classroom, student_id):
            if classroom.phase != Phase.DEPTH:
                raise InvalidActionError("The class is not choosing depths now.")
            update = players.update().where(players.c.id == student_id)
            connection.execute(update.values(depth=depth))

    # The instructor's operations

    def add_classroom(self, classroom: Classroom, serialized_field: bytes) -> None:
        with self.database.begin_transaction() as connection:
            connection.execute(classes.insert(), rows.encode_classroom(classroom))
            connection.execute(
                class_fields.insert(), {"code": classroom.code, "content": serialized_field}
            )

    def advance_phase(self, code: str, phase: Phase) -> None:
        """Enter `phase` only if it is the next one: revealed scores cannot be hidden again."""
        with self._lock_classroom(code) as (connection, classroom):
            if phase != classroom.phase + 1:
                return
            minutes = classroom.settings.timer_minutes
            closes_at = time.time() + 60 * minutes if phase == Phase.CUTOFFS and minutes else None
            _increment_version(connection, classroom, phase=int(phase), closes_at=closes_at)

    def extend_timer(self, code: str, expected_version: int, minutes: int) -> None:
        """Add `minutes` if the classroom still has `expected_version`, so a retry adds nothing."""
        with self._lock_classroom(code) as (connection, classroom):
            if classroom.phase == Phase.CUTOFFS and classroom.version == expected_version:
                closes_at = time.time() + (classroom.remaining_seconds or 0) + 60 * minutes
                _increment_version(connection, classroom, closes_at=closes_at)

    def set_joining_closed(self, code: str, *, is_closed: bool) -> None:
        with self._lock_classroom(code) as (connection, _):
            update = classes.update().where(classes.c.code == code)
            connection.execute(update.values(joining_closed=is_closed))

    def set_projected_student(self, code: str, student_id: int | None) -> None:
        with self._lock_classroom(code) as (connection, _):
            update = classes.update().where(classes.c.code == code)
            connection.execute(update.values(spotlight=student_id))

    def rename_student(self, code: str, student_id: int, name: str) -> None:
        with self._lock_classroom(code) as (connection, classroom):
            columns = _reserve_name(connection, code, validate_name(name), student_id)
            _update_student(connection, classroom, student_id, **columns)

    def remove_student(self, code: str, student_id: int) -> None:
        """Mark the student as removed. The row remains, so the same token cannot join again."""
        with self._lock_classroom(code) as (connection, classroom):
            _update_student(connection, classroom, student_id, name_key=None)

    def restore_student(self, code: str, student_id: int) -> None:
        """Undo `remove_student`. The student's checks and submissions count again."""
        is_student = (players.c.code == code) & (players.c.id == student_id)
        with self._lock_classroom(code) as (connection, classroom):
            name = connection.scalar(select(players.c.name).where(is_student, ~_IS_NOT_REMOVED))
            if name is None:
                return
            _require_capacity(connection, code)
            columns = _reserve_name(connection, code, name, advice="Rename the other player first.")
            connection.execute(players.update().where(is_student).values(columns))
            _increment_version(connection, classroom)

    def delete_classroom(self, code: str) -> None:
        """Delete the classroom from the database, its files and this process's caches."""
        query = classes.delete().where(classes.c.code == code).returning(classes.c.pulse)
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, code, shared=False)
            status_key = connection.scalar(query)
            delete_enrolments(connection, code)
        self.database.erase_deleted_rows()
        discard_fields(lambda field: field.revision == status_key)


def _increment_version(connection: Connection, classroom: Classroom, **columns: object) -> None:
    """Set `columns` of the classroom's row, and increment its version so that pages refresh."""
    update = classes.update().where(classes.c.code == classroom.code)
    connection.execute(update.values(version=classroom.version + 1, **columns))


def _update_student(
    connection: Connection, classroom: Classroom, student_id: int, **columns: object
) -> None:
    update = players.update().where(
        players.c.code == classroom.code, players.c.id == student_id, _IS_NOT_REMOVED
    )
    connection.execute(update.values(columns))
    _increment_version(connection, classroom)


def _require_open_round(classroom: Classroom) -> None:
    if classroom.phase == Phase.JOIN:
        raise InvalidActionError("The round has not begun.")
    if not classroom.is_round_open:
        raise InvalidActionError("The round has closed.")


def _require_capacity(connection: Connection, code: str) -> None:
    query = select(func.count()).where(players.c.code == code, _IS_NOT_REMOVED)
    if connection.execute(query).scalar_one() >= models.MAX_STUDENTS:
        raise InvalidActionError(f"This class is full, with {models.MAX_STUDENTS} players.")


def _reserve_name(
    connection: Connection,
    code: str,
    name: str,
    student_id: int | None = None,
    advice: str = "Add an initial or a number.",
) -> rows.ColumnValues:
    """Return the columns that store `name`, unless a student other than `student_id` has it."""
    name_key = compute_name_key(name)
    query = select(players.c.id).where(players.c.code == code, players.c.name_key == name_key)
    if connection.scalar(query) not in (None, student_id):
        raise InvalidActionError(f"The name {name} is taken. {advice}")
    return {"name": name, "name_key": name_key}
