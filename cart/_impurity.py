"""Impurity measures of class counts."""

import numpy as np
from numpy.typing import ArrayLike

from cart.kernels import Array


def compute_proportions(counts: ArrayLike) -> Array:
    """Normalise `counts` to sum to 1 along the last axis. All-zero counts stay zero."""
    weights = np.asarray(counts, dtype=np.float64)
    total = weights.sum(axis=-1, keepdims=True)
    proportions: Array = weights / np.where(total > 0, total, 1)
    return proportions


def gini(counts: ArrayLike) -> Array:
    """Compute the Gini impurity, ``1 - sum(p_k ** 2)``, where ``p_k`` is class k's proportion.

    It is the probability that two samples drawn with replacement have different classes.

    Parameters
    ----------
    counts : array-like of shape (..., n_classes)
        The number of samples, or the total weight, in each class.

    Returns
    -------
    ndarray of shape (...)
        Values from 0 to ``1 - 1 / n_classes``; 0 where every count is zero.

    Examples
    --------
    >>> gini([[3, 1], [5, 0]]).tolist()
    [0.375, 0.0]
    """
    proportions = compute_proportions(counts)
    impurity: Array = (proportions * (1 - proportions)).sum(axis=-1)
    return impurity


def entropy(counts: ArrayLike) -> Array:
    """Compute the entropy in bits, ``-sum(p_k * log2(p_k))``, for class proportions ``p_k``.

    Parameters
    ----------
    counts : array-like of shape (..., n_classes)
        The number of samples, or the total weight, in each class.

    Returns
    -------
    ndarray of shape (...)
        Values from 0 to ``log2(n_classes)``; 0 where every count is zero.

    Examples
    --------
    >>> entropy([[2, 1, 1], [5, 0, 0]]).tolist()
    [1.5, 0.0]
    """
    proportions = compute_proportions(counts)
    logarithms = np.log2(np.where(proportions > 0, proportions, 1))
    impurity: Array = 0.0 - (proportions * logarithms).sum(axis=-1)  # negation would give -0.0
    return impurity


IMPURITY_FUNCTIONS = frozendict(gini=gini, entropy=entropy)
