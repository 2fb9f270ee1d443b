"""The leaderboard's table, and its podium. Both name only `Leaderboard.named_count` entries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dash import html

from components.common.controls import build_button
from components.common.elements import build_table
from components.common.formatting import format_count, format_percent
from components.framework.actions import Action
from core.classroom.leaderboard import Leaderboard, LeaderboardRow, RankedEntry

_PODIUM_RANK_COUNT = 3
_MAX_NAMES_PER_STEP = 2


class _TableRow(NamedTuple):
    scores: LeaderboardRow
    label: Any
    is_tie: bool = False  # stands for several entries, which share only the ranking score


def format_score(leaderboard: Leaderboard, score: float) -> str:
    """Format a held-out score, with enough decimals to tell the ranks apart."""
    return format_percent(score, leaderboard.percent_decimals)


def _format_tie(tie: Sequence[RankedEntry]) -> str:
    return f"{format_count(len(tie), 'entry', 'entries')} tied"


def _format_rank_change(entry: RankedEntry) -> str:
    gain = entry.validation_rank - entry.rank
    if gain == 0:
        return "–"
    return f"↑ {gain}" if gain > 0 else f"↓ {-gain}"


def _list_table_rows(leaderboard: Leaderboard, open_action: Action | None) -> list[_TableRow]:
    def build_label(text: str, index: int) -> Any:
        return build_button(text, {**open_action, "value": index}, "link") if open_action else text

    rows = [_TableRow(row, row.name) for row in (leaderboard.cart_row, leaderboard.optimal_row)]
    named_count, ties = leaderboard.named_count, leaderboard.leading_ties
    for index, entry in enumerate(leaderboard.entries[:named_count]):
        rows.append(_TableRow(entry, build_label(entry.name, index)))
    if sum(map(len, ties)) > named_count:
        label = build_label(_format_tie(ties[-1]), named_count)
        rows.append(_TableRow(ties[-1][0], label, is_tie=True))
    return sorted(rows, key=lambda row: -row.scores.ranking_score)


def _build_cells(leaderboard: Leaderboard, row: _TableRow) -> list[Any]:
    scores = row.scores
    entry = scores if isinstance(scores, RankedEntry) else None
    other_texts = [format_percent(scores.training_score)]
    if leaderboard.is_ranked_on_blind:
        other_texts.append(format_score(leaderboard, scores.validation_score))
    cells = [
        html.Td(entry.rank if entry else ""),
        html.Th(row.label, scope="row"),
        *(html.Td("" if row.is_tie else text) for text in other_texts),
        html.Td(format_score(leaderboard, scores.ranking_score), className="ranking-score"),
    ]
    if leaderboard.is_ranked_on_blind:
        cells.append(html.Td(_format_rank_change(entry) if entry and not row.is_tie else ""))
    return cells


def build_leaderboard_table(leaderboard: Leaderboard, open_action: Action | None) -> html.Div:
    """Return the table. Each row's style says where it was on the validation well."""
    rows = _list_table_rows(leaderboard, open_action)
    validation_order = sorted(
        (leaderboard.cart_row, leaderboard.optimal_row, *leaderboard.entries),
        key=lambda scores: -scores.validation_score,
    )
    table_rows = []
    for index, row in enumerate(rows):
        previous_index = min(validation_order.index(row.scores), len(rows))
        style = {"--shift": previous_index - index, "--opacity": int(previous_index < len(rows))}
        class_name = "" if isinstance(row.scores, RankedEntry) else "is-reference"
        table_rows.append(
            html.Tr(_build_cells(leaderboard, row), className=class_name, style=style)
        )
    header, class_name = ["Rank", "Name", "Training", "Validation"], "numbers leaderboard"
    if leaderboard.is_ranked_on_blind:
        header, class_name = [*header, "Blind", "Moved"], f"{class_name} has-blind"
    return build_table("Leaderboard", header, table_rows, class_name)


def build_podium(leaderboard: Leaderboard) -> list[html.Div]:
    """Return a step for each of the first ranks. A large tie shows its size, not some names."""
    steps = []
    for tie in leaderboard.leading_ties:
        rank = tie[0].rank
        if rank > _PODIUM_RANK_COUNT:
            break
        is_named = len(tie) <= _MAX_NAMES_PER_STEP and rank <= leaderboard.named_count
        names = [entry.name for entry in tie] if is_named else [_format_tie(tie)]
        score = format_score(leaderboard, tie[0].ranking_score)
        block = html.Div([html.B(rank), html.Span(score)], className="podium-block")
        steps.append(html.Div([*map(html.P, names), block], className=f"podium-step rank-{rank}"))
    return steps
