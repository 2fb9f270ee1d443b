"""Compile or load `cart`'s kernels before a request needs them, those of the first page first."""

import numpy as np

from cart import DecisionTreeClassifier
from core.fields import load_field
from core.jobs import JobQueue, ProgressCallback
from core.lessons import regression, split_search
from core.modeling.experiment import Experiment
from core.modeling.samples import DEFAULT_LOGS
from data.models.columns import ZONE

_warmup_jobs = JobQueue[str, None]("warm-up")


def _create_experiment() -> Experiment:
    return Experiment(load_field("teaching"), DEFAULT_LOGS)


def _compile_play_kernels(report_progress: ProgressCallback) -> None:
    experiment = _create_experiment()
    experiment.get_optimal_tree()
    report_progress(0.5)
    experiment.compute_depth_curve("validation")
    report_progress(1)
    _warmup_jobs.submit_job("remaining", _compile_remaining_kernels)


def _compile_remaining_kernels(report_progress: ProgressCallback) -> None:
    """Compile the specialisations for weights, pruning, zones, missing values and regression."""
    experiment = _create_experiment()
    weighted = experiment.with_settings(balance_classes=True, ccp_alpha=0.01)
    zoned = Experiment(experiment.field, (*experiment.logs, ZONE))
    weighted.get_cart_tree().compute_score("validation")
    report_progress(0.2)  # each report lets a cancellation stop the job
    zoned.get_cart_tree().compute_score("validation")
    report_progress(0.4)
    matrix_with_gap = np.array([[0, 0], [1, np.nan]])
    DecisionTreeClassifier().fit(matrix_with_gap, [0, 1]).predict(matrix_with_gap)
    report_progress(0.6)
    split_search.get_growth_step(experiment, 0)
    report_progress(0.8)
    regression.fit_regression(experiment, regression.list_target_logs(experiment)[0])


def warm_up_kernels() -> None:
    """Compile what the first page needs now, and the rest in the background."""
    root_only_tree = _create_experiment().get_player_tree(None)
    root_only_tree.compute_score("training")
    root_only_tree.count_facies(0, "training")
    _warmup_jobs.submit_job("play", _compile_play_kernels)


def is_compiling() -> bool:
    """Return whether the Play page's kernels are still compiling, as after the first ever start."""
    job = _warmup_jobs.get_job("play")
    return job is not None and not job.wait_until_done(0.05)
