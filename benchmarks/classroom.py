"""Load-test a server on loopback with simulated students, who send what a browser would.

A count above a classroom's capacity runs as several concurrent classrooms.
"""

import argparse
import asyncio
import contextlib
import itertools
import math
import random
import re
import ssl
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import dataclass
lazy import resource

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.common import start_table, store_synthetic_field, use_temporary_home
from benchmarks.hosted_servers import run_hosted_servers
from benchmarks.simulated_browser import Latencies, SimulatedBrowser
from core.classroom.models import MAX_STUDENTS
from tests.helpers.browser import launch_browser, wait_for_lesson, wait_until_idle
from tests.helpers.server import OWNER_KEY, ServerProcess

JOIN_WINDOW_SECONDS = 27
SUBMIT_WINDOW_SECONDS = 4.5
MAX_EDIT_DELAY_SECONDS = 6
TIMEOUT_SECONDS = 150
MAX_STUDENT_COUNT = 2000
LARGE_FIELD_TRAINING_ROWS = 500_000  # the held-out wells have as many again
STUDENT_ACTION_CATEGORIES = ("join", "drag", "check", "submit", "depth")
HEADINGS = (
    "Students",
    "All joined, s",
    "All submitted, s",
    "Submit p95, ms",
    "Slowest move's p95, ms",
    "All requests' p95, ms",
    "New phase's page p95, ms",
    "Slowest phase change, s",
    "Lost",
    "Heavy visitor's requests",
    "Result",
)


@dataclass(frozen=True)
class Target:
    """A running server. With `large_field_key`, a visitor works on that field during the class."""

    url: str
    ssl_context: ssl.SSLContext | None
    asset_paths: list[str]
    large_field_key: str | None


@dataclass(frozen=True)
class LoadTestResult:
    join_seconds: float
    submit_seconds: float
    submit_p95_ms: float
    slowest_action_p95_ms: float
    overall_p95_ms: float
    phase_page_p95_ms: float
    slowest_phase_change_seconds: float
    lost_entry_count: int
    heavy_request_count: int

    @property
    def meets_targets(self) -> bool:
        return (
            self.join_seconds <= 30
            and self.submit_seconds <= 5
            and max(self.slowest_action_p95_ms, self.overall_p95_ms) <= 250
            and self.slowest_phase_change_seconds <= 2
            and self.lost_entry_count == 0
        )

    def format_cells(self) -> list[str]:
        return [
            f"{self.join_seconds:.1f}",
            f"{self.submit_seconds:.1f}",
            f"{self.submit_p95_ms:.0f}",
            f"{self.slowest_action_p95_ms:.0f}",
            f"{self.overall_p95_ms:.0f}",
            f"{self.phase_page_p95_ms:.0f}",
            f"{self.slowest_phase_change_seconds:.2f}",
            str(self.lost_entry_count),
            str(self.heavy_request_count),
            "passes" if self.meets_targets else "fails",
        ]


async def time_concurrently[T](awaitables: Iterable[Awaitable[T]]) -> tuple[float, list[T]]:
    """Return the seconds until all of `awaitables` have finished, and their results."""
    start = time.perf_counter()
    results = await asyncio.gather(*awaitables)
    return time.perf_counter() - start, results


def compute_p95_ms(latencies: Iterable[float]) -> float:
    return 1000 * float(np.quantile(list(latencies), 0.95))


