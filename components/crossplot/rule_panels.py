"""Panels of rules: the details of one node, and the list of every leaf's rule."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import html

import cart
from cart.lowlevel import get_node_rule, get_split_condition
from components.common.controls import build_button, build_pager
from components.common.elements import build_note, build_table, to_html_attributes
from components.common.facies import build_facies_label, build_proportion_bar
from components.common.formatting import format_count, format_share
from components.common.glossary import link_terms
from components.crossplot.parameters import Side
from components.crossplot.state import CrossplotState
from components.framework.actions import Action, create_action
from components.framework.fragments import Fragment, create_fragment
from core.modeling.cutoff_layout import get_node_path
from core.modeling.experiment import EvaluatedTree
from core.modeling.merged_rules import map_merged_nodes
from data.models.field import Role

RULES_PER_PAGE = 8

_ROOT_TEXT = "All the samples. Select a box on a crossplot, in the rules or in the diagram."


def format_premise(evaluated: EvaluatedTree, node: int) -> str:
    """Return the conditions that lead to `node`, with units."""
    return get_node_rule(evaluated.tree, node).format_premise(
        evaluated.experiment.units, at_most="≤"
    )


def format_split(evaluated: EvaluatedTree, node: int, *, is_left: bool = True) -> str:
    """Return the condition on one branch of the split at `node`."""
    return get_split_condition(evaluated.tree, node, is_left=is_left).text(at_most="≤")


def create_select_action(evaluated: EvaluatedTree, side: Side, node: int) -> Action:
    path = get_node_path(evaluated.tree, node)
    return create_action(CrossplotState.select_node, side=side, path=path)


def build_prediction_label(evaluated: EvaluatedTree, node: int) -> html.Span:
    return build_facies_label(evaluated.experiment.field.facies[evaluated.tree.class_index[node]])


def create_node_fragment(evaluated: EvaluatedTree, node: int, roles: Sequence[Role]) -> Fragment:
    """Return `build_node_details` as a fragment."""
    if not node:  # the root is the same in every tree, so an edit need not resend it
        evaluated = evaluated.experiment.get_player_tree(None)
    return create_fragment(build_node_details, evaluated, node, roles)


def build_node_details(
    evaluated: EvaluatedTree,
    node: int,
    roles: Sequence[Role],
    root_text: str = _ROOT_TEXT,
    premise_prefix: str = "",
) -> list[Any]:
    """Return the rule of `node`, and its samples by facies for `roles`, of which training is first.

    Only a leaf has a THEN: the samples of any other node get several predictions.
    `root_text` replaces the root's empty rule. `premise_prefix` is a condition above the root.
    """
    palette = evaluated.experiment.field.facies
    counts_by_role = [evaluated.count_facies(node, role) for role in roles]
    training_counts, training_total = counts_by_role[0], counts_by_role[0].sum()
    rule: list[Any] = [root_text]
    splits = evaluated.tree.splits
    if node and splits.left[node]:
        leaf_count = np.count_nonzero(splits.get_subtree_mask(node)[splits.leaves])
        premise = format_premise(evaluated, node)
        rule = [html.B("WHERE "), premise_prefix, premise, f", split into {leaf_count:,} boxes"]
    elif node:
        premise, label = format_premise(evaluated, node), build_prediction_label(evaluated, node)
        rule = [html.B("IF "), premise_prefix, premise, html.B(" THEN "), label]
    rows = [
        [
            build_facies_label(palette[index]),
            format_share(training_counts[index] / training_total) if training_total else "–",
            *(f"{counts[index]:,}" for counts in counts_by_role),
        ]
        for index in np.argsort(-training_counts, kind="stable")
        if any(counts[index] for counts in counts_by_role)
    ]
    rows.append(["All", "", *(f"{counts.sum():,}" for counts in counts_by_role)])
    note = "No training sample is here, so it takes its parent's name."
    if training_total:
        gini, entropy = cart.gini(training_counts), cart.entropy(training_counts)
        note = f"Gini {gini:.3f} · entropy {entropy:.3f} bits"
    header = ["Facies", "Share", *map(str.title, roles)]
    return [
        html.P(rule, className="rule", **to_html_attributes(data_testid="selected-rule")),
        build_proportion_bar(palette, training_counts),
        build_note(*link_terms(note)),
        build_table("Facies in the box", header, rows, "numbers totals"),
    ]


def _build_rule_row(
    evaluated: EvaluatedTree, side: Side, node: int, *, is_selected: bool
) -> html.Button:
    content = [
        html.Span(format_premise(evaluated, node)),
        build_prediction_label(evaluated, node),
        html.Small(f"{evaluated.tree.sample_count[node]:,}"),
    ]
    action = create_select_action(evaluated, side, node)
    button = build_button(content, action, "rule-row", pressed=is_selected)
    setattr(button, "data-node", f"{side}:{action['path']}")  # see crossplot/highlight.js
    return button


def build_rule_list(
    evaluated: EvaluatedTree,
    side: Side,
    selected_node: int,
    page_index: int | None,
    set_page_action: Action,
) -> list[Any]:
    """Return a page of rules, largest first. None means the page of `selected_node`.

    Sibling leaves that name the same facies share a rule.
    """
    tree = evaluated.tree
    nodes = np.unique(map_merged_nodes(tree)[tree.splits.leaves])
    nodes = nodes[np.argsort(-tree.sample_count[nodes], kind="stable")]
    selected_nodes = tree.splits.get_path_nodes(selected_node)
    if page_index is None:
        page_index = int(np.isin(nodes, selected_nodes).argmax()) // RULES_PER_PAGE
    last_page_index = (len(nodes) - 1) // RULES_PER_PAGE
    page_index = min(page_index, last_page_index)
    offset = page_index * RULES_PER_PAGE
    buttons = [
        _build_rule_row(evaluated, side, node, is_selected=node in selected_nodes)
        for node in nodes[offset : offset + RULES_PER_PAGE]
    ]
    summary = (
        f"{offset + 1:,}–{offset + len(buttons):,} of "
        f"{format_count(len(nodes), 'rule')}, with training samples"
    )
    pager = build_pager(summary, set_page_action, page_index, last_page_index, "rules")
    return [html.Div(buttons, className="rules"), pager]
