"""Create a classroom, with its own copy of a field."""

import hashlib
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from cart.lowlevel import extract_split_nodes
from core.classroom.models import DEFAULT_TITLE, Classroom, ClassroomSettings, generate_code
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import get_limited_cart_tree
from core.errors import InvalidActionError
from core.modeling.cutoff_layout import format_layout
from core.modeling.experiment import Experiment
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY, generate_random_geology_field
from data.datasets.teaching import generate_teaching_field
from data.errors import DataError
from data.models.columns import DEPTH, FACIES
from data.models.field import SCORED_ROLES, Field, Role
from data.models.names import clean_name
from data.storage.serialization import serialize_field

_FIELD_GENERATORS: Mapping[str, Callable[[int], Field]] = frozendict(
    {"teaching": generate_teaching_field, RANDOM_GEOLOGY_KEY: generate_random_geology_field}
)
_SEED_BITS = 128  # too many to search for the seed that gives the training samples
_TARGET_MARGIN = 0.05  # of the optimal tree's score over CART's
_MAX_SEED_COUNT = 60
_SEED_SEARCH_TIMEOUT = 4.0  # seconds


def _search_synthetic_experiment(field_key: str, settings: ClassroomSettings) -> Experiment:
    """Try secret seeds until CART can be beaten by _TARGET_MARGIN. Return the largest margin's."""
    limits, deadline = settings.layout_limits, time.monotonic() + _SEED_SEARCH_TIMEOUT
    experiments_by_margin = {}
    for _ in range(_MAX_SEED_COUNT):
        field = _FIELD_GENERATORS[field_key](secrets.randbits(_SEED_BITS))
        experiment = Experiment(field, settings.logs)
        optimal_tree = experiment.get_optimal_tree(limits.max_levels).tree
        cart_tree = get_limited_cart_tree(experiment, limits)
        margin = min(
            optimal_tree.compute_score(role) - cart_tree.compute_score(role)
            for role in SCORED_ROLES
        )
        experiments_by_margin[margin] = experiment
        if margin >= _TARGET_MARGIN or time.monotonic() > deadline:
            break
    return experiments_by_margin[max(experiments_by_margin)]


def list_unusable_wells(field: Field, logs: tuple[str, str], role: Role) -> list[str]:
    """Return a sentence for each well of `role` that has no row with a facies and both `logs`."""
    sentences = []
    for well in field.get_wells(role):
        if missing_logs := [name for name in logs if not well.has_log(name)]:
            sentences.append(f"The {role} well {well.name} has no {' or '.join(missing_logs)}.")
        elif well.table[[*logs, FACIES]].dropna().empty:
            sentences.append(
                f"No row of the {role} well {well.name} has a facies with {' and '.join(logs)}."
            )
    return sentences


def validate_wells(field: Field, logs: tuple[str, str]) -> None:
    """Raise UserError unless a tree on `logs` can be fitted, and scored on each held-out well."""
    if logs[0] == logs[1]:
        raise InvalidActionError("Choose two different logs.")
    for name in logs:
        field.get_log(name)
    problems = list_unusable_wells(field, logs, "validation")
    problems += list_unusable_wells(field, logs, "blind")
    if problems:
        raise DataError(f"{' '.join(problems)} Choose other logs, or change that well's role.")
    for role in SCORED_ROLES:
        Experiment(field, logs).get_samples(role)


def copy_field(experiment: Experiment, revision: str) -> Field:
    """Return the wells and logs that `experiment` uses. `revision` replaces one with the seed."""
    field, columns = experiment.field, [DEPTH, *experiment.logs, FACIES]
    wells = tuple(
        replace(well, table=well.table[columns]) for well in field.wells if well.role != "unused"
    )
    logs = tuple(map(field.get_log, experiment.logs))
    return replace(field, key="class", revision=revision, wells=wells, logs=logs)


def create_classroom(
    repository: ClassroomRepository,
    settings: ClassroomSettings,
    field: Field,
    idempotency_key: str | None = None,
) -> Classroom:
    """Store a new classroom, or return the one that was created with `idempotency_key`."""
    status_key = hashlib.sha256((idempotency_key or secrets.token_hex()).encode()).hexdigest()[:24]
    if existing_classroom := repository.get_classroom_by_status_key(status_key):
        return existing_classroom
    validate_wells(field, settings.logs)
    if field.key in _FIELD_GENERATORS:
        experiment = _search_synthetic_experiment(field.key, settings)
    else:
        experiment = Experiment(field, settings.logs)
    optimum = experiment.get_optimal_tree(settings.layout_limits.max_levels)
    classroom = Classroom(
        code=generate_code(),
        invite_token=secrets.token_urlsafe(9),
        status_key=status_key,
        settings=replace(settings, title=clean_name(settings.title) or DEFAULT_TITLE),
        source_field_key=field.key,
        optimal_layout=format_layout(extract_split_nodes(optimum.tree.tree)),
        is_optimum_proven=optimum.is_proven,
        created_at=time.time(),
    )
    repository.add_classroom(classroom, serialize_field(copy_field(experiment, status_key)))
    return classroom
