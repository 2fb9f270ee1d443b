"""Text and tables that the instructor's and the students' homework pages share."""

from typing import Any

from dash import html

from components.common.elements import build_note
from components.common.formatting import format_count, format_percent
from components.crossplot.depth_chart import format_depth
from components.pages.learn.questions import list_lesson_titles
from core.assignments.models import Part, PartProgress, Work
from core.assignments.times import describe_time

TIME_PLACEHOLDER = "YYYY-MM-DD HH:MM"


def describe_part(part: Part) -> str:
    match part.kind:
        case "round":
            subject = format_count(part.cutoff_round.limits.max_cutoffs, "cutoff")
        case "depth":
            subject = "scored on the blind well"
        case "lesson":
            subject = list_lesson_titles()[part.number]
    return f"{part.title}: {subject}"


def format_points(points: float, max_points: int) -> str:
    return f"{points:g} of {max_points}"


def _describe_outcome(part: Part, attempt: Work) -> str:
    if attempt.score is None or attempt.cart_score is None or attempt.best_score is None:
        return f"“{attempt.answer}” is {'right' if attempt.mark else 'wrong'}."
    subject, cart_name, best_name = "Validation", "CART", "Best known"
    if part.kind == "depth":
        subject = f"Depth {format_depth(int(attempt.answer))} on the blind well"
        cart_name, best_name = "CART with no limit", "Best depth"
    score, cart, best = map(format_percent, (attempt.score, attempt.cart_score, attempt.best_score))
    return f"{subject}: {score}. {cart_name}: {cart}. {best_name}: {best}."


def build_attempt_list(
    progress: PartProgress, time_zone: str, *, is_outdated: bool = False
) -> list[html.Div]:
    """Return each attempt with its receipt, the latest first."""
    items = []
    for attempt in reversed(progress.attempts):
        points = format_points(progress.compute_points(attempt), progress.part.max_points)
        is_counted = len(progress.attempts) > 1 and attempt == progress.counted_attempt
        content: list[Any] = [
            html.B(f"{points} points{', which counts' if is_counted else ''}"),
            html.P(_describe_outcome(progress.part, attempt)),
            html.P(f"“{attempt.reasoning}”") if attempt.reasoning else None,
            build_note(f"{attempt.receipt}, {describe_time(attempt.submitted_at, time_zone)}"),
        ]
        items.append(html.Div(content, className=f"receipt {'is-outdated' if is_outdated else ''}"))
    return items
