import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core.classroom import models
from core.classroom.models import Phase, Student, ValidationCheck
from core.classroom.repository import ClassroomRepository
from core.classroom.schema import metadata
from core.errors import InvalidActionError
from tests.helpers.classroom_records import SUBMISSION, read_table


def run_concurrently(database_url, operation, call_count):
    """Call `operation(repository, index)` in threads over two repositories, as two servers would.

    Return the indices of the calls that raised no InvalidActionError.
    """
    repositories = [ClassroomRepository(database_url), ClassroomRepository(database_url)]

    def try_operation(index):
        with contextlib.suppress(InvalidActionError):
            operation(repositories[index % 2], index)
            return index

    with ThreadPoolExecutor(12) as executor:
        results = list(executor.map(try_operation, range(call_count)))
    for repository in repositories:
        repository.close()
    return [index for index in results if index is not None]


@pytest.fixture
def code(repository, classroom):
    """The code of a classroom in its first phase, which Ada has joined with the token "a"."""
    repository.add_student(classroom.code, "a", "Ada")
    return classroom.code


def test_phases_advance_one_at_a_time_and_restrict_each_operation(repository, code):
    for phase in Phase:
        repository.advance_phase(code, phase)
        repository.advance_phase(code, Phase.JOIN)
        repository.advance_phase(code, Phase(phase + 2) if phase < Phase.DEPTH else phase)
        assert repository.get_classroom(code).phase == phase
        repository.add_student(code, f"late {phase}", f"Late {phase}")
        operations = [
            (Phase.CUTOFFS, repository.add_submission, (f"key {phase}", SUBMISSION)),
            (Phase.CUTOFFS, repository.add_check, (ValidationCheck("o", 0, 0),)),
            (Phase.DEPTH, repository.set_student_depth, (4,)),
        ]
        for allowed_phase, method, arguments in operations:
            is_allowed = phase == allowed_phase
            with contextlib.nullcontext() if is_allowed else pytest.raises(InvalidActionError):
                method(code, "a", *arguments)
    assert repository.get_student(code, "a") == Student(
        id=1, name="Ada", is_removed=False, depth=4, check_count=1, entry=SUBMISSION
    )


def test_the_timer_closes_the_round_and_a_retried_extension_counts_once(
    repository, code, monkeypatch
):
    repository.advance_phase(code, Phase.CUTOFFS)
    time_after_closing, version = time.time() + 301, repository.get_classroom(code).version
    monkeypatch.setattr(time, "time", lambda: time_after_closing)
    with pytest.raises(InvalidActionError, match="closed"):
        repository.add_submission(code, "a", "1", SUBMISSION)
    for _ in range(2):
        repository.extend_timer(code, version, 2)
    assert repository.get_classroom(code).remaining_seconds == pytest.approx(120)
    repository.add_submission(code, "a", "1", SUBMISSION)


def test_the_latest_submission_is_the_entry_and_retries_are_ignored(repository, code):
    repository.advance_phase(code, Phase.CUTOFFS)
    for idempotency_key, receipt in ("1", "R-1"), ("2", "R-2"), ("1", "R-3"):
        repository.add_submission(code, "a", idempotency_key, replace(SUBMISSION, receipt=receipt))
    repository.advance_phase(code, Phase.REVEAL)
    repository.add_submission(code, "a", "2", replace(SUBMISSION, receipt="R-4"))
    assert repository.get_student(code, "a").entry.receipt == "R-2"


def test_concurrent_joins_respect_unique_names_and_capacity(classroom, database_url, monkeypatch):
    monkeypatch.setattr(models, "MAX_STUDENTS", 10)

    def join_with_same_name(repository, index):
        repository.add_student(classroom.code, f"duplicate {index}", "Ada" + " " * index)

    def join_with_unique_name(repository, index):
        repository.add_student(classroom.code, str(index), f"Team {index}")

    assert len(run_concurrently(database_url, join_with_same_name, 8)) == 1
    assert len(run_concurrently(database_url, join_with_unique_name, 30)) == 9


def test_concurrent_checks_respect_the_limit(repository, code, database_url):
    def add_check(repository, index):
        repository.add_check(code, "a", ValidationCheck(f"x{index}_o_o", 0, 0))

    repository.advance_phase(code, Phase.CUTOFFS)
    assert len(run_concurrently(database_url, add_check, 24)) == 3


def test_concurrent_retries_store_one_submission(repository, code, database_url):
    def add_submission(repository, index):
        repository.add_submission(code, "a", "same key", SUBMISSION)

    repository.advance_phase(code, Phase.CUTOFFS)
    run_concurrently(database_url, add_submission, 12)
    assert len(read_table(repository, "submissions")) == 1


def test_no_entry_changes_after_the_reveal_has_been_read(repository, classroom, database_url):
    code, students_at_reveal = classroom.code, []
    for index in range(40):
        repository.add_student(code, str(index), f"Team {index}")
    repository.advance_phase(code, Phase.CUTOFFS)

    def submit_or_reveal(repository, index):
        if index == 20:
            repository.advance_phase(code, Phase.REVEAL)
            students_at_reveal.extend(repository.list_students(code))
        repository.add_submission(code, str(index), "1", SUBMISSION)

    accepted_indices = run_concurrently(database_url, submit_or_reveal, 40)
    assert students_at_reveal == repository.list_students(code)
    entry_indices = [index for index, student in enumerate(students_at_reveal) if student.entry]
    assert entry_indices == accepted_indices


