from components.crossplot.editor import create_editor_fragments
from components.crossplot.payloads import encode_evaluated_tree
from tests.helpers.play import create_play_state


def test_validation_counts_are_sent_only_once_revealed():
    state = create_play_state()
    fragments = create_editor_fragments(state)
    assert "validation.samples" not in fragments
    assert list(fragments["you.tree"].get_content()["leafCounts"]) == ["training"]
    assert list(encode_evaluated_tree(state.player_tree)["leafCounts"]) == ["training"]
    revealed = create_editor_fragments(state, revealed_roles=("training", "validation"))
    assert "validation" in revealed["you.tree"].get_content()["leafCounts"]
