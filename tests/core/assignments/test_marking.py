import pytest

from core.assignments import marking
from core.assignments.marking import ReferenceScores, compute_mark
from core.assignments.models import ROUND_PARTS
from core.fields import load_field
from core.modeling.cutoff_layout import parse_layout
from core.modeling.experiment import Experiment
from core.modeling.settings import UNLIMITED_DEPTH
from tests.helpers.assignments import find_best_cutoffs


@pytest.mark.parametrize(
    ("score", "expected_mark"),
    [(0.3, 0), (0.4, 0), (0.5, 0.3), (0.6, 0.6), (0.66, 0.8), (0.72, 1), (0.8, 1)],
)
def test_the_mark_is_linear_between_the_start_cart_and_the_best(score, expected_mark):
    assert compute_mark(score, ReferenceScores(0.4, 0.6, 0.72)) == pytest.approx(expected_mark)


@pytest.mark.parametrize(("score", "expected_mark"), [(0.6, 1), (0.59, 0.92), (0.55, 0.6)])
def test_the_mark_has_no_step_where_cart_is_the_best(score, expected_mark):
    assert compute_mark(score, ReferenceScores(0.4, 0.6, 0.58)) == pytest.approx(expected_mark)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_marks_mean_the_same_on_every_field(seed):
    experiment = Experiment(load_field("random-geology", seed), ("GR", "RHOB"))
    part = ROUND_PARTS[1]
    starting_layout = part.cutoff_round.get_starting_layout(experiment)
    best_layout = parse_layout(find_best_cutoffs(experiment))
    best = marking.mark_cutoffs(experiment, part, best_layout, "best")
    assert best.mark == pytest.approx(1, abs=0.05)
    assert best.cart_score == experiment.get_cart_tree(2).compute_score("validation")
    assert marking.mark_cutoffs(experiment, part, starting_layout, "unchanged").mark == 0


def test_a_depth_is_marked_on_the_blind_well():
    experiment = Experiment(load_field("random-geology", 1), ("GR", "RHOB"))
    attempts = [marking.mark_depth(experiment, depth, "why") for depth in range(1, 22)]
    assert attempts[3].score == experiment.get_cart_tree(4).compute_score("blind")
    assert (attempts[0].mark, max(attempt.mark for attempt in attempts)) == (0, 1)
    assert attempts[UNLIMITED_DEPTH - 1].mark >= marking.CART_MARK
