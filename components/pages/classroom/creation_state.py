"""The form for a new classroom. `router.py` lets only the owner reach this state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

from components.framework.actions import action_handler
from components.framework.state import PageState
from components.pages.axis_choice import Axis, choose_axis_log
from components.pages.classroom.parameters import CreationParameters
from core.classroom.models import MAX_CHECKS, MAX_TIMER_MINUTES
from core.errors import InvalidActionError
from core.fields import load_field

CreationOption = Literal["title", "field_key", "max_cutoffs"]
CountOption = Literal["max_checks", "timer_minutes"]

_MAX_TEXT_LENGTH = 40


class CountInput(NamedTuple):
    """An input for a whole number from 0 to `maximum`."""

    label: str
    hint: str
    maximum: int


COUNT_INPUTS: Mapping[CountOption, CountInput] = frozendict(
    {
        "max_checks": CountInput("Validation checks", "for each student", MAX_CHECKS),
        "timer_minutes": CountInput("Timer", "minutes for placing cutoffs", MAX_TIMER_MINUTES),
    }
)


@dataclass(frozen=True)
class CreationState(PageState[CreationParameters, CreationOption]):
    """`invalid_texts` stay in their inputs, and prevent creation until they are corrected."""

    option_names = get_args(CreationOption)

    invalid_texts: Mapping[str, str] = frozendict()  # by CountOption
    creation_key: str | None = None  # the idempotency key of an accepted `create_classroom`

    @action_handler
    def set_axis_log(self, value: str, axis: Axis) -> Self:
        field = load_field(self.params.field_key, is_owner=True)
        x_log, y_log = choose_axis_log(field, (self.params.x_log, self.params.y_log), axis, value)
        return self.with_params(x_log=x_log, y_log=y_log)

    @action_handler
    def set_count(self, value: str, option: CountOption) -> Self:
        """Set `option` to the number in `value`. An empty input means none."""
        text = value.strip()[:_MAX_TEXT_LENGTH] or "0"
        other_texts = {name: old for name, old in self.invalid_texts.items() if name != option}
        if not text.isdecimal() or int(text) > COUNT_INPUTS[option].maximum:
            return replace(self, invalid_texts=other_texts | {option: text})
        return replace(self.with_params(**{option: int(text)}), invalid_texts=other_texts)

    @action_handler
    def create_classroom(self, *, idempotency_key: str = "") -> Self:
        for option, (label, _, maximum) in COUNT_INPUTS.items():
            if option in self.invalid_texts:
                raise InvalidActionError(
                    f"The class was not created. {label}: “{self.invalid_texts[option]}” is not a "
                    f"whole number from 0 to {maximum}."
                )
        return replace(self, creation_key=idempotency_key)
