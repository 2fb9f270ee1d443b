"""The steps of best-first growth."""

import pytest

from core.lessons.split_search import count_samples_moved_by_rescaling, get_growth_step


@pytest.mark.parametrize("step", [0, 1, 7])
def test_each_step_splits_at_the_candidate_with_least_impurity(experiment, step):
    growth_step = get_growth_step(experiment, step)
    assert growth_step.current_tree.tree.n_leaves == step + 1
    assert growth_step.impurity_after == pytest.approx(min(growth_step.minimum_impurities))


def test_rescaling_a_log_moves_no_sample(experiment):
    assert count_samples_moved_by_rescaling(experiment) == 0
