"""Real North Sea wells from the FORCE 2020 competition: the catalogue and the loader."""

import contextlib
import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from data.errors import DataError, StorageError
from data.models.columns import DEPTH, FACIES
from data.models.field import Field, Role
from data.models.quantities import QUANTITIES
from data.settings import get_settings
from data.storage.atomic import write_atomically
from data.storage.home import maintain_home_directory
from data.storage.serialization import FORMAT_VERSION, deserialize_field, serialize_field
lazy from data.readers.assembly import read_field

SOURCE_URL = (
    "https://raw.githubusercontent.com/bolgebrygg/Force-2020-Machine-Learning-competition/"
    "c8d01ee92c1c8e1ecba36f96cca6ea7b689338a1/lithology_competition/data/las_files_Lithostrat_data/"
)
CREDIT = (
    "Wells and lithology labels: Bormann P., Aursand P., Dilib F., Dischington P., Manral S. 2020, "
    "FORCE Machine Learning Competition, doi:10.5281/zenodo.4351156, where the terms of use are. "
    "The lithologies were interpreted partly from these same logs."
)


@dataclass(frozen=True)
class PublishedWell:
    """A LAS file under `SOURCE_URL`, with the role of its well and the hash of its contents."""

    file_name: str
    role: Role
    sha256: str

    @property
    def path(self) -> Path:
        """The location of the local copy, which may not exist."""
        return get_settings().wells_directory / self.file_name


@dataclass(frozen=True)
class ForceField:
    """A named set of published wells."""

    title: str
    wells: tuple[PublishedWell, ...]


FORCE_FIELDS = frozendict(
    {
        "johan-sverdrup": ForceField(
            "Johan Sverdrup",
            (
                PublishedWell(
                    "16_2-11 A.las",
                    "training",
                    "90cc63cd0af062c0aa38ae4c469b450cc6942a26ea607d7ef21f267f5659e026",
                ),
                PublishedWell(
                    "16_2-6.las",
                    "training",
                    "bc5fea712ce9a28ac507394a67edc43a0757f9b5af98e01a52f202a3d38e5f08",
                ),
                PublishedWell(
                    "16_2-16.las",
                    "validation",
                    "41c7c8814e79b281d2d3b451104d6fa22eb4ac99e192010cfd3e8a53ab1ded70",
                ),
                PublishedWell(
                    "16_5-3.las",
                    "blind",
                    "277a8e62661c95abc0ef4b5ca1718fe20097830654dc77a898ae253992dbab9f",
                ),
            ),
        ),
        "troll-area": ForceField(
            "Troll area",
            (
                PublishedWell(
                    "31_3-2.las",
                    "training",
                    "ac86b7b87c0d2682a5e0243c98f724b12acaddb49a33e9c0842dbfbd85822b62",
                ),
                PublishedWell(
                    "31_3-3.las",
                    "training",
                    "dfcc55e771361203ffc115c8628da1a6cadf7614c6d073125e31a939cb3083e7",
                ),
                PublishedWell(
                    "31_6-5.las",
                    "training",
                    "1b69ac954412b94fff746d4ab1d22bef2b2b205828b772c04e4851226c3dcb1d",
                ),
                PublishedWell(
                    "31_6-8.las",
                    "validation",
                    "6351c4920aaa839ae7ee6ad76f430a6018aeee630af30538c705737d38107c4b",
                ),
                PublishedWell(
                    "31_3-1.las",
                    "blind",
                    "3e938f51a8e032f3d1a1a46c6d96af9f7d0680b5a9484d9194648c2002f8a8f6",
                ),
            ),
        ),
    }
)


class NotDownloadedError(DataError):
    """Some LAS files of the FORCE field `key` are not in the wells directory."""

    def __init__(self, key: str) -> None:
        super().__init__(
            f"The wells of {FORCE_FIELDS[key].title} are not on this computer yet. Run "
            f"`cutoffs download {key}`. {describe_manual_download(key)}"
        )
        self.key = key


def find_missing_wells(key: str) -> list[PublishedWell]:
    """Return the wells of the field `key` that have no file in the wells directory."""
    return [well for well in FORCE_FIELDS[key].wells if not well.path.is_file()]


def describe_manual_download(key: str) -> str:
    """Return instructions for copying the files of the field `key` without a connection."""
    wells = find_missing_wells(key) or FORCE_FIELDS[key].wells
    file_names = ", ".join(f'"{well.file_name}"' for well in wells)
    wells_directory = get_settings().wells_directory
    return f"Without internet, copy {file_names} from {SOURCE_URL} into {wells_directory}."


def compute_force_revision(key: str) -> str:
    """Return a hash of the file names, roles and checksums of the field `key`.

    The hash is stored, so the text that is hashed is a format and must not change.
    """
    entries = ", ".join(
        f"Published(file={well.file_name!r}, role={well.role!r}, sha256={well.sha256!r})"
        for well in FORCE_FIELDS[key].wells
    )
    return hashlib.sha256(f"({entries})".encode()).hexdigest()[:8]


def load_force_field(key: str) -> Field:
    """Return the field `key`. Its LAS files are parsed once, and the result is cached on disk.

    Raises `NotDownloadedError` if a file is missing, and `DataError` if its checksum differs.
    """
    if find_missing_wells(key):
        raise NotDownloadedError(key)
    for well in FORCE_FIELDS[key].wells:
        if hashlib.sha256(well.path.read_bytes()).hexdigest() != well.sha256:
            raise DataError(
                f"{well.path} is not the published file: its hash differs. Run "
                f"`cutoffs download {key}` to replace it."
            )
    maintain_home_directory()
    revision = compute_force_revision(key)
    cache_path = get_settings().home_directory / "cache" / f"{key}-{revision}-{FORMAT_VERSION}.npz"
    with contextlib.suppress(OSError, DataError):
        return deserialize_field(cache_path.read_bytes())
    field = _read_force_field(key, revision)
    with contextlib.suppress(OSError, StorageError):
        write_atomically(cache_path, serialize_field(field))
        cache_path.with_name(f"{key}-{revision}.npz").unlink(missing_ok=True)  # release 0.1
    return field


def _read_force_field(key: str, revision: str) -> Field:
    """Parse the LAS files of the field `key`, keeping the useful logs that every well has."""
    definition = FORCE_FIELDS[key]
    field, _ = read_field([well.path for well in definition.wells])
    logs = tuple(
        log
        for log in field.logs
        if log.name in (*QUANTITIES, "BS", "DRHO")
        and all(well.table[log.name].count() for well in field.wells)
    )
    columns = [DEPTH, *(log.name for log in logs), FACIES]
    wells = tuple(
        replace(well, role=published_well.role, table=well.table[columns])
        for well, published_well in zip(field.wells, definition.wells, strict=True)
    )
    return Field(key, definition.title, wells, logs, field.facies, CREDIT, revision)
