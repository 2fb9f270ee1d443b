"""Compare `cart` with scikit-learn and pycontree, through public calls on the same arrays."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
import pandas as pd
from pycontree import ConTree
from sklearn import tree as sklearn_tree

import cart
from benchmarks.common import get_real_well_paths, measure_peak_memory, measure_seconds, start_table
from cart.lowlevel import Array
from core.fields import load_field
from core.modeling.experiment import Experiment
from data.datasets.teaching import generate_teaching_field
from data.readers.assembly import read_field

type SpeedupsByWorkload = dict[str, list[float]]


class Case(NamedTuple):
    source: str
    row_count: int
    log_count: int


class Timing(NamedTuple):
    cart_seconds: float
    speedup: float


LOGS = ["GR", "RHOB", "NPHI", "DTC", "RDEP"]
LIBRARIES = frozendict(cart=cart, sklearn=sklearn_tree)
MAX_DEPTHS = (2, 8, None)
CASES = [
    Case("real", 2_000, 2),
    Case("real", 20_000, 2),
    Case("real", 70_000, 5),
    Case("synthetic", 2_000, 10),
    Case("synthetic", 100_000, 5),
    Case("synthetic", 1_000_000, 2),
    Case("synthetic", 1_000_000, 10),
]
OPTIMAL_CASES_BY_DEPTH = frozendict(
    {
        2: [
            *CASES[:4],
            Case("synthetic", 2_000, 2),
            Case("synthetic", 200_000, 2),
            Case("synthetic", 200_000, 5),
        ],
        3: [Case(source, 2_000, count) for source in ("real", "synthetic") for count in (2, 5)],
    }
)


@cache
def load_real_samples() -> pd.DataFrame:
    field, _ = read_field(get_real_well_paths())
    return pd.concat(well.table for well in field.wells).dropna(subset=[*LOGS, "FACIES", "CALI"])


def create_dataset(case: Case) -> tuple[Array, Array, Array]:
    """Return X (exact in float32, which the peers use), class labels, and a regression target."""
    if case.source == "real":
        samples = load_real_samples()
        samples = samples.iloc[np.linspace(0, len(samples) - 1, case.row_count).astype(int)]
        X, regression_target = samples[LOGS].to_numpy(), samples["CALI"]
    else:
        field = generate_teaching_field(77, case.row_count // 4)
        samples = pd.concat(well.table for well in field.wells)
        X, regression_target = samples[LOGS].to_numpy(), samples["PHIE"]
        # Noisy copies simulate repeat logging passes.
        X = np.hstack([X, X * np.random.default_rng(1).normal(1, 0.1, X.shape)])
    _, labels = np.unique(samples["FACIES"].cat.codes, return_inverse=True)
    X = np.ascontiguousarray(X[:, : case.log_count].astype("f4"), float)
    return X, labels, regression_target.to_numpy()


def compare_timings(run_cart: Callable[[], object], run_peer: Callable[[], object]) -> Timing:
    """Time both functions, after one call of `run_cart` that excludes compilation."""
    run_cart()
    cart_seconds = measure_seconds(run_cart)
    return Timing(cart_seconds, measure_seconds(run_peer) / cart_seconds)


def benchmark_greedy_trees(speedups: SpeedupsByWorkload) -> None:
    workload_names = ["Gini", "Entropy", "Regression", "Weights", "Missing", "Predict"]
    print_row = start_table(["Wells", "Samples", "Logs", "Depth", "Gini fit, ms", *workload_names])
    for case in CASES:
        X, y, regression_target = create_dataset(case)
        rng = np.random.default_rng(2)
        X_missing = np.where(rng.random(X.shape) < 0.1, np.nan, X)
        workloads = {
            "Gini": ("DecisionTreeClassifier", {}, (X, y)),
            "Entropy": ("DecisionTreeClassifier", {"criterion": "entropy"}, (X, y)),
            "Regression": ("DecisionTreeRegressor", {}, (X, regression_target)),
            "Weights": ("DecisionTreeClassifier", {}, (X, y, rng.random(len(y)) + 0.1)),
            "Missing": ("DecisionTreeClassifier", {}, (X_missing, y)),
        }
        for max_depth in MAX_DEPTHS:
            timings = {}
            for name, (class_name, parameters, arguments) in workloads.items():
                model, peer = (
                    getattr(library, class_name)(max_depth=max_depth, **parameters)
                    for library in LIBRARIES.values()
                )
                timings[name] = compare_timings(
                    partial(model.fit, *arguments), partial(peer.fit, *arguments)
                )
                assert abs(model.score(*arguments) - peer.score(*arguments)) < 2e-3
                if name == "Gini":
                    timings["Predict"] = compare_timings(
                        partial(model.predict, X), partial(peer.predict, X)
                    )
            for name in workload_names:
                speedups[name].append(timings[name].speedup)
            print_row(
                *case,
                max_depth or "all",
                f"{1000 * timings['Gini'].cart_seconds:.2f}",
                *(f"{timings[name].speedup:.1f}×" for name in workload_names),
            )


def benchmark_real_field(speedups: SpeedupsByWorkload) -> None:
    samples = Experiment(load_field("johan-sverdrup"), ("GR", "RHOB")).get_samples()
    for max_depth in MAX_DEPTHS:
        models = (
            library.DecisionTreeClassifier(max_depth=max_depth) for library in LIBRARIES.values()
        )
        fits = (partial(model.fit, samples.matrix, samples.facies_indices) for model in models)
        speedups["Gini on johan-sverdrup"].append(compare_timings(*fits).speedup)


def benchmark_score_by_depth(speedups: SpeedupsByWorkload) -> None:
    depths = range(1, 21)

    def score_by_truncating(X: Array, y: Array) -> Array:
        model = cart.DecisionTreeClassifier(max_depth=max(depths)).fit(X[::2], y[::2])
        return model.score_by_depth(X[1::2], y[1::2], depths)

    def score_by_refitting(X: Array, y: Array) -> list[float]:
        models = (sklearn_tree.DecisionTreeClassifier(max_depth=depth) for depth in depths)
        return [model.fit(X[::2], y[::2]).score(X[1::2], y[1::2]) for model in models]

    for case in CASES[:6]:
        X, y, _ = create_dataset(case)
        timing = compare_timings(
            partial(score_by_truncating, X, y), partial(score_by_refitting, X, y)
        )
        speedups["Accuracy at depths 1-20"].append(timing.speedup)


def benchmark_optimal_trees(speedups: SpeedupsByWorkload) -> None:
    print_row = start_table(
        ["Levels", "Wells", "Samples", "Logs", "ms", "Against pycontree", "Errors, both"]
    )
    for max_depth, cases in OPTIMAL_CASES_BY_DEPTH.items():
        for case in cases:
            X, y, _ = create_dataset(case)
            model, peer = cart.OptimalTreeClassifier(max_depth), ConTree(max_depth=max_depth)
            seconds, speedup = compare_timings(partial(model.fit, X, y), partial(peer.fit, X, y))
            error_count = int((model.predict(X) != y).sum())
            assert error_count == (peer.predict(X) != y).sum()
            speedups[f"Best {max_depth}-level tree"].append(speedup)
            print_row(max_depth, *case, f"{1000 * seconds:.1f}", f"{speedup:.1f}×", error_count)


def measure_fit_memory(library_name: str, data_directory: Path, max_depth: int | None) -> float:
    """Return the peak megabytes that one fit adds. Call this in a new process."""
    X, y = np.load(data_directory / "X.npy"), np.load(data_directory / "y.npy")
    model = LIBRARIES[library_name].DecisionTreeClassifier(max_depth=max_depth)
    model.fit(X[:1000], y[:1000])
    return measure_peak_memory(partial(model.fit, X, y))


def benchmark_memory() -> None:
    print_row = start_table(["1,000,000 samples: logs", "Depth", "cart, MB", "scikit-learn, MB"])
    with (
        tempfile.TemporaryDirectory() as temporary_directory,
        multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool,
    ):
        data_directory = Path(temporary_directory)
        for log_count in 2, 10:
            X, y, _ = create_dataset(Case("synthetic", 1_000_000, log_count))
            np.save(data_directory / "X.npy", X)
            np.save(data_directory / "y.npy", y)
            for max_depth in 2, None:
                megabytes = [
                    pool.apply(measure_fit_memory, (library_name, data_directory, max_depth))
                    for library_name in LIBRARIES
                ]
                print_row(log_count, max_depth or "all", *map(round, megabytes))


def benchmark_compilation() -> None:
    print_row = start_table(["First fit in a new process", "Compiling, s", "From Numba's cache, s"])
    for class_name in "DecisionTreeClassifier", "OptimalTreeClassifier":
        script = f"import cart; cart.{class_name}().fit([[0.], [1.]], [0, 1])"
        with tempfile.TemporaryDirectory() as cache_directory:
            run_script = partial(
                subprocess.run,
                [sys.executable, "-c", script],
                env=os.environ | {"NUMBA_CACHE_DIR": cache_directory},
                check=True,
            )
            cold_seconds = measure_seconds(run_script, budget_seconds=0)
            warm_seconds = measure_seconds(run_script, budget_seconds=0)
            print_row(class_name, f"{cold_seconds:.1f}", f"{warm_seconds:.1f}")


def main() -> None:
    speedups: SpeedupsByWorkload = defaultdict(list)
    benchmark_greedy_trees(speedups)
    benchmark_real_field(speedups)
    benchmark_score_by_depth(speedups)
    benchmark_optimal_trees(speedups)
    print_row = start_table(["Work", "Cases", "Geometric mean", "Least", "Most"])
    for workload_name, ratios in speedups.items():
        statistics = geometric_mean(ratios), min(ratios), max(ratios)
        print_row(workload_name, len(ratios), *(f"{ratio:.1f}×" for ratio in statistics))
    benchmark_memory()
    benchmark_compilation()


if __name__ == "__main__":
    main()
