from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score, confusion_matrix
from sklearn.tree import DecisionTreeClassifier

from components.framework.actions import create_action, dispatch_action
from components.pages.play.parameters import PlayParameters
from components.pages.play.state import PlayState
from core.errors import InvalidActionError
from core.fields import load_field
from core.modeling.cutoff_layout import count_cutoffs, count_levels
from tests.helpers.play import create_play_state


def test_a_url_cannot_select_cart_or_the_validation_well_before_scoring():
    params = create_play_state(selected_side="cart", plotted_role="validation").params
    assert (params.selected_side, params.plotted_role) == ("you", "training")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (create_action(PlayState.select_node, side="cart"), "covered"),
        (create_action(PlayState.pick_depth, 1), "covered"),
        (create_action(PlayState.set_plotted_role, "validation"), "covered"),
        ({"type": "get_tree", "side": "cart"}, "Unknown action"),
        ({"type": "set_option", "option": "is_scored", "value": True}, "Unknown option"),
    ],
)
def test_no_action_reveals_cart_before_scoring(action, message):
    with pytest.raises(InvalidActionError, match=message):
        dispatch_action(create_play_state(), action, "/")


def test_each_new_layout_after_scoring_is_a_look():
    state = create_play_state().move_cutoff(70, "").reveal_scores().set_depth(5)
    state = state.move_cutoff(71, "").move_cutoff(71, "").undo_edit()
    assert state.params.look_count == 3
    state = state.hide_scores().move_cutoff(9, "").move_cutoff(10, "").reveal_scores()
    assert state.params.look_count == 4


@pytest.mark.parametrize("cutoffs", ["x60_o_o", "x60_y2.4_o_o_o", "x60_y2.4_o_x30_o_o_o"])
def test_the_verdict_limits_cart_to_the_players_depth_and_leaf_count(cutoffs):
    state = create_play_state(cutoffs=cutoffs, is_scored=True, extra_logs=("NPHI", "DTC"), depth=9)
    training, validation = map(state.experiment.get_samples, ("training", "validation"))
    peer = DecisionTreeClassifier(
        max_depth=count_levels(state.layout), max_leaf_nodes=count_cutoffs(state.layout) + 1
    ).fit(training.matrix, training.facies_indices)
    expected = peer.score(validation.matrix, validation.facies_indices)
    difference = state.player_tree.compare_with_cart().estimate
    assert state.player_tree.compute_score("validation") - difference == pytest.approx(expected)


def test_balanced_accuracy_applies_to_both_sides():
    state = create_play_state(is_scored=True).set_metric("balanced")
    actual = state.experiment.get_samples("validation").facies_indices
    scores = []
    for tree in state.player_tree, state.get_tree("cart"):
        predicted = tree.predict_facies("validation")
        scores.append(tree.compute_score("validation"))
        assert scores[-1] == pytest.approx(balanced_accuracy_score(actual, predicted))
        matrix = tree.compute_confusion_matrix("validation")
        assert (matrix == confusion_matrix(actual, predicted)).all()
    assert state.player_tree.compare_with_cart().estimate == pytest.approx(scores[0] - scores[1])
    baseline = state.experiment.get_baseline_tree()
    assert baseline.compute_score("validation") == pytest.approx(1 / 6)


def test_swapping_the_axes_keeps_the_tree():
    state = create_play_state(cutoffs="x60_y2.4_o_o_o")
    assert state.swap_axes().params.cutoffs == "y60_x2.4_o_o_o"
    assert state.set_axis_log("RHOB", "x").params == state.swap_axes().params
    assert state.set_axis_log("RDEP", "y").undo_edit().params == state.params


def test_a_url_holds_the_whole_state():
    state = create_play_state(seed=4).set_axis_log("DTC", "y").add_cutoff().reveal_scores()
    state = state.set_depth(7).select_node("cart", "yny").zoom_crossplot(2).pick_depth(1900)
    state = state.zoom_tracks(3).set_option(1e-5, "ccp_alpha")
    params = state.set_extra_log(value=True, log_name="NPHI").params
    assert PlayParameters.parse_query(dict(parse_qsl(params.format_query()))) == (params, [])


@given(
    st.dictionaries(
        st.sampled_from(sorted(PlayParameters.get_url_names().values())),
        st.text("xyno_019,.-e", max_size=9),
    )
)
def test_any_query_gives_a_playable_state(query):
    params, invalid_names = PlayParameters.parse_query(query)
    assert set(invalid_names) <= set(query)
    state, _ = PlayState.from_params(params, load_field("teaching"))
    assert 0 <= state.player_tree.compute_score("training") <= 1


def test_scoring_shows_the_verdicts_tree_until_a_depth_is_chosen():
    state = create_play_state(cutoffs="x90_y2.45_y2.05_o_o_o_o", depth=9).reveal_scores()
    assert state.get_tree("cart").compute_score("validation") == pytest.approx(0.657)
    assert state.cart_title == "CART, 3 cutoffs"
    state = state.set_depth(3)
    assert state.get_tree("cart").compute_score("validation") == pytest.approx(0.696)
    assert state.cart_title == "CART, depth 3"
    assert state.set_extra_log(value=True, log_name="NPHI").show_matched_tree().shows_matched_tree


def test_an_unusable_axis_is_refused_with_the_reason():
    field = load_field("teaching")
    wells = list(field.wells)
    wells[2] = replace(wells[2], table=wells[2].table.assign(DTC=float("nan")))
    field = replace(field, wells=tuple(wells), revision="no DTC in Well C")
    state, _ = PlayState.from_params(PlayParameters(), field)
    with pytest.raises(InvalidActionError, match=r"DTC cannot be used on the X axis.*Well C"):
        state.set_axis_log("DTC", "x")


def test_the_tracks_and_a_picked_depth_keep_to_one_of_several_validation_wells():
    field = load_field("teaching")
    wells = (*field.wells[:3], replace(field.wells[3], role="validation"))
    field = replace(field, wells=wells, revision="two validation wells")
    state, _ = PlayState.from_params(PlayParameters(is_scored=True), field)
    for well, first_row in (wells[2], 0), (wells[3], 1000):
        depths = well.table["DEPTH"]
        state = state.set_track_well(well.name).pick_depth(depths[400])
        assert state.picked_row == first_row + 400
        assert state.depth_interval == (depths[0] // 1, depths[999] // 1 + 1)
