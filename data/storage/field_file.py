"""The stored field of an upload, and its copy in memory.

The file can always be rebuilt from the upload's files and overrides. So a correction to a large
field takes effect in memory at once, and the file is replaced after the last of a series.
"""

import contextlib
import threading
from dataclasses import replace
from pathlib import Path

from data.caching import cache_results, discard_fields, release_unused_memory
from data.errors import StorageError
from data.models.field import Field
from data.storage.atomic import write_atomically
from data.storage.home import maintain_home_directory
from data.storage.serialization import DamagedFieldError, deserialize_field, serialize_field

WRITE_DELAY_SECONDS = 2.0
MIN_DEFERRED_BYTES = 1_000_000

_LARGE_FIELD_BYTES = 16_000_000  # from here on, the memory of a superseded field is released
_MAX_CACHED_FIELD_BYTES = 256_000_000

storage_lock = threading.RLock()
"""Guards the files of every upload. Callers of this module's functions hold it."""

_pending_writes: dict[Path, tuple[Field, threading.Timer]] = {}


def read_field_file(path: Path) -> Field | None:
    """Return the stored field, which may be stale, or None if it is absent or damaged."""
    if path in _pending_writes:
        return _pending_writes[path][0]
    try:
        return _load_field(path, _get_file_version(path))
    except FileNotFoundError, DamagedFieldError:
        return None


def replace_field_file(path: Path, field: Field | None, *, may_defer: bool = False) -> None:
    """Store `field`, or remove the file if it is None. Releases the field that it supersedes."""
    cancel_pending_write(path)
    discard_fields(lambda cached_field: cached_field.key == path.parent.name)
    if field is None:
        path.unlink(missing_ok=True)
    elif may_defer and path.is_file() and path.stat().st_size >= MIN_DEFERRED_BYTES:
        timer = threading.Timer(WRITE_DELAY_SECONDS, flush_pending_write, [path])
        # A copy, because an undone correction may give a field that has been discarded.
        _pending_writes[path] = replace(field), timer
        timer.start()
    else:
        write_atomically(path, serialize_field(field))


def cancel_pending_write(path: Path) -> None:
    if path in _pending_writes:
        _, timer = _pending_writes.pop(path)
        timer.cancel()


def flush_pending_write(path: Path) -> None:
    """Write the deferred field. If that fails, the next use imports it and reports the error."""
    with storage_lock:
        if path not in _pending_writes:
            return
        field, _ = _pending_writes[path]
        try:
            if path.is_file():  # another process may have deleted the upload
                with contextlib.suppress(StorageError):
                    write_atomically(path, serialize_field(field))
                    _load_field(path, _get_file_version(path))
        finally:
            cancel_pending_write(path)


def _get_file_version(path: Path) -> tuple[int, int]:
    file_status = path.stat()
    return file_status.st_mtime_ns, file_status.st_ino


@cache_results(4, _MAX_CACHED_FIELD_BYTES)
def _load_field(path: Path, file_version: tuple[int, int]) -> Field:
    """`file_version` is only part of the cache key, so that a replaced file is read again."""
    maintain_home_directory()
    if path in _pending_writes:  # just written; results are cached by this object's identity
        field, _ = _pending_writes[path]
    else:
        field = deserialize_field(path.read_bytes())
    # Another process may have replaced the file.
    discard_fields(lambda other: other.key == field.key and other.revision != field.revision)
    if path.stat().st_size > _LARGE_FIELD_BYTES:
        release_unused_memory()
    return field
