"""Brute-force reference implementations for trees, and generators of test data."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st


class Split(NamedTuple):
    impurity: float
    feature: int
    threshold: float
    goes_left: np.ndarray


@st.composite
def small_datasets(draw, *, with_missing=False, max_distinct_values=7, max_rows=30):
    """Draw (X, y, sample_weight) with many duplicate values. sample_weight may be None."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    row_count, feature_count = draw(st.integers(1, max_rows)), draw(st.integers(1, 3))
    distinct_count = draw(st.integers(1, max_distinct_values))
    X = rng.integers(distinct_count, size=(row_count, feature_count)) / 4 - 1
    if with_missing:
        X[rng.random(X.shape) < 0.25] = np.nan
    y = rng.integers(draw(st.integers(1, 4)), size=row_count)
    sample_weight = rng.integers(1, 9, size=row_count) / 3 if draw(st.booleans()) else None
    return X, y, sample_weight


def generate_blobs(row_count=600, feature_count=4, class_count=4, seed=0):
    """Return overlapping Gaussian classes, exact in float32 because scikit-learn casts to it."""
    rng = np.random.default_rng(seed)
    y = rng.integers(class_count, size=row_count)
    centers = rng.normal(size=(class_count, feature_count))
    X = centers[y] + rng.normal(size=(row_count, feature_count))
    return X.astype(np.float32).astype(float), y


def resolve_weights(sample_weight, row_count):
    return np.ones(row_count) if sample_weight is None else sample_weight


def compute_weighted_impurity(y, weights, criterion):
    """Return the total weight times the impurity."""
    if criterion == "squared_error":
        return (weights * (y - np.average(y, weights=weights)) ** 2).sum()
    proportions = np.array([weights[y == label].sum() for label in set(y)]) / weights.sum()
    if criterion == "gini":
        return weights.sum() * (1 - (proportions**2).sum())
    return weights.sum() * -(proportions * np.log2(proportions)).sum()


def compute_split_impurity(goes_left, y, weights, criterion):
    """Return the sum of the two children's weighted impurities."""
    return sum(
        compute_weighted_impurity(y[mask], weights[mask], criterion)
        for mask in (goes_left, ~goes_left)
    )


def count_smaller_child(goes_left):
    return min(goes_left.sum(), (~goes_left).sum())


def iterate_numeric_splits(values):
    """Yield (threshold, goes_left) in tie-breaking order."""
    is_missing = np.isnan(values)
    distinct_values = np.unique(values[~is_missing])
    thresholds = list((distinct_values[1:] + distinct_values[:-1]) / 2)
    yield from ((threshold, values <= threshold) for threshold in thresholds)
    if is_missing.any() and not is_missing.all():
        yield np.inf, ~is_missing
        yield from ((threshold, (values <= threshold) | is_missing) for threshold in thresholds)


def iterate_categorical_splits(values):
    """Yield goes_left for every proper, non-empty subset of the categories."""
    categories = sorted(set(values))
    for size in range(1, len(categories)):
        for subset in combinations(categories, size):
            yield np.isin(values, subset)


def find_best_split(X, y, weights, criterion, min_samples_leaf=1):
    """Return the first Split of minimum impurity, or None if no split is valid."""
    best_split = None
    for feature in range(X.shape[1]):
        for threshold, goes_left in iterate_numeric_splits(X[:, feature]):
            if count_smaller_child(goes_left) >= min_samples_leaf:
                impurity = compute_split_impurity(goes_left, y, weights, criterion)
                if best_split is None or impurity < best_split.impurity - 1e-9:
                    best_split = Split(impurity, feature, threshold, goes_left)
    return best_split


def compute_minimum_error(X, y, weights, max_depth):
    """Return the least misclassified weight of any tree of at most max_depth."""
    minimum_error = weights.sum() - np.bincount(y, weights).max()
    if max_depth == 0 or minimum_error <= 1e-9:
        return minimum_error
    for feature in range(X.shape[1]):
        for _, goes_left in iterate_numeric_splits(X[:, feature]):
            error = sum(
                compute_minimum_error(X[mask], y[mask], weights[mask], max_depth - 1)
                for mask in (goes_left, ~goes_left)
            )
            minimum_error = min(minimum_error, error)
    return minimum_error
