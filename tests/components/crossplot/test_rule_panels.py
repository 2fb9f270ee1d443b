import json

from components.crossplot.rule_panels import build_node_details, build_rule_list
from components.framework.fragments import create_fragment
from core.modeling.cutoff_layout import find_node
from tests.helpers.play import create_play_state


def render_json(builder, *arguments):
    return json.dumps(create_fragment(builder, *arguments).get_content(), ensure_ascii=False)


def test_only_a_leaf_has_a_conclusion():
    evaluated = create_play_state(cutoffs="x65.3_y2.44_o_o_y2.487_o_o").player_tree
    split, leaf = (
        render_json(build_node_details, evaluated, find_node(evaluated.tree, path), ["training"])
        for path in ("n", "ny")
    )
    assert "GR > 65.3 API" in split
    assert "THEN" not in split
    assert "THEN" in leaf


def test_sibling_leaves_of_one_facies_share_a_rule():
    evaluated = create_play_state(cutoffs="x120_o_x140_o_o").player_tree
    text = render_json(build_rule_list, evaluated, "you", 0, None, {"type": "set_option"})
    assert "of 2 rules" in text
    assert "140" not in text
