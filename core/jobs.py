"""The background executor: slow work runs here while a page shows its progress."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any
from weakref import WeakSet

from core.priority import is_class_active, lower_thread_priority
from data.caching import FieldPredicate, add_discard_listener, find_fields

type ProgressCallback = Callable[[float], None]

_WORKERS_PER_QUEUE = 3


class Job[Result]:
    """One call of a function in a worker thread. `progress` runs from 0 to 1.

    With a `predecessor`, the job is queued only once that has ended.
    """

    def __init__(
        self,
        executor: ThreadPoolExecutor,
        function: Callable[[ProgressCallback], Result],
        predecessor: Future[Any] | None = None,
    ) -> None:
        self.progress = 0.0
        self.requesters: set[str] = set()
        self.future = Future[Result]()
        self._is_cancelled = False
        _all_jobs.add(self)

        def enqueue_job(_: object = None) -> None:
            if not self._is_cancelled:
                executor.submit(self._run_function, function)

        if predecessor is None:
            enqueue_job()
        else:
            predecessor.add_done_callback(enqueue_job)

    def _run_function(self, function: Callable[[ProgressCallback], Result]) -> None:
        if not self.future.set_running_or_notify_cancel():
            return
        if is_class_active():
            lower_thread_priority()
        try:
            self.future.set_result(function(self._report_progress))
        except BaseException as error:
            self.future.set_exception(error)

    def _report_progress(self, fraction: float) -> None:
        if self._is_cancelled:
            raise CancelledError
        self.progress = fraction

    def cancel(self) -> None:
        """Prevent a queued job from starting, and stop a running one at its next report."""
        self._is_cancelled = True
        self.future.cancel()

    def wait_until_done(self, timeout: float = 0) -> bool:
        """Return whether the job has a result or an error after at most `timeout` seconds.

        A cancelled job has neither.
        """
        return bool(wait([self.future], timeout).done) and not self._is_cancelled


class JobQueue[Key: Hashable, Result]:
    """Jobs of one kind, by key. It keeps the results of the last `max_results` finished jobs."""

    def __init__(self, name: str, max_results: int = 16) -> None:
        self._executor = ThreadPoolExecutor(_WORKERS_PER_QUEUE, thread_name_prefix=name)
        self._max_results = max_results
        self._jobs: dict[Key, Job[Result]] = {}
        self._superseded_futures: dict[str, Future[Result]] = {}  # still running, by requester
        self._lock = threading.Lock()
        _all_queues.add(self)

    def get_job(self, key: Key) -> Job[Result] | None:
        return self._jobs.get(key)

    def submit_job(
        self, key: Key, function: Callable[[ProgressCallback], Result], requester: str = ""
    ) -> Job[Result]:
        """Return the job for `key`, and start `function` as that job if there is none.

        A `requester` needs only its latest job. An earlier one that nobody else has requested is
        cancelled, and ends before the next starts, so one visitor occupies one worker at most.
        """
        with self._lock:
            if requester:
                self._cancel_superseded_jobs(key, requester)
            if key not in self._jobs:
                finished_keys = [old for old, job in self._jobs.items() if job.future.done()]
                for finished_key in finished_keys[: -self._max_results]:
                    del self._jobs[finished_key]
                predecessor = self._superseded_futures.get(requester)
                self._jobs[key] = Job(self._executor, function, predecessor)
            job = self._jobs[key]
            if not job.future.done():
                job.requesters.add(requester)
            return job

    def _cancel_superseded_jobs(self, current_key: Key, requester: str) -> None:
        futures = self._superseded_futures
        for key, job in list(self._jobs.items()):
            if requester in job.requesters and key != current_key and not job.future.done():
                job.requesters.remove(requester)
                if not job.requesters:
                    self._jobs.pop(key).cancel()
                    if job.future.running():
                        futures[requester] = job.future
                        job.future.add_done_callback(lambda _: futures.pop(requester, None))

    def get_result(self, job: Job[Result]) -> Result:
        """Return the result of `job`. A failed job raises and is discarded, so a reload retries."""
        if job.future.exception():
            self.discard_job(job)
        return job.future.result()

    def discard_job(self, job: Job[Result]) -> None:
        """Forget `job`, so that its key can be submitted again."""
        with self._lock:
            self._jobs = {key: other for key, other in self._jobs.items() if other is not job}

    def cancel_unfinished_jobs(self, predicate: Callable[[Key], bool]) -> None:
        """Cancel and forget each unfinished job whose key satisfies `predicate`."""
        with self._lock:
            for key, job in list(self._jobs.items()):
                if predicate(key) and not job.future.done():
                    self._jobs.pop(key).cancel()

    def discard_field_jobs(self, predicate: FieldPredicate) -> None:
        """Forget each job whose key or result refers to a field that satisfies `predicate`."""
        with self._lock:
            for key, job in list(self._jobs.items()):
                future = job.future
                has_result = future.done() and not future.cancelled() and not future.exception()
                if any(map(predicate, find_fields((key, future.result() if has_result else None)))):
                    del self._jobs[key]


def _discard_field_jobs(predicate: FieldPredicate) -> None:
    for queue in _all_queues.copy():
        queue.discard_field_jobs(predicate)


_all_queues: WeakSet[JobQueue[Any, Any]] = WeakSet()
add_discard_listener(_discard_field_jobs)

# The executor refers to a job until it ends, even if its queue has discarded it.
_all_jobs: WeakSet[Job[Any]] = WeakSet()


def wait_for_all_jobs(timeout: float) -> bool:
    """Return whether every job of every queue has ended after at most `timeout` seconds."""
    futures = [job.future for job in _all_jobs.copy() if not job.future.cancelled()]
    return not wait(futures, timeout).not_done


def cancel_all_jobs() -> None:
    """Cancel every unfinished job. The interpreter cannot exit until the running ones stop."""
    for job in _all_jobs.copy():
        if not job.future.done():
            job.cancel()
