from components.crossplot.tree_diagram import build_tree_diagram
from core.modeling.cutoff_layout import get_node_path
from tests.helpers.play import create_play_state


def test_a_deep_tree_folds_to_the_selected_path():
    evaluated = create_play_state().experiment.get_cart_tree()
    leaf = int(evaluated.tree.splits.depth.argmax())
    breadcrumbs, diagram, _ = build_tree_diagram(evaluated, "cart", leaf)
    nodes, path = (
        {node["path"]: node for node in diagram.nodes},
        get_node_path(evaluated.tree, leaf),
    )
    assert breadcrumbs is not None
    assert len(nodes) == 11
    assert [nodes[path[:-level]]["kind"] for level in range(1, 6)] == ["split"] * 5
    assert sum(nodes[path]["counts"]) == evaluated.tree.sample_count[leaf]


def test_five_cutoffs_are_shown_whole():
    state = create_play_state(cutoffs="x20_o_x40_o_x60_o_x80_o_x100_o_o")
    breadcrumbs, diagram = build_tree_diagram(state.player_tree, "you", 0)
    assert breadcrumbs is None
    assert [node["kind"] for node in diagram.nodes] == [*["split", "leaf"] * 5, "leaf"]


def test_carts_thresholds_are_rounded_with_a_note():
    evaluated = create_play_state().experiment.get_cart_tree_at_depth(1)
    _, diagram, note = build_tree_diagram(evaluated, "cart", 0)
    assert diagram.nodes[0]["text"] == "GR ≤ 100"
    assert note.children.startswith("Rounded")
