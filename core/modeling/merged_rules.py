"""A tree's rules without the splits that cannot change the predicted facies."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cart import Rule, Tree
from cart.lowlevel import Array, iterate_rules


def _find_uniform_nodes(tree: Tree) -> Array:
    """Return a mask of the nodes whose whole subtree predicts one class."""
    splits, class_index = tree.splits, tree.class_index
    is_uniform = np.ones(len(splits), dtype=bool)
    for depth in range(tree.max_depth, 0, -1):
        nodes = np.flatnonzero(splits.depth == depth)
        parents = splits.parent[nodes]
        differs = ~is_uniform[nodes] | (class_index[nodes] != class_index[parents])
        is_uniform[parents[differs]] = False
    return is_uniform


def merge_sibling_leaves(tree: Tree) -> Tree:
    """Merge sibling leaves of one class, repeatedly. No prediction changes."""
    return tree.collapse_nodes(_find_uniform_nodes(tree))


def map_merged_nodes(tree: Tree) -> Array:
    """Return, for each node of `tree`, the merged leaf that contains it, or else the node itself.

    The values are node indices of `tree`.
    """
    return tree.splits.map_pruned_nodes(_find_uniform_nodes(tree))


def iterate_merged_rules(tree: Tree) -> Iterator[Rule]:
    """Yield the rule of each merged leaf, from left to right. `Rule.node` indexes `tree`."""
    original_nodes = np.unique(map_merged_nodes(tree))
    for rule in iterate_rules(merge_sibling_leaves(tree)):
        yield replace(rule, node=int(original_nodes[rule.node]))
