"""The page that offers to download a FORCE 2020 field, and shows the progress."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from dash import html

from components.common.controls import build_button
from components.common.elements import build_note, build_progress_bar, build_slot
from components.common.layout import build_message_page
from components.crossplot.parameters import FieldParameters
from components.framework.actions import action_handler, create_action
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse, apply_actions, join_url
from components.pages.field_picker import build_field_picker
from core.fields import BUILT_IN_TITLES, list_field_titles
from core.jobs import JobQueue
from data.datasets.download import download_field
from data.datasets.force import CREDIT, FORCE_FIELDS, describe_manual_download, find_missing_wells

_REFRESH_SECONDS = 0.25

_download_jobs = JobQueue[str, None]("download")


@dataclass(frozen=True)
class DownloadState:
    """A field that has not been downloaded."""

    field_key: str

    @action_handler
    def start_download(self) -> Self:
        """Start the download, or restart one that has ended."""
        job = _download_jobs.get_job(self.field_key)
        if job and job.wait_until_done():
            _download_jobs.discard_job(job)
        _download_jobs.submit_job(self.field_key, partial(download_field, self.field_key))
        return self


def render_download_page(
    request: PageRequest, section: str, params: FieldParameters
) -> PageResponse:
    key = params.field_key
    _, notices = apply_actions(DownloadState(key), request.partition_actions(DownloadState)[0])
    job = _download_jobs.get_job(key)
    is_running = job is not None and not job.wait_until_done()
    error = job.future.exception() if job and not is_running else None
    status, refresh_seconds = create_fragment(_build_offer, key, str(error or "")), None
    # A job that has only just succeeded needs one more refresh, which will load the field.
    if job and not error and (is_running or not find_missing_wells(key)):
        label = f"Downloading… {job.progress:.0%}"
        status = create_fragment(build_progress_bar, label, round(job.progress, 2))
        refresh_seconds = _REFRESH_SECONDS
    titles = list_field_titles(is_owner=request.identity.is_owner)
    return PageResponse(
        BUILT_IN_TITLES[key],
        join_url(request.path, params.format_query()),
        create_fragment(_build_layout, section, key, titles),
        {"download": status},
        notices,
        refresh_seconds=refresh_seconds,
    )


def _build_layout(section: str, field_key: str, titles: dict[str, str]) -> html.Div:
    force_field = FORCE_FIELDS[field_key]
    return build_message_page(
        section,
        f"{force_field.title}: real North Sea wells",
        f"These {len(force_field.wells)} wells come from their publisher, about 3 MB each. They "
        "are fetched once, and then work offline.",
        build_slot("download", "stack"),
        build_note(CREDIT),
        field_picker=build_field_picker(field_key, titles),
    )


def _build_offer(field_key: str, error_message: str) -> list[Any]:
    action = create_action(DownloadState.start_download)
    if error_message:
        alert = html.P(error_message, className="fault", role="alert")
        return [build_button("Try again", action, "primary"), alert]
    return [
        build_button("Download the wells", action, "primary"),
        build_note(describe_manual_download(field_key)),
    ]
