"""The edits that a player can make to a layout. Each returns a new layout."""

from dataclasses import replace

import numpy as np

from cart.lowlevel import SplitNode, get_node_rule
from core.errors import InvalidActionError
from core.modeling.cutoff_layout import (
    Layout,
    find_node,
    get_node_path,
    get_split,
    iterate_splits,
    map_splits,
    replace_subtree,
)
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.scales import MAX_TICK
from data.caching import cache_results


@cache_results(16)
def create_initial_layout(experiment: Experiment, max_cutoffs: int) -> SplitNode:
    """Return three poor cutoffs in two levels, or only the first if `max_cutoffs` is less."""

    def create_split(feature: int, quantile: float, *children: SplitNode) -> SplitNode:
        threshold = float(np.quantile(experiment.get_samples().matrix[:, feature], quantile))
        return SplitNode(feature, experiment.scales[feature].round_cutoff(threshold), *children)

    if max_cutoffs < 3:
        return create_split(0, 0.9)
    return create_split(0, 0.9, create_split(1, 0.97), create_split(1, 0.25))


def compute_node_bounds(evaluated: EvaluatedTree, node: int) -> list[tuple[float, float]]:
    """Return the range of the box of `node` on each axis, within the scale of that axis."""
    bounds = [(scale.low, scale.high) for scale in evaluated.experiment.scales]
    for condition in get_node_rule(evaluated.tree, node).conditions:
        if condition.feature < len(bounds):
            low, high = bounds[condition.feature]
            bounds[condition.feature] = max(low, condition.low), min(high, condition.high)
    return bounds


def _choose_threshold(player_tree: EvaluatedTree, path: str, feature: int) -> float:
    """Return the median of the box at `path`, or the middle of its bounds if it is empty."""
    experiment, node = player_tree.experiment, find_node(player_tree.tree, path)
    values = experiment.get_samples().matrix[player_tree.get_sample_mask(node, "training"), feature]
    low, high = compute_node_bounds(player_tree, node)[feature]
    threshold = float(np.median(values)) if len(values) else (low + high) / 2
    return experiment.scales[feature].round_cutoff(threshold)


def set_threshold(experiment: Experiment, layout: Layout, path: str, threshold: float) -> Layout:
    split = get_split(layout, path)
    scale = experiment.scales[split.feature]
    if abs(threshold) * 10**scale.decimals > 0.95 * MAX_TICK:
        raise InvalidActionError(f"{threshold:g} is far off the {scale.log.name} scale.")
    return replace_subtree(layout, path, replace(split, threshold=round(threshold, scale.decimals)))


def validate_target(layout: Layout, shown_layout: Layout, path: str) -> None:
    """Raise InvalidActionError unless `path` names in `layout` the node it named in `shown_layout`.

    It does if only thresholds differ, or if the splits down to that node are the same.
    """

    def remove_thresholds(root: Layout) -> Layout:
        return map_splits(root, lambda split: replace(split, threshold=0))

    def list_path_splits(root: Layout) -> list[tuple[int, float]]:
        return [
            (split.feature, split.threshold)
            for split_path, split in iterate_splits(root)
            if path.startswith(split_path)
        ]

    has_same_structure = remove_thresholds(layout) == remove_thresholds(shown_layout)
    if not has_same_structure and list_path_splits(layout) != list_path_splits(shown_layout):
        raise InvalidActionError(
            "The cutoffs changed before that edit arrived, so it was not made. Try it again."
        )


def switch_feature(experiment: Experiment, layout: Layout, path: str) -> Layout:
    """Move the split at `path` to the other log, and keep the splits below it useful.

    A child on that log takes the log that was given up, so the two still cross. Any other
    descendant keeps its threshold, unless that no longer divides the samples of its box.
    """
    new_feature = 1 - get_split(layout, path).feature
    for relative_path, split in iterate_splits(get_split(layout, path)):
        split_path, player_tree = path + relative_path, experiment.get_player_tree(layout)
        is_switched = not relative_path or (
            len(relative_path) == 1 and split.feature == new_feature
        )
        tree = player_tree.tree
        is_dividing = all(tree.sample_count[find_node(tree, split_path + step)] for step in "yn")
        if is_switched or not is_dividing:
            feature = 1 - split.feature if is_switched else split.feature
            threshold = _choose_threshold(player_tree, split_path, feature)
            new_split = replace(split, feature=feature, threshold=threshold)
            layout = replace_subtree(layout, split_path, new_split)
    return layout


def find_worst_leaf(player_tree: EvaluatedTree, max_levels: int) -> str:
    """Return the path of the leaf with most training errors, among those above `max_levels`."""
    splits, errors = player_tree.tree.splits, player_tree.get_losses("training").per_node
    errors = np.where(splits.depth[splits.leaves] < max_levels, errors[splits.leaves], -1)
    return get_node_path(player_tree.tree, splits.leaves[errors.argmax()])


def split_leaf(experiment: Experiment, layout: Layout, path: str, feature: int | None) -> Layout:
    """Split the leaf at `path` on `feature`, by default the one that its parent does not use."""
    player_tree = experiment.get_player_tree(layout)
    if player_tree.tree.splits.left[find_node(player_tree.tree, path)]:
        raise InvalidActionError("That box is split already.")
    default_feature = 1 - get_split(layout, path[:-1]).feature if path else 0
    feature = default_feature if feature is None else feature
    split = SplitNode(feature, _choose_threshold(player_tree, path, feature))
    return replace_subtree(layout, path, split)


def remove_split(experiment: Experiment, layout: Layout, path: str) -> Layout:
    """Replace the split at `path` with a subtree of it, preferring the one with more samples."""
    split, tree = get_split(layout, path), experiment.get_player_tree(layout).tree
    left_count, right_count = (tree.sample_count[find_node(tree, path + step)] for step in "yn")
    if left_count >= right_count:
        return replace_subtree(layout, path, split.left or split.right)
    return replace_subtree(layout, path, split.right or split.left)


def swap_features(layout: Layout) -> Layout:
    """Return the same tree for a crossplot whose axes are exchanged."""
    return map_splits(layout, lambda split: replace(split, feature=1 - split.feature))


def transfer_thresholds(
    layout: Layout, feature: int, source: Experiment, destination: Experiment
) -> Layout:
    """Move each threshold on `feature` to the same quantile of that feature in `destination`."""

    def transfer_threshold(split: SplitNode) -> SplitNode:
        if split.feature != feature:
            return split
        quantile = np.mean(source.get_samples().matrix[:, feature] <= split.threshold)
        threshold = float(np.quantile(destination.get_samples().matrix[:, feature], quantile))
        return replace(split, threshold=destination.scales[feature].round_cutoff(threshold))

    return map_splits(layout, transfer_threshold)
