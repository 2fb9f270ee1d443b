import os
import signal
import socket
import sys
from unittest.mock import Mock

import pytest
import requests

from cutoffs import network
from tests.helpers.server import ServerProcess
lazy from cutoffs.commands import serve

EXIT_TIMEOUT = 3  # seconds

requires_sigint = pytest.mark.skipif(os.name == "nt", reason="Popen cannot send SIGINT on Windows")

# A test runner that a shell starts in the background ignores SIGINT, and its children inherit that.
SERVER_SCRIPT = """
import signal, sys, time
from core.jobs import JobQueue
from cutoffs.main import main

signal.signal(signal.SIGINT, signal.default_int_handler)
queue = JobQueue("test")
{statement}
sys.exit(main())
"""


def interrupt_server(home_directory, statement="", **environment):
    """Run `statement`, start a server, send SIGINT once it responds, and return the exit code."""
    command = [sys.executable, "-c", SERVER_SCRIPT.format(statement=statement)]
    with ServerProcess(home_directory, command=command, **environment) as server:
        requests.get(server.url, timeout=60).raise_for_status()
        server.process.send_signal(signal.SIGINT)
        return server.process.wait(EXIT_TIMEOUT)


@pytest.mark.slow
@requires_sigint
def test_ctrl_c_does_not_wait_for_a_job_that_ignores_cancellation(empty_home):
    statement = "queue.submit_job('key', lambda report_progress: time.sleep(600))"
    assert interrupt_server(empty_home, statement) == 130


@pytest.mark.slow
@requires_sigint
def test_ctrl_c_does_not_wait_for_kernels_to_compile(empty_home, tmp_path):
    assert interrupt_server(empty_home, NUMBA_CACHE_DIR=str(tmp_path / "empty-cache")) == 130


@pytest.fixture
def mock_startup(monkeypatch):
    """Let the serve command return as soon as it has printed its URLs."""
    monkeypatch.setattr(network, "raise_open_file_limit", Mock())
    for name in "create_app", "warm_up_kernels", "gc", "run_server", "stop_jobs_or_exit":
        monkeypatch.setattr(serve, name, Mock())
    serve.create_app.return_value.server.config = {"OWNER_KEY": "key"}


@pytest.mark.parametrize(
    ("arguments", "expected_url"),
    [
        ([], "sqlite:///environment.db"),
        (["--database", "sqlite:///option.db"], "sqlite:///option.db"),
    ],
)
def test_database_option_takes_precedence_over_the_environment(
    arguments, expected_url, mock_startup, run_cli, monkeypatch
):
    monkeypatch.setenv("CUTOFFS_DATABASE", "sqlite:///environment.db")
    exit_code, _, _ = run_cli("--no-browser", "--port", 0, *arguments)
    assert exit_code == 0
    serve.create_app.assert_called_once_with(expected_url, None)


def test_port_in_use_is_reported_in_one_line(mock_startup, run_cli):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = occupant.getsockname()[1]
        exit_code, stdout, stderr = run_cli("--no-browser", "--port", port)
    assert (exit_code, stdout) == (1, "")
    assert stderr.startswith(f"cutoffs: Cannot listen on 127.0.0.1, port {port}: ")
    assert stderr.count("\n") == 1
