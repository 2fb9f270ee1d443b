"""Rosters and personal codes, for live classes and assignments alike.

A `scope` is the code of a class or of an assignment. A student signs a browser in with their
personal code, and may be signed in on any number of them.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields

import pandas as pd
from sqlalchemy import ColumnElement, Connection, func, select

from core.classroom import models
from core.classroom.database import Database
from core.classroom.locks import acquire_lock
from core.classroom.names import compute_name_key, validate_text
from core.classroom.schema import enrolment_devices, enrolments, players
from core.errors import InvalidActionError
from data.writers.csv import format_csv

MAX_ROSTER_ID_LENGTH = 80
MAX_FULL_NAME_LENGTH = 80
# 49 bits, which cannot be guessed over a network, so signing in needs no rate limit.
PERSONAL_CODE_LENGTH = 10


@dataclass(frozen=True, kw_only=True)
class Enrolment:
    """A student's place in one scope. Only a class uses `token`; only an assignment, `seed`."""

    id: int
    roster_id: str  # the student ID; empty for a player who joined a class without a roster
    name: str
    personal_code: str
    token: str = field(repr=False)  # of the player, whichever browser is signed in
    seed: int = field(repr=False)
    has_signed_in: bool
    extended_due_at: float | None


_SELECT_ENROLMENTS = select(*(enrolments.c[item.name] for item in fields(Enrolment))).order_by(
    enrolments.c.id
)


