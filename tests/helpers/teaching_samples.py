"""The teaching field's samples as arrays, for computing the values that a page should display."""

import numpy as np

from data.datasets.teaching import generate_teaching_field

WELL_TABLES = [well.table for well in generate_teaching_field().wells]


def select_samples(*well_indices, logs=("GR", "RHOB")):
    """Return the feature matrix and the facies codes of the wells at `well_indices`."""
    tables = [WELL_TABLES[index] for index in well_indices]
    X = np.concatenate([table[list(logs)] for table in tables])
    y = np.concatenate([table["FACIES"].cat.codes for table in tables])
    return X, y


X_TRAINING, Y_TRAINING = TRAINING_SAMPLES = select_samples(0, 1)
X_VALIDATION, Y_VALIDATION = VALIDATION_SAMPLES = select_samples(2)


def compute_expected_score(gr_threshold, left_threshold, right_threshold, samples=TRAINING_SAMPLES):
    """Return the accuracy on `samples` of a GR split whose children both split on density."""

    def find_leaves(X):
        gr, density = X.T
        return np.where(
            gr <= gr_threshold, density > left_threshold, 2 + (density > right_threshold)
        )

    training_leaves = find_leaves(X_TRAINING)
    leaf_classes = [
        np.bincount(Y_TRAINING[training_leaves == leaf], minlength=1).argmax() for leaf in range(4)
    ]
    X, y = samples
    return np.mean(np.take(leaf_classes, find_leaves(X)) == y)
