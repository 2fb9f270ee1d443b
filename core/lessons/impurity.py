"""Lesson 1: the facies counts whose impurity is measured."""

import numpy as np

from cart.lowlevel import Array
from core.modeling.experiment import Experiment
from data.models.facies import Facies


def count_training_facies(experiment: Experiment) -> Array:
    """Return the number of training samples of each of the field's facies."""
    return np.bincount(
        experiment.get_samples().facies_indices, minlength=len(experiment.field.facies)
    )


def list_commonest_facies(experiment: Experiment, max_count: int) -> tuple[Facies, ...]:
    """Return at most `max_count` facies that have training samples, the commonest first."""
    counts = count_training_facies(experiment)
    indices = np.argsort(-counts, kind="stable")[:max_count]
    return tuple(experiment.field.facies[index] for index in indices if counts[index])
