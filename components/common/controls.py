"""Buttons and inputs. Each sends an action; see `components.framework.actions`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from dash import html

from components.common.elements import build_note, build_row, to_html_attributes
from components.common.widgets import Control, Live
from components.framework.actions import Action

type InputType = Literal["select", "checkbox", "range", "color", "text", "number"]


def build_button(
    content: Any,
    action: Action | None,
    class_name: str = "",
    label: str | None = None,
    *,
    pressed: bool | None = None,
    focus_key: str | None = None,
) -> html.Button:
    """Return a button, which is disabled if `action` is None. `label` is its accessible name.

    A button that replaces another with the same `focus_key` inherits its keyboard focus.
    """
    action_json = json.dumps(action) if action else None
    return html.Button(
        content,
        type="button",
        className=f"button {class_name}",
        disabled=action is None,
        **to_html_attributes(
            title=label,
            data_action=action_json,
            data_key=focus_key or label or action_json,
            aria_label=label,
            aria_pressed=None if pressed is None else str(pressed).lower(),
        ),
    )


class Toggle(NamedTuple):
    """One button of a toggle group."""

    text: str
    action: Action | None
    is_pressed: bool


def build_toggle_group(label: str, toggles: Iterable[Toggle]) -> html.Div:
    buttons = [
        build_button(toggle.text, toggle.action, pressed=toggle.is_pressed) for toggle in toggles
    ]
    return html.Div(
        buttons, className="switch", role="group", **to_html_attributes(aria_label=label)
    )


def build_option_group(
    label: str, value_action: Action, value: Any, options: Mapping[Any, str]
) -> html.Div:
    """Return a toggle group that sends `value_action` with the key of the chosen option."""
    toggles = [
        Toggle(text, {**value_action, "value": key}, key == value) for key, text in options.items()
    ]
    return build_toggle_group(label, toggles)


def build_input(
    input_type: InputType,
    label: str,
    value_action: Action,
    value: Any,
    *,
    element_id: str | None = None,
    options: Mapping[Any, str] | None = None,
    signal: str | None = None,
    value_labels: Sequence[str] | None = None,
    submit_action: Action | None = None,
    is_previewed: bool = False,
    **attributes: Any,
) -> Control:
    """Return an input whose `label` is not visible. It sends `value_action` with its value.

    `signal` publishes the value in the browser before the server has it, `value_labels` name the
    positions of a range for screen readers, and Enter sends `submit_action`. A number input whose
    `value` is an int takes counts; see `normalise_number`. A range `is_previewed` if the browser
    shows its effect from `signal` alone, so that its request can wait until it rests.
    """
    return Control(
        id=element_id,
        kind=input_type,
        action=dict(value_action),
        value=value,
        options=None if options is None else list(options.items()),
        signal=signal,
        texts=value_labels,
        submit=submit_action,
        isPreviewed=is_previewed or None,
        isInteger=(input_type == "number" and isinstance(value, int)) or None,
        attributes={"className": input_type} | to_html_attributes(aria_label=label, **attributes),
    )


def build_labelled_input(
    input_type: InputType,
    label: str,
    value_action: Action,
    value: Any,
    hint: str = "",
    **input_options: Any,
) -> html.Label:
    """Return `build_input` with `label` and `hint` beside it."""
    caption = html.Span([label, html.Small(hint)] if hint else [label])
    control = build_input(input_type, label, value_action, value, **input_options)
    children = [control, caption] if input_type == "checkbox" else [caption, control]
    return html.Label(children, className=f"labelled has-{input_type}")


def build_slider(
    label: str,
    value_action: Action,
    value: int,
    value_labels: Sequence[str],
    signal: str,
    minimum: int = 1,
    *,
    is_previewed: bool = False,
) -> html.Label:
    """Return a slider with one position for each of `value_labels`, numbered from `minimum`."""
    control = build_input(
        "range",
        label,
        value_action,
        value,
        signal=signal,
        value_labels=list(value_labels),
        min=minimum,
        max=minimum + len(value_labels) - 1,
        is_previewed=is_previewed,
    )
    readout = Live(
        signal=signal,
        texts=list(value_labels),
        first=minimum,
        text=value_labels[value - minimum],
        attributes={"className": "reading"},
    )
    return html.Label([html.Span(label), control, readout], className="labelled slider")


def build_pager(
    summary: str, value_action: Action, page_index: int, last_page_index: int, item_name: str
) -> html.Div:
    """Return `summary`, with buttons that send `value_action` with an adjacent page's index."""
    buttons = [
        build_button(
            text,
            {**value_action, "value": index} if 0 <= index <= last_page_index else None,
            "quiet",
            f"{text} {item_name}",
        )
        for text, index in (("Previous", page_index - 1), ("Next", page_index + 1))
        if last_page_index
    ]
    return build_row(build_note(summary), *buttons, class_name="spread")
