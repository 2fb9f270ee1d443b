"""Find the tree of depth 1, 2 or 3 with the minimum weighted training error."""

import time
from dataclasses import dataclass

import numpy as np

from cart._construction import SplitNode, build_tree
from cart._features import Feature
from cart._growth import GrowthParameters, grow_tree, select_nonzero_weight_rows
from cart._targets import Target
from cart._tree import Tree
from cart.kernels import Array, optimal_search, stump_search
from cart.kernels.partitioner import partition_order
from cart.kernels.sorting import ROW_SHIFT, sort_features
from cart.kernels.splitter import compute_midpoints


@dataclass(frozen=True)
class _Solution:
    """A tree's splits in the kernels' representation, and its misclassified weight."""

    error: float
    split: stump_search.Split = stump_search.NO_SPLIT
    left: _Solution | None = None
    right: _Solution | None = None


class _Solver:
    """The exact search on one training set."""

    def __init__(self, matrix: Array, target: Target) -> None:
        assert target.classes is not None
        self.labels, self.class_count = target.y, len(target.classes)
        self.weights = np.ones(len(matrix)) if target.weights is None else target.weights
        self.tolerance = 1e-12 * float(self.weights.sum())
        self.order = sort_features(matrix)

    def solve_shallow(self, order: Array, max_depth: int) -> _Solution:
        """Return the optimal tree of `max_depth` 1 or 2 for the samples in `order`."""
        state = stump_search.create_search_state(
            order, self.labels, self.weights, self.class_count, self.tolerance
        )
        if max_depth == 1:
            return _Solution(*stump_search.find_best_stump(state, stump_search.RIGHT))
        error, root_split, left_split, right_split = optimal_search.solve_depth_two(state)
        return _Solution(error, root_split, _Solution(0, left_split), _Solution(0, right_split))

    def evaluate_root_split(self, feature: int, position: int) -> _Solution:
        """Return the optimal depth-3 tree whose root sends `position` samples left on `feature`."""
        goes_right = np.ones(len(self.labels), np.uint8)
        goes_right[self.order[feature, :position] >> ROW_SHIFT] = 0
        left_order, right_order = partition_order(self.order, goes_right, position)
        left, right = self.solve_shallow(left_order, 2), self.solve_shallow(right_order, 2)
        split = stump_search.get_split(self.order, feature, position)
        return _Solution(left.error + right.error, split, left, right)

    def solve_depth_three(
        self, incumbent: _Solution, initial_splits: list[tuple[int, int]], time_limit: float
    ) -> tuple[_Solution, bool]:
        """Improve on `incumbent`. Return the best solution, and whether the search completed.

        After `initial_splits`, given as (feature, position), this runs the branch and bound of
        `kernels.optimal_search` one level higher. Features are searched round-robin, so that a
        search that reaches `time_limit` seconds has sampled them all.
        """
        for feature, position in initial_splits:
            solution = self.evaluate_root_split(feature, position)
            if solution.error < incumbent.error - self.tolerance:
                incumbent = solution
        deadline = time.monotonic() + time_limit
        stacks = np.empty((len(self.order), *optimal_search.STACK_SHAPE))
        sizes = [optimal_search.initialize_stack(stack, len(self.labels)) for stack in stacks]
        while any(sizes):
            for feature, stack in enumerate(stacks):
                upper_bound = incumbent.error - self.tolerance
                sizes[feature], position = optimal_search.select_next_position(
                    stack, sizes[feature], self.order[feature], upper_bound
                )
                if not sizes[feature]:
                    continue
                if time.monotonic() >= deadline:
                    return incumbent, False
                solution = self.evaluate_root_split(feature, position)
                assert solution.left and solution.right
                if solution.error < upper_bound:
                    incumbent = solution
                sizes[feature] = optimal_search.bisect_interval(
                    stack, sizes[feature], position, solution.left.error, solution.right.error
                )
        return incumbent, True


def find_optimal_tree(
    matrix: Array,
    features: tuple[Feature, ...],
    target: Target,
    max_depth: int,
    time_limit: float | None = None,
) -> tuple[Tree, bool]:
    """Return the minimum-error tree of `max_depth` 1 to 3, and whether it is proven optimal.

    `time_limit` is in seconds, and applies only at depth 3.
    """
    rows, target = select_nonzero_weight_rows(matrix, target)
    matrix = matrix if rows is None else matrix[rows]
    for feature, values in zip(features, matrix.T, strict=True):
        has_missing = np.isnan(values.min())
        if feature.categories is not None or has_missing:
            problem = "has missing values (NaN)" if has_missing else "is categorical"
            raise ValueError(
                f"Column {feature.name!r} {problem}, but the optimal search requires finite "
                "numeric features. DecisionTreeClassifier accepts it."
            )
    solver = _Solver(matrix, target)
    solution, is_proven = solver.solve_shallow(solver.order, min(max_depth, 2)), True
    if max_depth == 3 and solution.error > solver.tolerance:
        # Evaluating the greedy root split first guarantees a result no worse than CART's.
        stump = grow_tree(matrix, features, target, GrowthParameters(max_depth=1))
        initial_splits = []
        if stump.max_depth:
            initial_splits.append((int(stump.splits.feature[0]), int(stump.sample_count[1])))
        if solution.split != stump_search.NO_SPLIT:
            root_feature, lower_row = solution.split
            values = matrix[:, root_feature]
            left_count = int(np.count_nonzero(values <= values[lower_row]))
            initial_splits.append((root_feature, left_count))
        solution, is_proven = solver.solve_depth_three(
            solution, initial_splits, np.inf if time_limit is None else time_limit
        )
    root = _convert_to_split_nodes(solution, matrix, np.arange(len(matrix)))
    return build_tree(root, matrix, features, target), is_proven


def _convert_to_split_nodes(
    solution: _Solution | None, matrix: Array, rows: Array
) -> SplitNode | None:
    """Set each threshold midway between the adjacent values among the node's `rows`."""
    if solution is None or solution.split == stump_search.NO_SPLIT:
        return None
    feature, lower_row = solution.split
    values = matrix[rows, feature]
    goes_left = values <= matrix[lower_row, feature]
    lower, upper = values[goes_left].max(keepdims=True), values[~goes_left].min(keepdims=True)
    return SplitNode(
        feature,
        float(compute_midpoints(lower, upper)[0]),
        _convert_to_split_nodes(solution.left, matrix, rows[goes_left]),
        _convert_to_split_nodes(solution.right, matrix, rows[~goes_left]),
    )
