"""The purity of a node, which the rule listings report."""

from cart import Tree


def get_purity(tree: Tree, node: int) -> float:
    """Return the fraction of the training weight at `node` that has its predicted class."""
    return float(tree.proportions[node, tree.class_index[node]])
