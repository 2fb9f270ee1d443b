"""Temporary files. Each is locked while in use, so that any process can remove abandoned ones."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
lazy import fcntl  # not available on Windows, which cannot delete an open file

TEMPORARY_PATTERN = ".cutoffs-*.tmp"


def generate_temporary_path(directory: Path) -> Path:
    return directory / TEMPORARY_PATTERN.replace("*", secrets.token_hex(8))


@contextlib.contextmanager
def open_temporary_file(directory: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """Yield a new file with the permissions `mode`. It is removed on exit unless it was renamed."""
    for abandoned_path in directory.glob(TEMPORARY_PATTERN):
        remove_if_abandoned(abandoned_path)
    while True:
        path = generate_temporary_path(directory)
        try:
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if sys.platform != "win32":
                    with contextlib.suppress(OSError):  # some network file systems have no locks
                        fcntl.flock(file, fcntl.LOCK_EX)
                if path.exists():  # another process may have removed it before it was locked
                    yield path, file
                    return
        finally:
            with contextlib.suppress(OSError):
                path.unlink()


def sync_file(file: BinaryIO) -> None:
    """Write `file` to the disk, so that it can be renamed."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "win32":  # an open file cannot be renamed
        file.close()


def remove_if_abandoned(path: Path) -> None:
    """Remove the temporary file or directory at `path`, unless a process is writing it."""
    with contextlib.suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        elif sys.platform == "win32":
            path.unlink()
        elif path.is_file():
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()
