"""The projector's page. It has no controls, no owner's key, and no name from the lower half."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.facies import build_legend
from components.crossplot.payloads import create_layout_guide_lines, encode_evaluated_tree
from components.crossplot.viewer import create_sample_fragments, create_viewer_fragments
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from components.framework.page import PageRequest, PageResponse
from components.pages.classroom import leaderboard_panels, status_elements
from components.pages.classroom.charts import build_depth_choice_figure
from components.pages.classroom.leaderboard_table import (
    build_leaderboard_table,
    build_podium,
    format_score,
)
from components.pages.classroom.projector_layout import build_deleted_layout, build_projector_layout
from core.classroom.leaderboard import Leaderboard, count_students_by_depth, get_leaderboard
from core.classroom.models import Classroom, Phase, Student
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import load_experiment
from core.modeling.cutoff_layout import parse_layout
from core.modeling.experiment import Experiment

_FONT_SIZE = 16
_REFRESH_SECONDS = 0.8
_MAX_RECENT_NAMES = 48
_DENSE_ENTRY_COUNTS = (40, 150)  # above each, the entries' cutoffs are drawn fainter
_HAS_SHOWN_ENTRY_KEY = "has_shown_entry"  # in the client state; the reveal is then not replayed
_HEADINGS = frozendict(
    {
        Phase.CUTOFFS: "Place your cutoffs, and submit",
        Phase.REVEAL: "Who beat the algorithm?",
        Phase.DEPTH: "How deep should CART grow?",
    }
)


def render_deleted_projector_page(request: PageRequest) -> PageResponse:
    return PageResponse("Class", request.path, create_fragment(build_deleted_layout))


def render_projector_page(
    request: PageRequest, repository: ClassroomRepository, classroom: Classroom, student_origin: str
) -> PageResponse:
    experiment, entry_index = load_experiment(repository, classroom), None
    has_shown_entry, phase = False, classroom.phase
    match phase:
        case Phase.JOIN:
            fragments = _create_join_fragments(repository.list_students(classroom.code))
        case Phase.CUTOFFS:
            students = repository.list_students(classroom.code)
            fragments = _create_cutoffs_fragments(experiment, students)
        case Phase.REVEAL:
            leaderboard = get_leaderboard(repository, classroom)
            entry_index = leaderboard.find_entry_index(classroom.projected_student_id)
            has_shown_entry = (
                entry_index is not None or _HAS_SHOWN_ENTRY_KEY in request.client_state
            )
            if entry_index is None:
                fragments = _create_reveal_fragments(leaderboard, is_animated=not has_shown_entry)
            else:
                fragments = leaderboard_panels.create_entry_fragments(
                    leaderboard, entry_index, _FONT_SIZE
                )
        case Phase.DEPTH | Phase.BLIND:
            leaderboard = get_leaderboard(repository, classroom)
            students = repository.list_students(classroom.code)
            fragments = _create_depth_fragments(leaderboard, students, phase)
    layout = create_fragment(
        build_projector_layout,
        classroom.without_volatile_state(),
        student_origin,
        experiment.field.credit,
        shows_entry=entry_index is not None,
        is_animated=not has_shown_entry,
    )
    fragments |= {
        "heading": create_static_fragment(_choose_heading(classroom, experiment)),
        "timer": status_elements.create_timer_fragment(classroom),
    }
    return PageResponse(
        classroom.title,
        f"/class/{classroom.code}/projector",
        layout,
        fragments,
        client_state={_HAS_SHOWN_ENTRY_KEY: True} if has_shown_entry else {},
        refresh_seconds=_REFRESH_SECONDS,
    )


def _choose_heading(classroom: Classroom, experiment: Experiment) -> str:
    if classroom.phase == Phase.CUTOFFS and not classroom.is_round_open:
        return "The round has closed"
    if classroom.phase == Phase.BLIND:
        if not experiment.has_samples("blind"):
            return "The final ranks"
        return f"The blind well: {experiment.field.describe_wells('blind')}"
    return _HEADINGS.get(classroom.phase, classroom.title)


def _create_join_fragments(students: Sequence[Student]) -> Fragments:
    recent_names = [student.name for student in students[-_MAX_RECENT_NAMES:]]
    return {
        "count": create_static_fragment(f"{len(students):,} joined"),
        "arrivals": create_fragment(_build_name_chips, recent_names),
    }


def _create_crossplot_fragments(experiment: Experiment, tree: Fragment) -> Fragments:
    viewer_fragments = create_viewer_fragments("bare", experiment, tree, _FONT_SIZE)
    return create_sample_fragments(experiment) | viewer_fragments


def _create_cutoffs_fragments(experiment: Experiment, students: Sequence[Student]) -> Fragments:
    entry_count = sum(student.entry is not None for student in students)
    return {
        "count": create_static_fragment(f"{entry_count:,} of {len(students):,} submitted"),
        **_create_crossplot_fragments(experiment, create_static_fragment(None)),
        "legend": create_fragment(build_legend, experiment.field.facies),
    }


def _create_result_fragments(leaderboard: Leaderboard) -> Fragments:
    return {
        "verdict": create_fragment(leaderboard_panels.describe_class_result, leaderboard),
        "verdict-note": create_fragment(leaderboard_panels.describe_leader_change, leaderboard),
        "podium": create_fragment(build_podium, leaderboard),
        "leaderboard": create_fragment(build_leaderboard_table, leaderboard, None),
        **leaderboard_panels.create_class_chart_fragments(leaderboard, _FONT_SIZE),
    }


def _create_reveal_fragments(leaderboard: Leaderboard, *, is_animated: bool) -> Fragments:
    cart_tree = create_fragment(encode_evaluated_tree, leaderboard.cart_tree)
    cart_score = format_score(leaderboard, leaderboard.cart_row.ranking_score)
    return {
        **_create_result_fragments(leaderboard),
        **_create_crossplot_fragments(leaderboard.experiment, cart_tree),
        "bare.view": create_fragment(_encode_reveal_view, leaderboard, is_animated=is_animated),
        "cart-name": create_static_fragment(f"CART: {cart_score} on {leaderboard.well_names}"),
    }


def _create_depth_fragments(
    leaderboard: Leaderboard, students: Sequence[Student], phase: Phase
) -> Fragments:
    student_counts = count_students_by_depth(students)
    figure = create_fragment(
        build_depth_choice_figure,
        leaderboard.experiment,
        student_counts,
        show_best=phase == Phase.BLIND,
        show_blind=leaderboard.is_ranked_on_blind,
        font_size=_FONT_SIZE,
    )
    if phase == Phase.DEPTH:
        progress = f"{sum(student_counts.values()):,} of {len(students):,} have chosen"
        return {"curves.figure": figure, "count": create_static_fragment(progress)}
    return {"curves.figure": figure, **_create_result_fragments(leaderboard)}


def _encode_reveal_view(leaderboard: Leaderboard, *, is_animated: bool) -> dict[str, Any]:
    exceeded_counts = [count for count in _DENSE_ENTRY_COUNTS if len(leaderboard.entries) > count]
    class_name = f"faint over-{max(exceeded_counts)}" if exceeded_counts else "faint"
    guides = [
        line
        for entry in leaderboard.entries
        for line in create_layout_guide_lines(parse_layout(entry.layout), class_name)
    ]
    return {"cloud": "training", "guides": guides, "animate": is_animated}


def _build_name_chips(names: Sequence[str]) -> list[html.Span]:
    return [html.Span(name, className="chip") for name in reversed(names)]
