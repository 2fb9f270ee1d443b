"""Score and mark a student's work. docs/teaching.md states the formula."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.assignments.models import DEPTH_PART, Part, Work
from core.classroom.names import validate_reasoning
from core.errors import InvalidActionError
from core.game.rounds import CutoffRound
from core.modeling.cutoff_layout import Layout, format_layout, validate_layout
from core.modeling.experiment import Experiment
from data.cache_keys import FieldsCacheKey
from data.caching import cache_results

CART_MARK = 0.6
_MIN_SCORE_GAP = 0.05


class ReferenceScores(NamedTuple):
    """The held-out scores that a student's score is marked against."""

    starting: float
    cart: float
    best: float


class RoundReference(NamedTuple):
    """What a round needs from its searches, which is small enough to cache for every student."""

    starting_layout: Layout
    best_training_score: float
    scores: ReferenceScores


@dataclass(frozen=True)
class Question(FieldsCacheKey):
    """A multiple-choice question."""

    text: str
    options: tuple[str, ...]
    correct_options: tuple[str, ...]


def compute_mark(score: float, references: ReferenceScores) -> float:
    """Return 0 at the starting score, CART_MARK at CART's and 1 at the best, linear in between.

    The three are first moved down to be _MIN_SCORE_GAP apart. Otherwise, on a field where CART is
    nearly optimal, a few samples would decide much of the mark.
    """
    best = max(references.best, references.cart)
    cart = min(references.cart, best - _MIN_SCORE_GAP)
    starting = min(references.starting, cart - _MIN_SCORE_GAP)
    return float(np.interp(score, (starting, cart, best), (0, CART_MARK, 1)))


@cache_results(1024)
def get_round_reference(experiment: Experiment, game_round: CutoffRound) -> RoundReference:
    starting_layout = game_round.get_starting_layout(experiment)
    best_tree = game_round.get_best_known_tree(experiment)
    scores = ReferenceScores(
        experiment.get_player_tree(starting_layout).compute_score("validation"),
        game_round.get_cart_tree(experiment).compute_score("validation"),
        best_tree.compute_score("validation"),
    )
    return RoundReference(starting_layout, best_tree.compute_score("training"), scores)


def _mark_work(work: Work, references: ReferenceScores) -> Work:
    return replace(
        work,
        cart_score=references.cart,
        best_score=max(references.best, references.cart),
        mark=compute_mark(work.score or 0, references),
    )


def create_check(experiment: Experiment, part: Part, layout: Layout) -> Work:
    tree = experiment.get_player_tree(validate_layout(layout, part.cutoff_round.limits))
    score = tree.compute_score("validation")
    return Work(part_key=part.key, answer=format_layout(layout), score=score)


def mark_cutoffs(experiment: Experiment, part: Part, layout: Layout, reasoning: str) -> Work:
    work = replace(create_check(experiment, part, layout), reasoning=validate_reasoning(reasoning))
    return _mark_work(work, get_round_reference(experiment, part.cutoff_round).scores)


def mark_depth(experiment: Experiment, depth_option: int, reasoning: str) -> Work:
    """Mark on the blind wells, against depth 1, the unlimited tree and the best depth."""
    scores = experiment.compute_depth_curve("blind").tolist()
    work = Work(
        part_key=DEPTH_PART.key,
        answer=str(depth_option),
        reasoning=validate_reasoning(reasoning),
        score=scores[depth_option - 1],
    )
    return _mark_work(work, ReferenceScores(scores[0], scores[-1], max(scores)))


def mark_answer(part: Part, question: Question, answer: str | None) -> Work:
    if answer is None or answer not in question.options:
        raise InvalidActionError("Choose one of the options first.")
    mark = float(answer in question.correct_options)
    return Work(part_key=part.key, answer=answer, question=question.text, mark=mark)
