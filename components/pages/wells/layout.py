"""The layouts of the Wells page, and the heading of a field."""

from typing import Any

from dash import html

from components.common.controls import build_button, build_input
from components.common.elements import (
    build_note,
    build_slot,
    build_table,
    to_html_attributes,
)
from components.common.formatting import format_count
from components.common.layout import build_message_page, build_page, build_resume_link
from components.common.widgets import Upload
from components.framework.actions import create_action, create_value_action
from components.pages.wells.state import MAX_NAME_LENGTH, DropZoneState, WellsState
from components.pages.wells.steps import STATUS_SLOT, STEP_SLOT
from core.fields import BUILT_IN_TITLES, OWNER_ONLY_MESSAGE, SYNTHETIC_TITLES
from core.modeling.log_choice import find_playable_logs
from data.errors import DataError
from data.models.field import Field
from data.readers.limits import MAX_BYTES, MAX_ROWS

_LIMITS_TEXT = f"up to {MAX_BYTES // 10**6} MB and {MAX_ROWS:,} rows a field"


def build_drop_zone(field_key: str | None) -> Upload:
    """Return a drop zone that adds files to a field, or creates one if `field_key` is None."""
    return Upload(
        label=f"Drop {'more' if field_key else 'your'} files here, or choose them",
        hint=f"Logs, tops and facies tables as LAS, CSV, TSV, xlsx or a zip; {_LIMITS_TEXT}",
        url="/upload/wells",
        query={"field": field_key} if field_key else {},
        action=create_value_action(DropZoneState.open_upload),
        limit=MAX_BYTES,
        tooLarge=f"it is too large. Cutoffs takes {_LIMITS_TEXT}.",
        multiple=True,
        className="drop slim" if field_key else "drop",
    )


def _describe_source(field_key: str) -> str:
    if field_key not in BUILT_IN_TITLES:
        return "Uploaded"
    return "Synthetic" if field_key in SYNTHETIC_TITLES else "FORCE 2020, North Sea"


def build_field_list(upload_titles: dict[str, str], *, is_owner: bool) -> html.Div:
    rows = [
        [html.A(title, href=f"/wells?field={key}"), _describe_source(key)]
        for key, title in {**upload_titles, **BUILT_IN_TITLES}.items()
    ]
    return build_message_page(
        "Wells",
        "Your own wells",
        "Bring logs with facies, play on them, and take the rules away. The files stay on "
        "the computer that runs Cutoffs.",
        build_drop_zone(None) if is_owner else html.P(OWNER_ONLY_MESSAGE, className="refusal"),
        build_note(
            "Nothing to hand? Try the synthetic teaching field as ",
            html.A("LAS files", href="/samples/teaching.zip"),
            " or ",
            html.A("one CSV table", href="/samples/teaching.csv"),
            ".",
        ),
        build_table("Fields", ["Field", "Source"], rows),
    )


def build_import_progress_layout(title: str) -> html.Div:
    return build_message_page("Wells", title, build_slot("reading"))


def build_field_layout(field_query: str) -> html.Div:
    """Return the frame that every step shares."""
    step_list = html.Nav(
        build_slot("steps"), className="steps", **to_html_attributes(aria_label="Steps")
    )
    return build_page(
        "Wells",
        build_slot("heading", "headline"),
        step_list,
        build_slot(STEP_SLOT, "step-cards"),
        html.Div([build_slot(STATUS_SLOT), build_slot("next-step")], className="step-bar"),
        field_query=field_query,
    )


def _build_delete_buttons(*, is_confirming: bool) -> list[html.Button]:
    toggle = create_action(WellsState.set_option, not is_confirming, option="is_confirming_delete")
    if not is_confirming:
        return [build_button("Delete", toggle, "danger", "Delete this field")]
    return [
        build_button("Delete it and its files", create_action(WellsState.delete_field), "danger"),
        build_button("Keep it", toggle),
    ]


def build_heading(
    title: str,
    field: Field | None,
    *,
    is_editable: bool = False,
    is_last_step: bool = False,
    is_confirming_delete: bool = False,
) -> list[Any]:
    """Return the title, a summary and the buttons. `field` is None until a file yields a well."""
    summary, play_link = "No well could be read yet.", None
    if field:
        row_count = sum(len(well.table) for well in field.wells)
        facies_count = len(field.facies) - len(field.find_blind_only_facies())
        summary = (
            f"{format_count(len(field.wells), 'well')}, {row_count:,} rows, "
            f"{format_count(facies_count, 'facies', 'facies')}. "
        )
        is_built_in = field.key in BUILT_IN_TITLES
        summary += field.credit if is_built_in else "Changes are saved as you make them."
        try:
            find_playable_logs(field)
        except DataError as error:
            summary += f" It cannot be played yet. {error}"
        else:
            class_name = "button primary" if is_last_step else "button"
            play_link = build_resume_link(
                "Play on these wells", f"/?field={field.key}", className=class_name
            )
    if not is_editable:
        return [html.Div([html.H1(title), build_note(summary)]), play_link]
    title_input = build_input(
        "text",
        "Name of the field",
        create_value_action(WellsState.set_title),
        title,
        maxLength=MAX_NAME_LENGTH,
        className="text title",
    )
    buttons = _build_delete_buttons(is_confirming=is_confirming_delete)
    return [html.Div([html.H1(title_input), build_note(summary)]), *buttons, play_link]
