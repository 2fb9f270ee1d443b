"""A student's homework page. It shows a held-out score only once a check or attempt is stored."""

import time
from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from components.crossplot import depth_chart
from components.crossplot.editor import create_editor_fragments
from components.crossplot.history import EditHistory
from components.crossplot.parameters import FieldParameters
from components.crossplot.payloads import encode_evaluated_tree
from components.crossplot.viewer import create_sample_fragments, create_viewer_fragments
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.assignments import elements, work_panels
from components.pages.assignments.parameters import WorkParameters
from components.pages.assignments.work_state import Draft, WorkState
from components.pages.classroom.charts import build_depth_choice_figure
from components.pages.field_loading import describe_invalid_parameters
from components.pages.play.stage import create_legend_fragment
from core.assignments.fields import load_experiment
from core.assignments.models import DEPTH_PART, Assignment, Work
from core.assignments.repository import AssignmentRepository
from core.assignments.times import describe_time
from core.classroom.enrolments import Enrolment
from core.classroom.names import clean_text
from core.modeling.cutoff_layout import format_layout
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY

_MAX_REFRESH_SECONDS = 60  # within which a change of the times reaches an open page
_DRAFTS_KEY = "drafts"  # in the client state
_DRAFTS_ADAPTER = TypeAdapter(dict[str, Draft])


def _compute_refresh_seconds(next_change_at: float) -> float:
    remaining_seconds = next_change_at - time.time()
    is_imminent = 0 < remaining_seconds < _MAX_REFRESH_SECONDS
    return remaining_seconds + 0.5 if is_imminent else _MAX_REFRESH_SECONDS


def render_work_page(
    request: PageRequest,
    repository: AssignmentRepository,
    assignment: Assignment,
    enrolment: Enrolment,
) -> PageResponse:
    path, zone = f"/homework/{assignment.code}", assignment.time_zone
    state, invalid_names = _load_state(request, repository, assignment, enrolment)
    state, notices = apply_actions(state, request)
    fragments = {
        "account": create_fragment(
            work_panels.build_account, enrolment.name, enrolment.roster_id, enrolment.personal_code
        )
    }
    if time.time() < assignment.opens_at:
        opening_time = describe_time(assignment.opens_at, zone)
        layout = create_fragment(work_panels.build_waiting_page, assignment.title, opening_time)
        refresh_seconds = _compute_refresh_seconds(assignment.opens_at)
        return PageResponse(
            assignment.title, path, layout, fragments, notices, refresh_seconds=refresh_seconds
        )
    due_at = assignment.get_due_time(enrolment)
    is_open = time.time() <= due_at
    total = elements.format_points(state.progress.total_points, assignment.max_points)
    status = f"{'Due' if is_open else 'Closed'} {describe_time(due_at, zone)}."
    fragments |= {
        "standing": create_static_fragment(f"{status} You have {total} points."),
        "parts": create_fragment(work_panels.build_part_tabs, state.progress, state.part),
        **_create_part_fragments(state, is_open=is_open),
    }
    return PageResponse(
        assignment.title,
        join_url(path, state.params.format_query()),
        create_fragment(work_panels.build_layout, assignment.title, state.field.credit),
        fragments,
        describe_invalid_parameters(invalid_names) + notices,
        state.history.to_client_state() | {_DRAFTS_KEY: state.drafts},
        refresh_seconds=_compute_refresh_seconds(due_at),
    )


def _load_drafts(request: PageRequest) -> Mapping[str, Draft]:
    try:
        return _DRAFTS_ADAPTER.validate_python(request.client_state.get(_DRAFTS_KEY, {}))
    except ValidationError:
        return {}


