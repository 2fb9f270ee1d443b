"""Why one tree beat the other, and what to try next. Every sentence is computed from the trees."""

import numpy as np

from cart.lowlevel import Array
from core.game.results import RoundResult
from core.game.rounds import CutoffRound
from core.modeling.cutoff_layout import Layout, iterate_splits
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.settings import DEPTH_LABELS

MAX_TINY_LEAF_SAMPLES = 2

_MIN_SPLIT_GAIN = 0.005  # of the training samples
_IMPURITY_TOLERANCE = 0.005  # relative to the impurity after CART's first split
_MIN_HINT_DISTANCE = 0.025  # of an axis


def count_tiny_leaves_by_depth(experiment: Experiment) -> list[int]:
    """Return how many leaves of CART's tree have one or two samples, at each depth option."""
    tree = experiment.get_cart_tree().tree
    is_tiny, depths = tree.sample_count <= MAX_TINY_LEAF_SAMPLES, tree.splits.depth
    is_leaf = tree.splits.left == 0
    return [
        int((is_tiny & ((depths == depth) | (is_leaf & (depths < depth)))).sum())
        for depth in (*range(1, len(DEPTH_LABELS)), tree.max_depth)
    ]


def _name_cutoff(experiment: Experiment, feature: int, threshold: float) -> str:
    """Return the log and the threshold, marked ≈ if it has more decimals than a drag gives."""
    is_exact = experiment.scales[feature].round_cutoff(threshold) == threshold
    value = f"{threshold:g}" if is_exact else f"≈{float(f'{threshold:.3g}'):g}"
    return f"{experiment.logs[feature]}\N{NO-BREAK SPACE}{value}"


def _name_split(evaluated: EvaluatedTree, node: int) -> str:
    splits = evaluated.tree.splits
    return _name_cutoff(evaluated.experiment, splits.feature[node], float(splits.threshold[node]))


def _get_leaf_facies(evaluated: EvaluatedTree) -> Array:
    tree = evaluated.tree
    return np.asarray(tree.class_index[tree.splits.leaves])


def _compute_root_impurity(evaluated: EvaluatedTree) -> float:
    """Return the impurity that remains after the first split, weighted by sample count."""
    tree = evaluated.tree
    left = int(tree.splits.left[0])
    nodes = [left, left + 1] if left else [0]
    return float(tree.impurity[nodes] @ tree.sample_count[nodes])


def _find_wasted_split(evaluated: EvaluatedTree) -> tuple[int, int] | None:
    """Return the lowest split that corrects almost no training sample, and how many it does."""
    tree, left = evaluated.tree, evaluated.tree.splits.left
    errors = evaluated.get_losses("training").per_node
    gains = {
        node: round(errors[node] - errors[child] - errors[child + 1])
        for node, child in enumerate(left.tolist())
        if child and not left[child] and not left[child + 1]
    }
    if evaluated.experiment.settings.balanced_accuracy or not gains:
        return None
    node = min(gains, key=gains.__getitem__)
    return (node, gains[node]) if gains[node] < _MIN_SPLIT_GAIN * tree.sample_count[0] else None


def _describe_deciding_facies(result: RoundResult) -> str:
    """Name the facies on which the leading tree gains most samples."""
    player_matrix = result.player_tree.compute_confusion_matrix(result.role)
    player_hits = player_matrix.diagonal()
    cart_hits = result.cart_tree.compute_confusion_matrix(result.role).diagonal()
    if (player_hits == cart_hits).all():
        return "Both trees get the same number of every facies right."
    is_player_ahead = result.difference.estimate >= 0
    index = int(np.argmax((player_hits - cart_hits) * (1 if is_player_ahead else -1)))
    name, total = result.player_tree.experiment.field.facies[index].name, player_matrix[index].sum()
    player_count, cart_count = f"{player_hits[index]:,}", f"{cart_hits[index]:,}"
    if index not in _get_leaf_facies(result.cart_tree):
        return f"CART has no box for {name}. You got {player_count} of its {total:,} samples right."
    if index not in _get_leaf_facies(result.player_tree):
        return f"You have no box for {name}. CART got {cart_count} of its {total:,} samples right."
    return (
        f"The biggest difference is {name}: you got {player_count} of its {total:,} samples "
        f"right, and CART {cart_count}."
    )


def _describe_wasted_split(evaluated: EvaluatedTree, owner: str) -> list[str]:
    if not (wasted := _find_wasted_split(evaluated)):
        return []
    node, gain = wasted
    effect = f"only {gain:,} training sample{'' if gain == 1 else 's'}" if gain else "nothing"
    return [f"{owner} cutoff at {_name_split(evaluated, node)} is wasted: it corrects {effect}."]


