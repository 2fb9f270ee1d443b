"""The instructor's controls for a roster and personal codes, in a class or an assignment."""

from dataclasses import dataclass, replace
from typing import Any, Self

from dash import html
from pydantic import BaseModel

from components.common.controls import build_button
from components.common.elements import build_note, build_row
from components.common.formatting import format_count
from components.common.widgets import TextUpload, Upload
from components.framework.actions import action_handler, create_action, create_value_action
from components.framework.page import PageRequest, apply_actions
from core.classroom.enrolments import Enrolments, format_personal_code
from data.readers.roster import MAX_ROSTER_BYTES


class UploadedRoster(BaseModel):
    """The response of /upload/roster."""

    entries: list[tuple[str, str]]
    notes: list[str]


@dataclass(frozen=True)
class EnrolmentState:
    """The actions of the panel. Only the owner's pages apply them."""

    enrolments: Enrolments
    notices: tuple[str, ...] = ()
    has_added_roster: bool = False

    @action_handler
    def add_roster(self, value: UploadedRoster) -> Self:
        added_count = self.enrolments.add_roster(value.entries)
        summary = f"Added {format_count(added_count, 'student')}."
        if known_count := len(value.entries) - added_count:
            summary += f" Already enrolled, and unchanged: {known_count:,}."
        return replace(self, notices=(*self.notices, summary, *value.notes), has_added_roster=True)

    @action_handler
    def reissue_code(self, personal_code: str) -> Self:
        self.enrolments.reissue_code(personal_code)
        notice = "The old code no longer works, and its devices are signed out. All work is kept."
        return replace(self, notices=(*self.notices, notice))

    @action_handler
    def remove_unused_enrolments(self) -> Self:
        notice = f"Removed {format_count(self.enrolments.delete_unused_enrolments(), 'student')}."
        return replace(self, notices=(*self.notices, notice))


def apply_enrolment_actions(
    enrolments: Enrolments, request: PageRequest
) -> tuple[EnrolmentState, PageRequest]:
    """Return the state after the panel's actions, and `request` with only the other actions."""
    panel_request, other_request = request.partition_actions(EnrolmentState)
    state, errors = apply_actions(EnrolmentState(enrolments), panel_request)
    return replace(state, notices=(*errors, *state.notices)), other_request


def build_roster_inputs() -> html.Div:
    options = {
        "url": "/upload/roster",
        "action": create_value_action(EnrolmentState.add_roster),
        "limit": MAX_ROSTER_BYTES,
        "tooLarge": f"a roster may be at most {MAX_ROSTER_BYTES / 1e6:.0f} MB.",
    }
    text_upload = TextUpload(
        label="Paste a roster",
        placeholder="One student on each line: ID, name",
        buttonText="Add these students",
        **options,
    )
    file_row = build_row(
        Upload(label="Upload a roster", className="button", **options),
        build_note("CSV or xlsx. A gradebook export from Moodle or Canvas works as it is."),
    )
    return html.Div([text_upload, file_row], className="stack")


def build_roster_summary(codes_url: str, total_count: int, signed_in_count: int) -> list[Any]:
    if not total_count:
        return []
    summary = f"{signed_in_count:,} of {format_count(total_count, 'student')} signed in."
    remove = create_action(EnrolmentState.remove_unused_enrolments)
    remove_button = build_button("Remove those who never signed in", remove, "danger")
    warning = html.P("Their codes will stop working, and they will have no row in the results.")
    return [
        html.A("Download the personal codes", href=codes_url, download="", className="button"),
        build_note(summary),
        html.Details([html.Summary("Wrong roster?"), warning, remove_button], className="aside")
        if signed_in_count < total_count
        else None,
    ]


def build_personal_code(personal_code: str) -> html.B:
    return html.B(format_personal_code(personal_code), className="personal-code")


def build_reissue_row(personal_code: str) -> html.Div:
    reissue = create_action(EnrolmentState.reissue_code, personal_code)
    return build_row(
        html.Span(["Personal code ", build_personal_code(personal_code)]),
        build_button("Reissue", reissue, label="Reissue the personal code"),
    )
