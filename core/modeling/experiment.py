"""An experiment is a field, some logs and settings. Fit trees in one, and score them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from dataclasses import field as dataclass_field
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, Self

import numpy as np

from cart import Tree
from cart.lowlevel import (
    Array,
    GrowthParameters,
    NodeLosses,
    build_tree,
    compute_confusion_matrix,
    find_optimal_tree,
    grow_tree,
)
from core.modeling.bootstrap import ScoreDifference, bootstrap_score_difference
from core.modeling.cross_validation import WellCurves, compute_well_curves
from core.modeling.cutoff_layout import Layout, format_layout
from core.modeling.facies_model import FaciesModel, Provenance, describe_inputs
from core.modeling.preprocessing import create_preprocessing
from core.modeling.samples import Samples, select_samples
from core.modeling.scales import ScalePair, get_scale
from core.modeling.settings import DEFAULT_SETTINGS, DEPTH_OPTIONS, TreeSettings, get_max_depth
from core.modeling.thresholds import shorten_thresholds
from data.cache_keys import FieldsCacheKey
from data.caching import cache_results
from data.errors import DataError
from data.models.facies import Facies
from data.models.field import Field, Role
from data.models.row_selection import ALL_ROWS, RowSelection

_OPTIMAL_SEARCH_TIMEOUT = 10  # seconds


class _Evaluation(NamedTuple):
    leaves: Array
    losses: NodeLosses


@dataclass(frozen=True, eq=False, repr=False)
class EvaluatedTree:
    """A tree with its results on the samples of each role. `name` is unique in `experiment`."""

    experiment: Experiment
    name: str
    tree: Tree
    title: str = ""  # by default, CART and the depth
    _evaluations: dict[Role, _Evaluation] = dataclass_field(default_factory=dict, init=False)

    @property
    def cache_key(self) -> tuple[object, ...]:
        return self.experiment, self.name

    @property
    def deferred_byte_count(self) -> int:
        """The most that `_evaluations` grows to: a leaf for each row, and node counts by role."""
        row_count = sum(len(well.table) for well in self.experiment.field.wells)
        return 4 * row_count + 3 * self.tree.value.nbytes

    @cached_property
    def model(self) -> FaciesModel:
        """The tree with the units, preprocessing and facies of the field that it was fitted to."""
        field = self.experiment.field
        provenance = Provenance(
            tuple(well.name for well in field.get_wells("training")),
            self.experiment.settings,
            self.experiment.get_samples().commonest_facies.name,
        )
        tree, classes = self.tree, field.facies
        if hidden_names := field.find_blind_only_facies():
            is_kept = np.array([facies.name not in hidden_names for facies in classes])
            assert tree.classes is not None
            value = np.ascontiguousarray(tree.value[:, is_kept])
            tree = replace(tree, classes=tree.classes[is_kept], value=value)
            classes = tuple(compress(classes, is_kept))
        return FaciesModel(
            tree,
            describe_inputs(self.tree, field),
            create_preprocessing(field, self.experiment.logs, self.experiment.selection),
            classes,
            provenance,
            self.title or f"CART, depth {self.tree.max_depth}",
            self.cache_key,
        )

    def _evaluate_role(self, role: Role) -> _Evaluation:
        if role not in self._evaluations:
            samples = self.experiment.get_samples(role)
            leaves = self.tree.splits.find_leaves(samples.matrix)
            target = samples.create_target(balanced=self.experiment.settings.balanced_accuracy)
            self._evaluations[role] = _Evaluation(leaves, NodeLosses(self.tree, leaves, target))
        return self._evaluations[role]

    def get_leaves(self, role: Role) -> Array:
        return self._evaluate_role(role).leaves

    def get_losses(self, role: Role) -> NodeLosses:
        return self._evaluate_role(role).losses

    def compute_score(self, role: Role) -> float:
        return self.get_losses(role).compute_score()

    def predict_facies(self, role: Role) -> Array:
        """Return each sample's predicted facies, as an index into the field's facies."""
        return self.tree.class_index.take(self.get_leaves(role))

    def get_sample_mask(self, node: int, role: Role) -> Array:
        """Return a mask of the samples that pass through `node`."""
        return self.tree.splits.get_subtree_mask(node).take(self.get_leaves(role))

    def count_facies(self, node: int, role: Role) -> Array:
        """Return the unweighted number of samples of each facies that pass through `node`."""
        indices = self.experiment.get_samples(role).facies_indices[self.get_sample_mask(node, role)]
        return np.bincount(indices, minlength=len(self.experiment.field.facies))

    def compute_confusion_matrix(self, role: Role) -> Array:
        return compute_confusion_matrix(
            self.experiment.get_samples(role).facies_indices,
            self.predict_facies(role),
            len(self.experiment.field.facies),
        )

    def get_matched_cart_tree(self) -> EvaluatedTree:
        """Return CART's tree when it is limited to this tree's depth and number of leaves."""
        return self.experiment.get_cart_tree(self.tree.max_depth, self.tree.n_leaves)

    def compare_with_cart(
        self, role: Role = "validation", cart_tree: EvaluatedTree | None = None
    ) -> ScoreDifference:
        """Return this tree's score minus that of `cart_tree`, by default the matched one."""
        samples = self.experiment.get_samples(role)
        return bootstrap_score_difference(
            samples.facies_indices,
            self.predict_facies(role),
            (cart_tree or self.get_matched_cart_tree()).predict_facies(role),
            samples.well_indices,
            balanced=self.experiment.settings.balanced_accuracy,
        )


