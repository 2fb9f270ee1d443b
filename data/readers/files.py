"""Detect the format and encoding of a file from its contents, and call the matching parser."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import chardet

from data.errors import DataError, NoWellDataError, name_errors
from data.readers.archives import ZIP_SIGNATURE, iterate_member_contents, list_archive_members
from data.readers.las import is_las_text, read_las
from data.readers.limits import WorkbookUsage, validate_field_files, validate_total_bytes
from data.readers.notes import DecisionNote
from data.readers.raw_table import RawTable
from data.readers.tops_text import read_text_table
lazy from data.readers.workbook import read_workbook

# With any other code page, chardet takes one accented word for Cyrillic, Czech or Chinese text.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ERRORS_BY_SIGNATURE = frozendict(
    {
        b"LASF": "it is a LiDAR point cloud, which shares the .las ending, and not a well log.",
        b"\xd0\xcf\x11\xe0": (
            "it is an old .xls or a password-protected workbook. Save it as .xlsx."
        ),
        b"%PDF": "it is a PDF. Cutoffs reads LAS, CSV, TSV and xlsx files.",
    }
)


def read_files(paths: Sequence[Path], report_progress: Callable[[float], None]) -> list[RawTable]:
    """Return the tables in the files and zip archives at `paths`. Raises `DataError` for any."""
    file_sizes: list[int] = []
    archives = {}
    for path in paths:
        with name_errors(path.name):
            archives[path] = members = list_archive_members(path)
            sizes = [member.file_size for member in (members or {}).values()]
            file_sizes += sizes or [path.stat().st_size]
        validate_field_files(path.name, file_sizes)
    fractions = (byte_count / (sum(file_sizes) or 1) for byte_count in accumulate(file_sizes))

    def report_next_file() -> None:
        report_progress(next(fractions))

    tables, usage = [], WorkbookUsage()
    for path in paths:
        if members := archives[path]:
            with name_errors(path.name):
                contents = iterate_member_contents(path, members)
                tables += _read_archive(contents, usage, report_next_file)
        else:
            tables += read_file(path, path.name, usage)
            report_next_file()
    return tables


def read_file(path: Path, name: str, usage: WorkbookUsage) -> list[RawTable]:
    """Return the tables in the file at `path`. A workbook adds to its field's `usage`.

    The message of any `DataError` starts with `name`.
    """
    with name_errors(name):
        validate_total_bytes([path.stat().st_size])
        return _parse_content(path.read_bytes(), name, usage)


def _read_archive(
    members: Iterable[tuple[str, bytes]], usage: WorkbookUsage, report_next_file: Callable[[], None]
) -> list[RawTable]:
    """Return the tables of `members`. One that holds no well data is skipped with a note."""
    tables, notes = [], []
    for name, content in members:
        with name_errors(name):
            try:
                tables += _parse_content(content, name, usage)
            except NoWellDataError as error:
                notes.append(f"{name} in the same archive was skipped: {error}")
        report_next_file()
    if not tables:
        raise DataError("the zip archive has no LAS, CSV, TSV or xlsx file of well data.")
    tables[0] = replace(tables[0], notes=(*tables[0].notes, *notes))
    return [replace(table, is_optional=len(tables) > 1) for table in tables]


def decode_text(content: bytes) -> tuple[str, str]:
    """Return the text of `content` with LF line ends, and the name of its encoding."""
    detection = chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)
    if (encoding := detection["encoding"]) is None:
        raise NoWellDataError("it is not text. Cutoffs reads LAS, CSV, TSV and xlsx files.")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except UnicodeError as error:
        raise DataError(
            "its text is neither Unicode nor Windows-1252. Save it as UTF-8."
        ) from error
    return text, encoding


def _parse_content(content: bytes, name: str, usage: WorkbookUsage) -> list[RawTable]:
    if not content.strip():
        raise NoWellDataError("the file is empty.")
    signature = content[:4]
    if signature in _ERRORS_BY_SIGNATURE:
        raise NoWellDataError(_ERRORS_BY_SIGNATURE[signature])
    if signature == ZIP_SIGNATURE:
        return read_workbook(content, name, usage)
    text, encoding = decode_text(content)
    if is_las_text(text):
        table = read_las(text, name)
    else:
        table = read_text_table(text, name, Path(name).stem)
    if not text.isascii() and not encoding.lower().startswith("utf"):
        note = f"its text was taken as {encoding}. If names look wrong, save it as UTF-8."
        table = replace(table, notes=(*table.notes, DecisionNote(note)))
    return [table]
