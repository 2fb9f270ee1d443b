from functools import partial

import pytest

from components.crossplot.history import EMPTY_HISTORY, EditHistory
from core.errors import InvalidActionError
from core.modeling.cutoff_layout import count_cutoffs, count_levels
from tests.helpers.play import create_play_state


def test_the_initial_layout_is_three_poor_cutoffs():
    state = create_play_state()
    assert (count_cutoffs(state.layout), count_levels(state.layout)) == (3, 2)
    cart_score = state.experiment.get_cart_tree(2).compute_score("training")
    assert state.player_tree.compute_score("training") < cart_score - 0.1


def test_edits_can_be_undone_and_redone():
    initial = create_play_state(cutoffs="x60_y2.4_o_o_o")
    edited = initial.move_cutoff(70, "").add_cutoff("n", 1).switch_cutoff_log("y").remove_cutoff("")
    assert count_cutoffs(edited.layout) == 1
    assert edited.undo_edit().undo_edit().undo_edit().undo_edit().layout == initial.layout
    assert edited.undo_edit().undo_edit().redo_edit().redo_edit().layout == edited.layout
    assert edited.reset_cutoffs().undo_edit().layout == edited.layout
    assert not edited.undo_edit().move_cutoff(5, "").history.redo_stack


def test_the_history_is_read_from_json_lists_and_a_malformed_one_is_empty():
    history = EditHistory.from_client_state({"undo_stack": [["GR", "RHOB", None]], "other": 1})
    assert history.undo_stack[0].y_log == "RHOB"
    assert EditHistory.from_client_state({"undo_stack": [["GR"]]}) == EMPTY_HISTORY


def test_an_edit_is_refused_if_its_path_now_names_another_cutoff():
    shown = "x66_y2.443_o_o_y2.41_o_o"
    state = create_play_state(cutoffs=shown).remove_cutoff("", shown)
    for edit in state.remove_cutoff, state.switch_cutoff_log, partial(state.move_cutoff, 70):
        with pytest.raises(InvalidActionError, match="changed before that edit"):
            edit("", shown)
    with pytest.raises(InvalidActionError, match="changed before that edit"):
        state.add_cutoff("y", 0, shown)


def test_an_edit_is_accepted_after_others_that_leave_its_target_in_place():
    shown = "x66_y2.443_o_o_y2.41_o_o"
    state = create_play_state(cutoffs=shown)
    moved = state.move_cutoff(2.5, "n", shown).remove_cutoff("n", shown)
    assert moved.params.cutoffs == "x66_y2.443_o_o_o"
    assert state.remove_cutoff("y", shown).remove_cutoff("n", shown).params.cutoffs == "x66_o_o"


@pytest.mark.parametrize("cutoffs", [None, "x66_y2.443_x30_y2.2_o_o_o_o_y2.41_o_x120_o_o"])
def test_switching_a_log_leaves_samples_in_every_box(cutoffs):
    state = create_play_state(cutoffs=cutoffs)
    switched = state.switch_cutoff_log("")
    root = switched.layout
    assert (root.feature, root.left.feature, root.right.feature) == (1, 0, 0)
    assert count_cutoffs(root) == count_cutoffs(state.layout)
    assert switched.player_tree.tree.sample_count.min() > 0