class LoadTest:
    """The browsers of `student_count` students and their instructors, taken through every phase."""

    def __init__(self, target: Target, student_count: int) -> None:
        self.target = target
        self.latencies: Latencies = defaultdict(list)
        self.rng = random.Random(student_count)
        classroom_count = math.ceil(student_count / MAX_STUDENTS)
        self.instructors, self.projectors, self.students = (
            [SimulatedBrowser(target.url, self.latencies, target.ssl_context) for _ in range(count)]
            for count in (classroom_count, classroom_count, student_count)
        )
        self.heavy_visitor = SimulatedBrowser(target.url, defaultdict(list), target.ssl_context)
        self.background_tasks: list[asyncio.Task[None]] = []

    async def sleep_randomly(self, max_seconds: float) -> None:
        await asyncio.sleep(self.rng.uniform(0, max_seconds))

    async def create_classrooms(self) -> None:
        for instructor, projector in zip(self.instructors, self.projectors, strict=True):
            for browser in instructor, projector:
                await browser.fetch_path(f"/class?key={OWNER_KEY}", "assets")
            instructor.url = "/class"
            await instructor.send_actions("instructor", {"type": "create_classroom"})
            projector.url = f"{instructor.url}/projector"
            for browser in instructor, projector:
                self.background_tasks.append(asyncio.create_task(browser.refresh_periodically()))

    async def use_heaviest_controls(self, field_key: str) -> None:
        """Alternate between the vote slider and cross-validation, with uncached settings."""
        visitor = self.heavy_visitor
        await visitor.fetch_path(f"/?key={OWNER_KEY}", "assets")
        for step in itertools.count(1):
            log_name = ("RHOB", "NPHI", "DTC")[step % 3]
            visitor.url = f"/learn/7?field={field_key}&y={log_name}&draw={2 * step}"
            for size in 20, 40, 60, 80, 100:
                action = {"type": "set_option", "option": "ensemble_size", "value": size}
                await visitor.send_actions("heavy", action)
            visitor.url = f"/?v=1&field={field_key}&scored=1&curve=wells&leaf={step}"
            await visitor.send_actions("heavy")

    async def join_classroom(self, index: int, student: SimulatedBrowser) -> None:
        await self.sleep_randomly(JOIN_WINDOW_SECONDS)
        student.url = self.instructors[index % len(self.instructors)].url.replace("class", "join")
        await student.fetch_path(student.url, "assets")
        asset_paths = self.target.asset_paths
        await asyncio.gather(*(student.fetch_path(path, "assets") for path in asset_paths))
        await student.send_actions("join")
        await student.send_actions(
            "join", {"type": "set_text", "value": f"Student {index}"}, {"type": "submit_form"}
        )
        self.background_tasks.append(asyncio.create_task(student.poll_status()))

    async def edit_cutoffs(self, student: SimulatedBrowser) -> None:
        for path, low, high in ("", 45, 110), ("y", 2.2, 2.6):
            await self.sleep_randomly(MAX_EDIT_DELAY_SECONDS)
            value = round(self.rng.uniform(low, high), 2)
            await student.send_actions(
                "drag", {"type": "move_cutoff", "path": path, "value": value}
            )
        await self.sleep_randomly(MAX_EDIT_DELAY_SECONDS)
        await student.send_actions("check", {"type": "check_validation"})

    async def submit_entry(self, student: SimulatedBrowser) -> str:
        """Return the entry's receipt."""
        await self.sleep_randomly(SUBMIT_WINDOW_SECONDS)
        text = await student.send_actions(
            "submit",
            {"type": "set_reasoning", "value": "Low GR is clean"},
            {"type": "submit_entry"},
        )
        return re.findall(r"R-\w{6}", text)[0]

    async def submit_depth(self, student: SimulatedBrowser) -> None:
        await self.sleep_randomly(SUBMIT_WINDOW_SECONDS)
        depth = self.rng.randint(2, 12)
        await student.send_actions(
            "depth", {"type": "set_depth", "value": depth}, {"type": "submit_depth"}
        )

    async def advance_phase(self, phase: int) -> float:
        """Return the seconds until the last student has received the page of `phase`."""
        start = time.perf_counter()
        previous_statuses = {student: student.status for student in self.students}
        action = {"type": "advance_phase", "phase": phase}
        await asyncio.gather(
            *(instructor.send_actions("instructor", action) for instructor in self.instructors)
        )
        while any(student.status == status for student, status in previous_statuses.items()):
            await asyncio.sleep(0.05)
            for task in self.background_tasks:
                if task.done():
                    task.result()  # raises the exception that ended it
        return max(student.status_time for student in self.students) - start

    async def export_results(self) -> str:
        responses = [
            await instructor.session.get(f"{instructor.url}/results.csv")
            for instructor in self.instructors
        ]
        return "".join([await response.text() for response in responses])

    async def close_browsers(self) -> None:
        for task in self.background_tasks:
            task.cancel()
        browsers = [*self.instructors, *self.projectors, *self.students, self.heavy_visitor]
        await asyncio.gather(*(browser.session.close() for browser in browsers))

    async def run_phases(self) -> LoadTestResult:
        await self.create_classrooms()
        if field_key := self.target.large_field_key:
            self.background_tasks.append(asyncio.create_task(self.use_heaviest_controls(field_key)))
        join_seconds, _ = await time_concurrently(
            self.join_classroom(index, student) for index, student in enumerate(self.students)
        )
        phase_change_seconds = [await self.advance_phase(1)]
        await asyncio.gather(*map(self.edit_cutoffs, self.students))
        submit_seconds, receipts = await time_concurrently(map(self.submit_entry, self.students))
        phase_change_seconds += [await self.advance_phase(2), await self.advance_phase(3)]
        await asyncio.gather(*map(self.submit_depth, self.students))
        phase_change_seconds.append(await self.advance_phase(4))
        exported_csv = await self.export_results()
        p95_ms = {category: compute_p95_ms(values) for category, values in self.latencies.items()}
        return LoadTestResult(
            join_seconds=join_seconds,
            submit_seconds=submit_seconds,
            submit_p95_ms=p95_ms["submit"],
            slowest_action_p95_ms=max(p95_ms[category] for category in STUDENT_ACTION_CATEGORIES),
            overall_p95_ms=compute_p95_ms(np.concatenate(list(self.latencies.values()))),
            phase_page_p95_ms=p95_ms["new phase"],
            slowest_phase_change_seconds=max(phase_change_seconds),
            lost_entry_count=sum(receipt not in exported_csv for receipt in receipts),
            heavy_request_count=len(self.heavy_visitor.latencies["heavy"]),
        )


