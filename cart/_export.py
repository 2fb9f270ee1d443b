"""Export a tree as indented text, in the layout of scikit-learn's `export_text`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cart._rules import get_split_condition
from cart._tree import Tree
from cart._tree_estimator import TreeEstimator
from cart._validation import validate_integer, validate_optional_integer


def export_text(
    decision_tree: TreeEstimator | Tree,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[Any] | None = None,
    max_depth: int | None = 10,
    spacing: int = 3,
    decimals: int = 2,
    show_weights: bool = False,
) -> str:
    """Format a tree's splits and leaves as indented text.

    Parameters
    ----------
    decision_tree : fitted tree estimator or Tree
        The tree to format.
    feature_names : sequence of str of length n_features, optional
        Replacements for the training column names.
    class_names : sequence of length n_classes, optional
        Replacements for the class labels, in the order of `classes_`.
    max_depth : int or None, default=10
        Deeper subtrees are summarized in one line. None prints every node.
    spacing : int, default=3
        The width of each level of indentation.
    decimals : int, default=2
        The number of decimals. A threshold gets more if it needs them to be exact, so that the
        text routes every value as the tree does.
    show_weights : bool, default=False
        Print the weight of each class in each leaf.

    Returns
    -------
    str
        One line for each branch and each leaf.
    """
    tree = decision_tree if isinstance(decision_tree, Tree) else decision_tree._get_fitted_tree()
    validate_optional_integer("max_depth", max_depth, 0)
    validate_integer("spacing", spacing, 1)
    validate_integer("decimals", decimals, 0)
    feature_labels = _resolve_names(
        "feature_names", feature_names, [feature.name for feature in tree.features]
    )
    class_labels = _resolve_names(
        "class_names", class_names, [] if tree.classes is None else list(tree.classes)
    )

    def format_leaf(node: int) -> str:
        if tree.classes is None:
            return f"value: [{tree.value[node]:.{decimals}f}]"
        class_text = f"class: {class_labels[tree.class_index[node]]}"
        if not show_weights:
            return class_text
        weights = ", ".join(f"{weight:.{decimals}f}" for weight in tree.value[node])
        return f"weights: [{weights}] {class_text}"

    def format_branch(node: int, *, is_left: bool) -> str:
        condition = get_split_condition(tree, node, is_left=is_left)
        feature = replace(condition.column, name=feature_labels[condition.feature])
        return replace(condition, column=feature).text(decimals=decimals).replace(" > ", " >  ", 1)

    lines: list[str] = []
    # Each item is (node, depth, text), where text is None for a node that is yet to be expanded.
    stack: list[tuple[int, int, str | None]] = [(0, 0, None)]
    while stack:
        node, depth, text = stack.pop()
        if text is None:
            if not (left_child := int(tree.splits.left[node])):
                text = format_leaf(node)
            elif max_depth is not None and depth > max_depth:
                text = f"truncated branch of depth {_count_subtree_levels(tree, node)}"
            else:
                for child, is_left in (left_child + 1, False), (left_child, True):
                    stack.append((child, depth + 1, None))
                    stack.append((node, depth, format_branch(node, is_left=is_left)))
                continue
        lines.append(("|" + " " * spacing) * depth + "|" + "-" * spacing + f" {text}\n")
    return "".join(lines)


def _resolve_names(parameter: str, names: Sequence[Any] | None, defaults: list[Any]) -> list[str]:
    if names is not None and defaults and len(names) != len(defaults):
        raise ValueError(f"{parameter} must contain {len(defaults)} names, got {len(names)}.")
    return [str(name) for name in (defaults if names is None else names)]


def _count_subtree_levels(tree: Tree, node: int) -> int:
    level, level_count = [node], 0
    while level:
        level_count += 1
        level = [child + side for child in tree.splits.left[level] if child for side in (0, 1)]
    return level_count
