"""Grow a greedy tree from encoded input, and list the candidate splits of a node."""

from dataclasses import dataclass

import numpy as np

from cart._features import Feature
from cart._pruning import prune_tree
from cart._splits import Splits
from cart._targets import Target
from cart._tree import Tree
from cart.kernels import Array, builder, splitter
from cart.kernels.sorting import MISSING, NEW_VALUE, ROW_SHIFT, sort_features

_EMPTY_LABELS, _EMPTY_FLOATS = np.empty(0, np.uint8), np.empty(0)


@dataclass(frozen=True)
class GrowthParameters:
    """The parameters of `DecisionTreeClassifier`, with fractions resolved to sample counts."""

    criterion: str = "gini"
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0


@dataclass(frozen=True, eq=False)
class CandidateSplits:
    """Every threshold on one numeric feature at one node.

    Attributes
    ----------
    column : Feature
        The feature.
    cutoffs : ndarray of shape (n_candidates,)
        The thresholds, ascending.
    impurities : ndarray of shape (n_candidates,)
        ``(w_left * I_left + w_right * I_right) / w`` for weight ``w`` and impurity ``I``, with
        missing values on the side that gives the lower result.
    """

    column: Feature
    cutoffs: Array
    impurities: Array


def select_nonzero_weight_rows(matrix: Array, target: Target) -> tuple[Array | None, Target]:
    """Return the indices of the rows with nonzero weight (None for all rows), and their target."""
    if len(matrix) != len(target.y) or not matrix.size:
        raise ValueError(
            f"matrix must be non-empty with one row for each of the {len(target.y)} target "
            f"values, got shape {matrix.shape}."
        )
    if target.weights is None or target.weights.all():
        return None, target
    rows = np.flatnonzero(target.weights)
    if not len(rows):
        raise ValueError(f"All {len(target.y)} samples have zero weight.")
    return rows, target.select_rows(rows)


def _create_split_context(
    target: Target, criterion: str, min_samples_leaf: int
) -> tuple[splitter.SplitContext, Array | None]:
    """Return the kernels' context, and the weights scaled by a power of two, which is exact."""
    weights, criterion_code = target.weights, splitter.CRITERION_CODES[criterion]
    if (criterion_code == splitter.SQUARED_ERROR) != (target.classes is None):
        target_type = "regression" if target.classes is None else "classification"
        raise ValueError(f"criterion={criterion!r} does not apply to a {target_type} target.")
    if min_samples_leaf < 1:
        raise ValueError(f"min_samples_leaf must be >= 1, got {min_samples_leaf}.")
    if weights is not None:
        weights = np.ldexp(weights, -np.frexp(weights.max())[1])
    class_count = 0 if target.classes is None else len(target.classes)
    totals_dtype = np.int64 if weights is None else np.float64
    class_totals, left_totals = np.empty((2, class_count), totals_dtype)
    entropy_table = _EMPTY_FLOATS
    if criterion_code == splitter.ENTROPY and weights is None:
        entropy_table = np.arange(len(target.y) + 1.0)
        entropy_table[1:] *= np.log2(entropy_table[1:])
    labels, values = (target.y, _EMPTY_FLOATS) if class_count else (_EMPTY_LABELS, target.y)
    context = splitter.SplitContext(
        criterion_code, min_samples_leaf, labels, values, entropy_table, class_totals, left_totals
    )
    return context, weights


