"""Convert between a `Tree` and nested splits that a user or the optimal search chose."""

from dataclasses import dataclass, replace

import numpy as np

from cart._features import Feature
from cart._splits import Splits
from cart._targets import Target
from cart._tree import Tree
from cart.kernels import Array


@dataclass(frozen=True)
class SplitNode:
    """A numeric split and its subtrees.

    Attributes
    ----------
    feature : int
        The index of the feature to test.
    threshold : float
        A sample goes left when ``value <= threshold``.
    left, right : SplitNode or None
        The children; None is a leaf.
    """

    feature: int
    threshold: float
    left: SplitNode | None = None
    right: SplitNode | None = None


def build_tree(
    root: SplitNode | None,
    matrix: Array,
    features: tuple[Feature, ...],
    target: Target,
    criterion: str = "gini",
) -> Tree:
    """Return the tree with the splits under `root` and the statistics of `matrix` and `target`."""
    nodes, left_children = [root], []
    for node in nodes:  # breadth-first: the list grows during iteration
        left_children.append(len(nodes) if node else 0)
        if node:
            nodes += [node.left, node.right]
    splits = Splits(
        features,
        feature=np.array([node.feature if node else 0 for node in nodes]),
        threshold=np.array([node.threshold if node else np.nan for node in nodes]),
        left=np.array(left_children),
        missing_left=np.zeros(len(nodes), bool),
        category_offsets=np.zeros(len(nodes) + 1, int),
        category_codes=np.zeros(0, int),
    )
    tree = Tree.from_samples(splits, criterion, splits.find_leaves(matrix), target)
    # Missing values go to the larger child, as in a tree grown without any.
    is_left_larger = (splits.left > 0) & (2 * tree.sample_count[splits.left] > tree.sample_count)
    return replace(tree, splits=replace(splits, missing_left=is_left_larger))


def extract_split_nodes(tree: Tree, node: int = 0) -> SplitNode | None:
    """Return the splits under `node`. The tree must be numeric, and shallow enough to recurse."""
    splits = tree.splits
    if not (left_child := int(splits.left[node])):
        return None
    return SplitNode(
        int(splits.feature[node]),
        float(splits.threshold[node]),
        extract_split_nodes(tree, left_child),
        extract_split_nodes(tree, left_child + 1),
    )
