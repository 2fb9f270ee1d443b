"""The compact node-link diagram of a tree, which assets/js/crossplot/tree_diagram.js draws."""

import math
from collections import deque
from itertools import pairwise
from typing import Any

import numpy as np
from dash import html

from cart import Tree
from cart.lowlevel import format_exact, get_split_condition
from components.common.controls import build_button
from components.common.widgets import TreeDiagram
from components.crossplot.parameters import Side
from components.crossplot.payloads import encode_palette
from components.crossplot.rule_panels import create_select_action, format_split
from core.modeling.cutoff_layout import get_node_path
from core.modeling.experiment import EvaluatedTree

_MAX_VISIBLE_SPLITS = 5
_MAX_BREADCRUMBS = 6


def build_tree_diagram(evaluated: EvaluatedTree, side: Side, selected_node: int) -> list[Any]:
    """Return the tree folded to the path of `selected_node`, under breadcrumbs if that is long."""
    tree = evaluated.tree
    path_nodes = tree.splits.get_path_nodes(selected_node)
    path_splits = [node for node in path_nodes if tree.splits.left[node]]
    top_depth = max(len(path_splits) - _MAX_VISIBLE_SPLITS, 0)
    top_node = path_nodes[top_depth]
    visible_splits = _choose_visible_splits(tree, top_node, path_splits[top_depth:])
    diagram = TreeDiagram(
        side=side,
        nodes=_encode_nodes(evaluated, side, top_node, visible_splits),
        palette=encode_palette(evaluated.experiment.field.public_facies),
        selected=get_node_path(tree, selected_node),
    )
    is_rounded = any(
        _format_label(evaluated, side, node) != format_split(evaluated, node)
        for node in visible_splits
    )
    note = html.Small("Rounded. Each box's rule has the exact values.", className="rounding-note")
    return [
        _build_breadcrumbs(evaluated, side, path_nodes[: top_depth + 1]) if top_depth else None,
        diagram,
        *([note] if is_rounded else []),
    ]


def _choose_visible_splits(tree: Tree, top_node: int, path_splits: list[int]) -> set[int]:
    """Return `path_splits`, and as many other splits as fit, breadth first from `top_node`."""
    visible_splits, queue = set(path_splits), deque([top_node])
    while queue and len(visible_splits) < _MAX_VISIBLE_SPLITS:
        node = queue.popleft()
        if left_child := int(tree.splits.left[node]):
            visible_splits.add(node)
            queue += left_child, left_child + 1
    return visible_splits


def _format_label(evaluated: EvaluatedTree, side: Side, node: int) -> str:
    """Return the split's condition. CART's thresholds get three significant digits."""
    condition = get_split_condition(evaluated.tree, node)
    threshold, text = condition.high, format_split(evaluated, node)
    if side == "you" or not threshold or not math.isfinite(threshold):
        return text
    rounded = round(threshold, max(2 - math.floor(math.log10(abs(threshold))), 0))
    if rounded == threshold:
        return text
    return text.replace(f"≤ {format_exact(threshold)}", f"≤ {format_exact(rounded)}")


def _encode_nodes(
    evaluated: EvaluatedTree, side: Side, top_node: int, visible_splits: set[int]
) -> list[dict[str, Any]]:
    """Return the nodes in preorder. Each unsplit one has a column, and a split is above its own."""
    tree, splits = evaluated.tree, evaluated.tree.splits
    column_count = len(visible_splits) + 1
    columns = iter(range(column_count))

    def encode_subtree(node: int, row: int) -> list[dict[str, Any]]:
        descendants, left_child = [], int(splits.left[node])
        if node in visible_splits:
            left, right = (encode_subtree(left_child + offset, row + 1) for offset in (0, 1))
            kind, text, descendants = "split", _format_label(evaluated, side, node), left + right
            x = (left[0]["x"] + right[0]["x"]) / 2
        else:
            kind, text = "leaf", evaluated.experiment.field.facies[tree.class_index[node]].name
            if left_child:
                leaf_count = np.count_nonzero(splits.get_subtree_mask(node)[splits.leaves])
                kind, text = "folded", f"{leaf_count:,} boxes"
            x = (next(columns) + 0.5) / column_count
        encoded_node = {
            "path": get_node_path(tree, node),
            "kind": kind,
            "text": text,
            "counts": evaluated.count_facies(node, "training").tolist(),
            "x": x,
            "width": (2 if descendants else 1) / column_count,
            "row": row,
        }
        return [encoded_node, *descendants]

    return encode_subtree(top_node, 0)


def _build_breadcrumbs(evaluated: EvaluatedTree, side: Side, path_nodes: list[int]) -> html.Div:
    edges = list(pairwise(path_nodes))
    items: list[Any] = [build_button("Root", create_select_action(evaluated, side, 0), "quiet")]
    if len(edges) > _MAX_BREADCRUMBS:
        items.append("…")
    for parent, child in edges[-_MAX_BREADCRUMBS:]:
        is_left = bool(child == evaluated.tree.splits.left[parent])
        text = format_split(evaluated, parent, is_left=is_left)
        items.append(build_button(text, create_select_action(evaluated, side, parent), "quiet"))
    return html.Div(items, className="trail")
