"""The two crossplots with their trees, which the rounds and free play share."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.elements import build_card, build_slot
from components.common.facies import build_legend
from components.common.formatting import format_count
from components.common.widgets import Crossplot
from components.crossplot.editor import build_editor_card
from components.crossplot.parameters import Side
from components.crossplot.payloads import encode_evaluated_tree, encode_frame
from components.crossplot.state import CrossplotState
from components.crossplot.tree_diagram import build_tree_diagram
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import Role

type _State = CrossplotState[Any, Any]


def build_player_column() -> html.Div:
    return html.Div([build_editor_card(), build_slot("tree-below", "unboxed")], className="column")


def _build_tree_card(element_id: str, title: str) -> html.Section:
    return html.Section([html.H3(title), build_slot(element_id)], className="card tree-card")


def _build_cart_column(*, has_diagram: bool) -> list[Any]:
    card = build_card(
        "CART, the algorithm",
        Crossplot(id="cart", side="cart", label="Crossplot with CART's boxes"),
        tools=build_slot("cart-size", "aside"),
        class_name="board-card cart-card",
    )
    return [card, _build_tree_card("cart-diagram", "CART's tree") if has_diagram else None]


def _create_diagram_fragment(state: _State, side: Side) -> Fragment:
    selected_node = state.selected_node if state.params.selected_side == side else 0
    return create_fragment(build_tree_diagram, state.get_tree(side), side, selected_node)


def create_player_tree_fragments(state: _State, *, is_beside: bool) -> Fragments:
    """Put the player's compact tree beside the crossplot, or else below it."""
    card, nothing = (
        create_fragment(_build_tree_card, "diagram", "Your tree"),
        create_static_fragment(None),
    )
    return {
        "tree-beside": card if is_beside else nothing,
        "tree-below": nothing if is_beside else card,
        "diagram": _create_diagram_fragment(state, "you"),
    }


def create_cart_fragments(
    state: _State,
    drawn_tree: EvaluatedTree,
    revealed_roles: Sequence[Role],
    *,
    is_zoomable: bool = False,
    has_diagram: bool = True,
    **view_options: Any,
) -> Fragments:
    """Fill the `cart-column` slot, except for `cart-size`.

    `drawn_tree` is CART's whole tree if `view_options` truncate it.
    """
    params = state.params
    selected_path = params.selected_path if params.selected_side == "cart" else None
    return {
        "cart-column": create_fragment(_build_cart_column, has_diagram=has_diagram),
        "cart.frame": create_fragment(
            encode_frame,
            state.experiment.scales,
            state.field.public_facies,
            params.zoom,
            zoomable=is_zoomable,
        ),
        "cart.tree": create_fragment(encode_evaluated_tree, drawn_tree, revealed_roles),
        "cart.view": create_static_fragment(
            {"cloud": "training", "selected": selected_path} | view_options
        ),
        **({"cart-diagram": _create_diagram_fragment(state, "cart")} if has_diagram else {}),
    }


def describe_tree_size(evaluated: EvaluatedTree) -> str:
    tree = evaluated.tree
    return f"Depth {tree.max_depth}, {format_count(tree.n_leaves, 'box', 'boxes')}"


def _build_facies_legend(experiment: Experiment, roles: Sequence[Role]) -> html.Div:
    return build_legend(experiment.list_facies(roles))


def create_legend_fragment(experiment: Experiment, roles: Sequence[Role]) -> Fragment:
    """Return the legend of the facies that occur in `roles`, which reveals no other well's."""
    return create_fragment(_build_facies_legend, experiment, roles)
