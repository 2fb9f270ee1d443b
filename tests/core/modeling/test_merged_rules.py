import numpy as np
import pytest

from cart.lowlevel import get_node_rule
from core.modeling.experiment import Experiment
from core.modeling.merged_rules import iterate_merged_rules, merge_sibling_leaves
from data.datasets.teaching import generate_teaching_field


@pytest.fixture(scope="module")
def experiment():
    return Experiment(generate_teaching_field(sample_count=400), ("GR", "RHOB"))


@pytest.mark.parametrize("max_depth", [4, 6])
def test_merged_tree_predicts_the_same_with_no_sibling_leaves_of_one_facies(experiment, max_depth):
    tree = experiment.get_cart_tree(max_depth).tree
    merged = merge_sibling_leaves(tree)
    assert merged.n_leaves < tree.n_leaves
    matrix = experiment.get_samples("validation").matrix
    np.testing.assert_array_equal(
        merged.prediction[merged.splits.find_leaves(matrix)],
        tree.prediction[tree.splits.find_leaves(matrix)],
    )
    left = merged.splits.left
    for child in left[left > 0]:
        if left[child] == left[child + 1] == 0:
            assert merged.prediction[child] != merged.prediction[child + 1]


def test_merged_rules_index_the_original_tree_and_cover_every_sample(experiment):
    tree = experiment.get_cart_tree(6).tree
    rules = list(iterate_merged_rules(tree))
    assert rules == [get_node_rule(tree, rule.node) for rule in rules]
    assert sum(rule.samples for rule in rules) == len(experiment.get_samples())