async def run_load_test(target: Target, student_count: int) -> LoadTestResult:
    load_test = LoadTest(target, student_count)
    try:
        return await asyncio.wait_for(load_test.run_phases(), TIMEOUT_SECONDS)
    finally:
        await load_test.close_browsers()


def record_asset_paths(server_url: str) -> list[str]:
    """Return the paths that Chromium fetches on a first visit, once the kernels are compiled."""
    with sync_playwright() as playwright:
        page = launch_browser(playwright).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request))
        page.goto(f"{server_url}/join")
        wait_until_idle(page)
        _document_path, *asset_paths = (
            request.url.removeprefix(server_url) for request in requests if request.method == "GET"
        )
        for lesson_number in 3, 7, 4, 2, 8:  # together, these lessons call every kernel
            page.goto(f"{server_url}/learn/{lesson_number}")
            wait_for_lesson(page, timeout=120_000)
        return asset_paths


def raise_open_file_limit() -> None:
    with contextlib.suppress(ImportError):  # Windows has no `resource` module
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 20_000), hard_limit))


@contextlib.contextmanager
def start_target(*, is_hosted: bool, has_heavy_visitor: bool) -> Iterator[Target]:
    with use_temporary_home() as home_directory, contextlib.ExitStack() as stack:
        field_key = None
        if has_heavy_visitor:
            field_key = store_synthetic_field(LARGE_FIELD_TRAINING_ROWS, seed=1)
        if is_hosted:
            url, ssl_context, servers = stack.enter_context(run_hosted_servers(home_directory))
        else:
            servers = [stack.enter_context(ServerProcess(home_directory))]
            url, ssl_context = servers[0].url, None
        # Every process must load its kernels, so each is visited.
        asset_paths, *_ = [record_asset_paths(server.url) for server in servers]
        yield Target(url, ssl_context, asset_paths, field_key)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("student_counts", nargs="*", type=int, default=[MAX_STUDENTS])
    parser.add_argument(
        "--heavy-visitor",
        action="store_true",
        help="add a visitor who uses the heaviest controls on a 1,000,000-row field",
    )
    parser.add_argument(
        "--hosted", action="store_true", help="use nginx, HTTPS, two processes and PostgreSQL"
    )
    arguments = parser.parse_args()
    if not all(1 <= count <= MAX_STUDENT_COUNT for count in arguments.student_counts):
        parser.error(f"each student count must be from 1 to {MAX_STUDENT_COUNT}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    raise_open_file_limit()
    print_row = start_table(HEADINGS)
    for student_count in arguments.student_counts:
        with start_target(
            is_hosted=arguments.hosted, has_heavy_visitor=arguments.heavy_visitor
        ) as target:
            result = asyncio.run(run_load_test(target, student_count))
        print_row(student_count, *result.format_cells())


if __name__ == "__main__":
    main()
