"""Time reading files against plain lasio, loading a stored field, and how reading scales."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import lasio
import numpy as np

from benchmarks.common import (
    get_real_well_paths,
    measure_peak_memory,
    measure_seconds,
    start_table,
    use_temporary_home,
)
from data.datasets.teaching import generate_teaching_field
from data.readers.assembly import read_field
from data.readers.overrides import IGNORE, KEEP
from data.storage.serialization import deserialize_field, serialize_field
from data.storage.uploads import create_upload
from data.writers.csv import format_csv
from data.writers.las import format_las

WARMUP_ROW_COUNT = 1000
ROW_COUNTS = (200_000, 2_000_000)
RUN_COUNT = 5


class ReadCost(NamedTuple):
    seconds: float
    megabytes: float
    user_cpu_seconds: float


def measure_read_cost(path: Path) -> ReadCost:
    read_field([path.with_stem(str(WARMUP_ROW_COUNT))])
    start, start_user_cpu = time.perf_counter(), os.times().user
    megabytes = measure_peak_memory(partial(read_field, [path]))
    return ReadCost(time.perf_counter() - start, megabytes, os.times().user - start_user_cpu)


def measure_median_read_cost(path: Path) -> ReadCost:
    """Each run has a new process, so that it cannot reuse memory that another run allocated."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        costs = pool.map(measure_read_cost, [path] * RUN_COUNT, chunksize=1)
    return ReadCost(*np.median(costs, axis=0))


def report_real_wells(paths: list[Path], output_directory: Path) -> None:
    field, _ = read_field(paths)
    field_path = output_directory / "field.npz"
    field_path.write_bytes(serialize_field(field))
    lasio_seconds = measure_seconds(lambda: [lasio.read(path) for path in paths], 5)
    seconds_by_task = {
        "Plain lasio": lasio_seconds,
        "Read, check and assemble": measure_seconds(partial(read_field, paths), 3),
        "Reopen the stored field": measure_seconds(
            lambda: deserialize_field(field_path.read_bytes()), 3
        ),
    }
    print_row = start_table(["The nine real wells", "ms", "Share of lasio's time"])
    for task, seconds in seconds_by_task.items():
        print_row(task, f"{1000 * seconds:.0f}", f"{seconds / lasio_seconds:.3f}")


def report_corrections(paths: list[Path]) -> None:
    upload = create_upload()
    for path in paths:
        with path.open("rb") as file:
            upload.add_file(path.name, file, path.stat().st_size)
    well_name = upload.load_field().wells[0].name
    alternatives_by_task: dict[str, list[dict[str, object]]] = {
        "Role": [{"well_roles": {well_name: role}} for role in ("blind", "training")],
        "Depth range": [{"top_depths": {well_name: top}} for top in (1900, 2000)],
        "Curve type, in all files": [
            {"curve_types": {"ROP (m/h)": kind}} for kind in (IGNORE, KEEP)
        ],
    }

    def apply_correction(alternatives: Iterator[dict[str, object]]) -> None:
        upload.update_overrides(**next(alternatives))
        upload.load_field()

    print_row = start_table(["A correction, without the page", "ms"])
    for task, alternatives in alternatives_by_task.items():
        seconds = measure_seconds(partial(apply_correction, cycle(alternatives)), 5)
        print_row(task, f"{1000 * seconds:.0f}")
    upload.delete()


def report_scaling(output_directory: Path) -> None:
    for row_count in (WARMUP_ROW_COUNT, *ROW_COUNTS):
        well = generate_teaching_field(9, row_count).wells[0]
        path = output_directory / str(row_count)
        path.with_suffix(".las").write_bytes(format_las(well, well.table, {}).encode())
        path.with_suffix(".csv").write_text(format_csv(well.table.assign(WELL=well.name)))
    size_headings = [f"{row_count:,} rows" for row_count in ROW_COUNTS]
    print_row = start_table(
        ["Format", *size_headings, "Growth in time", "In memory", "In user CPU time"]
    )
    for extension in "las", "csv":
        small_cost, large_cost = (
            measure_median_read_cost(output_directory / f"{row_count}.{extension}")
            for row_count in ROW_COUNTS
        )
        print_row(
            extension.upper(),
            *(
                f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB"
                for cost in (small_cost, large_cost)
            ),
            *(f"{ratio:.1f}×" for ratio in np.divide(large_cost, small_cost)),
        )


def report_alignment(output_directory: Path) -> None:
    """Time a well with a second file on an offset grid, and a table of tops."""
    print_row = start_table(["Rows in each of two files, with tops", "s"])
    for row_count in ROW_COUNTS:
        table = generate_teaching_field(9, row_count).wells[0].table.assign(WELL="A")
        tables = {
            "logs": table[["WELL", "DEPTH", "GR"]],
            "offset": table[["WELL", "DEPTH", "RHOB"]].assign(DEPTH=table["DEPTH"] + 0.05),
            "tops": table[["WELL", "DEPTH"]][:: row_count // 100].assign(ZONE=range(100)),
        }
        paths = [output_directory / f"{name}.csv" for name in tables]
        for path, rows in zip(paths, tables.values(), strict=True):
            path.write_text(format_csv(rows))
        print_row(f"{row_count:,}", f"{measure_seconds(partial(read_field, paths), 3):.2f}")


def main() -> None:
    paths = get_real_well_paths()
    with use_temporary_home() as home_directory:
        home_directory.mkdir()
        report_real_wells(paths, home_directory)
        report_corrections(paths)
        report_scaling(home_directory)
        report_alignment(home_directory)


if __name__ == "__main__":
    main()
