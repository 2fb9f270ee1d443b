"""Uploaded fields on disk. Each is a directory under the home directory.

fields/KEY/files/          the uploaded files; see `upload_files`
fields/KEY/choices.json    the user's overrides; see `overrides_format`
fields/KEY/field.npz       the imported field; see `field_file`
"""

import contextlib
import io
import re
import secrets
import shutil
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from data.cache_keys import FieldsCacheKey
from data.caching import discard_fields, release_unused_memory
from data.errors import DataError, StorageError, name_errors
from data.models.field import Field
from data.readers.archives import iterate_member_contents, list_archive_members
from data.readers.overrides import GR_SETTINGS, ImportOverrides
from data.settings import get_settings
from data.storage.atomic import report_write_errors, write_atomically
from data.storage.corrections import (
    scale_depth_bounds,
    set_curve_type,
    set_curve_unit,
    set_facies_included,
)
from data.storage.field_file import (
    cancel_pending_write,
    read_field_file,
    replace_field_file,
    storage_lock,
)
from data.storage.home import PRIVATE_FILE_MODE, create_private_directory
from data.storage.import_cache import clear_import_cache
from data.storage.overrides_format import FORMAT_VERSION, deserialize_overrides, serialize_overrides
from data.storage.snapshots import UploadSnapshot, import_snapshot
from data.storage.temporary_files import generate_temporary_path, open_temporary_file, sync_file
from data.storage.upload_files import FileDirectory
from data.storage.upload_migration import migrate_upload

_MAX_FILE_NAME_LENGTH = 120


