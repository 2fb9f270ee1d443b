import threading
from concurrent.futures import CancelledError

import pytest

from core.jobs import JobQueue

TIMEOUT = 30


def test_one_key_runs_once():
    queue, calls = JobQueue("test"), []
    jobs = [queue.submit_job("key", lambda _: calls.append(1) or 7) for _ in range(3)]
    assert [queue.get_result(job) for job in jobs] == [7, 7, 7]
    assert calls == [1]


def test_a_failure_is_raised_once_and_then_retried():
    queue = JobQueue("test")
    with pytest.raises(ZeroDivisionError):
        queue.get_result(queue.submit_job("key", lambda _: 1 / 0))
    assert queue.get_result(queue.submit_job("key", lambda _: 2)) == 2


def test_only_the_last_results_are_kept():
    queue = JobQueue("test", max_results=1)
    for key in range(4):
        assert queue.submit_job(key, lambda _: None).wait_until_done(TIMEOUT)
    assert [key for key in range(4) if queue.get_job(key)] == [2, 3]


def test_cancelling_stops_running_jobs_and_never_starts_queued_ones():
    queue, steps = JobQueue("test"), []
    all_running, resume = threading.Barrier(4, timeout=TIMEOUT), threading.Event()

    def run_two_steps(report_progress):
        steps.append("first")
        all_running.wait()
        resume.wait(TIMEOUT)
        report_progress(0.5)
        steps.append("second")

    finished = queue.submit_job("finished", lambda _: 1)
    assert finished.wait_until_done(TIMEOUT)
    *running, queued = [queue.submit_job(key, run_two_steps) for key in range(4)]
    all_running.wait()
    queue.cancel_unfinished_jobs(lambda key: True)
    resume.set()
    assert all(isinstance(job.future.exception(TIMEOUT), CancelledError) for job in running)
    assert queued.future.cancelled()
    assert steps == ["first"] * 3
    assert not any(job.wait_until_done() for job in (*running, queued))
    assert (queue.get_job("finished"), queue.get_job(0)) == (finished, None)


def test_a_requester_occupies_one_worker_and_only_their_last_job_follows():
    queue, started_keys = JobQueue("test"), []
    has_started, release = threading.Event(), threading.Event()

    def submit_slow_job(key):
        def run_job(report_progress):
            started_keys.append(key)
            has_started.set()
            return release.wait(TIMEOUT)

        return queue.submit_job(key, run_job, "slider")

    submit_slow_job(0)
    assert has_started.wait(TIMEOUT)
    jobs = [submit_slow_job(key) for key in range(1, 5)]
    assert queue.submit_job("other", lambda _: 7, "another tab").wait_until_done(TIMEOUT)
    assert started_keys == [0]
    release.set()
    assert jobs[-1].wait_until_done(TIMEOUT)
    assert started_keys == [0, 4]


def test_a_job_that_another_requester_needs_is_not_superseded():
    queue, release = JobQueue("test"), threading.Event()
    for requester in "first", "second":
        job = queue.submit_job("shared", lambda _: release.wait(TIMEOUT), requester)
    queue.submit_job("next", lambda _: None, "first")
    release.set()
    assert job.wait_until_done(TIMEOUT)
