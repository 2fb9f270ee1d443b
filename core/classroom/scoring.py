"""Score students' layouts, and the two reference trees, on a classroom's field."""

import time
from typing import NamedTuple

from core.classroom.models import Classroom, Submission, ValidationCheck, generate_code
from core.classroom.repository import ClassroomRepository
from core.modeling.cutoff_layout import Layout, LayoutLimits, format_layout, parse_layout
from core.modeling.experiment import EvaluatedTree, Experiment
from data.caching import cache_results
from data.models.field import Field
from data.storage.serialization import deserialize_field


class ReferenceTrees(NamedTuple):
    """The trees that students are compared with."""

    cart: EvaluatedTree
    optimal: EvaluatedTree


@cache_results(8)
def _load_field(repository: ClassroomRepository, code: str, status_key: str) -> Field:
    """`status_key` is in the cache key because a deleted classroom's `code` may be reused."""
    return deserialize_field(repository.get_serialized_field(code))


def load_experiment(repository: ClassroomRepository, classroom: Classroom) -> Experiment:
    field = _load_field(repository, classroom.code, classroom.status_key)
    return Experiment(field, classroom.settings.logs)


def get_limited_cart_tree(experiment: Experiment, limits: LayoutLimits) -> EvaluatedTree:
    return experiment.get_cart_tree(limits.max_levels, limits.max_cutoffs + 1)


def get_reference_trees(experiment: Experiment, classroom: Classroom) -> ReferenceTrees:
    """Return CART's tree within the classroom's limits, and the optimal tree of as many levels."""
    return ReferenceTrees(
        get_limited_cart_tree(experiment, classroom.settings.layout_limits),
        experiment.get_player_tree(parse_layout(classroom.optimal_layout)),
    )


def format_optimal_tree_name(classroom: Classroom) -> str:
    """Return the optimal tree's label, with its cutoff limit if that exceeds the students'."""
    name = "Best possible" if classroom.is_optimum_proven else "Best found"
    limits = classroom.settings.layout_limits
    full_cutoff_count = 2**limits.max_levels - 1
    if limits.max_cutoffs == full_cutoff_count:
        return name
    return f"{name} with {full_cutoff_count} cutoffs"


def create_check(experiment: Experiment, layout: Layout) -> ValidationCheck:
    tree = experiment.get_player_tree(layout)
    return ValidationCheck(
        format_layout(layout), tree.compute_score("training"), tree.compute_score("validation")
    )


def create_submission(experiment: Experiment, layout: Layout, reasoning: str) -> Submission:
    tree = experiment.get_player_tree(layout)
    return Submission(
        receipt=f"R-{generate_code()}",
        layout=format_layout(layout),
        reasoning=reasoning,
        training_score=tree.compute_score("training"),
        validation_score=tree.compute_score("validation"),
        blind_score=tree.compute_score("blind") if experiment.has_samples("blind") else None,
        submitted_at=time.time(),
    )
