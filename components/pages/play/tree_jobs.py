"""Searches for a best tree, which run in the background so that a page never waits for one."""

from collections.abc import Callable, Hashable

from core.jobs import JobQueue
from core.modeling.experiment import EvaluatedTree
from core.warmup import is_compiling

REFRESH_SECONDS = 0.2

_TIMEOUT_SECONDS = 0.04

_search_jobs = JobQueue[Hashable, EvaluatedTree]("optimal-tree")


def poll_tree_job(
    key: Hashable, search: Callable[[], EvaluatedTree], tab_id: str
) -> EvaluatedTree | None:
    """Return the result of the `search` that `key` identifies, or None while it is running."""
    if is_compiling():
        return None
    job = _search_jobs.submit_job(key, lambda _: search(), tab_id)
    return _search_jobs.get_result(job) if job.wait_until_done(_TIMEOUT_SECONDS) else None