def grow_tree(
    matrix: Array, features: tuple[Feature, ...], target: Target, parameters: GrowthParameters
) -> Tree:
    """Grow and prune a CART tree on `matrix`, of shape (n_samples, n_features)."""
    rows, target = select_nonzero_weight_rows(matrix, target)
    if len(features) != matrix.shape[1]:
        raise ValueError(f"matrix has {matrix.shape[1]} columns, but features has {len(features)}.")
    row_count = len(target.y)
    context, weights = _create_split_context(
        target, parameters.criterion, min(parameters.min_samples_leaf, row_count)
    )
    max_depth = row_count if parameters.max_depth is None else min(parameters.max_depth, row_count)
    min_samples_split = max(parameters.min_samples_split, 2 * context.min_samples_leaf)
    total_weight = row_count if weights is None else weights.sum()
    limits = builder.GrowthLimits(
        max_depth=max_depth,
        min_samples_split=min(min_samples_split, row_count + 1),
        min_gain=float(parameters.min_impurity_decrease * total_weight),
        best_first=parameters.max_leaf_nodes is not None,
    )
    max_leaves = min(row_count, parameters.max_leaf_nodes or row_count, 2 ** min(max_depth, 31))
    nodes = np.empty(2 * max_leaves - 1, builder.NODE_DTYPE)
    is_categorical = [feature.categories is not None for feature in features]
    node_count, leaves, category_rows = builder.build_nodes(
        sort_features(matrix, rows),
        context,
        weights,
        np.array(is_categorical) if any(is_categorical) else None,
        limits,
        nodes,
    )
    splits = _convert_to_splits(nodes[:node_count], category_rows, matrix, rows, features)
    tree = Tree.from_samples(splits, parameters.criterion, leaves, target)
    return prune_tree(tree, parameters.ccp_alpha)


def _convert_to_splits(
    nodes: Array,
    category_rows: list[tuple[int, int]],
    matrix: Array,
    rows: Array | None,
    features: tuple[Feature, ...],
) -> Splits:
    """Replace the row indices in the builder's output with thresholds and category codes."""

    def get_values(row_indices: Array, feature_indices: Array) -> Array:
        values: Array = matrix[row_indices if rows is None else rows[row_indices], feature_indices]
        return values

    feature, threshold = nodes["feature"].copy(), np.full(len(nodes), np.nan)
    numeric_nodes = np.flatnonzero(nodes["lower_row"] >= 0)
    threshold[numeric_nodes] = splitter.compute_midpoints(
        get_values(nodes["lower_row"][numeric_nodes], feature[numeric_nodes]),
        get_values(nodes["upper_row"][numeric_nodes], feature[numeric_nodes]),
    )
    offsets, codes = np.zeros(len(nodes) + 1, np.int32), _EMPTY_FLOATS
    if category_rows:
        node_indices, row_indices = np.array(sorted(category_rows)).T
        offsets[1:] = np.cumsum(np.bincount(node_indices, minlength=len(nodes)))
        codes = get_values(row_indices, feature[node_indices])
    left, missing_left = nodes["left"], nodes["missing_left"]
    return Splits(features, feature, threshold, left, missing_left, offsets, codes)


def find_candidate_splits(
    matrix: Array, features: tuple[Feature, ...], target: Target, parameters: GrowthParameters
) -> list[CandidateSplits]:
    """Return the candidates on each numeric feature, for a node with the rows of `matrix`."""
    rows, target = select_nonzero_weight_rows(matrix, target)
    matrix, row_count = matrix if rows is None else matrix[rows], len(target.y)
    context, weights = _create_split_context(target, parameters.criterion, 1)
    root = grow_tree(matrix, features, target, GrowthParameters(parameters.criterion, max_depth=0))
    left_counts = np.arange(1, row_count)
    is_allowed = np.minimum(left_counts, row_count - left_counts) >= parameters.min_samples_leaf
    candidates = []
    for index, entries in enumerate(sort_features(matrix)):
        if features[index].categories is not None:
            continue
        summary = splitter.summarize_node(entries, context, weights)
        scores, missing_left_scores = np.empty((2, row_count - 1))
        splitter.find_best_threshold(entries, context, weights, summary, -np.inf, scores)
        scores[~is_allowed] = -np.inf
        if missing_count := np.count_nonzero(entries & MISSING):
            reordered = splitter.move_missing_first(entries, np.empty_like(entries))
            splitter.find_best_threshold(
                reordered, context, weights, summary, -np.inf, missing_left_scores
            )
            aligned = np.where(is_allowed, missing_left_scores, -np.inf)[missing_count:]
            scores[: len(aligned)] = np.maximum(scores[: len(aligned)], aligned)
        positions = np.flatnonzero((entries[1:] & NEW_VALUE > 0) & (scores > -np.inf))
        values = matrix[entries >> ROW_SHIFT, index]
        thresholds = splitter.compute_midpoints(values[positions], values[positions + 1])
        decreases = (scores[positions] - summary.score) / summary.weight
        impurities = np.maximum(root.impurity[0] - decreases, 0.0)
        candidates.append(CandidateSplits(features[index], thresholds, impurities))
    return candidates
