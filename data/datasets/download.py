"""Download the FORCE 2020 wells from their publisher."""

import errno
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

lazy import pooch

from data.datasets import force
from data.errors import DataError, StorageError
from data.settings import get_settings
from data.storage.atomic import report_write_errors
from data.storage.home import create_private_directory, maintain_home_directory

_CHUNK_BYTES = 65_536
_TIMEOUT_SECONDS = 20


def download_field(key: str, report_progress: Callable[[float], None]) -> None:
    """Download the files of the field `key` that are missing or have the wrong checksum.

    `report_progress` receives the fraction completed. pooch moves a file into the wells
    directory only after it has verified the checksum.
    """
    pooch.get_logger().setLevel("WARNING")
    settings = get_settings()
    if settings.wells_directory.is_relative_to(settings.home_directory):
        with report_write_errors(settings.wells_directory):
            create_private_directory(settings.wells_directory)
    wells = force.FORCE_FIELDS[key].wells
    for file_index, well in enumerate(wells):
        report_progress(file_index / len(wells))
        downloader = pooch.HTTPDownloader(
            progressbar=_ProgressAdapter(report_progress, file_index, len(wells)),
            chunk_size=_CHUNK_BYTES,
            timeout=_TIMEOUT_SECONDS,
        )
        try:
            pooch.retrieve(
                force.SOURCE_URL + quote(well.file_name),
                f"sha256:{well.sha256}",
                well.file_name,
                settings.wells_directory,
                downloader=downloader,
            )
        except ValueError as error:
            raise DataError(
                f"{well.file_name} arrived with the wrong hash, and was thrown away. "
                f"{force.describe_manual_download(key)}"
            ) from error
        except OSError as error:  # includes the exceptions of `requests`
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise StorageError(f"Cannot write {well.path}: {error.strerror}.") from error
            raise DataError(
                f"{well.file_name} could not be downloaded ({type(error).__name__}). "
                f"{force.describe_manual_download(key)}"
            ) from error
    maintain_home_directory()
    report_progress(1.0)


@dataclass
class _ProgressAdapter:
    """Implements pooch's progress-bar protocol for one file, and reports overall progress."""

    report_progress: Callable[[float], None]
    file_index: int
    file_count: int
    total: int = 0  # the size of the file in bytes, set by pooch; 0 if unknown
    received_bytes: int = 0

    def update(self, byte_count: int) -> None:
        self.received_bytes += byte_count
        self._report_file_fraction(min(self.received_bytes / self.total, 1) if self.total else 0)

    def reset(self) -> None:
        self.received_bytes = 0

    def close(self) -> None:
        self._report_file_fraction(1)

    def _report_file_fraction(self, fraction: float) -> None:
        self.report_progress((self.file_index + fraction) / self.file_count)
