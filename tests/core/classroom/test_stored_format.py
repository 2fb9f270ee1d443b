"""The released class database 0001 is migrated whole, and the same rows are written today."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sql
from alembic import command
from alembic.config import Config

from core.assignments.models import Work
from core.assignments.repository import AssignmentRepository
from core.classroom.models import Classroom, ClassroomSettings, Phase, Submission, ValidationCheck
from core.classroom.repository import ClassroomRepository
from core.classroom.schema import metadata
from core.classroom.scoring import load_experiment
from core.modeling.cutoff_layout import parse_layout
from tests.helpers.assignments import ASSIGNMENT
from tests.helpers.classroom_records import read_table
from tests.helpers.paths import FORMATS_DIRECTORY, PROJECT_ROOT

CODE = "MY2AC9"
CLASSROOM = Classroom(
    code=CODE,
    invite_token="FzLUxu03SR4a",
    status_key="ff8216c766e2325e5180a5b0",
    version=1,
    settings=ClassroomSettings(title="Example", logs=("GR", "RHOB"), max_cutoffs=3, max_checks=3),
    source_field_key="own-00000001",
    optimal_layout="x49.38_y2.385_o_o_x80.8_o_o",
    is_optimum_proven=True,
    phase=Phase.CUTOFFS,
    created_at=1.79910490074518466e09,
)
CHECK = ValidationCheck("x60_o_o", training_score=49 / 120, validation_score=0.4)
SUBMISSION = Submission(
    receipt="R-BXN5ZW",
    layout="x60_o_o",
    reasoning="Low GR is clean",
    training_score=49 / 120,
    validation_score=0.4,
    blind_score=23 / 60,
    submitted_at=1.79910490076119875912e09,
)


def copy_to_postgresql(source_url, target_url):
    """Create schema 0001 at `target_url`, and copy every row of the example into it."""
    source = sql.create_engine(source_url, poolclass=sql.NullPool)
    target_url = target_url.replace("postgresql", "postgresql+psycopg", 1)
    config, released = Config(), sql.MetaData()
    config.set_main_option("script_location", str(PROJECT_ROOT / "core/classroom/migrations"))
    with (
        source.connect() as source_connection,
        sql.create_engine(target_url, poolclass=sql.NullPool).begin() as connection,
    ):
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        released.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in released.sorted_tables:
            for row in source_connection.execute(table.select()).mappings():
                # Each table has one row, so its sequence assigns the same id.
                connection.execute(table.insert(), {key: row[key] for key in row if key != "id"})


@pytest.fixture
def released_url(tmp_path):
    path = tmp_path / "released.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS_DIRECTORY / "classes-0001.sql").read_text())
    return f"sqlite:///{path}"


@pytest.fixture
def released_repository(released_url):
    with closing(ClassroomRepository(released_url)) as repository:
        yield repository


@pytest.fixture
def migrated_repository(released_url, database_url):
    """The released example on each backend."""
    url = released_url
    if database_url.startswith("postgresql"):
        copy_to_postgresql(released_url, url := database_url)
    with closing(ClassroomRepository(url)) as repository:
        yield repository


def test_a_migrated_class_continues(migrated_repository):
    migrated_repository.add_student(CODE, "second", "Team 2")
    migrated_repository.add_submission(CODE, "token", "2", replace(SUBMISSION, receipt="R-2"))
    migrated_repository.set_joining_closed(CODE, is_closed=True)
    first, second = migrated_repository.list_students(CODE)
    assert (first.entry.receipt, second.name) == ("R-2", "Team 2")
    assert migrated_repository.get_classroom(CODE).is_joining_closed


def test_a_migrated_database_takes_personal_codes_and_homework(migrated_repository):
    migrated_repository.get_enrolments(CODE).enrol_player("token", "Team 1")
    assert len(migrated_repository.list_students(CODE)[0].personal_code) == 10
    repository = AssignmentRepository(migrated_repository.database)
    repository.add_assignment(ASSIGNMENT, "key", None)
    repository.get_enrolments(ASSIGNMENT.code).enrol_student("token", "007", "One")
    repository.add_work(ASSIGNMENT.code, "token", "1", Work(part_key="depth", answer="4", mark=0.9))
    assert repository.list_progress(ASSIGNMENT)[0][1].total_points == 9


def test_a_class_database_is_read_in_full(migrated_repository):
    assert migrated_repository.list_classrooms() == [CLASSROOM]
    (student,) = migrated_repository.list_students(CODE)
    assert (student.name, student.check_count, student.entry) == ("Team 1", 1, SUBMISSION)
    assert migrated_repository.list_checks(student.id) == [CHECK]


def test_a_stored_field_reproduces_the_stored_scores(migrated_repository):
    (student,) = migrated_repository.list_students(CODE)
    experiment = load_experiment(migrated_repository, CLASSROOM)
    tree = experiment.get_player_tree(parse_layout(student.entry.layout))
    assert tree.compute_score("validation") == student.entry.validation_score
    assert tree.compute_score("blind") == student.entry.blind_score


def test_the_same_operations_write_the_released_rows(repository, released_repository):
    new_classroom = replace(CLASSROOM, version=0, phase=Phase.JOIN)
    repository.add_classroom(new_classroom, released_repository.get_serialized_field(CODE))
    repository.add_student(CODE, "token", "Team 1")
    repository.advance_phase(CODE, Phase.CUTOFFS)
    repository.add_check(CODE, "token", CHECK)
    repository.add_submission(CODE, "token", "1", SUBMISSION)
    for table_name in "alembic_version", *metadata.tables:
        assert read_table(repository, table_name) == read_table(released_repository, table_name)


def test_columns_that_are_null_or_equal_in_the_example_keep_their_meaning(repository, monkeypatch):
    settings = replace(CLASSROOM.settings, max_cutoffs=5, max_checks=6, timer_minutes=7)
    classroom = replace(
        CLASSROOM,
        settings=settings,
        version=8,
        phase=Phase.DEPTH,
        closes_at=9.5,
        projected_student_id=10,
    )
    monkeypatch.setattr(time, "time", lambda: 600.0)
    repository.add_classroom(classroom, b"")
    repository.add_student(CODE, "token", "Team 1")
    repository.set_student_depth(CODE, "token", 11)
    repository.find_classroom_with_rate_limit("WRONG", token="token", ip_address="address")

    expected_columns = {"cutoffs": 5, "checks": 6, "minutes": 7, "version": 8, "phase": 3}
    expected_columns |= {"closes_at": 9.5, "spotlight": 10}
    assert expected_columns.items() <= read_table(repository, "classes")[0].items()
    assert repository.get_classroom(CODE) == classroom
    assert read_table(repository, "players")[0]["depth"] == 11
    assert read_table(repository, "wrong_codes") == [
        {"id": 1, "minute": 10, "address": "address", "token": "token"}
    ]
