"""Fill a classroom with synthetic entries, without a request for each."""

import random

from core.classroom.scoring import create_submission, load_experiment
from core.modeling.cutoff_layout import iterate_splits, parse_layout


def add_entries(repository, classroom, entry_count):
    """Add entries near the optimal layout, with names and reasoning of the maximum length."""
    rng, experiment = random.Random(0), load_experiment(repository, classroom)
    tokens = classroom.optimal_layout.split("_")
    splits = [split for _, split in iterate_splits(parse_layout(classroom.optimal_layout))]
    ranges = [scale.high - scale.low for scale in experiment.scales]
    for index in range(entry_count):
        thresholds = (rng.gauss(split.threshold, ranges[split.feature] / 20) for split in splits)
        layout = "_".join(
            token if token == "o" else f"{token[0]}{next(thresholds):.3f}" for token in tokens
        )
        prefix = rng.choice(["W" * 26, "Team of the western margin"])
        repository.add_student(classroom.code, str(index), f"{prefix} {index:03}")
        submission = create_submission(experiment, parse_layout(layout), "m" * 200)
        repository.add_submission(classroom.code, str(index), "key", submission)