@pytest.mark.parametrize("name", ["", " \t", "x" * 31, "ada", "CART"])
def test_an_empty_long_duplicate_or_reserved_name_is_rejected(repository, code, name):
    with pytest.raises(InvalidActionError, match="name"):
        repository.add_student(code, "b", name)


def test_a_rename_may_reuse_only_the_students_own_name(repository, code):
    repository.add_student(code, "b", "Bo")
    ada, bo = repository.list_students(code)
    repository.rename_student(code, ada.id, "ADA")
    with pytest.raises(InvalidActionError, match="taken"):
        repository.rename_student(code, bo.id, "Ada")
    assert [student.name for student in repository.list_students(code)] == ["ADA", "Bo"]


def test_a_removed_student_cannot_submit(repository, code):
    repository.advance_phase(code, Phase.CUTOFFS)
    repository.remove_student(code, repository.get_student(code, "a").id)
    with pytest.raises(InvalidActionError, match="not in this class"):
        repository.add_submission(code, "a", "1", SUBMISSION)


def test_wrong_codes_are_rate_limited_by_token_and_by_address(repository, classroom, monkeypatch):
    def find_classroom(code, token):
        return repository.find_classroom_with_rate_limit(code, token=token, ip_address="shared")

    monkeypatch.setattr(time, "time", lambda: 600.0)
    monkeypatch.setattr("core.classroom.repository.MAX_WRONG_CODES_PER_ADDRESS", 15)
    for token, attempt_count in ("a", 10), ("b", 5):
        assert find_classroom(classroom.code, token) == classroom
        for _ in range(attempt_count):
            assert find_classroom("WRONG", token) is None
        with pytest.raises(InvalidActionError, match="Too many"):
            find_classroom(classroom.code, token)
    monkeypatch.setattr(time, "time", lambda: 660.0)
    assert find_classroom(classroom.code, "a") == classroom


def test_deleting_a_classroom_deletes_all_its_rows(repository, code):
    repository.advance_phase(code, Phase.CUTOFFS)
    repository.add_check(code, "a", ValidationCheck("o", 0, 0))
    repository.add_submission(code, "a", "1", SUBMISSION)
    repository.delete_classroom(code)
    assert not any(read_table(repository, table_name) for table_name in metadata.tables)


def test_a_restored_student_has_their_entry_back(repository, code):
    repository.advance_phase(code, Phase.CUTOFFS)
    repository.add_submission(code, "a", "1", SUBMISSION)
    (ada,) = repository.list_students(code)
    repository.remove_student(code, ada.id)
    repository.add_student(code, "b", "ada")
    with pytest.raises(InvalidActionError, match="Rename the other player"):
        repository.restore_student(code, ada.id)
    repository.rename_student(code, repository.get_student(code, "b").id, "Bo")
    for _ in range(2):
        repository.restore_student(code, ada.id)
    assert repository.list_students(code)[0] == ada


def test_closed_joining_refuses_only_new_players(repository, code):
    repository.set_joining_closed(code, is_closed=True)
    repository.add_student(code, "a", "Ada")  # a retry of a member's request
    with pytest.raises(InvalidActionError, match="closed this class"):
        repository.add_student(code, "b", "Bo")
    repository.set_joining_closed(code, is_closed=False)
    repository.add_student(code, "b", "Bo")
    assert [student.name for student in repository.list_students(code)] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    "name",
    [
        *("\u3164", "\u2800", "\u200d\u2060", "\u0301", "\ufe0f", "\U000e0041"),
        *("CA\u200bRT", "C\u00adART", "CART\u2060", "CART\u3164", "\u0421ART", "\uff23ART"),
        *("Best\u200d found", "A\u200dda"),
    ],
    ids=ascii,
)
def test_a_name_that_reads_as_blank_reserved_or_taken_is_rejected(repository, code, name):
    with pytest.raises(InvalidActionError, match="name"):
        repository.add_student(code, "b", name)


def test_names_keep_their_joiners_and_lose_bidirectional_controls(repository, code):
    scientist = "\U0001f469\u200d\U0001f52c"
    for name in scientist, "Carter", "\u202eTRAC":
        repository.add_student(code, name, name)
    names = [student.name for student in repository.list_students(code)]
    assert names == ["Ada", scientist, "Carter", "TRAC"]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.slow
def test_a_waiting_phase_change_precedes_later_writers(repository, code):
    def wait_for_blocked_count(expected_count):
        while sum(not lock["granted"] for lock in read_table(repository, "pg_locks")) < (
            expected_count
        ):
            assert not late_submission_ended.wait(0.01), "the submission overtook the reveal"

    late_submission_ended = threading.Event()
    repository.add_student(code, "b", "Bo")
    repository.advance_phase(code, Phase.CUTOFFS)
    with ThreadPoolExecutor(2) as executor, repository._lock_student(code, "a"):
        executor.submit(repository.advance_phase, code, Phase.REVEAL)
        wait_for_blocked_count(1)
        submission = executor.submit(repository.add_submission, code, "b", "1", SUBMISSION)
        submission.add_done_callback(lambda _: late_submission_ended.set())
        wait_for_blocked_count(2)
    with pytest.raises(InvalidActionError, match="closed"):
        submission.result()
