"""The static layout of the rounds, and the row of round buttons."""

from collections.abc import Sequence

from dash import html

from components.common.controls import build_button
from components.common.elements import build_note, build_slot, to_html_attributes
from components.common.layout import build_page, build_resume_link
from components.common.widgets import ScrollReset
from components.crossplot.viewer import build_sample_cloud
from components.framework.actions import create_action
from components.pages.game.state import RoundState
from components.pages.play import stage
from components.pages.play.parameters import format_free_play_url


def build_round_layout(field_query: str, credit: str, *, is_depth_round: bool) -> html.Div:
    panel = [
        build_slot("progress", "progress-steps"),
        html.Div(
            build_slot("brief", "brief"),
            className="headline",
            **to_html_attributes(aria_live="polite"),
        ),
        build_slot("standing", "standing"),
        None if is_depth_round else build_slot("tree-beside", "tree-beside"),
        build_slot("actions", "actions"),
    ]
    if is_depth_round:
        columns = [build_slot("cart-column", "column"), build_slot("chart-column", "column")]
    else:
        columns = [stage.build_player_column(), build_slot("cart-column", "column")]
    arena = [
        html.Div(panel, className="panel"),
        html.Div(
            [build_slot("legend"), build_slot("sample-caption", "sample-caption aside")],
            className="strip",
        ),
        html.Div(columns, className="columns"),
    ]
    return build_page(
        "Play",
        build_sample_cloud(),
        ScrollReset(id="scroll"),
        html.Div(
            arena, className="arena is-round is-depth" if is_depth_round else "arena is-round"
        ),
        html.Footer(build_note(credit)),
        field_picker=build_resume_link(
            "Free play", format_free_play_url(field_query), className="button mode-link"
        ),
        field_query=field_query,
    )


def build_progress(
    current_number: int, round_count: int, passed_rounds: Sequence[int]
) -> list[html.Div | html.P]:
    buttons = []
    for number in range(1, round_count + 1):
        is_passed, is_current = number in passed_rounds, number == current_number
        buttons.append(
            build_button(
                "✓" if is_passed else str(number),
                None if is_current else create_action(RoundState.start_round, number),
                "step is-passed" if is_passed else "step",
                f"Round {number}, passed" if is_passed else f"Round {number}",
                pressed=is_current,
            )
        )
    return [
        html.P(f"Round {current_number} of {round_count}", className="eyebrow"),
        html.Div(buttons, role="group", **to_html_attributes(aria_label="Rounds")),
    ]