def _load_state(
    request: PageRequest,
    repository: AssignmentRepository,
    assignment: Assignment,
    enrolment: Enrolment,
) -> tuple[WorkState, list[str]]:
    """Return the state that the URL describes, and the URL names of invalid parameters."""
    params, invalid_names = WorkParameters.parse_query(request.query)
    params = params.with_changes(
        **dict(FieldParameters()),  # which the URL omits: the assignment sets the field
        x_log=assignment.x_log,
        y_log=assignment.y_log,
        selected_side="you",
        zoom=None,
    )
    progress = repository.get_progress(assignment, enrolment)
    is_depth_part = params.part_key == DEPTH_PART.key
    state = WorkState(
        params,
        load_experiment(repository, assignment, enrolment, is_depth_part=is_depth_part).field,
        EditHistory.from_client_state(request.client_state),
        repository=repository,
        assignment=assignment,
        enrolment=enrolment,
        token=request.identity.player_token,
        progress=progress,
        drafts=_load_drafts(request),
    )
    if params.part_key not in [part.key for part in assignment.parts]:
        first_unsubmitted = min(progress.parts, key=lambda part: bool(part.attempts))
        state = state.load_part(first_unsubmitted.part)
        invalid_names += ["part"] if params.part_key else []
    if not state.is_within_limits:
        return state.with_params(cutoffs=None), [*invalid_names, "cutoffs"]
    return state, invalid_names


def _create_part_fragments(state: WorkState, *, is_open: bool) -> Fragments:
    part, progress = state.part, state.progress.get_part(state.part)
    attempts_left = state.assignment.get_attempt_limit(part) - len(progress.attempts)
    can_submit = is_open and attempts_left > 0
    fragments = {
        "stage": create_fragment(work_panels.build_part_layout, part, can_submit=can_submit)
    }
    match part.kind:
        case "round":
            answer = format_layout(state.layout)
            fragments |= _create_round_fragments(state, can_check=can_submit)
        case "depth":
            answer = str(state.cart_depth)
            fragments |= _create_depth_fragments(state)
        case "lesson":
            answer = state.params.answer or ""
            attempt = progress.counted_attempt
            fragments |= _create_question_fragments(state, attempt, can_choose=can_submit)
    if can_submit and part.kind != "lesson":
        fragments["reason.value"] = create_static_fragment(state.params.reasoning)
    draft = answer, clean_text(state.params.reasoning)
    is_submitted = draft in ((work.answer, work.reasoning) for work in progress.attempts)
    unsubmitted_parts = (other.part for other in state.progress.parts if not other.attempts)
    return fragments | {
        "submitting": create_fragment(
            work_panels.build_submission_buttons,
            attempts_left,
            next(unsubmitted_parts, None) if progress.attempts else None,
            is_open=is_open,
            is_submitted=is_submitted,
        ),
        "receipt": create_fragment(
            elements.build_attempt_list,
            progress,
            state.assignment.time_zone,
            is_outdated=can_submit and not is_submitted,
        ),
    }


def _create_round_fragments(state: WorkState, *, can_check: bool) -> Fragments:
    checks = state.progress.get_part(state.part).checks
    return create_editor_fragments(state, is_plain=True) | {
        "legend": create_legend_fragment(state.experiment, ("training",)),
        "score": create_fragment(
            work_panels.build_score_panel,
            state.player_tree,
            state.round_reference.best_training_score,
            checks,
            state.assignment.max_checks - len(checks) if can_check else 0,
        ),
    }


def _create_depth_fragments(state: WorkState) -> Fragments:
    experiment, depth = state.experiment, state.cart_depth
    cart_tree = create_fragment(encode_evaluated_tree, experiment.get_cart_tree())
    return {
        **create_sample_fragments(experiment),
        **create_viewer_fragments(
            "grown", experiment, cart_tree, depth=depth, **depth_chart.DEPTH_VIEW_OPTIONS
        ),
        "legend": create_legend_fragment(experiment, ("training",)),
        "slider": create_fragment(depth_chart.build_depth_slider, depth),
        "curves.figure": create_fragment(build_depth_choice_figure, experiment),
        "curves.cursor": create_static_fragment(depth),
        "score": create_fragment(depth_chart.build_depth_statistics, experiment, depth),
    }


def _create_question_fragments(
    state: WorkState, attempt: Work | None, *, can_choose: bool
) -> Fragments:
    question = state.question
    field_query = FieldParameters(field_key=RANDOM_GEOLOGY_KEY, seed=state.lesson_seed)
    return {
        "question": create_fragment(
            work_panels.build_question,
            question.text,
            question.options,
            attempt.answer if attempt else state.params.answer,
            f"/learn/{state.part.number}?{field_query.format_query()}",
            can_choose=can_choose,
        )
    }
