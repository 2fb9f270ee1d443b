"""The leaderboard, and one entry beside CART's tree, for all three roles."""

from collections.abc import Mapping
from typing import Any

from dash import html

from components.common.controls import build_button
from components.common.elements import build_card, build_inline_slot, build_note, build_slot
from components.common.facies import build_legend
from components.common.figures import DEFAULT_FONT_SIZE
from components.common.formatting import format_count
from components.common.widgets import Chart, Crossplot
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.viewer import create_sample_fragments, create_viewer_fragments
from components.framework.actions import Action
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from components.pages.classroom.charts import build_rank_change_figure, build_score_histogram
from components.pages.classroom.leaderboard_table import build_leaderboard_table, format_score
from core.classroom.leaderboard import Leaderboard, LeaderboardRow
from core.modeling.cutoff_layout import parse_layout
from core.modeling.experiment import Experiment
from data.caching import cache_results


def build_class_chart() -> Chart:
    """Return the target of `create_class_chart_fragments`."""
    return Chart(id="spread", label="The class's scores", className="fills")


def create_class_chart_fragments(
    leaderboard: Leaderboard, font_size: int = DEFAULT_FONT_SIZE
) -> Fragments:
    is_blind = leaderboard.is_ranked_on_blind
    build_figure = build_rank_change_figure if is_blind else build_score_histogram
    return {"spread.figure": create_fragment(build_figure, leaderboard, font_size)}


def build_ranking_cards() -> list[html.Section]:
    return [
        build_card("Leaderboard", build_slot("leaderboard", "stack")),
        build_card("The whole class", build_class_chart()),
    ]


def create_ranking_fragments(leaderboard: Leaderboard, open_action: Action) -> Fragments:
    """Fill `build_ranking_cards`. A name sends `open_action` with its entry's index as value."""
    return {
        "leaderboard": create_fragment(_build_leaderboard, leaderboard, open_action),
        **create_class_chart_fragments(leaderboard),
    }


def build_entry_cards() -> list[html.Section]:
    """Return the cards. The caller may fill the slot "browse" with `build_entry_navigation`."""
    return [
        build_card(
            build_inline_slot("opened-name"),
            Crossplot(id="opened", label="Crossplot with the open entry's boxes"),
            html.P(id="opened-reason", className="reasoning"),
            tools=build_slot("browse", "row tight"),
            class_name="board-card",
        ),
        build_card(
            build_inline_slot("cart-name"),
            Crossplot(id="cart", label="Crossplot with CART's boxes"),
            build_slot("cart-legend", "row board-foot"),
            class_name="board-card",
        ),
    ]


def create_entry_tree_fragment(experiment: Experiment, layout: str) -> Fragment:
    """Return a fragment whose key has no leaderboard, so that it can be built before the reveal."""
    return create_fragment(_encode_layout, experiment, layout)


def _format_entry_title(leaderboard: Leaderboard, name: str, row: LeaderboardRow) -> str:
    return f"{name}: {format_score(leaderboard, row.ranking_score)} on {leaderboard.well_names}"


@cache_results(16)
def _create_shared_entry_fragments(
    leaderboard: Leaderboard, font_size: int
) -> Mapping[str, Fragment]:
    """Return the fragments of `build_entry_cards` as they are with no entry."""
    experiment = leaderboard.experiment
    cart_tree = create_fragment(encode_evaluated_tree, leaderboard.cart_tree)
    cart_title = _format_entry_title(leaderboard, "CART", leaderboard.cart_row)
    return {
        **create_sample_fragments(experiment),
        **create_viewer_fragments("opened", experiment, create_static_fragment(None), font_size),
        **create_viewer_fragments("cart", experiment, cart_tree, font_size),
        "opened-name": create_static_fragment("Nobody submitted"),
        "opened-reason": create_static_fragment(""),
        "cart-name": create_static_fragment(cart_title),
        "cart-legend": create_fragment(build_legend, experiment.field.facies),
    }


def create_entry_fragments(
    leaderboard: Leaderboard,
    entry_index: int | None,
    font_size: int = DEFAULT_FONT_SIZE,
    *,
    always_show_name: bool = False,
) -> Fragments:
    """Fill `build_entry_cards`. A lower-half entry is anonymous unless `always_show_name`."""
    fragments = dict(_create_shared_entry_fragments(leaderboard, font_size))
    if not leaderboard.entries:
        return fragments
    index = leaderboard.clamp_entry_index(entry_index or 0)
    entry = leaderboard.entries[index]
    is_named = always_show_name or index < leaderboard.named_count
    name = entry.name if is_named else f"Rank {entry.rank}"
    return fragments | {
        "opened.tree": create_entry_tree_fragment(leaderboard.experiment, entry.layout),
        "opened-name": create_static_fragment(_format_entry_title(leaderboard, name, entry)),
        "opened-reason": create_static_fragment(f"“{entry.reasoning}”"),
    }


def _encode_layout(experiment: Experiment, layout: str) -> dict[str, Any] | None:
    return encode_evaluated_tree(experiment.get_player_tree(parse_layout(layout)))


def build_entry_navigation(
    open_above: Action | None, open_below: Action | None, open_own: Action | None = None
) -> list[html.Button]:
    buttons = [
        build_button("‹", open_above, "icon", "Entry above"),
        build_button("›", open_below, "icon", "Entry below"),
    ]
    return [build_button("Your entry", open_own), *buttons] if open_own else buttons


def describe_class_result(leaderboard: Leaderboard) -> str:
    entry_count = format_count(len(leaderboard.entries), "entry", "entries")
    return f"{leaderboard.count_entries_above_cart():,} of {entry_count} beat CART"


def describe_leader_change(leaderboard: Leaderboard) -> str:
    """Return where the blind well put the validation well's leader, or "" before it is opened."""
    ranks = [entry.rank for entry in leaderboard.entries if entry.validation_rank == 1]
    if not (leaderboard.is_ranked_on_blind and ranks):
        return ""
    leader = "The leader" if len(ranks) == 1 else f"The best of the {len(ranks)} leaders"
    position = "still number 1" if ranks[0] == 1 else f"now number {ranks[0]}"
    return f"{leader} on the validation well is {position}."


def _build_leaderboard(leaderboard: Leaderboard, open_action: Action) -> list[Any]:
    sentences = [
        f"{describe_class_result(leaderboard)} on {leaderboard.well_names}.",
        describe_leader_change(leaderboard),
    ]
    if leaderboard.named_count < len(leaderboard.entries):
        sentences.append("Only the upper half, at most ten, is named.")
    sentences.append("“Best possible” is the tree with the highest training score.")
    note = build_note(" ".join(filter(None, sentences)))
    return [build_leaderboard_table(leaderboard, open_action), note]
