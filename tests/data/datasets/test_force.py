from typing import NamedTuple

import pytest

from core.modeling.experiment import Experiment
from data.datasets.force import compute_force_revision, load_force_field
from data.models.field import SCORED_ROLES


class Reference(NamedTuple):
    """Each pair is (training, validation)."""

    sample_counts: tuple[int, int]
    correct_counts_by_depth: dict[int, tuple[int, int]]  # from scikit-learn
    optimal_correct_count: int  # in training at depth 2, from pycontree


REFERENCES = {
    "johan-sverdrup": Reference(
        (19219, 9683),
        {1: (12415, 6246), 2: (14847, 7039), 3: (15337, 6984), 4: (15614, 7184), 6: (16211, 7539)},
        15500,
    ),
    "troll-area": Reference(
        (31686, 9531),
        {1: (18760, 6308), 2: (18871, 5395), 3: (19897, 5608), 4: (21711, 6510), 6: (22415, 5798)},
        20315,
    ),
}


def count_correct(tree, role):
    return tree.compute_confusion_matrix(role).trace()


@pytest.mark.slow
@pytest.mark.parametrize("key", REFERENCES)
def test_trees_on_the_real_wells_match_the_reference_counts(key, real_wells_directory):
    reference = REFERENCES[key]
    experiment = Experiment(load_force_field(key), ("GR", "RHOB"))
    sample_counts = tuple(len(experiment.get_samples(role)) for role in SCORED_ROLES)
    assert sample_counts == reference.sample_counts
    for depth, expected_counts in reference.correct_counts_by_depth.items():
        tree = experiment.get_cart_tree(depth)
        assert tuple(count_correct(tree, role) for role in SCORED_ROLES) == expected_counts
    optimal_tree = experiment.get_optimal_tree().tree
    assert count_correct(optimal_tree, "training") == reference.optimal_correct_count


@pytest.mark.parametrize(
    ("key", "expected_revision"), [("johan-sverdrup", "5ee1d3d9"), ("troll-area", "e56d913e")]
)
def test_revision_equals_the_one_that_release_0_1_0_stored(key, expected_revision):
    assert compute_force_revision(key) == expected_revision
