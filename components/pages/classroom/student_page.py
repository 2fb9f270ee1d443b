"""A student's page. Its fragments contain only what the current phase has revealed."""

from collections.abc import Mapping
from urllib.parse import urlencode

from components.common.formatting import format_count, format_percent
from components.common.layout import NOTICES_ID, build_message_page
from components.crossplot import depth_chart
from components.crossplot.editor import create_editor_fragments
from components.crossplot.history import EditHistory
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.viewer import create_sample_fragments, create_viewer_fragments
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.classroom import leaderboard_panels, status_elements, student_panels
from components.pages.classroom.charts import build_depth_choice_figure
from components.pages.classroom.leaderboard_table import format_score
from components.pages.classroom.parameters import StudentParameters
from components.pages.classroom.student_state import StudentState
from components.pages.field_loading import describe_invalid_parameters
from core.classroom.enrolments import format_personal_code
from core.classroom.leaderboard import Leaderboard
from core.classroom.models import Classroom, Phase, Student, Submission
from core.classroom.names import clean_text
from core.classroom.repository import ClassroomRepository
from core.classroom.scoring import load_experiment
from core.modeling.cutoff_layout import format_layout
from core.modeling.experiment import Experiment
from data.caching import cache_results

_ROUND_STATUS_KEY = "round_status"  # in the client state
_REMOVED_REFRESH_SECONDS = 3
_OPEN_ENTRY = create_value_action(StudentState.open_entry)
_OPEN_OWN_ENTRY = create_action(StudentState.open_entry, None)
_OPEN_ENTRY_ABOVE = create_action(StudentState.open_adjacent_entry, -1)
_OPEN_ENTRY_BELOW = create_action(StudentState.open_adjacent_entry, 1)


def render_student_page(
    request: PageRequest, repository: ClassroomRepository, classroom: Classroom, student: Student
) -> PageResponse:
    path, title = f"/join/{classroom.code}", classroom.title
    if student.is_removed:
        message = "The instructor has removed you from this class."
        layout = create_fragment(build_message_page, "Class", title, message)
        url = join_url(path, urlencode(request.query, safe=","))  # kept in case of a restore
        return PageResponse(title, url, layout, refresh_seconds=_REMOVED_REFRESH_SECONDS)
    state, invalid_names = _load_state(request, repository, classroom, student)
    state, notices = apply_actions(state, request)
    if request.actions:
        student = repository.get_student(classroom.code, state.token) or student
    fragments = {
        **_create_shared_fragments(classroom, classroom.status, state.experiment),
        "who": create_static_fragment(student.name),
        "own-code": create_static_fragment(format_personal_code(student.personal_code)),
        **_create_phase_fragments(state, student),
    }
    round_status = f"{classroom.phase.name} {classroom.is_round_open}"
    if request.client_state.get(_ROUND_STATUS_KEY, round_status) != round_status:
        fragments[NOTICES_ID] = create_static_fragment([])  # such as "The round has closed"
    return PageResponse(
        title,
        join_url(path, state.params.format_query()),
        create_fragment(student_panels.build_layout, classroom.status_key, state.field.credit),
        fragments,
        describe_invalid_parameters(invalid_names) + notices,
        state.history.to_client_state() | {_ROUND_STATUS_KEY: round_status},
    )


def _load_state(
    request: PageRequest, repository: ClassroomRepository, classroom: Classroom, student: Student
) -> tuple[StudentState, list[str]]:
    """Return the state that the URL describes, and the URL names of invalid parameters."""
    params, invalid_names = StudentParameters.parse_query(request.query)
    x_log, y_log = classroom.settings.logs
    fixed_values = {
        "field_key": "teaching",  # the defaults, which the URL omits: the classroom sets the field
        "seed": 0,
        "x_log": x_log,
        "y_log": y_log,
        "selected_side": "you",
        "depth": params.depth or student.depth,
    }
    params = params.model_copy(update=fixed_values)  # these are valid, so validation is skipped
    is_new_tab = "v" not in request.query and "cutoffs" not in request.query
    if student.entry and is_new_tab:
        params = params.with_changes(
            cutoffs=student.entry.layout, reasoning=student.entry.reasoning
        )
    state = StudentState(
        params,
        load_experiment(repository, classroom).field,
        EditHistory.from_client_state(request.client_state),
        repository=repository,
        classroom=classroom,
        token=request.identity.player_token,
        student_id=student.id,
    )
    if not state.is_within_limits:
        return state.with_params(cutoffs=None), [*invalid_names, "cutoffs"]
    return state, invalid_names


@cache_results(16)
def _create_shared_fragments(
    classroom: Classroom, status: str, experiment: Experiment
) -> Mapping[str, Fragment]:
    """Return the fragments that are the same for every student of `classroom`."""
    phase, palette = classroom.phase, experiment.field.facies
    fragments = {
        "phases": create_fragment(status_elements.build_phase_list, phase),
        "stage": create_fragment(
            student_panels.build_phase_layout, phase, classroom.title, palette
        ),
        "watch.state": create_static_fragment(status),
        "timer": status_elements.create_timer_fragment(classroom),
        **create_sample_fragments(experiment),  # on joining, not to everyone at once later
    }
    if phase == Phase.DEPTH:
        fragments["curves.figure"] = create_fragment(build_depth_choice_figure, experiment)
    return fragments


