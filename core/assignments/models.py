"""An assignment, its parts, and the work that students submit. Times are Unix timestamps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.classroom.enrolments import Enrolment
from core.game.rounds import CUTOFF_ROUNDS, CutoffRound
from data.cache_keys import FieldsCacheKey
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY

DEFAULT_TITLE = "Cutoffs homework"
CODE_LENGTH = 8  # a class code is shorter, so the two cannot collide as scopes
MAX_ATTEMPTS = 10


@dataclass(frozen=True)
class Part(FieldsCacheKey):
    """A round of cutoffs, the choice of depth, or a lesson's question. `key` is stored."""

    kind: Literal["round", "depth", "lesson"]
    number: int = 0  # of the round or the lesson

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind

    @property
    def title(self) -> str:
        return f"{self.kind.title()} {self.number}" if self.number else self.kind.title()

    @property
    def max_points(self) -> int:
        return 2 if self.kind == "lesson" else 10

    @property
    def cutoff_round(self) -> CutoffRound:
        return CUTOFF_ROUNDS[self.number - 1]


ROUND_PARTS = tuple(Part("round", index + 1) for index in range(len(CUTOFF_ROUNDS)))
DEPTH_PART = Part("depth")


def parse_part(key: str) -> Part:
    """Return the part that has the stored `key`."""
    if key == DEPTH_PART.key:
        return DEPTH_PART
    kind, _, number = key.partition("-")
    return Part("round" if kind == "round" else "lesson", int(number))


@dataclass(frozen=True, kw_only=True)
class Assignment(FieldsCacheKey):
    """What the instructor has set."""

    code: str
    title: str
    time_zone: str  # an IANA name
    opens_at: float
    due_at: float
    parts: tuple[Part, ...]
    x_log: str
    y_log: str
    max_checks: int  # validation checks in each round
    max_attempts: int  # in each round; any other part has one
    is_enrolment_open: bool  # whether a student who is on no roster may enrol
    field_key: str

    @property
    def logs(self) -> tuple[str, str]:
        return self.x_log, self.y_log

    @property
    def has_personal_fields(self) -> bool:
        return self.field_key == RANDOM_GEOLOGY_KEY

    @property
    def max_points(self) -> int:
        return sum(part.max_points for part in self.parts)

    def get_due_time(self, enrolment: Enrolment) -> float:
        """Return the student's due time, which an extension can only make later."""
        return max(self.due_at, enrolment.extended_due_at or self.due_at)

    def get_attempt_limit(self, part: Part) -> int:
        return self.max_attempts if part.kind == "round" else 1


@dataclass(frozen=True, kw_only=True)
class Work(FieldsCacheKey):
    """An attempt or, if `mark` is None, a validation check. Scores are on the held-out wells."""

    part_key: str
    answer: str  # a layout, a depth option, or an option of `question`
    reasoning: str = ""
    question: str = ""
    score: float | None = None
    cart_score: float | None = None
    best_score: float | None = None
    mark: float | None = None  # from 0 to 1
    receipt: str = ""
    submitted_at: float = 0.0


@dataclass(frozen=True)
class PartProgress(FieldsCacheKey):
    """One student's work on `part`, oldest first."""

    part: Part
    work: tuple[Work, ...]

    @property
    def checks(self) -> list[Work]:
        return [work for work in self.work if work.mark is None]

    @property
    def attempts(self) -> list[Work]:
        return [work for work in self.work if work.mark is not None]

    @property
    def counted_attempt(self) -> Work | None:
        """The latest of the attempts that have the highest mark."""
        return max(reversed(self.attempts), key=lambda work: work.mark or 0, default=None)

    @property
    def points(self) -> float | None:
        return self.compute_points(attempt) if (attempt := self.counted_attempt) else None

    def compute_points(self, attempt: Work) -> float:
        return round((attempt.mark or 0) * self.part.max_points, 1)


@dataclass(frozen=True)
class Progress(FieldsCacheKey):
    """One student's work on every part of an assignment."""

    parts: tuple[PartProgress, ...]

    @property
    def total_points(self) -> float:
        return round(sum(part.points or 0.0 for part in self.parts), 1)

    @property
    def submitted_part_count(self) -> int:
        return sum(bool(part.attempts) for part in self.parts)

    def get_part(self, part: Part) -> PartProgress:
        return next(progress for progress in self.parts if progress.part == part)


def group_work(parts: Iterable[Part], all_work: list[Work]) -> Progress:
    return Progress(
        tuple(
            PartProgress(part, tuple(work for work in all_work if work.part_key == part.key))
            for part in parts
        )
    )
