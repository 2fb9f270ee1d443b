"""The instructor's list of classrooms, and the form for a new one."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from dash import html

from components.common.controls import InputType, build_button, build_labelled_input
from components.common.elements import build_row, build_slot, build_table
from components.common.formatting import format_count
from components.common.layout import build_message_page
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.classroom.creation_state import (
    COUNT_INPUTS,
    CountOption,
    CreationOption,
    CreationState,
)
from components.pages.classroom.parameters import CreationParameters
from components.pages.field_loading import describe_invalid_parameters
from core.classroom.creation import create_classroom, list_unusable_wells, validate_wells
from core.classroom.models import (
    DEFAULT_TITLE,
    MAX_CUTOFFS,
    MAX_TITLE_LENGTH,
    Classroom,
    create_layout_limits,
)
from core.classroom.repository import ClassroomRepository
from core.fields import list_field_titles, load_field
from core.modeling.log_choice import find_playable_logs
from data.datasets.force import FORCE_FIELDS, NotDownloadedError
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY
from data.errors import UserError
from data.models.field import Field


def describe_field_privacy(field_key: str) -> str:
    """Return what students can find out about the field's held-out wells."""
    if field_key in FORCE_FIELDS:
        return (
            "This field's labels are public, so students can look up the held-out wells. Until "
            "the reveal, this server opens the field only for you."
        )
    if field_key == RANDOM_GEOLOGY_KEY:
        return "The class gets its own secret geology, so cutoffs from Play and Learn will not fit."
    if field_key == "teaching":
        return (
            "The class gets its own samples, but of the geology that Play and Learn show, so good "
            "cutoffs can be copied from there."
        )
    return "Students can reach this field only through the class, and see only its training wells."


def _read_invalid_texts(request: PageRequest) -> dict[str, str]:
    stored_texts = request.client_state
    return {option: str(stored_texts[option]) for option in COUNT_INPUTS if option in stored_texts}


def render_creation_page(request: PageRequest, repository: ClassroomRepository) -> PageResponse:
    params, invalid_names = CreationParameters.parse_query(request.query)
    state, notices = apply_actions(CreationState(params, _read_invalid_texts(request)), request)
    params, redirect_url = state.params, None
    notices = describe_invalid_parameters(invalid_names) + notices
    if state.creation_key is not None and not notices:  # a notice means that a setting was refused
        try:
            field = load_field(params.field_key, is_owner=True)
            settings = params.classroom_settings
            classroom = create_classroom(repository, settings, field, state.creation_key)
            redirect_url = f"/class/{classroom.code}"
        except UserError as error:
            notices.append(f"The class was not created. {error}")
    log_names = list(params.logs)
    try:
        field = load_field(params.field_key, is_owner=True)
        if params.x_log != params.y_log:
            x_log, y_log = find_playable_logs(field, params.logs)
            params = params.with_changes(x_log=x_log, y_log=y_log)
        log_names = [log.name for log in field.logs]
        validate_wells(field, params.logs)
        advice = create_fragment(_build_field_advice, field, params.logs)
    except NotDownloadedError:
        message = "These wells have not been downloaded yet."
        advice = create_fragment(_build_field_error, params.field_key, message)
    except UserError as error:
        advice = create_fragment(_build_field_error, params.field_key, str(error))
    titles = list_field_titles(is_owner=True)
    form = create_fragment(_build_form, params, state.invalid_texts, titles, log_names)
    return PageResponse(
        "Classes",
        join_url("/class", params.format_query()),
        create_fragment(_build_layout, repository.list_classrooms()),
        {"plan": form, "advice": advice},
        notices,
        state.invalid_texts,
        redirect_url=redirect_url,
    )


def _build_layout(classrooms: Sequence[Classroom]) -> html.Div:
    rows = [
        [
            html.A(classroom.title, href=f"/class/{classroom.code}"),
            classroom.code,
            classroom.phase.label,
            f"{datetime.fromtimestamp(classroom.created_at):%d %b %Y}",
        ]
        for classroom in classrooms
    ]
    header = ["Your classes", "Code", "Phase", "Created"]
    return build_message_page(
        "Class",
        "Run a class",
        "Students join from their own devices, place cutoffs, and try to beat "
        "CART. Nobody needs an account.",
        build_slot("plan", "form single"),
        build_slot("advice", "stack"),
        build_row(
            build_button(
                "Create the class", create_action(CreationState.create_classroom), "primary"
            ),
            html.A("Set homework", href="/homework"),
        ),
        build_table("Your classes", header, rows) if rows else None,
    )


def _build_form(
    params: CreationParameters,
    invalid_texts: Mapping[str, str],
    field_titles: Mapping[str, str],
    log_names: Sequence[str],
) -> list[html.Label]:
    def build_option(
        input_type: InputType, label: str, option: CreationOption, **input_options: Any
    ) -> html.Label:
        action = create_value_action(CreationState.set_option, option=option)
        value = getattr(params, option)
        return build_labelled_input(input_type, label, action, value, **input_options)

    logs = {name: name for name in log_names}
    set_x_log = create_value_action(CreationState.set_axis_log, axis="x")
    set_y_log = create_value_action(CreationState.set_axis_log, axis="y")
    cutoff_counts = {
        count: f"{count}, in {format_count(create_layout_limits(count).max_levels, 'level')}"
        for count in range(1, MAX_CUTOFFS + 1)
    }
    return [
        build_option(
            "text", "Title", "title", placeholder=DEFAULT_TITLE, maxLength=MAX_TITLE_LENGTH
        ),
        build_option("select", "Field", "field_key", options=field_titles),
        build_labelled_input("select", "X axis", set_x_log, params.x_log, options=logs),
        build_labelled_input("select", "Y axis", set_y_log, params.y_log, options=logs),
        build_option(
            "select", "Cutoffs", "max_cutoffs", hint="CART gets the same", options=cutoff_counts
        ),
        *(_build_count_input(option, params, invalid_texts) for option in COUNT_INPUTS),
    ]


def _build_count_input(
    option: CountOption, params: CreationParameters, invalid_texts: Mapping[str, str]
) -> html.Label:
    """Return a text input, because a number input would discard a value that it cannot parse."""
    label, hint, maximum = COUNT_INPUTS[option]
    is_invalid = option in invalid_texts
    return build_labelled_input(
        "text",
        label,
        create_value_action(CreationState.set_count, option=option),
        invalid_texts.get(option, str(getattr(params, option) or "")),
        f"Use a whole number from 0 to {maximum}" if is_invalid else hint,
        className="number",
        inputMode="numeric",
        placeholder="none",
        aria_invalid="true" if is_invalid else None,
    )


def _build_field_error(field_key: str, message: str) -> list[html.P]:
    link = html.A("Open the field", href=f"/wells?field={field_key}")
    return [html.P([message, " ", link], className="refusal")]


def _build_field_advice(field: Field, logs: tuple[str, str]) -> list[html.P]:
    warnings = [
        f"{sentence} It will be left out."
        for sentence in list_unusable_wells(field, logs, "training")
    ]
    if not field.get_wells("blind"):
        warnings.append(
            "It has no blind well, so the last phase will have nothing to open. "
            "Choose one on the Wells page."
        )
    class_name = "refusal" if warnings or field.key in (*FORCE_FIELDS, "teaching") else "aside"
    return [html.P(" ".join([describe_field_privacy(field.key), *warnings]), className=class_name)]