def format_personal_code(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def fetch_enrolments(
    connection: Connection, scope: str, *conditions: ColumnElement[bool]
) -> list[Enrolment]:
    query = _SELECT_ENROLMENTS.where(enrolments.c.scope == scope, *conditions)
    return [Enrolment(**row) for row in connection.execute(query).mappings()]


def match_device(scope: str, token: str) -> ColumnElement[bool]:
    """Return the condition that the browser with `token` is signed in to an enrolment."""
    devices = enrolment_devices.c
    query = select(devices.enrolment).where(devices.scope == scope, devices.token == token)
    return enrolments.c.id == query.scalar_subquery()


def delete_enrolments(connection: Connection, scope: str, *conditions: ColumnElement[bool]) -> int:
    """Delete enrolments with their devices and their work. Return how many there were."""
    query = enrolments.delete().where(enrolments.c.scope == scope, *conditions)
    return connection.execute(query).rowcount


def _create_row(scope: str, roster_id: str, name: str) -> dict[str, object]:
    return {
        "scope": scope,
        "roster_id": roster_id,
        "roster_key": compute_name_key(roster_id) or None,
        "name": name,
        "personal_code": models.generate_code(PERSONAL_CODE_LENGTH),
        "token": secrets.token_hex(),
        "seed": secrets.randbelow(2**63),
        "has_signed_in": False,
    }


def _validate_student(roster_id: str, name: str) -> tuple[str, str]:
    return (
        validate_text(roster_id, "a student ID", MAX_ROSTER_ID_LENGTH),
        validate_text(name, "a name", MAX_FULL_NAME_LENGTH),
    )


def _require_capacity(connection: Connection, scope: str, added_count: int) -> None:
    query = select(func.count(enrolments.c.roster_key)).where(enrolments.c.scope == scope)
    if (count := connection.execute(query).scalar_one() + added_count) > models.MAX_STUDENTS:
        raise InvalidActionError(
            f"That would make {count:,} students, and the limit is {models.MAX_STUDENTS}."
        )


def _remove_device(connection: Connection, scope: str, token: str) -> None:
    devices = enrolment_devices.c
    connection.execute(
        enrolment_devices.delete().where(devices.scope == scope, devices.token == token)
    )


def _add_device(connection: Connection, scope: str, token: str, enrolment_id: int) -> None:
    _remove_device(connection, scope, token)
    connection.execute(
        enrolment_devices.insert(), {"scope": scope, "token": token, "enrolment": enrolment_id}
    )
    update = enrolments.update().where(enrolments.c.id == enrolment_id)
    connection.execute(update.values(has_signed_in=True))


@dataclass(frozen=True)
class Enrolments:
    """The enrolments of one scope. `token` identifies a browser."""

    database: Database
    scope: str

    @contextmanager
    def _lock_scope(self) -> Iterator[Connection]:
        with self.database.begin_transaction() as connection:
            acquire_lock(connection, self.scope, shared=False)
            yield connection

    def list_enrolments(self, *conditions: ColumnElement[bool]) -> list[Enrolment]:
        with self.database.open_connection() as connection:
            return fetch_enrolments(connection, self.scope, *conditions)

    def find_signed_in(self, token: str) -> Enrolment | None:
        return next(iter(self.list_enrolments(match_device(self.scope, token))), None)

    def count_roster(self) -> tuple[int, int]:
        """Return how many students have a student ID, and how many of those have signed in."""
        counts = func.count(), func.count().filter(enrolments.c.has_signed_in)
        query = select(*counts).where(
            enrolments.c.scope == self.scope, enrolments.c.roster_key.is_not(None)
        )
        with self.database.open_connection() as connection:
            total_count, signed_in_count = connection.execute(query).one()
        return total_count, signed_in_count

    def add_roster(self, students: Sequence[tuple[str, str]]) -> int:
        """Enrol each (student ID, name) whose ID is new, or none. Return how many were new."""
        rows = {}
        for roster_id, name in students:
            try:
                row = _create_row(self.scope, *_validate_student(roster_id, name or roster_id))
            except InvalidActionError as error:
                raise InvalidActionError(f"Student {roster_id[:40]}: {error}") from error
            rows[row["roster_key"]] = row
        query = select(enrolments.c.roster_key).where(enrolments.c.scope == self.scope)
        with self._lock_scope() as connection:
            for roster_key in connection.scalars(query):
                rows.pop(roster_key, None)
            _require_capacity(connection, self.scope, len(rows))
            if rows:
                connection.execute(enrolments.insert(), list(rows.values()))
        return len(rows)

    def enrol_student(self, token: str, roster_id: str, name: str) -> None:
        """Enrol a student who is on no roster and sign `token` in, unless it already is."""
        row = _create_row(self.scope, *_validate_student(roster_id, name))
        has_same_id = enrolments.c.roster_key == row["roster_key"]
        with self._lock_scope() as connection:
            if fetch_enrolments(connection, self.scope, match_device(self.scope, token)):
                return
            if fetch_enrolments(connection, self.scope, has_same_id):
                raise InvalidActionError(
                    f"The student ID {row['roster_id']} is already enrolled. Enter its personal "
                    "code, or ask the instructor for a new one."
                )
            _require_capacity(connection, self.scope, 1)
            insert = enrolments.insert().values(row).returning(enrolments.c.id)
            _add_device(connection, self.scope, token, connection.execute(insert).scalar_one())

    def enrol_player(self, token: str, name: str) -> None:
        """Give a personal code to the player who has `token`, unless they have one."""
        row = _create_row(self.scope, "", name) | {"token": token, "has_signed_in": True}
        with self._lock_scope() as connection:
            if not fetch_enrolments(connection, self.scope, enrolments.c.token == token):
                connection.execute(enrolments.insert(), row)

    def sign_in(self, token: str, personal_code: str) -> None:
        has_code = enrolments.c.personal_code == models.normalise_code(personal_code)
        if self.list_enrolments(has_code):  # a wrong code takes no write lock
            with self._lock_scope() as connection:
                for enrolment in fetch_enrolments(connection, self.scope, has_code):
                    _add_device(connection, self.scope, token, enrolment.id)
                    return
        raise InvalidActionError(
            "That personal code is not valid here. Check it, or ask the instructor for a new one."
        )

    def sign_out(self, token: str) -> None:
        with self._lock_scope() as connection:
            _remove_device(connection, self.scope, token)

    def reissue_code(self, personal_code: str) -> None:
        """Replace `personal_code`, and sign out all its browsers. A retry changes nothing."""
        has_code, token = enrolments.c.personal_code == personal_code, secrets.token_hex()
        new_code = models.generate_code(PERSONAL_CODE_LENGTH)
        with self._lock_scope() as connection:
            for enrolment in fetch_enrolments(connection, self.scope, has_code):
                is_player = (players.c.code == self.scope) & (players.c.token == enrolment.token)
                is_enrolment = enrolments.c.id == enrolment.id
                for statement in (
                    enrolment_devices.delete().where(enrolment_devices.c.enrolment == enrolment.id),
                    players.update().where(is_player).values(token=token),
                    enrolments.update()
                    .where(is_enrolment)
                    .values(personal_code=new_code, token=token),
                ):
                    connection.execute(statement)

    def delete_enrolment(self, personal_code: str) -> None:
        with self._lock_scope() as connection:
            delete_enrolments(connection, self.scope, enrolments.c.personal_code == personal_code)

    def delete_unused_enrolments(self) -> int:
        """Delete the students who have never signed in. Return how many there were."""
        with self._lock_scope() as connection:
            return delete_enrolments(connection, self.scope, ~enrolments.c.has_signed_in)

    def export_codes_csv(self) -> bytes:
        """Return each student's personal code, for a mail merge."""
        rows = [
            (enrolment.roster_id, enrolment.name, format_personal_code(enrolment.personal_code))
            for enrolment in self.list_enrolments()
        ]
        table = pd.DataFrame(rows, columns=["Student ID", "Name", "Personal code"])
        return format_csv(table).encode("utf-8-sig")
