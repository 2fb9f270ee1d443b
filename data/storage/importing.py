"""Import an upload: read its files, apply its overrides and store the resulting field."""

from collections.abc import Callable
from dataclasses import replace

from data.readers.assembly import ImportResult
from data.storage.import_cache import clear_import_cache
from data.storage.snapshots import UploadSnapshot, import_snapshot
from data.storage.uploads import Upload


def import_upload(
    upload: Upload, snapshot: UploadSnapshot, report_progress: Callable[[float], None]
) -> ImportResult:
    """Import `snapshot`, and store its field if `upload` has not changed since it was read."""
    result = import_snapshot(snapshot, report_progress)
    upload.store_field(result.field, snapshot.revision)
    if upload.exists():
        return result
    clear_import_cache()  # it was deleted during the import
    return replace(result, field=None)
