"""Atomic file writes: a failure or a crash leaves either the old file or the new one."""

import contextlib
import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from data.errors import StorageError
from data.storage.home import PRIVATE_FILE_MODE, create_private_directory
from data.storage.temporary_files import open_temporary_file, sync_file

_DEFAULT_FILE_MODE = 0o666  # before the umask


@contextlib.contextmanager
def report_write_errors(target: object) -> Iterator[None]:
    """Turn an `OSError` into a `StorageError` that names `target`. A closed pipe passes through."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror or error}.") from error


def write_atomically(path: Path, content: bytes) -> None:
    """Store `content` at `path` in the home directory, privately. Raises `StorageError`."""
    with report_write_errors(path):
        create_private_directory(path.parent)
        with open_temporary_file(path.parent, PRIVATE_FILE_MODE) as (temporary_path, file):
            file.write(content)
            sync_file(file)
            temporary_path.replace(path)


def write_output_file(path: Path, content: bytes) -> None:
    """Write `content` to a `path` that the user named. Raises `StorageError`.

    A symbolic link is followed, and an existing file keeps its permissions. A device or a pipe,
    such as /dev/stdout, is written directly.
    """
    with report_write_errors(path):
        if path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd"))):
            path.write_bytes(content)
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open_temporary_file(target.parent, _DEFAULT_FILE_MODE) as (temporary_path, file):
            if target.exists():
                shutil.copymode(target, temporary_path)
            file.write(content)
            sync_file(file)
            temporary_path.replace(target)
