"""A classroom, its students, and what they submit."""

import re
import secrets
import time
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from core.modeling.cutoff_layout import LayoutLimits
from core.modeling.samples import DEFAULT_LOGS
from data.cache_keys import FieldsCacheKey

MAX_STUDENTS = 500
MAX_NAME_LENGTH = 30
MAX_TITLE_LENGTH = 60
MAX_REASONING_LENGTH = 200
MAX_SUBMISSIONS = 100
MAX_CUTOFFS = 7
MAX_CHECKS = 20
MAX_TIMER_MINUTES = 180
MAX_CODE_LENGTH = 12

DEFAULT_TITLE = "Beat the algorithm"

_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # omits characters that are easily confused
_CODE_LENGTH = 6


def generate_code(length: int = _CODE_LENGTH) -> str:
    """Return a random code for a classroom, a student or a receipt."""
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(length))


def normalise_code(text: str) -> str:
    """Return a typed code without its case, spaces and hyphens."""
    return re.sub(r"[^A-Z0-9]", "", text.upper())[:MAX_CODE_LENGTH]


def create_layout_limits(max_cutoffs: int) -> LayoutLimits:
    """Return `max_cutoffs` with the fewest levels that can hold that many."""
    return LayoutLimits(max_cutoffs, max_cutoffs.bit_length())


class Phase(IntEnum):
    """The phases of a classroom, in order. The database stores the values."""

    JOIN = 0
    CUTOFFS = 1
    REVEAL = 2
    DEPTH = 3
    BLIND = 4

    @property
    def label(self) -> str:
        return "Blind well" if self is Phase.BLIND else self.name.title()


@dataclass(frozen=True, kw_only=True)
class ClassroomSettings(FieldsCacheKey):
    """What the instructor chooses for a new classroom."""

    title: str = ""
    logs: tuple[str, str] = DEFAULT_LOGS
    max_cutoffs: int = 3
    max_checks: int = 3  # validation checks for each student
    timer_minutes: int = 0  # 0 means no timer

    @property
    def layout_limits(self) -> LayoutLimits:
        """The limits that apply to the students and to CART."""
        return create_layout_limits(self.max_cutoffs)


@dataclass(frozen=True, kw_only=True)
class Classroom(FieldsCacheKey):
    """One game, with its settings and its progress. Times are Unix timestamps."""

    code: str
    invite_token: str  # in the QR code; exempts a request from the limit on wrong codes
    status_key: str  # by which browsers poll for `status`
    settings: ClassroomSettings
    source_field_key: str
    optimal_layout: str
    is_optimum_proven: bool
    created_at: float
    version: int = 0  # incremented by each change that students see
    phase: Phase = Phase.JOIN
    closes_at: float | None = None
    projected_student_id: int | None = None
    is_joining_closed: bool = False

    @property
    def title(self) -> str:
        return self.settings.title

    @property
    def remaining_seconds(self) -> float | None:
        return None if self.closes_at is None else max(self.closes_at - time.time(), 0)

    @property
    def is_round_open(self) -> bool:
        """Whether validation checks and submissions are accepted."""
        return self.phase == Phase.CUTOFFS and self.remaining_seconds != 0

    @property
    def status(self) -> str:
        """A text that changes whenever the students' pages must be refreshed."""
        return f"{self.version}+" if self.is_round_open else str(self.version)

    def is_waiting_for(self, student: Student) -> bool:
        """Return whether `student` has yet to submit what the current phase asks for."""
        if self.phase == Phase.CUTOFFS:
            return student.entry is None
        return self.phase == Phase.DEPTH and student.depth is None

    def without_volatile_state(self) -> Self:
        """Return a copy that is constant throughout a phase, for use in a cache key."""
        return replace(self, version=0, closes_at=None, projected_student_id=None)


@dataclass(frozen=True, kw_only=True)
class Submission(FieldsCacheKey):
    """A submitted layout. `blind_score` is None if the field has no blind well."""

    receipt: str
    layout: str
    reasoning: str
    training_score: float
    validation_score: float
    blind_score: float | None
    submitted_at: float


@dataclass(frozen=True)
class ValidationCheck(FieldsCacheKey):
    """A layout whose validation score a student has seen before the reveal."""

    layout: str
    training_score: float
    validation_score: float


@dataclass(frozen=True, kw_only=True)
class Student(FieldsCacheKey):
    """One player in a classroom. `entry` is its latest submission."""

    id: int
    name: str
    is_removed: bool
    depth: int | None  # the one of DEPTH_OPTIONS that the student has submitted
    check_count: int
    entry: Submission | None
    roster_id: str = ""  # the student ID, if the student is on the roster
    personal_code: str = ""  # empty until the student has loaded a page
