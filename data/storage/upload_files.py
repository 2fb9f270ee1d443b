"""The numbered files of an upload. The caller holds `storage_lock`.

N           the Nth uploaded file, unchanged
N.name      its original name
N.removed   its name instead, while its removal can be undone
"""

import filecmp
import os
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from data.errors import DataError
from data.readers.limits import MAX_BYTES, validate_field_files
from data.storage.atomic import write_atomically
from data.storage.home import create_private_directory
from data.storage.snapshots import UploadedFile

MAX_REMOVED_FILES = 20


@dataclass(frozen=True)
class FileDirectory:
    """A handle to the `files` directory of an upload, which need not exist yet."""

    path: Path

    def list_names(self) -> dict[int, str]:
        """Return the name of each file by its number, in order of upload."""
        name_paths = self.path.glob("*.name")
        return dict(sorted((int(path.stem), path.read_text("utf-8")) for path in name_paths))

    def list_removed_names(self) -> dict[int, str]:
        """Return the name of each removed file by its number, in order of removal."""
        paths = sorted(self.path.glob("*.removed"), key=lambda path: path.stat().st_mtime_ns)
        return {int(path.stem): path.read_text("utf-8") for path in paths}

    def stat_files(self) -> tuple[UploadedFile, ...]:
        files = []
        for number, name in self.list_names().items():
            path = self.path / str(number)
            file_status = path.stat()
            files.append(UploadedFile(path, name, file_status.st_size, file_status.st_mtime_ns))
        return tuple(files)

    def validate_capacity(self, name: str, byte_counts: list[int]) -> None:
        """Raise `DataError`, naming `name`, if files of these sizes would exceed a limit."""
        validate_field_files(name, [*byte_counts, *(file.byte_count for file in self.stat_files())])

    def add_files(self, files: Iterable[tuple[Path, str]]) -> None:
        """Give each temporary path and name in `files` the next number, unless a duplicate."""
        numbers_by_name: dict[str, list[int]] = {}  # release 0.1 allowed a name to repeat
        for number, name in (names := self.list_names()).items():
            numbers_by_name.setdefault(name, []).append(number)
        number = max([*names, *self.list_removed_names()], default=0)
        create_private_directory(self.path)
        for temporary_path, name in files:
            if any(
                filecmp.cmp(temporary_path, self.path / str(other_number), shallow=False)
                for other_number in numbers_by_name.get(name, ())
            ):
                continue
            number += 1
            path = temporary_path.replace(self.path / str(number))
            try:
                numbers_by_name[self._write_name(number, name, numbers_by_name)] = [number]
            except DataError:
                path.unlink()
                raise

    def remove_file(self, number: int) -> None:
        """Set the file aside. Earlier removals become final past `MAX_REMOVED_FILES` or 300 MB."""
        name_path = self.path / f"{number}.name"
        if not name_path.exists():
            return
        removal_time_ns = time.time_ns()  # the file system's own clock is too coarse for ordering
        os.utime(name_path, ns=(removal_time_ns, removal_time_ns))
        name_path.replace(name_path.with_suffix(".removed"))
        total_bytes = 0
        for index, removed_number in enumerate(reversed(self.list_removed_names())):
            path = self.path / str(removed_number)
            total_bytes += path.stat().st_size
            if index >= MAX_REMOVED_FILES or total_bytes > MAX_BYTES:
                path.with_suffix(".removed").unlink()
                path.unlink()

    def restore_file(self, number: int) -> None:
        """Undo `remove_file`. Raises `DataError` if it is final or a limit would be exceeded."""
        if number in self.list_names():
            return
        if (name := self.list_removed_names().get(number)) is None:
            raise DataError(f"File {number} can no longer be restored. Add it again.")
        path = self.path / str(number)
        self.validate_capacity(name, [path.stat().st_size])
        self._write_name(number, name, self.list_names().values())
        path.with_suffix(".removed").unlink()

    def _write_name(self, number: int, name: str, used_names: Collection[str]) -> str:
        """Store and return `name`, made unique because per-file overrides refer to it."""
        while name in used_names:
            name = f"{Path(name).stem} ({number}){Path(name).suffix}"
        write_atomically(self.path / f"{number}.name", name.encode())
        return name
