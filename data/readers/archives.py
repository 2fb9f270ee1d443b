"""Unpack a zip archive of well files."""

import copy
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from data.errors import DataError

ZIP_SIGNATURE = b"PK\x03\x04"

_CHUNK_BYTES = 1_000_000

# Office and OpenDocument files are zip archives too.
_DOCUMENT_MEMBERS = frozenset({"[Content_Types].xml", "mimetype"})
_SYSTEM_PREFIXES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


def is_document(archive: zipfile.ZipFile) -> bool:
    """Return whether `archive` is one document, such as a workbook, and not a set of files."""
    return any(name in _DOCUMENT_MEMBERS or name.startswith("xl/") for name in archive.namelist())


def validate_member_sizes(archive: zipfile.ZipFile) -> None:
    """Raise `DataError` or `BadZipFile` if a member is larger than its declared `file_size`.

    `ZipFile.read` decompresses up to 1 GB of a member before it truncates that to `file_size`.
    """
    for member in archive.infolist():
        extended_member = copy.copy(member)
        extended_member.file_size += 1
        with archive.open(extended_member) as stream:
            while stream.read(_CHUNK_BYTES):
                if stream.tell() > member.file_size:
                    raise DataError(
                        f"{member.filename} in it is over its declared {member.file_size:,} bytes."
                    )


def list_archive_members(path: Path) -> dict[str, zipfile.ZipInfo] | None:
    """Return the files in the archive at `path` by name, or None if it is not an archive.

    A name includes its directories only if another file has the same base name.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            if is_document(archive):
                return None
            all_members = archive.infolist()
    except OSError, ValueError, NotImplementedError, zipfile.BadZipFile:
        return None  # `read_file` reports what is wrong with it
    members = [
        (PurePosixPath(member.filename.replace("\\", "/")), member)
        for member in all_members
        if not member.is_dir()
    ]
    members = [
        (member_path, member)
        for member_path, member in members
        if not any(part.startswith(_SYSTEM_PREFIXES) for part in member_path.parts if part != "..")
    ]
    if not members:
        raise DataError("the zip archive has no files.")
    counts = Counter(member_path.name for member_path, _ in members)
    return {
        " ".join(member_path.parts) if counts[member_path.name] > 1 else member_path.name: member
        for member_path, member in members
    }


def iterate_member_contents(
    path: Path, members: dict[str, zipfile.ZipInfo]
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each of `members`. None exceeds its declared `file_size`."""
    with zipfile.ZipFile(path) as archive:
        for name, member in members.items():
            if member.flag_bits & 1:
                raise DataError(f"{name} is password-protected. Unpack the archive first.")
            try:
                with archive.open(member) as stream:
                    content = stream.read(member.file_size + 1)
            except Exception as error:  # each decompressor has its own exception type
                raise DataError(f"{name} cannot be unpacked ({error}).") from error
            yield name, content
