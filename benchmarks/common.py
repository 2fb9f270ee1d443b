"""Timing, memory measurement, table output and input data for the benchmarks."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

from data.datasets.force import FORCE_FIELDS, find_missing_wells
from data.datasets.teaching import generate_teaching_field
from data.readers.overrides import ImportOverrides
from data.settings import get_settings
from data.storage.uploads import create_upload

MAX_RUN_COUNT = 51


def measure_seconds(function: Callable[[], object], budget_seconds: float = 0.4) -> float:
    """Return the median duration of the calls that fit in the budget: 1 to MAX_RUN_COUNT."""
    durations: list[float] = []
    while not durations or (sum(durations) < budget_seconds and len(durations) < MAX_RUN_COUNT):
        start = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start)
    return median(durations)


def measure_peak_memory(function: Callable[[], object]) -> float:
    """Return the megabytes that `function` adds to peak resident memory. Linux only."""

    def read_megabytes(name: str) -> float:
        return int(Path("/proc/self/status").read_text().split(f"{name}:")[1].split()[0]) / 1024

    Path("/proc/self/clear_refs").write_text("5")  # resets VmHWM
    initial_megabytes = read_megabytes("VmRSS")
    function()
    return read_megabytes("VmHWM") - initial_megabytes


def start_table(headings: Sequence[str]) -> Callable[..., None]:
    """Print a Markdown table's header, and return the function that prints a row."""

    def print_row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    print()
    print_row(*headings)
    print_row(*("---" for _ in headings))
    return print_row


def get_real_well_paths() -> list[Path]:
    """Return the LAS files of the FORCE 2020 fields, or exit if any is missing."""
    if any(map(find_missing_wells, FORCE_FIELDS)):
        sys.exit("This needs the real wells. Run `cutoffs download`, or set CUTOFFS_WELLS.")
    wells_directory = get_settings().wells_directory
    return [
        wells_directory / well.file_name for field in FORCE_FIELDS.values() for well in field.wells
    ]


@contextmanager
def use_temporary_home() -> Iterator[Path]:
    """Point CUTOFFS_HOME at a temporary directory, and keep using the user's real wells."""
    os.environ["CUTOFFS_WELLS"] = str(get_settings().wells_directory)
    with tempfile.TemporaryDirectory() as temporary_directory:
        home_directory = Path(temporary_directory) / "home"
        os.environ["CUTOFFS_HOME"] = str(home_directory)
        yield home_directory


def store_synthetic_field(training_sample_count: int, seed: int) -> str:
    """Store a large teaching field as an upload, and return its key."""
    upload = create_upload()
    title = f"{training_sample_count:,} samples"
    upload.write_overrides(ImportOverrides(title=title))
    field = generate_teaching_field(seed, training_sample_count // 2)
    revision = upload.compute_revision()
    upload.store_field(replace(field, key=upload.key, title=title, revision=revision), revision)
    return upload.key