class OptimalTree(NamedTuple):
    """The best tree found. `is_proven` is false if the search timed out."""

    tree: EvaluatedTree
    is_proven: bool


@dataclass(frozen=True)
class Experiment(FieldsCacheKey):
    """The data and settings that trees are compared on. Equal experiments share cached trees."""

    field: Field
    logs: tuple[str, ...]
    settings: TreeSettings = DEFAULT_SETTINGS
    selection: RowSelection = ALL_ROWS

    def get_samples(self, role: Role = "training") -> Samples:
        return select_samples(self.field, self.logs, role, self.selection)

    def has_samples(self, role: Role) -> bool:
        try:
            return len(self.get_samples(role)) > 0
        except DataError:
            return False

    def list_facies(self, roles: Iterable[Role]) -> list[Facies]:
        """Return the facies that have a sample in any of `roles`, in the field's order."""
        counts = sum(self.get_player_tree(None).count_facies(0, role) for role in roles)
        return [self.field.facies[index] for index in np.flatnonzero(counts)]

    @property
    def scales(self) -> ScalePair:
        return get_scale(self.field, self.logs[0]), get_scale(self.field, self.logs[1])

    @property
    def units(self) -> dict[str, str]:
        return {log.name: log.unit for log in self.field.logs}

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=replace(self.settings, **changes))

    def get_player_tree(self, layout: Layout) -> EvaluatedTree:
        """Return the tree of `layout`, with its leaves labelled from the training samples."""
        return _build_player_tree(self, layout)

    def get_baseline_tree(self) -> EvaluatedTree:
        """Return the single leaf that always predicts the commonest training facies."""
        return self.with_settings(balance_classes=False).get_player_tree(None)

    def get_cart_tree(
        self, max_depth: int | None = None, max_leaf_nodes: int | None = None
    ) -> EvaluatedTree:
        if max_depth is None and max_leaf_nodes is None:
            return _grow_full_tree(self)
        return _grow_limited_tree(self, max_depth, max_leaf_nodes)

    def get_cart_tree_at_depth(self, depth_option: int) -> EvaluatedTree:
        """Return CART's tree for one of DEPTH_OPTIONS."""
        return self.get_cart_tree(get_max_depth(depth_option))

    def get_optimal_tree(self, max_depth: int = 2) -> OptimalTree:
        """Return the tree of at most `max_depth` with the highest training score."""
        balanced = self.settings.balanced_accuracy
        settings = TreeSettings(balance_classes=balanced, balanced_accuracy=balanced)
        return _search_optimal_tree(replace(self, settings=settings), max_depth)

    def compute_depth_curve(self, role: Role) -> Array:
        """Return CART's score at each of DEPTH_OPTIONS."""
        scores = self.get_cart_tree().get_losses(role).compute_score_by_depth()
        return np.append(scores.take(DEPTH_OPTIONS[:-1], mode="clip"), scores[-1])

    def count_leaves_by_depth(self) -> list[int]:
        """Return the number of leaves of CART's tree at each of DEPTH_OPTIONS."""
        splits = self.get_cart_tree().tree.splits
        counts = 1 + np.cumsum(np.bincount(splits.depth + 1, splits.left > 0)).astype(int)
        return [*counts.take(DEPTH_OPTIONS[:-1], mode="clip").tolist(), len(splits.leaves)]

    def cross_validate_wells(self) -> WellCurves:
        """Return each well's leave-one-well-out score at each of DEPTH_OPTIONS.

        Training and validation wells are held out in turn. Blind wells are never used.
        """
        return _cross_validate_wells(self)


