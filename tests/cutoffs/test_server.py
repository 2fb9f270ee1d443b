import os
import subprocess
import sys

import pytest

from tests.helpers.paths import PROJECT_ROOT

SCRIPT = """
import threading, time
from core.jobs import JobQueue
from cutoffs.server import stop_jobs_or_exit

def run_forever(report_progress):
    started.set()
    while True:
        time.sleep(0.01)
        if {reports_progress}:
            report_progress(0)

started, queue = threading.Event(), JobQueue("test")
queue.submit_job("key", run_forever)
started.wait()
print("buffered")
stop_jobs_or_exit(130)
print("returned")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reports_progress", "expected_exit_code", "expected_stdout"),
    [(True, 0, "buffered\nreturned\n"), (False, 130, "buffered\n")],
)
def test_process_is_flushed_and_ended_only_if_a_job_keeps_running(
    reports_progress, expected_exit_code, expected_stdout
):
    process = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(reports_progress=reports_progress)],
        cwd=PROJECT_ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (process.returncode, process.stdout) == (expected_exit_code, expected_stdout)
