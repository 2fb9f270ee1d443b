"""The projector's layout in each phase. `projector_page.py` fills its slots.

assets/css/7-class.css plays the elements with a `cue-N` class in the order of N.
"""

from typing import Any

from dash import html

from components.common.elements import (
    build_card,
    build_inline_slot,
    build_note,
    build_row,
    build_slot,
    to_html_attributes,
)
from components.common.layout import build_page
from components.common.widgets import Chart, Crossplot
from components.crossplot.viewer import build_sample_cloud
from components.pages.classroom import leaderboard_panels, status_elements
from core.classroom.models import Classroom, Phase

_SECONDS_PER_CUTOFF = 0.6  # the rate at which an animated crossplot draws


def _build_invitation(classroom: Classroom, student_origin: str) -> list[Any]:
    """Show the address even if joining is closed, because a personal code is entered there."""
    address = html.B(status_elements.format_join_address(student_origin))
    code = status_elements.format_code(classroom.code)
    instructions = [
        html.P(["Go to ", address, " and enter"]),
        html.P(code, className="code", **to_html_attributes(data_testid="class-code")),
    ]
    if classroom.is_joining_closed:
        instructions.append(html.P("You need your personal code."))
    return [html.Div(instructions), status_elements.build_qr_code(student_origin, classroom)]


def _build_result_cards() -> list[html.Section]:
    verdict = [html.P(id="verdict", className="verdict"), html.P(id="verdict-note")]
    ranking = [build_slot("podium", "podium"), build_slot("leaderboard", "cue-3")]
    return [
        html.Section([*verdict, leaderboard_panels.build_class_chart()], className="card cue-1"),
        html.Section(ranking, className="card ranking", **to_html_attributes(aria_label="Ranks")),
    ]


def _build_phase_panels(classroom: Classroom, student_origin: str) -> list[Any]:
    progress = html.P(id="count", className="count")
    crossplot = Crossplot(id="bare", label="Crossplot of the training samples")
    chart_label = "Scores against depth, and the students' choices"
    depth_card = build_card(
        "Accuracy against tree depth", Chart(id="curves", label=chart_label, className="fills")
    )
    invitation = _build_invitation(classroom, student_origin)
    match classroom.phase:
        case Phase.JOIN:
            return [
                html.Section(invitation, className="card invitation"),
                html.Section([progress, build_slot("arrivals", "row")], className="card"),
            ]
        case Phase.CUTOFFS:
            legend = build_slot("legend")
            return [
                build_card("The training wells", crossplot, legend, class_name="board-card"),
                html.Section([progress, *invitation], className="card late"),
            ]
        case Phase.REVEAL:
            cart_card = build_card(
                build_inline_slot("cart-name"),
                crossplot,
                tools=html.Span("Everyone's cutoffs are in blue", className="aside cue-1"),
                class_name="board-card",
            )
            return [cart_card, *_build_result_cards()]
        case Phase.DEPTH:
            return [progress, depth_card]
        case Phase.BLIND:
            return [*_build_result_cards(), depth_card]


def build_projector_layout(
    classroom: Classroom, student_origin: str, credit: str, *, shows_entry: bool, is_animated: bool
) -> html.Div:
    if shows_entry:
        class_name, panels = "stage stage-entry", leaderboard_panels.build_entry_cards()
    else:
        class_name = f"stage stage-{classroom.phase.name.lower()}"
        panels = _build_phase_panels(classroom, student_origin)
    drawing_seconds = _SECONDS_PER_CUTOFF * classroom.settings.max_cutoffs
    stage = html.Div(
        panels,
        className=f"{class_name} is-animated" if is_animated else class_name,
        style={"--drawing-time": f"{drawing_seconds:.1f}s"},
        key=class_name,  # a new element restarts the animations
    )
    return build_page(
        "Projector",
        build_sample_cloud(),
        build_row(html.H1(id="heading"), build_inline_slot("timer"), class_name="spread"),
        stage,
        html.Footer(build_note(credit)),
        field_picker=html.B(f"Code {status_elements.format_code(classroom.code)}", className="who"),
        navigation=status_elements.build_phase_list(classroom.phase),
    )


def build_deleted_layout() -> html.Div:
    """Return a page with no link, because the console lists every class's code."""
    message = html.Section(html.H1("This class has been deleted"), className="card lone")
    return build_page("Class", message, navigation=html.Span())
