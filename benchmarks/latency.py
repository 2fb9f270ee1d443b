"""The latency of every control, command and library call, on three sizes of field, slowest first.

python -m benchmarks.latency [pages] [commands] [library]
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

import cart
from benchmarks.common import (
    get_real_well_paths,
    measure_seconds,
    start_table,
    store_synthetic_field,
    use_temporary_home,
)
from benchmarks.page_interactions import (
    INTERACTIONS_BY_PATH,
    OVERRIDE_INTERACTIONS,
    TOPS_TABLE,
    Interaction,
    is_available,
    perform_interaction,
)
from core.exports.registry import EXPORT_FORMATS
from core.fields import load_field
from core.modeling.experiment import Experiment
from core.modeling.samples import Samples
from tests.helpers.browser import expand_details, launch_browser, wait_until_idle
from tests.helpers.server import OWNER_KEY, ServerProcess

# Sets `latencyMs`: from the last input event until the frame after the server's response is drawn.
# For a slider that the page follows without the server, that includes SIGNAL_DEBOUNCE_MS.
RECORD_LATENCY = """
for (const eventType of ["click", "input", "change", "keydown"]) {
    addEventListener(eventType, (event) =>
        ([window.eventTime, window.latencyMs] = [event.timeStamp, null]), true);
}
addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
    const isBusy = () =>
        document.body.dataset.transport !== "idle" || document.querySelector("progress");
    if (isBusy() || window.latencyMs !== null) return;
    const channel = new MessageChannel();
    channel.port1.onmessage = () =>
        isBusy() || (window.latencyMs ??= performance.now() - eventTime);
    requestAnimationFrame(() => channel.port2.postMessage(0));
}).observe(document.body, {attributes: true}));
"""


@dataclass(frozen=True)
class FieldCase:
    """A field to measure on. `label` is its column heading."""

    label: str
    key: str
    seed: int | None = None

    @property
    def parameters(self) -> dict[str, str | int]:
        if self.seed is None:
            return {"field": self.key}
        return {"field": self.key, "seed": self.seed}


class Measurement(NamedTuple):
    operation: str
    field_label: str
    milliseconds: float


WARMUP_CASE = FieldCase("warm-up", "teaching")  # compiles the kernels; it has no column
LARGEST_REAL_CASE = FieldCase("troll-area", "troll-area")


def measure_interaction(page: Page, interaction: Interaction) -> float:
    page.wait_for_timeout(400)  # a user's pause, in which background jobs may run
    expand_details(page)
    perform_interaction(page, interaction)
    return float(page.wait_for_function("() => window.latencyMs").json_value())


def measure_page(page: Page, path: str, case: FieldCase) -> Iterator[Measurement]:
    start = time.perf_counter()
    page.goto(f"{path}{'&' if '?' in path else '?'}{urlencode(case.parameters)}")
    page.locator(".area, .bars").first.wait_for()
    wait_until_idle(page)
    milliseconds = 1000 * (time.perf_counter() - start)
    yield Measurement(f"{path} (opening the page)", case.label, milliseconds)
    for interaction in INTERACTIONS_BY_PATH[path]:
        if is_available(page, interaction):
            milliseconds = measure_interaction(page, interaction)
            yield Measurement(f"{path} {interaction.target}", case.label, milliseconds)


def measure_pages(home_directory: Path, cases: Sequence[FieldCase]) -> Iterator[Measurement]:
    with ServerProcess(home_directory) as server, sync_playwright() as playwright:
        page = launch_browser(playwright).new_page(
            viewport={"width": 1366, "height": 768}, base_url=server.url
        )
        page.set_default_timeout(120_000)
        page.add_init_script(RECORD_LATENCY)
        page.goto(f"/?key={OWNER_KEY}")
        for case in WARMUP_CASE, *cases:
            for path in INTERACTIONS_BY_PATH:
                yield from measure_page(page, path, case)
        page.goto("/wells")
        tops_path = home_directory / "tops.csv"
        tops_path.write_text(TOPS_TABLE, "utf-8")
        page.locator("input[type=file]").set_input_files([*get_real_well_paths(), tops_path])
        page.get_by_text("Play on these").wait_for()
        for interaction in OVERRIDE_INTERACTIONS:
            expand_details(page)
            operation = f"/wells, all nine real wells: {interaction.target}"
            milliseconds = measure_interaction(page, interaction)
            yield Measurement(operation, LARGEST_REAL_CASE.label, milliseconds)


def measure_commands(home_directory: Path, cases: Sequence[FieldCase]) -> Iterator[Measurement]:
    for case in cases:
        field_options = [f"--{name}={value}" for name, value in case.parameters.items()]
        grow = ["grow", *field_options]
        arguments_by_operation = {
            "--help": ["--help"],
            "convert": ["convert", *field_options],
            "grow": grow,
            "grow --depth 8 --leave-out-wells": [*grow, "--depth=8", "--leave-out-wells"],
        }
        for name in EXPORT_FORMATS:
            arguments = [*grow, "--depth=5", f"--export={name}={home_directory / 'out'}"]
            arguments_by_operation[f"grow --depth 5 --export {name}"] = arguments
        all_wells = ["--all-wells", "--min-bed=0.5", f"--export=las={home_directory / 'out'}"]
        arguments_by_operation["grow --all-wells --min-bed 0.5 --export las"] = [*grow, *all_wells]
        for operation, arguments in arguments_by_operation.items():
            command = [sys.executable, "-m", "cutoffs", *arguments]
            run_command = partial(subprocess.run, command, check=True, capture_output=True)
            yield Measurement(operation, case.label, 1000 * measure_seconds(run_command, 1))


def create_library_calls(samples: Samples) -> dict[str, Callable[[], object]]:
    X, y = samples.matrix, samples.facies_indices
    tree = cart.DecisionTreeClassifier().fit(X, y)
    return {
        "fit, unlimited": partial(tree.fit, X, y),
        "fit, regression": partial(cart.DecisionTreeRegressor().fit, X[:, :1], X[:, 1]),
        "fit, optimal depth 2": partial(cart.OptimalTreeClassifier().fit, X, y),
        "fit, a vote of 100": partial(cart.BaggingClassifier().fit, X, y),
        "predict": partial(tree.predict, X),
        "predict_proba": partial(tree.predict_proba, X),
        "apply": partial(tree.apply, X),
        "score": partial(tree.score, X, y),
        "score_by_depth": partial(tree.score_by_depth, X, y),
        "candidate_cutoffs": partial(tree.candidate_cutoffs, X, y),
        "cost_complexity_pruning_path": partial(tree.cost_complexity_pruning_path, X, y),
        "feature_importances_": lambda: tree.feature_importances_,
        "rules": tree.rules,
        "explain": partial(tree.explain, X[0]),
        "export_text": partial(cart.export_text, tree),
        "to_json": partial(cart.to_json, tree),
        "from_json": partial(cart.from_json, cart.to_json(tree)),
        "leave_one_group_out": partial(cart.leave_one_group_out, tree, X, y, samples.well_indices),
        "permutation_importance": partial(cart.permutation_importance, tree, X, y),
    }


def measure_library(cases: Sequence[FieldCase]) -> Iterator[Measurement]:
    for case in WARMUP_CASE, *cases:
        field = load_field(case.key, case.seed or 0, is_owner=True)
        samples = Experiment(field, ("GR", "RHOB")).get_samples()
        for operation, call in create_library_calls(samples).items():
            yield Measurement(operation, case.label, 1000 * measure_seconds(call, 0.2))


def print_measurements(
    title: str, measurements: Iterator[Measurement], cases: Sequence[FieldCase]
) -> None:
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for operation, field_label, milliseconds in measurements:
        rows[operation][field_label] = milliseconds
    labels = [case.label for case in cases]
    print_row = start_table([f"{title}, ms", *labels])
    for operation in sorted(rows, key=lambda name: -rows[name].get(LARGEST_REAL_CASE.label, 0)):
        row = rows[operation]
        print_row(operation, *(f"{row[label]:.0f}" if label in row else "" for label in labels))


def main() -> None:
    get_real_well_paths()  # exits if the wells are missing
    with use_temporary_home() as home_directory:
        cases = [
            FieldCase("Teaching", "teaching", seed=2718),
            FieldCase("johan-sverdrup", "johan-sverdrup"),
            LARGEST_REAL_CASE,
            FieldCase("1,000,000", store_synthetic_field(1_000_000, 314)),
        ]
        suites = {
            "pages": partial(measure_pages, home_directory),
            "commands": partial(measure_commands, home_directory),
            "library": measure_library,
        }
        for name in sys.argv[1:] or suites:
            print_measurements(name.title(), suites[name](cases), cases)


if __name__ == "__main__":
    main()
