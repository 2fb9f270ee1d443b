"""Render the Wells page: the list of fields, a built-in field, or an uploaded one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from components.common.elements import build_progress_bar
from components.framework.fragments import Fragments, create_fragment, create_static_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions
from components.pages.field_loading import describe_invalid_parameters, render_with_field
from components.pages.wells import layout, steps
from components.pages.wells.curves_step import create_curves_fragments
from components.pages.wells.decisions import ImportReview, count_decisions
from components.pages.wells.export_step import create_export_fragments
from components.pages.wells.files_step import create_files_fragments
from components.pages.wells.model_step import create_model_fragments
from components.pages.wells.parameters import (
    Step,
    WellsParameters,
    format_wells_url,
    reset_stale_parameters,
)
from components.pages.wells.state import DropZoneState, WellsState
from components.pages.wells.wells_step import create_wells_fragments
from core.fields import BUILT_IN_TITLES, OWNER_ONLY_MESSAGE
from core.jobs import Job, JobQueue
from data.errors import DataError
from data.models.field import Field
from data.readers.assembly import ImportResult
from data.readers.overrides import ImportOverrides
from data.storage.importing import import_upload
from data.storage.snapshots import UploadSnapshot
from data.storage.uploads import Upload, list_uploads

_IMPORT_TIMEOUT = 0.6  # seconds that a request waits before it shows a progress bar
_REFRESH_SECONDS = 0.05

_import_jobs = JobQueue[tuple[Path, str], ImportResult]("import", max_results=1)


def render_wells_page(request: PageRequest) -> PageResponse:
    drop_request, request = request.partition_actions(DropZoneState)
    drop_zone, _ = apply_actions(DropZoneState(), drop_request)
    query = dict(request.query)
    if drop_zone.field_key:
        is_same_field = drop_zone.field_key == query.get("field")
        query = (query if is_same_field else {"field": drop_zone.field_key}) | {"step": "files"}
    request = replace(request, query={"side": "cart"} | query)
    field_key, is_owner = query.get("field"), request.identity.is_owner
    if field_key is None:
        return _render_field_list(is_owner=is_owner)
    if field_key in BUILT_IN_TITLES:
        return render_with_field(request, "Wells", WellsParameters, _render_built_in_field)
    try:
        if not is_owner:
            raise DataError(OWNER_ONLY_MESSAGE)
        return _render_upload(request, Upload(field_key))
    except DataError as error:
        return replace(_render_field_list(is_owner=is_owner), notices=[str(error)])


def _render_field_list(*, is_owner: bool) -> PageResponse:
    titles = {upload.key: upload.read_title() for upload in list_uploads()} if is_owner else {}
    page_layout = create_fragment(layout.build_field_list, titles, is_owner=is_owner)
    return PageResponse("Wells", "/wells", page_layout)


def _resolve_step(
    params: WellsParameters, enabled_steps: Sequence[Step]
) -> tuple[WellsParameters, Step]:
    """Return the step to show, and parameters that name it unless it is the default."""
    step = params.step or ("files" if params.is_confirming_delete else "model")
    if step not in enabled_steps:
        step = enabled_steps[0]
    is_default = params.step is None and step == "model"
    return (params if is_default else params.with_changes(step=step)), step


def _create_navigation_fragments(
    params: WellsParameters,
    step: Step,
    listed_steps: Sequence[Step],
    enabled_steps: Sequence[Step],
    decision_count: int = 0,
) -> Fragments:
    return {
        steps.STATUS_SLOT: create_static_fragment(None),
        "steps": create_fragment(
            steps.build_step_list, params, step, listed_steps, enabled_steps, decision_count
        ),
        "next-step": create_fragment(steps.build_next_link, params, step, enabled_steps),
    }


def _render_built_in_field(
    request: PageRequest, field: Field, params: WellsParameters, invalid_names: list[str]
) -> PageResponse:
    state, notices = apply_actions(WellsState(params.with_changes(field_key=field.key)), request)
    params, reset_notices = reset_stale_parameters(field, state.params)
    params, step = _resolve_step(params, steps.BUILT_IN_STEPS)
    is_owner = request.identity.is_owner
    if step == "model":
        fragments = create_model_fragments(field, params, is_owner=is_owner)
    elif step == "export":
        fragments = create_export_fragments(field, params, is_owner=is_owner)
    else:
        fragments = create_wells_fragments(field, params)
    fragments["heading"] = create_fragment(
        layout.build_heading, field.title, field, is_last_step=step == "export"
    )
    navigation = _create_navigation_fragments(
        params, step, steps.BUILT_IN_STEPS, steps.BUILT_IN_STEPS
    )
    page_layout = create_fragment(layout.build_field_layout, params.format_field_query())
    notices = describe_invalid_parameters(invalid_names) + notices + reset_notices
    return PageResponse(
        field.title, format_wells_url(params), page_layout, navigation | fragments, notices
    )


def _submit_import(upload: Upload, snapshot: UploadSnapshot) -> Job[ImportResult]:
    """Return the job that imports `snapshot`, and cancel any that it supersedes."""
    job_key = upload.directory, snapshot.revision
    _import_jobs.cancel_unfinished_jobs(lambda key: key[0] == job_key[0] and key != job_key)
    return _import_jobs.submit_job(job_key, partial(import_upload, upload, snapshot))


def _create_step_fragments(
    step: Step,
    upload: Upload,
    result: ImportResult,
    field: Field | None,
    overrides: ImportOverrides,
    params: WellsParameters,
) -> Fragments:
    """Return the fragments of `step` alone, so that no hidden tree is grown."""
    if step == "curves":
        return create_curves_fragments(result, overrides, params)
    if step == "files" or field is None:
        return create_files_fragments(upload, ImportReview.from_result(result, overrides), params)
    if step == "wells":
        return create_wells_fragments(field, params, overrides, result.role_notes)
    if step == "model":
        return create_model_fragments(field, params, is_owner=True)
    return create_export_fragments(field, params, overrides.depth_unit, is_owner=True)


def _render_upload(request: PageRequest, upload: Upload) -> PageResponse:
    params, invalid_names = WellsParameters.parse_query(request.query)
    state, notices = apply_actions(WellsState(params, upload), request)
    if state.upload is None:  # it has been deleted
        return _render_field_list(is_owner=True)
    snapshot = upload.read_snapshot()
    overrides = snapshot.overrides
    params, notices = state.params, describe_invalid_parameters(invalid_names) + notices
    job = _submit_import(upload, snapshot)
    if not job.wait_until_done(_IMPORT_TIMEOUT):
        progress = create_fragment(build_progress_bar, "Reading the files…", round(job.progress, 2))
        return PageResponse(
            overrides.title,
            format_wells_url(params),
            create_fragment(layout.build_import_progress_layout, overrides.title),
            {"reading": progress},
            notices,
            refresh_seconds=_REFRESH_SECONDS,
        )

    result = _import_jobs.get_result(job)
    upload.store_field(
        result.field, snapshot.revision
    )  # an undone correction reuses an earlier job
    field = upload.load_field() if upload.has_field() else None
    all_steps = tuple(steps.STEP_TITLES)
    enabled_steps = all_steps if field else steps.STEPS_WITHOUT_WELLS
    params, step = _resolve_step(params, enabled_steps)
    if field and step in ("model", "export"):
        params, reset_notices = reset_stale_parameters(field, params)
        notices += reset_notices
    fragments = _create_step_fragments(step, upload, result, field, overrides, params)
    fragments["heading"] = create_fragment(
        layout.build_heading,
        field.title if field else overrides.title,
        field,
        is_editable=step == "files",
        is_last_step=step == "export",
        is_confirming_delete=params.is_confirming_delete,
    )
    navigation = _create_navigation_fragments(
        params, step, all_steps, enabled_steps, count_decisions(result)
    )
    page_layout = create_fragment(layout.build_field_layout, params.format_field_query())
    return PageResponse(
        overrides.title, format_wells_url(params), page_layout, navigation | fragments, notices
    )
