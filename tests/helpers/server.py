"""A Cutoffs server in a subprocess, for tests and benchmarks."""

import os
import shlex
import subprocess
import sys

from tests.helpers.paths import PROJECT_ROOT

OWNER_KEY = "a-key-for-tests-only"


class ServerProcess:
    """A server on a free loopback port. It starts at once; as a context manager, it is killed.

    `arguments` are appended to `command`, and `environment` is added to this process's. A custom
    `command` runs outside the checkout, so that it cannot import from the working directory.
    """

    def __init__(self, home_directory, *arguments, command=None, **environment):
        self.command = command or [sys.executable, "-m", "cutoffs"]
        self.arguments = arguments
        self.port = 0
        self.environment = {
            **os.environ,
            "CUTOFFS_HOME": str(home_directory),
            "CUTOFFS_KEY": OWNER_KEY,
            **environment,
        }
        self.working_directory = home_directory.parent if command else PROJECT_ROOT
        self.start()

    def start(self):
        """Start the process and wait for its URL. After `kill`, it listens on the same port."""
        command = [*self.command, "--no-browser", "--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(
            command,
            cwd=self.working_directory,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            first_line = self.process.stdout.readline()
            assert "running at" in first_line, (
                f"{shlex.join(command)} printed {first_line!r} instead of its URL"
            )
        except BaseException:  # includes pytest's timeout
            self.kill()
            raise
        self.url = first_line.split()[-1].rstrip("/")
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        """End the process without a graceful shutdown, as a crash would."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception_info):
        self.kill()
