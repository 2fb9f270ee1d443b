"""A temporary PostgreSQL server on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


def _find_binary_directory():
    """Return the directory of `initdb`. If there is none, skip the test, or fail it in CI."""
    initdb_path = next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb"))
    if initdb_path is None:
        assert not os.environ.get("CI"), "CI must install PostgreSQL"
        pytest.skip("PostgreSQL's initdb is not installed")
    return Path(initdb_path).parent


@contextmanager
def run_postgresql_server():
    """Yield the server's URL, without a database name."""
    binary_directory = _find_binary_directory()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    user = "postgres" if is_root else None  # PostgreSQL does not run as root
    with tempfile.TemporaryDirectory() as directory:
        if user:
            shutil.chown(directory, user)

        def run_program(name, *arguments):
            command = [binary_directory / name, "-D", f"{directory}/data", *arguments]
            subprocess.run(command, user=user, cwd=directory, check=True, stdout=subprocess.DEVNULL)

        run_program("initdb", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {directory}"
        run_program("pg_ctl", "-w", "-l", f"{directory}/log", "-o", options, "start")
        try:
            yield f"postgresql://test@127.0.0.1:{port}"
        finally:
            run_program("pg_ctl", "-m", "immediate", "stop")
