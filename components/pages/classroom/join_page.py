"""The forms by which a student joins: the classroom's code, then a name or personal code."""

from dataclasses import dataclass, replace
from typing import Self

from dash import html

from components.common.controls import build_button, build_input
from components.common.elements import build_note, build_row
from components.common.layout import build_message_page
from components.framework.actions import action_handler, create_action, create_value_action
from components.framework.fragments import create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions
from core.assignments.models import CODE_LENGTH as ASSIGNMENT_CODE_LENGTH
from core.classroom.models import MAX_CODE_LENGTH, MAX_NAME_LENGTH, Classroom, normalise_code
from core.classroom.repository import JOINING_CLOSED_MESSAGE

_CLOSED_REFRESH_SECONDS = 3
_MAX_TEXT_LENGTH = 200


@dataclass(frozen=True)
class TextFormState:
    """A form with one text input and a submit button, and maybe the same for a personal code."""

    text: str = ""
    personal_code: str = ""
    is_submitted: bool = False
    is_signing_in: bool = False

    @action_handler
    def set_text(self, value: str) -> Self:
        return replace(self, text=value[:_MAX_TEXT_LENGTH])

    @action_handler
    def submit_form(self) -> Self:
        return replace(self, is_submitted=True)

    @action_handler
    def set_personal_code(self, value: str) -> Self:
        return replace(self, personal_code=value[:_MAX_TEXT_LENGTH])

    @action_handler
    def sign_in(self) -> Self:
        return replace(self, is_signing_in=True)


def read_form(request: PageRequest) -> TextFormState:
    """Return the form after the actions of `request`. Other pages' actions are ignored."""
    text, code = (str(request.client_state.get(key, "")) for key in ("text", "personal_code"))
    form, _ = apply_actions(TextFormState(text, code), request)
    return form


def _fill_form(response: PageResponse, form: TextFormState) -> PageResponse:
    fragments = {"answer.value": create_static_fragment(form.text)}
    return replace(response, fragments=fragments, client_state={"text": form.text})


def render_empty_code_form(*notices: str) -> PageResponse:
    layout = create_fragment(
        _build_form,
        title="Join a class",
        label="Class code",
        button_text="Go",
        max_length=MAX_CODE_LENGTH,
        hint="It is on the projector. Instructors: open the owner's link that the cutoffs command "
        "printed.",
    )
    return PageResponse("Join a class", "/join", layout, notices=notices)


def render_code_form(request: PageRequest) -> PageResponse:
    form = read_form(request)
    response, code = _fill_form(render_empty_code_form(), form), normalise_code(form.text)
    url = f"/homework/{code}" if len(code) == ASSIGNMENT_CODE_LENGTH else f"/join/{code}"
    return replace(response, redirect_url=url if form.is_submitted and code else None)


def _fill_personal_code(response: PageResponse, form: TextFormState) -> PageResponse:
    fragment = create_static_fragment(form.personal_code)
    return replace(
        response,
        fragments={**response.fragments, "personal-code.value": fragment},
        client_state={**response.client_state, "personal_code": form.personal_code},
    )


def render_name_form(
    classroom: Classroom, form: TextFormState, *notices: str, is_signed_in: bool
) -> PageResponse:
    layout = create_fragment(
        _build_form,
        title=classroom.title,
        label="Your name or team name",
        button_text="Join",
        max_length=MAX_NAME_LENGTH,
        hint="The class will see it. A nickname is fine.",
        accepts_personal_code=not is_signed_in,
    )
    url = _format_invite_url(classroom)
    response = _fill_form(PageResponse(classroom.title, url, layout, notices=notices), form)
    return response if is_signed_in else _fill_personal_code(response, form)


def render_closed_page(classroom: Classroom, form: TextFormState, *notices: str) -> PageResponse:
    """Return a page that becomes the name form if the instructor opens joining again."""
    layout = create_fragment(_build_closed_page, classroom.title)
    url = _format_invite_url(classroom)
    response = PageResponse(
        classroom.title, url, layout, notices=notices, refresh_seconds=_CLOSED_REFRESH_SECONDS
    )
    return _fill_personal_code(response, form)


def _build_closed_page(title: str) -> html.Div:
    advice = "If you are on its roster, or have joined before, enter your personal code."
    row = _build_personal_code_row("primary")
    return build_message_page("Class", title, JOINING_CLOSED_MESSAGE, advice, row)


def _build_personal_code_row(button_class: str = "") -> html.Div:
    sign_in = create_action(TextFormState.sign_in)
    set_code = create_value_action(TextFormState.set_personal_code)
    text_input = build_input(
        "text", "Personal code", set_code, "", element_id="personal-code", submit_action=sign_in
    )
    return build_row(
        html.Label(["Personal code", text_input], className="stack tight"),
        build_button("Continue", sign_in, button_class),
        class_name="one-box",
    )


def _format_invite_url(classroom: Classroom) -> str:
    return f"/join/{classroom.code}?i={classroom.invite_token}"


def _build_form(
    *,
    title: str,
    label: str,
    button_text: str,
    max_length: int,
    hint: str,
    accepts_personal_code: bool = False,
) -> html.Div:
    submit = create_action(TextFormState.submit_form)
    text_input = build_input(
        "text",
        label,
        create_value_action(TextFormState.set_text),
        "",
        element_id="answer",
        submit_action=submit,
        maxLength=max_length,
        autoFocus=True,
    )
    controls = build_row(
        html.Label([label, text_input], className="stack tight"),
        build_button(button_text, submit, "primary"),
        class_name="one-box",
    )
    resumption = None
    if accepts_personal_code:
        summary = html.Summary("I have a personal code")
        resumption = html.Details([summary, _build_personal_code_row()])
    return build_message_page("Class", title, controls, build_note(hint), resumption)