@dataclass(frozen=True)
class Upload(FieldsCacheKey):
    """A handle to the directory of one uploaded field, which need not exist yet."""

    key: str

    def __post_init__(self) -> None:
        if not is_upload_key(self.key):
            raise DataError(f"There is no field called {self.key}.")

    @property
    def directory(self) -> Path:
        return get_settings().home_directory / "fields" / self.key

    @property
    def overrides_path(self) -> Path:
        return self.directory / "choices.json"

    @property
    def field_path(self) -> Path:
        return self.directory / "field.npz"

    def exists(self) -> bool:
        return self.overrides_path.is_file()

    def has_field(self) -> bool:
        """Return whether an imported field is stored."""
        return self.field_path.is_file()

    def read_overrides(self) -> ImportOverrides:
        """Return the overrides. The first call migrates an upload that release 0.1 stored."""
        with storage_lock:
            overrides, version = self._parse_overrides()
            if version < FORMAT_VERSION:
                snapshot = UploadSnapshot(self.directory, self._files.stat_files(), overrides)
                overrides, field = migrate_upload(snapshot, read_field_file(self.field_path))
                replace_field_file(self.field_path, field)
                self.write_overrides(overrides)  # last, so that an interrupted migration repeats
            return overrides

    def write_overrides(self, overrides: ImportOverrides) -> None:
        with storage_lock:
            write_atomically(self.overrides_path, serialize_overrides(overrides))

    def update_overrides(self, **changes: object) -> None:
        """Validate and store `changes`, whose keys are attributes of `ImportOverrides`.

        Switching GR normalisation off, or changing its settings, releases a pinned reference.
        """
        with storage_lock:
            values = dict(self.read_overrides()) | changes
            if not values["normalise_gr"] or changes.keys() & GR_SETTINGS:
                values["gr_reference"] = None
            self.write_overrides(ImportOverrides.model_validate(values))

    def read_title(self) -> str:
        """Return the title, or a placeholder if the overrides cannot be read."""
        try:
            overrides, _ = self._parse_overrides()
        except DataError:
            return f"Unreadable ({self.key})"
        return overrides.title

    def set_curve_type(self, curve_key: str, curve_type: str, source: str | None) -> None:
        """Set a curve's type, and reset its unit, in the table `source`. None means every file."""
        with storage_lock:
            overrides = set_curve_unit(self.read_overrides(), curve_key, None, source)
            self.write_overrides(set_curve_type(overrides, curve_key, curve_type, source))

    def set_curve_unit(self, curve_key: str, unit: str | None, source: str | None) -> None:
        """Set or reset a curve's unit in the table `source`. None means every file."""
        with storage_lock:
            self.write_overrides(set_curve_unit(self.read_overrides(), curve_key, unit, source))

    def set_depth_unit(self, unit_name: str) -> None:
        """Set the unit of depths that state none, and rescale the bounds that refer to them."""
        overrides = self.read_overrides()
        gr_bounds = overrides.model_dump(include={"gr_top", "gr_base"}, exclude_none=True)
        has_bounds = bool(overrides.top_depths or overrides.base_depths or gr_bounds)
        old_factors = self._read_depth_factors() if has_bounds else {}
        self.update_overrides(depth_unit=unit_name)
        new_factors = self._read_depth_factors() if has_bounds else {}
        ratios = {
            name: new_factors[name] / old_factors[name]
            for name in old_factors.keys() & new_factors.keys()
        }
        # One reference interval serves all wells, so it is rescaled only if they all are.
        gr_ratios = (
            dict.fromkeys(gr_bounds, min(ratios.values())) if len({*ratios.values()}) == 1 else {}
        )
        if ratios:
            self.update_overrides(
                top_depths=scale_depth_bounds(overrides.top_depths, ratios),
                base_depths=scale_depth_bounds(overrides.base_depths, ratios),
                **scale_depth_bounds(gr_bounds, gr_ratios),
            )

    def _read_depth_factors(self) -> dict[str, float]:
        """Return the factor from each well's depths as written to its depths in the field."""
        field = import_snapshot(self.read_snapshot()).field
        wells = field.wells if field else ()
        return {well.name: well.depth_unit.factor if well.depth_unit else 1 for well in wells}

    def set_facies_included(self, label: str, *, is_included: bool) -> None:
        """Include or exclude the facies `label`, keeping any name that it was given."""
        with storage_lock:
            overrides = self.read_overrides()
            self.write_overrides(set_facies_included(overrides, label, is_included=is_included))

    def list_files(self) -> dict[int, str]:
        """Return the name of each file by its number, in order of upload."""
        with storage_lock:
            return self._files.list_names()

    def list_removed_files(self) -> dict[int, str]:
        """Return the files that `restore_file` accepts, in order of removal."""
        with storage_lock:
            return self._files.list_removed_names()

    def add_file(self, name: str, stream: IO[bytes], byte_count: int) -> None:
        """Store `stream`, which has `byte_count` bytes, unless an identical file has this name.

        A zip archive is stored as the files in it: all of them, or none if it is invalid.
        """
        name = _clean_file_name(name)
        with storage_lock:
            self._files.validate_capacity(name, [byte_count])
        self._migrate()
        # The transfer can be slow, so it runs without the lock.
        with report_write_errors(f"{name} to {self.directory.parent}"):
            create_private_directory(self.directory.parent)
            with self._receive_file(stream) as path:
                if members := self._unpack_archive(path, name):
                    byte_counts = [len(content) for _, content in members]
                    with contextlib.closing(self._receive_members(members)) as files:
                        self._commit_files(name, files, byte_counts)
                else:
                    self._commit_files(name, [(path, name)], [path.stat().st_size])

    def remove_file(self, number: int) -> None:
        with storage_lock, report_write_errors(self.directory):
            self._migrate()
            self._files.remove_file(number)

    def restore_file(self, number: int) -> None:
        with storage_lock, report_write_errors(self.directory):
            self._files.restore_file(number)

    def delete(self) -> None:
        """Delete the directory, and everything in memory that was computed from it."""
        with storage_lock:
            cancel_pending_write(self.field_path)
            if self.directory.exists():
                # After a crash, the renamed directory is removed as a temporary file.
                with report_write_errors(self.directory):
                    path = self.directory.rename(generate_temporary_path(self.directory.parent))
                shutil.rmtree(path, ignore_errors=True)
            discard_fields(lambda field: field.key == self.key)
        clear_import_cache()
        release_unused_memory()

    def read_snapshot(self) -> UploadSnapshot:
        with storage_lock:
            return UploadSnapshot(self.directory, self._files.stat_files(), self.read_overrides())

    def compute_revision(self) -> str:
        """Return a hash that changes whenever the files or the overrides change."""
        return self.read_snapshot().revision

    def store_field(self, field: Field | None, revision: str) -> None:
        """Store the `field` that was imported at `revision`. None removes the stored field.

        Does nothing if `revision` is stale or already stored. Only a change by the user therefore
        replaces a stored field; a later release's reader does not.
        """
        with storage_lock:
            if not self.exists() or revision != self.compute_revision():
                return
            stored_field = read_field_file(self.field_path)
            if stored_field is None or stored_field.revision != revision:
                replace_field_file(self.field_path, field, may_defer=True)

    def load_field(self) -> Field:
        """Return the field of the current files and overrides, importing them if necessary."""
        while True:  # repeats if they change during the import
            with storage_lock:
                snapshot, field = self.read_snapshot(), read_field_file(self.field_path)
            if field and field.revision == snapshot.revision:
                return field
            result = import_snapshot(snapshot)
            self.store_field(result.field, snapshot.revision)
            if result.field is None:
                raise DataError(" ".join(["That field has no wells yet.", *result.errors]))

    def _migrate(self) -> None:
        """Run any migration before the files change, because it reads them."""
        if self.exists():
            self.read_overrides()

    def _parse_overrides(self) -> tuple[ImportOverrides, int]:
        if not self.exists():
            raise DataError("That field has been deleted.")
        try:
            return deserialize_overrides(self.overrides_path.read_bytes())
        except ValueError as error:
            raise DataError(
                f"The field in {self.directory} is damaged, or is from a newer release of Cutoffs."
            ) from error

    @property
    def _files(self) -> FileDirectory:
        return FileDirectory(self.directory / "files")

    @contextlib.contextmanager
    def _receive_file(self, stream: IO[bytes]) -> Iterator[Path]:
        with open_temporary_file(self.directory.parent, PRIVATE_FILE_MODE) as (path, file):
            shutil.copyfileobj(stream, file)
            sync_file(file)
            yield path

    def _receive_members(self, members: list[tuple[str, bytes]]) -> Generator[tuple[Path, str]]:
        for name, content in members:
            with self._receive_file(io.BytesIO(content)) as path:
                yield path, _clean_file_name(name)

    def _unpack_archive(self, path: Path, name: str) -> list[tuple[str, bytes]]:
        """Return the name and content of each file in `path`, or nothing if it is no archive."""
        with name_errors(name):
            members = list_archive_members(path)
        if members is None:
            return []
        with storage_lock:
            self._files.validate_capacity(name, [member.file_size for member in members.values()])
        with name_errors(name):
            return list(iterate_member_contents(path, members))

    def _commit_files(
        self, name: str, files: Iterable[tuple[Path, str]], byte_counts: list[int]
    ) -> None:
        with storage_lock:
            # Again, because concurrent transfers may each have passed the first check.
            self._files.validate_capacity(name, byte_counts)
            is_new_upload = not self.directory.exists()
            try:
                if not self.exists():
                    self.write_overrides(ImportOverrides(title=_find_unused_title()))
                self._files.add_files(files)
            except OSError, StorageError:
                if is_new_upload:
                    shutil.rmtree(self.directory, ignore_errors=True)
                raise


def _clean_file_name(name: str) -> str:
    base_name = re.split(r"[/\\]", name)[-1]
    return " ".join(base_name.split())[:_MAX_FILE_NAME_LENGTH] or "file"


def is_upload_key(key: str) -> bool:
    return bool(re.fullmatch(r"own-[0-9a-f]{8}", key))


def create_upload() -> Upload:
    """Return an upload with a new random key. Its directory is created with its first file."""
    return Upload(f"own-{secrets.token_hex(4)}")


def list_uploads() -> list[Upload]:
    """Return every upload in the home directory, sorted by title."""
    overrides_paths = get_settings().home_directory.glob("fields/own-*/choices.json")
    uploads = [Upload(path.parent.name) for path in overrides_paths]
    return sorted(uploads, key=lambda upload: upload.read_title().casefold())


def _find_unused_title() -> str:
    used_titles = {upload.read_title() for upload in list_uploads()}
    candidates = ["My wells", *(f"My wells {number}" for number in range(2, len(used_titles) + 2))]
    return next(title for title in candidates if title not in used_titles)
