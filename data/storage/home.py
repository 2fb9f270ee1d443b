"""Keep the home directory private to its user, and free of files that a crash left behind."""

import contextlib
import stat
import time
from pathlib import Path

from data.settings import get_settings
from data.storage.temporary_files import TEMPORARY_PATTERN, remove_if_abandoned

PRIVATE_FILE_MODE = 0o600
_PRIVATE_DIRECTORY_MODE = 0o700
_GROUP_AND_OTHER_BITS = 0o077

# CUTOFFS_HOME may also hold files that are not this application's.
_STORED_DIRECTORIES = ("fields", "trees", "cache", "force2020")
_STORED_FILE_PATTERNS = ("owner-key", "classes.db*")

_RELEASE_0_1_TEMPORARY_PATTERN = "." + "[a-z0-9_]" * 8
_TEMPORARY_PATTERNS = (
    TEMPORARY_PATTERN,
    *(
        f"{directory}/{pattern}"
        for directory in ("fields/**", "trees", "cache")
        for pattern in (TEMPORARY_PATTERN, _RELEASE_0_1_TEMPORARY_PATTERN)
    ),
    "fields/*/files/*." + "[0-9a-f]" * 8,  # an upload in progress, in release 0.1
)
_MAX_UNLOCKED_FILE_AGE = 600  # seconds without a write, after which a file counts as abandoned


def create_private_directory(directory: Path) -> None:
    """Create `directory`, which is the home directory or is in it, and any missing parents."""
    home_directory = get_settings().home_directory
    for path in (*reversed(directory.parents), directory):
        if path == directory or path.is_relative_to(home_directory):
            path.mkdir(_PRIVATE_DIRECTORY_MODE, parents=True, exist_ok=True)
            _restrict_permissions(path)


def maintain_home_directory() -> None:
    """Remove abandoned files, and other users' permissions. A missing directory is not created."""
    home_directory = get_settings().home_directory
    for pattern in _TEMPORARY_PATTERNS:
        for path in list(home_directory.glob(pattern)):
            remove_if_abandoned(path)
    for path in _list_unlocked_partial_files(home_directory):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _MAX_UNLOCKED_FILE_AGE:
                path.unlink()

    _restrict_permissions(home_directory)
    directory_patterns = (f"{name}/**" for name in _STORED_DIRECTORIES)
    for pattern in (*_STORED_FILE_PATTERNS, *directory_patterns):
        for path in home_directory.glob(pattern):
            if not path.is_symlink():
                _restrict_permissions(path)


def _list_unlocked_partial_files(home_directory: Path) -> list[Path]:
    """Return pooch's partial downloads, and uploaded files whose names were never stored."""
    unnamed_paths = (
        path
        for path in home_directory.glob("fields/*/files/*")
        if path.name.isdecimal() and not path.with_suffix(".name").exists()
    )
    return [*home_directory.glob("force2020/tmp" + "[a-z0-9_]" * 8), *unnamed_paths]


def _restrict_permissions(path: Path) -> None:
    with contextlib.suppress(OSError):  # a read-only file system, or a path of another user
        mode = stat.S_IMODE(path.stat().st_mode)
        # The sticky bit marks a directory that the system shares, such as /tmp.
        if mode & _GROUP_AND_OTHER_BITS and not mode & stat.S_ISVTX:
            path.chmod(mode & ~_GROUP_AND_OTHER_BITS)
