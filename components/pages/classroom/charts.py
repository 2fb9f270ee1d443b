"""Figures of a whole classroom: its scores, its changes of rank, and its chosen depths."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from components.common import figures
from components.common.figures import ACCENT_COLOUR, TEXT_COLOUR, Figure
from components.crossplot.depth_chart import build_depth_figure, format_depth
from core.classroom.leaderboard import Leaderboard, RankedEntry
from core.modeling.experiment import Experiment
from core.modeling.settings import DEPTH_OPTIONS

_MAX_HIGHLIGHTED_RANK = 3
_MAX_SHORT_CHART_TICKS = 4


def build_score_histogram(leaderboard: Leaderboard, font_size: int) -> Figure:
    """Plot the entries' scores, with a vertical line at that of each reference tree."""
    scores = 100 * np.array([entry.ranking_score for entry in leaderboard.entries])
    cart_score = 100 * leaderboard.cart_row.ranking_score
    optimal_score = 100 * leaderboard.optimal_row.ranking_score
    all_scores: list[float] = [*scores, cart_score, optimal_score]
    low, high = min(all_scores), max(all_scores)
    bin_width = 1 if high - low < 20 else 2
    first_edge = low // bin_width * bin_width - bin_width
    counts, edges = np.histogram(scores, np.arange(first_edge, high + 2 * bin_width, bin_width))
    bars = {
        "type": "bar",
        "x": figures.to_json_numbers(edges[:-1] + bin_width / 2),
        "y": counts.tolist(),
        "marker": {"color": "#8792a2"},
        "showlegend": False,
    }
    y_max = max(int(counts.max()), 1) * 1.1
    y_range = [0, y_max]
    cart_line = figures.build_line_trace([cart_score, cart_score], y_range, TEXT_COLOUR, "CART")
    optimal_line = figures.build_line_trace(
        [optimal_score, optimal_score], y_range, ACCENT_COLOUR, "Best possible", dash="dash"
    )
    return figures.build_figure(
        [bars, cart_line, optimal_line],
        (44, 10, 8, 40),
        font_size,
        xaxis=figures.build_axis("Validation accuracy", ticksuffix="%", showgrid=False),
        yaxis=figures.build_axis(
            "Entries", range=y_range, dtick=max(round(y_max / 4), 1), showline=False
        ),
        bargap=0.08,
    )


def _build_rank_trace(
    entries: Sequence[RankedEntry], colour: str, name: str, width: float
) -> dict[str, Any]:
    """Return one trace with a segment for each entry. NaN separates the segments."""
    ranks = [rank for entry in entries for rank in (entry.validation_rank, entry.rank, math.nan)]
    return figures.build_line_trace([0, 1, math.nan] * len(entries), ranks, colour, name, width)


def build_rank_change_figure(leaderboard: Leaderboard, font_size: int) -> Figure:
    """Plot an anonymous line for each entry, from its validation rank to its blind rank."""
    entries = leaderboard.entries
    max_leader_rank = min(leaderboard.named_count, _MAX_HIGHLIGHTED_RANK)
    leaders = [entry for entry in entries if entry.validation_rank <= max_leader_rank]
    opacity = max(0.12, min(0.7, 12 / max(len(entries), 1)))
    last_rank = max(len(entries), 2)
    return figures.build_figure(
        [
            _build_rank_trace(entries, f"rgba(86,98,115,{opacity:.2f})", "", 1),
            _build_rank_trace(leaders, ACCENT_COLOUR, "Led on the validation well", 2.5),
        ],
        (44, 10, 8, 24),
        font_size,
        xaxis=figures.build_axis(
            range=[-0.15, 1.15], tickvals=[0, 1], ticktext=["Validation", "Blind"], showline=False
        ),
        yaxis=figures.build_axis(
            "Rank",
            range=[last_rank + 0.5, 1 - last_rank / 30],
            tick0=1,
            dtick=math.ceil(last_rank / 6),
            showline=False,
            showgrid=False,
        ),
    )


def _build_blind_traces(experiment: Experiment) -> list[dict[str, Any]]:
    scores = 100 * experiment.compute_depth_curve("blind")
    best_index = int(scores.argmax())
    best_depth = DEPTH_OPTIONS[best_index]
    label = f"Best when blind: {format_depth(best_depth)}"
    return [
        figures.build_line_trace(DEPTH_OPTIONS, scores, ACCENT_COLOUR, "Blind"),
        figures.build_marker_trace(
            [best_depth], [scores[best_index]], ACCENT_COLOUR, label, "star", 12
        ),
    ]


def _reduce_score_ticks(layout: dict[str, Any]) -> None:
    """Keep as many ticks as fit the short chart of the blind phase, none below the axis break."""
    axis = layout["yaxis"]
    ticks = [tick for tick in axis["tickvals"] if tick >= layout["meta"]["axisBreak"]]
    ticks = ticks[:: math.ceil(len(ticks) / _MAX_SHORT_CHART_TICKS)]
    axis |= {"tickvals": ticks, "ticktext": [f"{tick}%" for tick in ticks]}


def build_depth_choice_figure(
    experiment: Experiment,
    student_counts: Mapping[int, int] = frozendict(),
    *,
    show_best: bool = False,
    show_blind: bool = False,
    font_size: int = figures.DEFAULT_FONT_SIZE,
) -> Figure:
    """Plot CART's scores against depth, with a bar for each depth in `student_counts`."""
    figure = build_depth_figure(
        experiment.compute_depth_curve("training"),
        experiment.compute_depth_curve("validation"),
        "Validation",
        font_size=font_size,
        show_best=show_best,
        other_curves=[experiment.compute_depth_curve("blind")] if show_blind else [],
    )
    if show_blind:
        figure["data"] += _build_blind_traces(experiment)
        _reduce_score_ticks(figure["layout"])
    if student_counts:
        counts = list(student_counts.values())
        bars = {
            "type": "bar",
            "x": list(student_counts),
            "y": counts,
            "text": counts,
            "textposition": "outside",
            "width": 0.7,
            "yaxis": "y2",
            "meta": "Students who chose each depth",
            "showlegend": True,
            "marker": {"color": "rgba(86,98,115,0.45)"},
        }
        figure["data"].append(bars)
        count_range = [0, 3.5 * max(counts)]
        figure["layout"]["yaxis2"] = {"overlaying": "y", "visible": False, "range": count_range}
    return figure