def _compare_first_splits(result: RoundResult) -> list[str]:
    """Explain a result that the player did not lead by the root split of each tree."""
    player_tree, cart_tree = result.player_tree, result.cart_tree
    if min(player_tree.tree.n_leaves, cart_tree.tree.n_leaves) < 2:
        return []
    cart_name, player_name = _name_split(cart_tree, 0), _name_split(player_tree, 0)
    cart_impurity = _compute_root_impurity(cart_tree)
    is_as_pure = _compute_root_impurity(player_tree) <= cart_impurity * (1 + _IMPURITY_TOLERANCE)
    if cart_tree.tree.n_leaves == 2:
        if is_as_pure:
            return []
        return [
            f"CART tried every cutoff and kept the one with the purest boxes, {cart_name}. Your "
            f"{player_name} leaves them more mixed."
        ]
    greed = f"CART is greedy: it cut first at {cart_name}, the purest single split."
    if is_as_pure:
        return [f"{greed} Your {player_name} is as greedy. Try planning a cutoff ahead."]
    training_lead = player_tree.compute_score("training") - cart_tree.compute_score("training")
    if training_lead > 0:
        return [f"{greed} Your {player_name} starts worse, and ends better in training."]
    return [f"{greed} Your {player_name} starts worse, and your other cutoffs do not make it up."]


def explain_cutoff_result(result: RoundResult) -> list[str]:
    """Return the facies that decided the result, then what the trailing tree did badly."""
    player_tree, cart_tree = result.player_tree, result.cart_tree
    sentences = [_describe_deciding_facies(result)]
    training_lead = player_tree.compute_score("training") - cart_tree.compute_score("training")
    if result.difference.estimate <= 0:
        sentences += _compare_first_splits(result)
        sentences += _describe_wasted_split(player_tree, "Your")
        if training_lead > 0 and result.difference.estimate < 0:
            sentences.append("You led on the training wells, but the lead did not carry over.")
    elif training_lead <= 0:
        sentences.append("CART did at least as well in training, so your lead may not repeat.")
    elif cart_tree.tree.n_leaves == 2:
        sentences.append(
            f"CART cut at {_name_split(cart_tree, 0)}, which makes the purest boxes. That is not "
            "always the cutoff that gets the most samples right."
        )
    elif _compute_root_impurity(cart_tree) < _compute_root_impurity(player_tree):
        sentences.append(
            f"CART is greedy: it cut first at {_name_split(cart_tree, 0)}, the purest single "
            f"split, and never looked ahead. Your {_name_split(player_tree, 0)} starts worse and "
            "ends better."
        )
        sentences += _describe_wasted_split(cart_tree, "CART's")
    return sentences


def explain_depth_result(result: RoundResult) -> list[str]:
    """Return what the unlimited tree memorised, and how the chosen depth compares with the peak."""
    chosen_tree, full_tree = result.player_tree, result.cart_tree
    experiment = full_tree.experiment
    curve = experiment.compute_depth_curve("validation")
    peak_index, tiny_count = int(curve.argmax()), count_tiny_leaves_by_depth(experiment)[-1]
    sentences = [
        f"Left alone, CART draws {full_tree.tree.n_leaves:,} boxes, and {tiny_count:,} of them "
        "hold only one or two samples. Such boxes memorise noise, which a new well does not repeat."
    ]
    peak_text = f"validation peaks at depth {DEPTH_LABELS[peak_index]}"
    if chosen_tree.compute_score("validation") >= curve[peak_index] - 0.01:
        sentences.append(f"You stopped at the top of the curve: {peak_text}.")
    elif chosen_tree.tree.max_depth <= peak_index:
        sentences.append(f"Your tree is too shallow to follow the facies: {peak_text}.")
    else:
        sentences.append(f"Your tree has begun to memorise too: {peak_text}.")
    return sentences


def _suggest_edit(experiment: Experiment, layout: Layout, target: Layout) -> str:
    """Describe the first difference from `target`, top level first, without its threshold."""
    splits, target_splits = dict(iterate_splits(layout)), dict(iterate_splits(target))
    for path, expected in sorted(target_splits.items(), key=lambda item: len(item[0])):
        log_name, scale = experiment.logs[expected.feature], experiment.scales[expected.feature]
        if path not in splits and len(splits) >= len(target_splits):
            spare = splits[max(sorted(splits.keys() - target_splits.keys()), key=len)]
            name = _name_cutoff(experiment, spare.feature, spare.threshold)
            return f"Remove {name}: another box needs that cutoff more."
        if path not in splits:
            return f"One of your boxes needs another cutoff, on {log_name}."
        split = splits[path]
        name = _name_cutoff(experiment, split.feature, split.threshold)
        if split.feature != expected.feature:
            return f"Switch the cutoff at {name} to {log_name}."
        low, high, actual, goal = scale.to_axis_coordinates(
            (scale.low, scale.high, split.threshold, expected.threshold)
        )
        if abs(goal - actual) > _MIN_HINT_DISTANCE * (high - low):
            is_higher = goal > actual
            direction = "right" if is_higher else "left"
            if split.feature:
                direction = "down" if is_higher == scale.log.increases_downwards else "up"
            return f"Drag {name} further {direction}."
    return "Your cutoffs are close to the best known. Score them."


def create_hint(game_round: CutoffRound, experiment: Experiment, layout: Layout) -> str:
    """Return the next edit to make, and the largest facies that `layout` lacks a box for."""
    target = game_round.get_hint_layout(experiment)
    target_tree, player_tree = map(experiment.get_player_tree, (target, layout))
    missing = np.setdiff1d(_get_leaf_facies(target_tree), _get_leaf_facies(player_tree))
    suggestion = _suggest_edit(experiment, layout, target)
    if not len(missing):
        return suggestion
    counts = experiment.get_player_tree(None).count_facies(0, "training")
    name = experiment.field.facies[missing[counts[missing].argmax()]].name
    return f"{suggestion} {name} still needs a box."
