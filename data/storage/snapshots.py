"""The inputs of an upload at one moment, and the field that they import to."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from data.errors import DataError
from data.readers.limits import WorkbookUsage
from data.readers.overrides import ImportOverrides
from data.storage.import_cache import (
    ParsedFile,
    collect_wells_cached,
    get_parsed_files,
    import_lock,
)
from data.storage.overrides_format import encode_overrides
lazy from data.readers.assembly import PARSING_SHARE, ImportResult, assemble_field
lazy from data.readers.files import read_file
lazy from data.readers.raw_table import RawTable


@dataclass(frozen=True)
class UploadedFile:
    """One file of an upload. `name` is the name that it had on the user's computer."""

    path: Path
    name: str
    byte_count: int
    modified_time_ns: int


@dataclass(frozen=True)
class UploadSnapshot:
    """The files and overrides of the upload in `directory`, whose name is its key."""

    directory: Path
    files: tuple[UploadedFile, ...]
    overrides: ImportOverrides

    @property
    def revision(self) -> str:
        """A hash of the inputs. It is stored, so the text that is hashed must not change."""
        files = [(file.path.name, file.name, file.modified_time_ns) for file in self.files]
        text = repr((files, encode_overrides(self.overrides, exclude_defaults=True)))
        return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()


def import_snapshot(
    snapshot: UploadSnapshot, report_progress: Callable[[float], None] = lambda fraction: None
) -> ImportResult:
    """Import the field of `snapshot`. `report_progress` receives the fraction completed.

    A file that cannot be used is reported in the result's `errors`, and the others are imported.
    """
    with import_lock:
        tables, parse_errors = _parse_files(snapshot, report_progress)
        collection = collect_wells_cached(tuple(tables), snapshot.overrides)
        result = assemble_field(collection, snapshot.overrides, snapshot.directory.name)
    field = replace(result.field, revision=snapshot.revision) if result.field else None
    return replace(result, field=field, errors=(*parse_errors, *result.errors))


def _parse_files(
    snapshot: UploadSnapshot, report_progress: Callable[[float], None]
) -> tuple[list[RawTable], list[str]]:
    """Return the tables of the readable files, and the error message of each other file."""
    parsed_files = get_parsed_files(snapshot.directory)
    files_by_key = {(file.path, file.modified_time_ns): file for file in snapshot.files}
    for removed_key in parsed_files.keys() - files_by_key.keys():
        del parsed_files[removed_key]
    total_work = sum(file.byte_count for file in snapshot.files) / PARSING_SHARE + 1
    tables: list[RawTable] = []
    parse_errors: list[str] = []
    parsed_bytes, usage = 0, WorkbookUsage()
    for cache_key, file in files_by_key.items():
        parsed = parsed_files.get(cache_key)
        if parsed is None or (parsed.is_workbook and parsed.initial_usage != usage):
            parsed = parsed_files[cache_key] = _parse_file(file, usage)
        tables += parsed.tables
        if parsed.error:
            parse_errors.append(parsed.error)
        elif parsed.is_workbook:
            usage = parsed.final_usage
        parsed_bytes += file.byte_count
        report_progress(parsed_bytes / total_work)
    return tables, parse_errors


def _parse_file(file: UploadedFile, initial_usage: WorkbookUsage) -> ParsedFile:
    usage = replace(initial_usage)
    try:
        return ParsedFile(read_file(file.path, file.name, usage), "", initial_usage, usage)
    except DataError as error:
        return ParsedFile([], str(error), initial_usage, usage)
