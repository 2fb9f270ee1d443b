"""Render a Learn page: apply its actions, compute its view in the background, and animate it."""

from dataclasses import replace
from functools import partial

from dash import html

from components.common.elements import build_progress_bar
from components.common.layout import render_not_found
from components.crossplot.history import EditHistory
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.field_loading import describe_invalid_parameters, render_with_field
from components.pages.learn.layout import GLOSSARY_SLUG, build_glossary_layout, build_lesson_layout
from components.pages.learn.lesson import LessonView
from components.pages.learn.parameters import MAX_STEP, LessonParameters
from components.pages.learn.prose import LessonText, load_lesson_text, render_paragraphs
from components.pages.learn.quiz import build_quiz
from components.pages.learn.registry import LESSONS
from components.pages.learn.state import LessonState
from core.fields import list_field_titles
from core.jobs import JobQueue
from data.models.field import Field

_VIEW_TIMEOUT = 0.7  # seconds until a progress bar is shown instead
_PROGRESS_REFRESH_SECONDS = 0.05
_STEP_SECONDS = 1.0

# In the client state: whether the browser has shown the current step of a running animation.
_STEP_SHOWN_KEY = "is_step_shown"

_view_jobs = JobQueue[tuple[int, Field, LessonParameters, bool, bool], LessonView](
    "lesson", max_results=8
)


def render_learn_page(request: PageRequest) -> PageResponse:
    slug = request.path.strip("/").partition("/")[2] or "1"
    if slug == GLOSSARY_SLUG:
        params, _ = LessonParameters.parse_query(request.query)
        field_query = params.format_field_query()
        layout = create_fragment(build_glossary_layout, field_query)
        return PageResponse("Glossary", join_url(request.path, field_query), layout)
    if slug not in map(str, LESSONS):
        return render_not_found(request)
    return render_with_field(request, "Learn", LessonParameters, partial(_render_lesson, int(slug)))


def _render_lesson(
    number: int,
    request: PageRequest,
    field: Field,
    params: LessonParameters,
    invalid_names: list[str],
) -> PageResponse:
    lesson, text = LESSONS[number], load_lesson_text(number)
    history = EditHistory.from_client_state(request.client_state)
    state: LessonState = lesson.state_type.from_params(params, field, history)
    state, notices = apply_actions(state, request)
    is_timed_refresh = not request.actions and request.client_state.get(_STEP_SHOWN_KEY)
    if state.params.is_playing and is_timed_refresh:
        state = state.with_params(step=min(state.params.step + 1, MAX_STEP))
    view = _poll_view(number, state, request.tab_id)
    if view and state.params.is_playing and state.params.step >= view.last_step:
        state = state.set_step(view.last_step, is_playing=False)
        view = lesson.create_view(state)

    titles = list_field_titles(is_owner=request.identity.is_owner)
    response = PageResponse(
        text.title,
        join_url(request.path, state.params.format_query()),
        create_fragment(
            build_lesson_layout, number, field.key, titles, params.format_field_query()
        ),
        notices=describe_invalid_parameters(invalid_names) + notices,
        client_state=state.history.to_client_state(),
    )
    if view is None:
        return replace(
            response,
            fragments={"working": create_fragment(build_progress_bar, "Growing the trees…")},
            refresh_seconds=_PROGRESS_REFRESH_SECONDS,
        )
    return replace(
        response,
        fragments=_create_fragments(text, view, state.params.answer),
        client_state={**response.client_state, _STEP_SHOWN_KEY: state.params.is_playing},
        refresh_seconds=_STEP_SECONDS if state.params.is_playing else None,
    )


def _poll_view(number: int, state: LessonState, tab_id: str) -> LessonView | None:
    """Return the view of `state`, or None if it is not ready within _VIEW_TIMEOUT."""
    can_undo, can_redo = bool(state.history.undo_stack), bool(state.history.redo_stack)
    key = number, state.field, state.params, can_undo, can_redo
    job = _view_jobs.submit_job(key, lambda _: LESSONS[number].create_view(state), tab_id)
    return _view_jobs.get_result(job) if job.wait_until_done(_VIEW_TIMEOUT) else None


def _create_fragments(text: LessonText, view: LessonView, answer: str | None) -> Fragments:
    return {
        "working": create_static_fragment([]),
        "legend": create_static_fragment([]),
        **view.fragments,
        "text": create_fragment(render_paragraphs, text.body, view.template_context),
        "question": create_fragment(build_quiz, text, view.template_context, view.quiz, answer),
        "code": create_fragment(html.Pre, view.sklearn_code),
    }
