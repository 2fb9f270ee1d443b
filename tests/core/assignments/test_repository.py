import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from core.assignments.gradebook import export_canvas_csv, export_gradebook_csv
from core.assignments.models import Work
from core.assignments.repository import AssignmentRepository
from core.classroom.database import Database
from core.errors import InvalidActionError
from tests.helpers.assignments import ASSIGNMENT
from tests.helpers.classroom_records import read_table

CODE = ASSIGNMENT.code
CHECK = Work(part_key="round-2", answer="x60_o_o", score=0.5)
ATTEMPT = replace(CHECK, reasoning="clean sand", mark=0.75)


@pytest.fixture
def repository(database_url):
    """An assignment with two students. The first is signed in with the token "laptop"."""
    with closing(Database(database_url)) as database:
        repository = AssignmentRepository(database)
        repository.add_assignment(ASSIGNMENT, "key", None)
        enrolments = repository.get_enrolments(CODE)
        enrolments.add_roster([("007", "=One"), ("8", 'Two, "B"')])
        enrolments.sign_in("laptop", enrolments.list_enrolments()[0].personal_code)
        yield repository


def get_round_progress(repository):
    return repository.list_progress(ASSIGNMENT)[0][1].parts[0]


def read_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_retried_creation_returns_the_first_assignment(repository):
    assert (
        repository.add_assignment(replace(ASSIGNMENT, code="OTHER234"), "key", None) == ASSIGNMENT
    )
    assert repository.list_assignments() == [ASSIGNMENT]


def test_the_best_attempt_counts_and_the_limits_hold(repository):
    repository.add_work(CODE, "laptop", "1", CHECK)
    repository.add_work(CODE, "laptop", "2", CHECK)
    repository.add_work(CODE, "laptop", "3", ATTEMPT)
    repository.add_work(CODE, "laptop", "4", replace(ATTEMPT, answer="x1_o_o", mark=0.1))
    for work, noun in (CHECK, "validation checks"), (ATTEMPT, "attempts"):
        with pytest.raises(InvalidActionError, match=f"no {noun} left"):
            repository.add_work(CODE, "laptop", "5", replace(work, answer="x2_o_o"))
    progress = get_round_progress(repository)
    assert (len(progress.checks), len(progress.attempts), progress.points) == (1, 2, 7.5)


def test_concurrent_attempts_cannot_exceed_the_limit(repository):
    def submit_attempt(index):
        with suppress(InvalidActionError):
            repository.add_work(CODE, "laptop", str(index), replace(ATTEMPT, answer=str(index)))

    with ThreadPoolExecutor(8) as executor:
        list(executor.map(submit_attempt, range(16)))
    assert len(get_round_progress(repository).attempts) == 2


def test_work_is_accepted_only_in_the_students_period(repository, monkeypatch):
    first, second = (enrolments := repository.get_enrolments(CODE)).list_enrolments()
    enrolments.sign_in("phone", second.personal_code)
    repository.add_work(CODE, "laptop", "on time", ATTEMPT)
    for now, expected_message in (999, "opens on"), (ASSIGNMENT.due_at + 1, "was due on"):
        monkeypatch.setattr(time, "time", lambda now=now: now)
        with pytest.raises(InvalidActionError, match=expected_message):
            repository.add_work(CODE, "laptop", "late", CHECK)
    repository.add_work(CODE, "laptop", "on time", ATTEMPT)  # a retry whose response was lost
    repository.set_extension(CODE, first.id, ASSIGNMENT.due_at + 60)
    repository.add_work(CODE, "laptop", "late", CHECK)
    with pytest.raises(InvalidActionError, match="was due on"):
        repository.add_work(CODE, "phone", "late", CHECK)
    assert len(get_round_progress(repository).work) == 2


def test_a_reissued_code_signs_out_every_device_and_keeps_the_work(repository):
    enrolments = repository.get_enrolments(CODE)
    old_code = enrolments.find_signed_in("laptop").personal_code
    repository.add_work(CODE, "laptop", "1", ATTEMPT)
    enrolments.reissue_code(old_code)
    new_code = enrolments.list_enrolments()[0].personal_code
    enrolments.reissue_code(old_code)  # a retry
    with pytest.raises(InvalidActionError, match="signed out"):
        repository.add_work(CODE, "laptop", "2", CHECK)
    with pytest.raises(InvalidActionError, match="not valid"):
        enrolments.sign_in("laptop", old_code)
    enrolments.sign_in("phone", new_code)
    assert (
        repository.get_progress(ASSIGNMENT, enrolments.find_signed_in("phone")).total_points == 7.5
    )


def test_a_student_id_is_enrolled_once(repository):
    enrolments = repository.get_enrolments(CODE)
    assert enrolments.add_roster([("007", "Renamed"), ("7", "Three")]) == 1
    with pytest.raises(InvalidActionError, match="already enrolled"):
        enrolments.enrol_student("phone", " 007\u200d", "Impostor")
    assert enrolments.delete_unused_enrolments() == 2
    assert enrolments.count_roster() == (1, 1)


def test_the_gradebook_has_one_row_for_each_student_id_and_no_formula(repository):
    repository.add_work(CODE, "laptop", "1", replace(ATTEMPT, reasoning="@SUM(1)"))
    repository.add_work(CODE, "laptop", "2", replace(ATTEMPT, mark=0.2))
    headings = "Student ID", "Name", "Percent", "Round 2 (of 10)", "Round 2 reasoning"
    rows = read_rows(export_gradebook_csv(repository, ASSIGNMENT))
    assert [[row[heading] for heading in headings] for row in rows] == [
        ["007", "'=One", "37.5", "7.5", "'@SUM(1)"],
        ["8", 'Two, "B"', "0.0", "", ""],
    ]
    rows = read_rows(export_canvas_csv(repository, ASSIGNMENT))
    assert [(row["SIS User ID"], row["Week 2"]) for row in rows] == [("007", "37.5"), ("8", "0.0")]


def test_deletion_leaves_no_row(repository):
    repository.add_work(CODE, "laptop", "1", ATTEMPT)
    repository.delete_assignment(CODE)
    for table_name in "assignments", "assignment_work", "enrolments", "enrolment_devices":
        assert read_table(repository, table_name) == []
