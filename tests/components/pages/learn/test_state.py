"""The actions of the lessons."""

import pytest

from components.pages.learn.parameters import LessonParameters
from components.pages.learn.registry import LESSONS
from core.errors import InvalidActionError
from core.fields import load_field


def create_state(number, **params):
    state_type = LESSONS[number].state_type
    return state_type.from_params(LessonParameters(**params), load_field("teaching"))


@pytest.mark.parametrize(("number", "expected"), [(1, None), (3, "x60_y2.4_o_o_o")])
def test_cutoffs_over_the_limit_of_a_lesson_are_reset(number, expected):
    assert create_state(number, cutoffs="x60_y2.4_o_o_o").params.cutoffs == expected


def test_setting_one_facies_count_keeps_the_others():
    state = create_state(1).set_facies_count(9, index=3).set_facies_count(1, index=0)
    assert state.facies_counts == (1, 6, 2, 9, 0, 0)


@pytest.mark.parametrize(
    ("cutoffs", "expected"), [("y2.4_o_o", "y2400_o_o"), ("x60_o_o", "x60_o_o")]
)
def test_rescaling_converts_only_a_cutoff_on_the_y_log(cutoffs, expected):
    state = create_state(2, cutoffs=cutoffs).set_y_rescaled(value=True)
    assert state.params.cutoffs == expected
    assert state.set_y_rescaled(value=False).params.cutoffs == cutoffs


def test_typing_a_value_keeps_the_other_and_restarts_the_animation():
    state = create_state(4, step=2)
    edited = state.set_sample_value(2.5, feature=1)
    assert edited.sample.values == (state.sample.values[0], 2.5)
    assert (edited.params.step, edited.params.is_playing) == (0, True)


def test_the_blind_well_opens_once_and_keeps_its_settings():
    state = create_state(5, depth=4, leaf_size_index=2).open_blind_well().set_depth(9)
    assert state.params.blind_settings == (4, 2, 0)
    with pytest.raises(InvalidActionError, match="blind no longer"):
        state.open_blind_well()