def _round_thresholds(experiment: Experiment, tree: Tree) -> Tree:
    return shorten_thresholds(tree, experiment.get_samples().sorted_matrix)


@cache_results(32)
def _build_player_tree(experiment: Experiment, layout: Layout) -> EvaluatedTree:
    samples, settings = experiment.get_samples(), experiment.settings
    target = samples.create_target(balanced=settings.balance_classes)
    tree = build_tree(layout, samples.matrix, samples.features, target, settings.criterion)
    return EvaluatedTree(experiment, format_layout(layout), tree, "Your cutoffs")


def _grow_cart_tree(experiment: Experiment, parameters: GrowthParameters) -> Tree:
    samples = experiment.get_samples()
    target = samples.create_target(balanced=experiment.settings.balance_classes)
    tree = grow_tree(samples.matrix, samples.features, target, parameters)
    return _round_thresholds(experiment, tree)


@cache_results(8)
def _grow_full_tree(experiment: Experiment) -> EvaluatedTree:
    tree = _grow_cart_tree(experiment, experiment.settings.growth_parameters)
    return EvaluatedTree(experiment, "CART", tree)


@cache_results(16)
def _grow_limited_tree(
    experiment: Experiment, max_depth: int | None, max_leaf_nodes: int | None
) -> EvaluatedTree:
    if max_leaf_nodes is None:
        tree = _grow_full_tree(experiment).tree.truncate_to_depth(max_depth)
    else:
        parameters = replace(
            experiment.settings.growth_parameters,
            max_depth=max_depth,
            max_leaf_nodes=max_leaf_nodes,
        )
        tree = _grow_cart_tree(experiment, parameters)
    return EvaluatedTree(experiment, f"CART {max_depth} {max_leaf_nodes}", tree)


@cache_results(8)
def _search_optimal_tree(experiment: Experiment, max_depth: int) -> OptimalTree:
    samples = experiment.get_samples()
    target = samples.create_target(balanced=experiment.settings.balance_classes)
    tree, is_proven = find_optimal_tree(
        samples.matrix, samples.features, target, max_depth, time_limit=_OPTIMAL_SEARCH_TIMEOUT
    )
    tree, title = _round_thresholds(experiment, tree), f"Optimal tree, depth {tree.max_depth}"
    return OptimalTree(EvaluatedTree(experiment, f"optimal {max_depth}", tree, title), is_proven)


@cache_results(8)
def _cross_validate_wells(experiment: Experiment) -> WellCurves:
    return compute_well_curves(
        experiment.get_samples(), experiment.get_samples("validation"), experiment.settings
    )
