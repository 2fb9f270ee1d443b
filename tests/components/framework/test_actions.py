import re
from dataclasses import dataclass, replace
from typing import Self

import pytest

from components.crossplot.state import CrossplotState
from components.framework.actions import (
    action_handler,
    create_action,
    create_value_action,
    get_action_handlers,
)
from components.framework.page import PageRequest, apply_actions
from components.pages.assignments.work_state import WorkState
from components.pages.classroom.student_state import StudentState
from components.pages.router import ClientNotices
from tests.helpers.paths import PROJECT_ROOT


@dataclass(frozen=True)
class Counter:
    total: int = 0

    @action_handler
    def add_product(self, value: int, factor: int = 1) -> Self:
        return replace(self, total=self.total + value * factor)

    @action_handler
    def clear_total(self, reason: str = "") -> Self:
        return Counter()

    def set_total(self, total: int) -> Self:
        return Counter(total)


def apply_to_counter(*actions):
    return apply_actions(Counter(), PageRequest("/wells", {}, actions))


def test_an_action_names_its_handler_and_arguments():
    expected = {"type": "add_product", "value": 2, "factor": 3}
    assert create_action(Counter.add_product, 2, factor=3) == expected
    assert create_value_action(Counter.add_product, 3) | {"value": 2} == expected
    assert apply_to_counter(expected, expected) == (Counter(12), [])


def test_only_a_registered_handler_makes_an_action():
    with pytest.raises(TypeError, match=r"Counter\.set_total is not marked"):
        create_action(Counter.set_total, 1)
    with pytest.raises(TypeError, match="is 'reason'; expected 'value'"):
        create_value_action(Counter.clear_total)


@pytest.mark.parametrize("action_type", ["place", "set_total", "total", "__init__"])
def test_an_unknown_action_is_named_in_a_notice(action_type):
    notice = f"Unknown action '{action_type}' for page /wells."
    assert apply_to_counter({"type": action_type}) == (Counter(), [notice])


def test_an_invalid_argument_gives_a_notice_and_later_actions_still_apply():
    state, notices = apply_to_counter(
        {"type": "add_product", "value": "many"}, create_action(Counter.add_product, 4)
    )
    assert (state, notices) == (
        Counter(4),
        ["“many” cannot be used: it should be a valid integer."],
    )


def test_each_action_that_javascript_creates_matches_a_handler():
    source = (PROJECT_ROOT / "assets/js/actions.js").read_text()
    actions = re.findall(r'\{ type: "(\w+)"([\w, ]*) \}', source)
    assert len(actions) == source.count("export ")
    handlers = get_action_handlers(CrossplotState) | get_action_handlers(ClientNotices)
    for action_type, arguments in actions:
        parameters = handlers[action_type].__annotations__.keys() - {"return"}
        assert set(arguments.split(", ")[1:]) == parameters


def read_javascript_type_sets():
    source = (PROJECT_ROOT / "assets/js/action_kinds.js").read_text()
    sets = re.findall(r"export const (\w+) = new Set\(\[(.*?)\]\)", source, re.DOTALL)
    assert len(sets) == source.count("export ")
    return {name: set(re.findall(r'"(\w+)"', items)) for name, items in sets}


def list_handler_names():
    """Read the source, because pages are imported lazily and so register their handlers late."""
    sources = (path.read_text() for path in (PROJECT_ROOT / "components").rglob("*.py"))
    return set(re.findall(r"@action_handler\s+(?:@\w+\s+)*def (\w+)", "".join(sources)))


def test_each_type_that_javascript_classifies_has_a_handler():
    assert set().union(*read_javascript_type_sets().values()) - list_handler_names() == set()


def test_javascript_classifies_each_action_that_submits_creates_or_destroys():
    type_sets, names = read_javascript_type_sets(), list_handler_names()
    assert {name for name in names if name.startswith("submit_")} == type_sets["SUBMISSION_TYPES"]
    prefixes = "check_", "create_", "delete_", "remove_"
    expected_types = {name for name in names if name.startswith(prefixes)}
    assert expected_types - type_sets["NON_REPEATABLE_TYPES"] == set()


def test_each_action_of_a_student_is_an_edit_or_a_submission_or_leaves_the_answer_unchanged():
    type_sets = read_javascript_type_sets()
    names = {*get_action_handlers(StudentState), *get_action_handlers(WorkState)}
    assert names - type_sets["EDIT_TYPES"] - type_sets["SUBMISSION_TYPES"] == {
        *("check_validation", "open_adjacent_entry", "open_entry", "open_part", "select_node"),
        *("select_point", "set_option", "set_zoom", "sign_out", "zoom_crossplot"),
    }