def _create_phase_fragments(state: StudentState, student: Student) -> Fragments:
    match state.classroom.phase:
        case Phase.JOIN:
            return {}
        case Phase.CUTOFFS:
            return _create_cutoffs_fragments(state, student)
        case Phase.DEPTH:
            return _create_depth_fragments(state, student)
        case Phase.REVEAL | Phase.BLIND:
            return _create_leaderboard_fragments(state, student)


def _create_headline_fragments(title: str, note: str) -> Fragments:
    return {"title": create_static_fragment(title), "note": create_static_fragment(note)}


def _create_receipt_fragment(state: StudentState, entry: Submission | None) -> Fragment:
    if entry is None:
        return create_fragment(student_panels.build_receipt_placeholder)
    # Cache the tree now, while requests are spread out. At the reveal they all arrive together.
    leaderboard_panels.create_entry_tree_fragment(state.experiment, entry.layout).get_content()
    draft = format_layout(state.layout), clean_text(state.params.reasoning or "")
    return create_fragment(
        student_panels.build_receipt,
        student_panels.EntryReceipt(
            entry.receipt, entry.layout, entry.reasoning, entry.training_score
        ),
        is_current=draft == (entry.layout, entry.reasoning),
    )


def _create_cutoffs_fragments(state: StudentState, student: Student) -> Fragments:
    classroom, limits = state.classroom, state.layout_limits
    checks = state.repository.list_checks(student.id) if student.check_count else []
    title = "Time is up. The round has closed."
    if classroom.is_round_open:
        title = "Drag the cutoffs so that each box holds one facies, then submit."
    note = (
        f"You and CART each get {format_count(limits.max_cutoffs, 'cutoff')} in "
        f"{format_count(limits.max_levels, 'level')}. The best score on "
        f"{state.field.describe_wells('validation')} wins."
    )
    return create_editor_fragments(state) | {
        **_create_headline_fragments(title, note),
        "score": create_fragment(
            student_panels.build_score_panel,
            state.player_tree,
            checks,
            classroom.settings.max_checks,
            is_round_open=classroom.is_round_open,
        ),
        "reason.value": create_static_fragment(state.params.reasoning or ""),
        "receipt": _create_receipt_fragment(state, student.entry),
    }


@cache_results(64)
def _describe_depth_result(experiment: Experiment, depth: int) -> str:
    blind_score, validation_score = (
        format_percent(experiment.compute_depth_curve(role)[depth - 1])
        for role in ("blind", "validation")
    )
    return (
        f" CART at your depth, {depth_chart.format_depth(depth)}, scores {blind_score} here and "
        f"{validation_score} in validation."
    )


def _describe_result(leaderboard: Leaderboard, student: Student, phase: Phase) -> tuple[str, str]:
    """Return the title and the note of the headline above the leaderboard."""
    cart_score = format_score(leaderboard, leaderboard.cart_row.ranking_score)
    wells = leaderboard.well_names
    title = f"You have no entry. CART scores {cart_score} on {wells}."
    note = "Open any entry to see it beside CART's."
    if (own_index := leaderboard.find_entry_index(student.id)) is not None:
        entry = leaderboard.entries[own_index]
        title = (
            f"You are number {entry.rank} of {len(leaderboard.entries)} on {wells}, with "
            f"{format_score(leaderboard, entry.ranking_score)}. CART scores {cart_score}."
        )
        if leaderboard.is_ranked_on_blind:
            note = f"On the validation well you were number {entry.validation_rank}."
    if leaderboard.is_ranked_on_blind and student.depth:
        note += _describe_depth_result(leaderboard.experiment, student.depth)
    if phase == Phase.BLIND and not leaderboard.is_ranked_on_blind:
        note = "This field has no blind well, so these ranks are final."
    return title, note


def _create_leaderboard_fragments(state: StudentState, student: Student) -> Fragments:
    leaderboard, index = state.leaderboard, state.entry_index
    own_index = leaderboard.find_entry_index(student.id)
    return {
        **_create_headline_fragments(
            *_describe_result(leaderboard, student, state.classroom.phase)
        ),
        **leaderboard_panels.create_ranking_fragments(leaderboard, _OPEN_ENTRY),
        **leaderboard_panels.create_entry_fragments(
            leaderboard, index, always_show_name=index == own_index
        ),
        "browse": create_fragment(
            leaderboard_panels.build_entry_navigation,
            _OPEN_ENTRY_ABOVE if index > 0 else None,
            _OPEN_ENTRY_BELOW if index < len(leaderboard.entries) - 1 else None,
            None if own_index in (None, index) else _OPEN_OWN_ENTRY,
        ),
    }


def _create_depth_fragments(state: StudentState, student: Student) -> Fragments:
    experiment, depth = state.experiment, state.cart_depth
    cart_tree = create_fragment(encode_evaluated_tree, experiment.get_cart_tree())
    return {
        **create_viewer_fragments(
            "grown", experiment, cart_tree, depth=depth, **depth_chart.DEPTH_VIEW_OPTIONS
        ),
        **_create_headline_fragments(
            "How deep should CART grow?", "It will be scored on a well that nobody has seen."
        ),
        "choice": create_fragment(
            student_panels.build_depth_receipt, student.depth, is_current=depth == student.depth
        ),
        "slider": create_fragment(depth_chart.build_depth_slider, depth),
        "curves.cursor": create_static_fragment(depth),
        "scores": create_fragment(depth_chart.build_depth_statistics, experiment, depth),
    }
