"""The static layout of free play. `page.py` fills its slots."""

from typing import Any

from dash import html

from components.common.elements import (
    build_card,
    build_collapsed_card,
    build_slot,
    to_html_attributes,
)
from components.common.layout import build_page, build_resume_link
from components.common.widgets import ScrollReset
from components.crossplot.viewer import build_sample_cloud
from components.framework.query_parameters import LINK_VERSION
from components.pages.field_picker import build_field_picker
from components.pages.play import stage
from data.models.field import Field


def build_play_layout(
    field: Field, field_titles: dict[str, str], field_query: str, new_field_query: str
) -> html.Div:
    rounds_url = f"/?{field_query or f'v={LINK_VERSION}'}&round=1"
    mode = [
        html.P("Free play", className="eyebrow"),
        html.A("New field", href=f"/?{new_field_query}", className="button link"),
        build_resume_link("Play the rounds", rounds_url, className="button link"),
    ]
    panel = [
        build_slot("standing", "standing"),
        build_slot("tree-beside", "tree-beside"),
        build_slot("actions", "actions"),
    ]
    arena = [
        html.Div(mode, className="progress-steps"),
        html.Div(
            build_slot("headline", "brief"),
            className="headline",
            **to_html_attributes(aria_live="polite"),
        ),
        html.Div(panel, className="panel"),
        html.Div([build_slot("legend"), build_slot("strip")], className="strip"),
        html.Div(
            [stage.build_player_column(), build_slot("cart-column", "column")], className="columns"
        ),
        html.Div(
            [build_slot("sample-caption"), build_slot("point-notes", "point-notes")],
            className="sample-caption",
        ),
    ]
    rule_panels = [
        build_card("Selected box", build_slot("box", "stack"), tools=build_slot("side")),
        build_card("Rules", build_slot("rules", "stack")),
    ]
    return build_page(
        "Play",
        build_sample_cloud(),
        ScrollReset(id="scroll"),
        html.Div(arena, className="arena is-free"),
        build_slot("rows"),
        html.Div(rule_panels, className="pair"),
        build_slot("mistakes", "unboxed"),
        build_slot("blind", "unboxed"),
        build_collapsed_card("Settings", build_slot("settings", "form")),
        build_collapsed_card(
            "Take away rules, predictions and pictures", build_slot("exports", "stack")
        ),
        html.Footer(build_slot("footnote")),
        field_picker=build_field_picker(field.key, field_titles),
        field_query=field_query,
    )


def build_scored_panel() -> list[Any]:
    """Return the scores, over the depth chart or the tracks."""
    subject = [build_slot("subject-toggle"), build_slot("slider"), build_slot("subject", "unboxed")]
    return [
        build_sample_cloud("validation"),
        html.Section(
            [build_slot("scoreboard"), build_slot("optimal-caption")], className="card scores"
        ),
        html.Section(subject, className="card depth-card"),
    ]
