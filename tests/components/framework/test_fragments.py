import copy
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from dash import html

from components.framework.callback import _inline_fragments
from components.framework.fragments import create_fragment, create_static_fragment
from core.fields import load_field
from core.modeling.experiment import Experiment


@dataclass(frozen=True)
class WithoutCacheKey:
    value: int


def build_list(*items):
    return list(items)


def build_reversed_list(*items):
    return list(reversed(items))


@pytest.mark.parametrize(
    "argument", [np.zeros(5000), lambda: 1, WithoutCacheKey(1), [{"nested": np.zeros(2)}], {1}]
)
def test_an_argument_without_a_cache_key_is_rejected(argument):
    with pytest.raises(TypeError, match="has no cache key"):
        create_fragment(build_list, argument)


@pytest.mark.parametrize("builder", [lambda: 1, partial(build_list, 1), "text".upper])
def test_a_builder_that_could_hold_state_is_rejected(builder):
    with pytest.raises(TypeError, match="not a module-level function"):
        create_fragment(builder)


def test_different_arguments_have_different_keys():
    experiment = Experiment(load_field("teaching"), ("GR", "RHOB"))
    long_list = list(range(5000))
    values = [
        *(1, 1.0, True, "1", b"1", None, "None", [1], [[1]], ["1,2"], ["1", "2"], "\ud800"),
        *({"a": 1}, {"a": 2}, [("a", 1)], long_list, [*long_list[:2500], -1, *long_list[2501:]]),
        experiment,
        experiment.with_settings(ccp_alpha=0.1),
        Experiment(load_field("teaching", seed=1), ("GR", "RHOB")),
        experiment.get_samples("training"),
        experiment.get_samples("validation"),
        experiment.get_cart_tree(1),
        experiment.get_cart_tree(2),
    ]
    for first, second in combinations(values, 2):
        assert create_static_fragment(first).key != create_static_fragment(second).key


def test_a_key_depends_on_the_builder_and_not_on_object_identity():
    key = create_fragment(build_list, [1], 2).key
    assert key == create_fragment(build_list, [1], np.int64(2)).key
    assert key != create_fragment(build_reversed_list, [1], 2).key


def build_outer_slot():
    return [html.Div(html.Div(id="slot"))]


def test_inlining_does_not_change_the_cached_fragment():
    outer = create_fragment(build_outer_slot)
    expected_content = copy.deepcopy(outer.get_content())
    inlined = _inline_fragments(outer, {"slot": {"children": create_fragment(build_list, 1)}})
    assert inlined[0]["props"]["children"]["props"]["children"] == [1]
    assert outer.get_content() == expected_content
