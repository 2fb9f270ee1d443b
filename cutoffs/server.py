"""Run the Flask app under uvicorn, and stop the background jobs with it."""

import contextlib
import gc
import os
import socket
import sys
from collections.abc import Iterable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from components.server.responses import SHARED_RESPONSE_LIFETIMES
from core.jobs import cancel_all_jobs, wait_for_all_jobs
from core.priority import lower_thread_priority
from cutoffs.class_priority import ClassPriorityMiddleware
from cutoffs.response_cache import ResponseCacheMiddleware

_WORKER_THREAD_COUNT = 8
_BACKGROUND_THREAD_COUNT = 4
# Seconds. A request waits this long for a busy thread after each query and socket call.
_GIL_SWITCH_INTERVAL = 0.001
_JOB_SHUTDOWN_TIMEOUT = 0.2  # seconds


def run_server(flask_app: Flask, listener: socket.socket) -> None:
    """Serve `flask_app` until a signal arrives. uvicorn re-raises the signal after shutdown."""

    def serve_at_low_priority(environ: Any, start_response: Any) -> Iterable[bytes]:
        lower_thread_priority()
        return flask_app(environ, start_response)

    gc.freeze()  # a full collection would otherwise traverse every imported module's objects
    sys.setswitchinterval(_GIL_SWITCH_INTERVAL)
    # a2wsgi types the WSGI environment as a TypedDict, and Flask as a dict.
    foreground_app = WSGIMiddleware(flask_app, workers=_WORKER_THREAD_COUNT)  # type: ignore[arg-type]
    background_app = WSGIMiddleware(serve_at_low_priority, workers=_BACKGROUND_THREAD_COUNT)
    asgi_app = ClassPriorityMiddleware(foreground_app, background_app, SHARED_RESPONSE_LIFETIMES)
    config = uvicorn.Config(
        ResponseCacheMiddleware(asgi_app, SHARED_RESPONSE_LIFETIMES),
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


def stop_jobs_or_exit(exit_code: int) -> None:
    """Cancel every job. If one keeps running, end the process at once with `exit_code`.

    A normal exit joins the executors' threads, and a Numba compilation cannot be interrupted.
    """
    have_jobs_ended = False
    with contextlib.suppress(KeyboardInterrupt):  # a second Ctrl+C skips the wait
        cancel_all_jobs()
        have_jobs_ended = wait_for_all_jobs(_JOB_SHUTDOWN_TIMEOUT)
    if not have_jobs_ended:
        for stream in sys.stdout, sys.stderr:
            with contextlib.suppress(OSError):  # the reader of a pipe may have exited
                stream.flush()
        os._exit(exit_code)
