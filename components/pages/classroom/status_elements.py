"""Elements that the Class pages share: the phase list, the timer, and the details for joining."""

import segno
from dash import html

from components.common.elements import build_slot, to_html_attributes
from components.common.widgets import Countdown
from components.framework.fragments import Fragment, create_fragment, create_static_fragment
from core.classroom.models import Classroom, Phase


def build_phase_list(current_phase: Phase) -> html.Ol:
    items = [
        html.Li(
            phase.label,
            **to_html_attributes(aria_current="step" if phase == current_phase else None),
        )
        for phase in Phase
    ]
    return html.Ol(items, className="phases", **to_html_attributes(aria_label="Phases"))


def create_timer_fragment(classroom: Classroom) -> Fragment:
    if classroom.closes_at is None:
        return create_static_fragment([])
    return create_fragment(Countdown, deadline=classroom.closes_at)


def build_submission_status(slot_id: str) -> html.Div:
    """Return the slot for a receipt, between two messages that the browser shows by itself.

    While a submission is unanswered, "Pending" replaces the slot. "Not submitted" appears for an
    unanswered edit, for typing in the same card, and if the slot has an `is-outdated` element.
    """
    pending = "Pending: your submission has not been received yet. Keep this tab open."
    changed = "Your changes are not submitted. Submit again for them to count."
    return html.Div(
        [
            html.P(pending, className="when-pending"),
            build_slot(slot_id, "stack received"),
            html.P(changed, className="when-changed"),
        ],
        className="stack submission-status",
        role="status",
    )


def format_code(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def format_join_address(origin: str) -> str:
    return f"{origin.removeprefix('http://')}/join"


def build_qr_code(origin: str, classroom: Classroom) -> html.Img:
    qr_code = segno.make_qr(f"{origin}/join/{classroom.code}?i={classroom.invite_token}")
    data_uri = qr_code.svg_data_uri(border=2, omitsize=True, light="#fff")
    return html.Img(src=data_uri, alt="QR code for joining the class", className="qr")
