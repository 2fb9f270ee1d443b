"""The field that each student works on: their own, or a copy of the instructor's."""

import hashlib
import time

from core.assignments.models import DEPTH_PART, Assignment
from core.assignments.repository import AssignmentRepository
from core.assignments.times import describe_time, validate_period
from core.classroom.creation import copy_field, validate_wells
from core.classroom.enrolments import Enrolment
from core.errors import InvalidActionError
from core.modeling.experiment import Experiment
from data.caching import cache_results
from data.datasets.random_geology import generate_random_geology_field
from data.models.field import Field
from data.storage.serialization import deserialize_field, serialize_field

_LESSON_SEED_COUNT = 1_000_000


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache_results(512)
def _generate_personal_field(seed: int, logs: tuple[str, str]) -> Field:
    """The revision of the result does not hold `seed`, so that no page can show it."""
    experiment = Experiment(generate_random_geology_field(seed), logs)
    return copy_field(experiment, _hash_text(f"revision {seed}"))


@cache_results(8)
def _load_shared_field(repository: AssignmentRepository, code: str) -> Field:
    return deserialize_field(repository.get_serialized_field(code))


def load_experiment(
    repository: AssignmentRepository,
    assignment: Assignment,
    enrolment: Enrolment,
    *,
    is_depth_part: bool = False,
) -> Experiment:
    """Return the experiment of the student's rounds or, with `is_depth_part`, of their depth.

    The depth part draws CART's cutoffs, which would answer the rounds if they shared a field.
    """
    if assignment.has_personal_fields:
        seed = int(_hash_text(f"depth {enrolment.seed}"), 16) if is_depth_part else enrolment.seed
        field = _generate_personal_field(seed, assignment.logs)
    else:
        field = _load_shared_field(repository, assignment.code)
    return Experiment(field, assignment.logs)


def get_lesson_seed(assignment: Assignment, enrolment: Enrolment) -> int:
    """Return the public seed of the student's lessons, which is unrelated to their secret one.

    A lesson shows held-out wells and the optimal tree, so it cannot use the field that is marked.
    """
    return int(_hash_text(f"{assignment.code} {enrolment.id}"), 16) % _LESSON_SEED_COUNT


def create_assignment(
    repository: AssignmentRepository, assignment: Assignment, field: Field, idempotency_key: str
) -> Assignment:
    """Validate and store `assignment`, or return the one that `idempotency_key` created.

    `field` is copied, unless each student gets their own.
    """
    if not assignment.parts:
        raise InvalidActionError("Choose at least one part.")
    if assignment.due_at <= time.time():
        due_time = describe_time(assignment.due_at, assignment.time_zone)
        raise InvalidActionError(f"The due time, {due_time}, has already passed.")
    validate_period(assignment.opens_at, assignment.due_at, assignment.time_zone)
    validate_wells(field, assignment.logs)
    if DEPTH_PART in assignment.parts and not field.get_wells("blind"):
        raise InvalidActionError(
            f"The choice of depth needs a blind well, and {field.title} has none. Choose one on "
            "the Wells page, or leave that part out."
        )
    content = None
    if not assignment.has_personal_fields:
        content = serialize_field(copy_field(Experiment(field, assignment.logs), assignment.code))
    return repository.add_assignment(assignment, _hash_text(idempotency_key), content)
