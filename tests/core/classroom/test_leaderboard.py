"""The ranks, on the leaderboard and in the exported CSV."""

import codecs
import csv
import io
from dataclasses import replace

import pytest

from core.classroom.leaderboard import get_leaderboard
from core.classroom.models import Phase
from core.classroom.results_csv import export_results_csv
from tests.helpers.classroom_records import SUBMISSION

LATER_PHASES = Phase.REVEAL, Phase.DEPTH, Phase.BLIND


@pytest.fixture
def code(repository, classroom):
    """The code of a classroom with three entries, a removed student and one with no entry."""
    code = classroom.code
    repository.advance_phase(code, Phase.CUTOFFS)
    scores = {"=cmd|x": (0.7, 0.5), "Bjørn": (0.6, 0.65), "Tied": (0.6, 0.1), "Removed": (1, 1)}
    for name, (validation, blind) in scores.items():
        repository.add_student(code, name, name)
        submission = replace(
            SUBMISSION, validation_score=validation, blind_score=blind, reasoning="@SUM(1), x"
        )
        repository.add_submission(code, name, "1", submission)
    repository.add_student(code, "idle", "Idle")
    repository.remove_student(code, repository.get_student(code, "Removed").id)
    return code


def read_exported_rows(repository, code):
    content = export_results_csv(repository, repository.get_classroom(code))
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_tied_entries_share_a_rank_and_the_blind_well_reorders_them(repository, code):
    for phase in LATER_PHASES:
        repository.advance_phase(code, phase)
    entries = get_leaderboard(repository, repository.get_classroom(code)).entries
    assert [(entry.name, entry.validation_rank, entry.rank) for entry in entries] == [
        ("Bjørn", 2, 1),
        ("=cmd|x", 1, 2),
        ("Tied", 2, 3),
    ]


def test_there_is_no_leaderboard_before_the_reveal(repository, code):
    with pytest.raises(ValueError, match="CUTOFFS; expected REVEAL"):
        get_leaderboard(repository, repository.get_classroom(code))


def test_the_export_has_blind_results_only_in_the_last_phase(repository, code):
    for phase in LATER_PHASES:
        assert {row["Blind"] for row in read_exported_rows(repository, code)} == {""}
        repository.advance_phase(code, phase)
    assert [(row["Name"], row["Blind rank"]) for row in read_exported_rows(repository, code)] == [
        ("'=cmd|x", "2"),
        ("Bjørn", "1"),
        ("Tied", "3"),
        ("Idle", ""),
    ]


def test_the_export_escapes_spreadsheet_formulas(repository, code):
    assert read_exported_rows(repository, code)[0]["Reasoning"] == "'@SUM(1), x"


def create_leaderboard(repository, classroom, validation_scores):
    repository.advance_phase(classroom.code, Phase.CUTOFFS)
    for index, score in enumerate(validation_scores):
        repository.add_student(classroom.code, str(index), f"Team {index}")
        submission = replace(SUBMISSION, validation_score=score)
        repository.add_submission(classroom.code, str(index), "1", submission)
    repository.advance_phase(classroom.code, Phase.REVEAL)
    return get_leaderboard(repository, repository.get_classroom(classroom.code))


@pytest.mark.parametrize(
    ("scores", "expected_count"),
    [
        ([0.9, 0.8, 0.7, 0.6], 2),
        ([0.9, 0.8, 0.8, 0.6], 3),
        ([0.9, 0.8, *[0.7] * 9, 0.1], 2),
        ([0.5] * 11, 0),
    ],
)
def test_a_tie_is_named_whole_or_not_at_all(repository, classroom, scores, expected_count):
    assert create_leaderboard(repository, classroom, scores).named_count == expected_count


def test_different_ranks_get_enough_decimals_to_differ(repository, classroom):
    leaderboard = create_leaderboard(repository, classroom, [0.01002, 0.01001])
    assert leaderboard.percent_decimals == 3
    rows = read_exported_rows(repository, classroom.code)
    assert [row["Validation"] for row in rows] == ["0.01002", "0.01001"]
