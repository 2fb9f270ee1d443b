"""Free play's reports on the selected tree: its mistakes in validation, and the blind wells."""

from dash import html

from components.common.elements import build_card, build_inline_slot, build_note, build_slot
from components.common.widgets import StaticElements
from components.crossplot import score_report
from components.crossplot.confusion_matrix import build_confusion_matrix
from components.framework.actions import create_value_action
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.pages.play import settings
from components.pages.play.state import PlayState
from core.modeling.experiment import EvaluatedTree
from core.modeling.metrics import evaluate_model
from data.models.field import SCORED_ROLES

_GLOSS = (
    "Recall is the share of a facies' samples that the tree names correctly. Precision is the "
    "share of the samples given that name that deserve it. F1 is their harmonic mean."
)
_REFUSED_WELL_NOTE = (
    "The scoreboard and this matrix count any of its samples that are plotted. The scores by well "
    "and the exports leave it out."
)


def _build_mistakes_card(well_names: str) -> html.Section:
    columns = [build_slot("your-confusion", "stack"), build_slot("cart-confusion", "stack")]
    return build_card(
        f"What was mistaken for what in {well_names}",
        html.Div(columns, className="pair"),
        build_note(_GLOSS),
        class_name="report",
    )


def _build_tree_report(evaluated: EvaluatedTree, title: str) -> StaticElements:
    """Return the confusion matrix, then the scores by facies and by well."""
    field = evaluated.experiment.field
    reports = [r for role in SCORED_ROLES if (r := evaluate_model(evaluated.model, field, role))]
    details = [
        html.Summary("Precision, recall and F1; scores by well"),
        score_report.build_facies_table(reports[-1]),
        score_report.build_well_scores(reports),
    ]
    warnings = [
        html.P(f"{well.reason} {_REFUSED_WELL_NOTE}", className="warning")
        for report in reports
        for well in report.refused_wells
    ]
    matrix = build_confusion_matrix(evaluated, "validation", title)
    content = [*warnings, *matrix, html.Details(details, className="stack why")]
    return StaticElements(content=content)


def _build_blind_card(well_names: list[str], *, is_open: bool) -> html.Section:
    return build_card(
        build_inline_slot("blind-title"),
        *score_report.build_blind_layout(well_names, is_open=is_open),
        tools=build_slot("blind-side"),
        class_name="report",
    )


def create_report_fragments(state: PlayState) -> Fragments:
    params, field, nothing = state.params, state.field, create_static_fragment(None)
    fragments = {"mistakes": nothing, "blind": nothing}
    if params.is_scored:
        fragments |= {
            "mistakes": create_fragment(_build_mistakes_card, field.describe_wells("validation")),
            "your-confusion": create_fragment(_build_tree_report, state.player_tree, "You"),
            "cart-confusion": create_fragment(
                _build_tree_report, state.get_tree("cart"), state.cart_title
            ),
        }
    if well_names := [well.name for well in field.get_wells("blind")]:
        title = "your cutoffs" if params.selected_side == "you" else state.cart_title
        fragments |= {
            "blind": create_fragment(_build_blind_card, well_names, is_open=params.is_blind_open),
            "blind-title": create_static_fragment(f"Blind test of {title}"),
            "blind-side": create_fragment(
                settings.build_side_toggle, params.selected_side, is_scored=params.is_scored
            ),
        }
        toggle = create_value_action(PlayState.set_option, option="is_blind_open")
        fragments |= score_report.create_blind_fragments(
            state.selected_tree.model, field, toggle, is_open=params.is_blind_open
        )
    return fragments
