"""Rank a classroom's entries, and decide which of them are shown with their names."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter

import pandas as pd

from core.classroom.models import Classroom, Phase, Student
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import format_optimal_tree_name, get_reference_trees, load_experiment
from core.modeling.experiment import EvaluatedTree, Experiment
from data.cache_keys import FieldsCacheKey
from data.caching import cache_results

_MAX_NAMED_ENTRIES = 10
_MAX_PERCENT_DECIMALS = 6


@dataclass(frozen=True, kw_only=True)
class LeaderboardRow(FieldsCacheKey):
    """A name and its scores. A reference tree has only these; a student has a `RankedEntry`."""

    name: str
    training_score: float
    validation_score: float
    blind_score: float | None  # None until the blind well is opened

    @property
    def ranking_score(self) -> float:
        return self.validation_score if self.blind_score is None else self.blind_score


@dataclass(frozen=True, kw_only=True)
class RankedEntry(LeaderboardRow):
    """A student's latest submission. `rank` is by `ranking_score`."""

    student_id: int
    layout: str
    reasoning: str
    rank: int
    validation_rank: int

    @property
    def blind_rank(self) -> int | None:
        return None if self.blind_score is None else self.rank


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Leaderboard:
    """The entries of a classroom at one version, best first."""

    cache_key: tuple[str, int]  # the classroom's status key and version
    experiment: Experiment
    entries: tuple[RankedEntry, ...]
    cart_row: LeaderboardRow
    optimal_row: LeaderboardRow
    cart_tree: EvaluatedTree

    @property
    def is_ranked_on_blind(self) -> bool:
        return self.cart_row.blind_score is not None

    @cached_property
    def well_names(self) -> str:
        """The wells on which the entries are ranked."""
        field = self.experiment.field
        return field.describe_wells("blind" if self.is_ranked_on_blind else "validation")

    @cached_property
    def leading_ties(self) -> tuple[tuple[RankedEntry, ...], ...]:
        """The entries of each rank that is in the upper half and the first ten."""
        max_rank = min(max(len(self.entries) // 2, 1), _MAX_NAMED_ENTRIES)
        ties = groupby(self.entries, attrgetter("rank"))
        return tuple(tuple(tie) for rank, tie in ties if rank <= max_rank)

    @cached_property
    def named_count(self) -> int:
        """How many entries are shown with their names. A tie is named whole, or not at all."""
        count = sum(map(len, self.leading_ties))
        return count if count <= _MAX_NAMED_ENTRIES else count - len(self.leading_ties[-1])

    @cached_property
    def percent_decimals(self) -> int:
        """The fewest decimals at which scores that rank differently are displayed differently."""
        rows = *self.entries, self.cart_row, self.optimal_row
        gaps = [
            higher - lower
            for column in ("validation_score", "ranking_score")
            for lower, higher in pairwise(sorted(set(map(attrgetter(column), rows))))
        ]
        decimals = math.ceil(-math.log10(100 * min(gaps, default=1)) - 1e-9)
        return min(max(decimals, 1), _MAX_PERCENT_DECIMALS)

    @cached_property
    def _indices_by_student_id(self) -> dict[int | None, int]:
        return {entry.student_id: index for index, entry in enumerate(self.entries)}

    def count_entries_above_cart(self) -> int:
        return sum(entry.ranking_score > self.cart_row.ranking_score for entry in self.entries)

    def find_entry_index(self, student_id: int | None) -> int | None:
        return self._indices_by_student_id.get(student_id)

    def clamp_entry_index(self, index: int) -> int:
        return max(min(index, len(self.entries) - 1), 0)


def _rank_scores(scores: Sequence[float]) -> list[int]:
    """Return the rank of each score, highest first. Equal scores share the better rank."""
    ranks = pd.Series(scores, dtype=float).rank(method="min", ascending=False)
    return [int(rank) for rank in ranks]


def _rank_entries(students: Iterable[Student], *, use_blind: bool) -> tuple[RankedEntry, ...]:
    """Return the entries by descending score, and equal ones by time of submission."""
    submissions = {student: student.entry for student in students if student.entry}
    entrants = sorted(submissions, key=lambda student: submissions[student].submitted_at)
    ordered = [submissions[student] for student in entrants]
    ranks = validation_ranks = _rank_scores([entry.validation_score for entry in ordered])
    if use_blind:
        ranks = _rank_scores([entry.blind_score or 0 for entry in ordered])
    entries = [
        RankedEntry(
            student_id=student.id,
            name=student.name,
            layout=submission.layout,
            reasoning=submission.reasoning,
            training_score=submission.training_score,
            validation_score=submission.validation_score,
            blind_score=submission.blind_score if use_blind else None,
            rank=rank,
            validation_rank=validation_rank,
        )
        for student, submission, rank, validation_rank in zip(
            entrants, ordered, ranks, validation_ranks, strict=True
        )
    ]
    return tuple(sorted(entries, key=lambda entry: -entry.ranking_score))


def _create_reference_row(name: str, tree: EvaluatedTree, *, use_blind: bool) -> LeaderboardRow:
    return LeaderboardRow(
        name=name,
        training_score=tree.compute_score("training"),
        validation_score=tree.compute_score("validation"),
        blind_score=tree.compute_score("blind") if use_blind else None,
    )


# The simultaneous requests of a whole class wait for a single computation.
@cache_results(8)
def get_leaderboard(repository: ClassroomRepository, classroom: Classroom) -> Leaderboard:
    """Return the leaderboard. From the reveal on, it changes only with `classroom.version`."""
    if classroom.phase < Phase.REVEAL:
        raise ValueError(f"classroom.phase is {classroom.phase.name}; expected REVEAL or later.")
    experiment = load_experiment(repository, classroom)
    use_blind = classroom.phase == Phase.BLIND and experiment.has_samples("blind")
    trees = get_reference_trees(experiment, classroom)
    optimal_name = format_optimal_tree_name(classroom)
    return Leaderboard(
        cache_key=(classroom.status_key, classroom.version),
        experiment=experiment,
        entries=_rank_entries(repository.list_students(classroom.code), use_blind=use_blind),
        cart_row=_create_reference_row("CART", trees.cart, use_blind=use_blind),
        optimal_row=_create_reference_row(optimal_name, trees.optimal, use_blind=use_blind),
        cart_tree=trees.cart,
    )


def count_students_by_depth(students: Iterable[Student]) -> dict[int, int]:
    """Return how many students have submitted each depth, in ascending order of depth."""
    return dict(sorted(Counter(student.depth for student in students if student.depth).items()))
