"""Samples, trees and axes in the form that assets/js/crossplot reads."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cart import Tree
from cart.lowlevel import Array, extract_split_nodes, get_node_rule
from components.common.figures import DEFAULT_FONT_SIZE, build_axis, build_figure
from components.crossplot.parameters import Window
from core.modeling.cutoff_layout import Layout, format_layout, iterate_splits
from core.modeling.experiment import EvaluatedTree
from core.modeling.samples import Samples
from core.modeling.scales import MAX_TICK, Scale, ScalePair
from data.models.facies import Facies
from data.models.field import Role

MAX_DRAWN_SAMPLES = 120_000

_FINITE_BOUND = 1e18  # JSON has no infinity


class GuideLine(NamedTuple):
    """A cutoff that cannot be dragged. It runs from `low` to `high` on the other axis."""

    feature: int
    threshold: float
    low: float
    high: float
    class_name: str


def encode_array(values: Array, dtype: str) -> str:
    return b64encode(values.astype(dtype).tobytes()).decode()


def _choose_drawn_rows(row_count: int) -> Array:
    drawn_count = min(row_count, MAX_DRAWN_SAMPLES)
    return np.random.default_rng(0).choice(row_count, drawn_count, replace=False)


def encode_groups(palette: Sequence[Facies], indices: Array) -> dict[str, Any]:
    """Encode each row's index into `palette`, for the rows and in the order of `encode_points`."""
    drawn_indices = indices[_choose_drawn_rows(len(indices))]
    return {"palette": encode_palette(palette), "indices": encode_array(drawn_indices, "<u2")}


def encode_points(matrix: Array, palette_indices: Array, scales: ScalePair) -> dict[str, Any]:
    """Encode at most MAX_DRAWN_SAMPLES rows, shuffled so that no facies covers the others."""
    rows = _choose_drawn_rows(len(palette_indices))
    return {
        "ticks": [
            encode_array(scale.quantize_values(matrix[rows, axis]), "<i4")
            for axis, scale in enumerate(scales)
        ],
        "facies": encode_array(palette_indices[rows], "u1"),
        "faciesCount": int(palette_indices.max(initial=0)) + 1,
        "isComplete": len(rows) == len(palette_indices),
    }


def encode_samples(samples: Samples, scales: ScalePair) -> dict[str, Any]:
    return encode_points(samples.matrix, samples.facies_indices, scales)


def encode_tree(
    tree: Tree, scales: ScalePair, palette_indices: Array | None = None
) -> dict[str, Any]:
    """Encode a tree on two logs. `palette_indices` colour the nodes, by default by their class."""
    splits = tree.splits
    thresholds = np.nan_to_num(splits.threshold).clip(-_FINITE_BOUND, _FINITE_BOUND)
    ticks_per_unit = np.array([10.0**scale.decimals for scale in scales])[splits.feature]
    ticks = np.floor(thresholds * ticks_per_unit + 1e-4)
    colour_indices = tree.class_index if palette_indices is None else palette_indices
    return {
        "feature": encode_array(splits.feature, "u1"),
        "threshold": encode_array(thresholds, "<f8"),
        "tick": encode_array(ticks.clip(-MAX_TICK, MAX_TICK), "<i4"),
        "left": encode_array(splits.left, "<i4"),
        "facies": encode_array(colour_indices, "u1"),
    }


def _encode_leaf_counts(evaluated: EvaluatedTree, role: Role) -> dict[str, str]:
    """Encode the nonzero cells of the flattened table of sample counts by leaf and facies."""
    experiment = evaluated.experiment
    row_offsets = evaluated.get_leaves(role).astype(np.int64) * len(experiment.field.facies)
    sample_cells = row_offsets + experiment.get_samples(role).facies_indices
    cells, counts = np.unique(sample_cells, return_counts=True)
    return {"cells": encode_array(cells, "<i4"), "counts": encode_array(counts, "<i4")}


def _encode_tree_with_counts(evaluated: EvaluatedTree, roles: Sequence[Role]) -> dict[str, Any]:
    return encode_tree(evaluated.tree, evaluated.experiment.scales) | {
        "faciesCount": len(evaluated.experiment.field.facies),
        "leafCounts": {role: _encode_leaf_counts(evaluated, role) for role in roles},
    }


def encode_evaluated_tree(
    evaluated: EvaluatedTree, revealed_roles: Sequence[Role] = ("training",)
) -> dict[str, Any] | None:
    """Encode the tree with its sample counts for `revealed_roles`, and for no other role.

    Return None if the tree uses more logs than a crossplot has axes.
    """
    if len(evaluated.experiment.logs) != 2:
        return None
    return _encode_tree_with_counts(evaluated, revealed_roles)


def encode_editable_tree(
    player_tree: EvaluatedTree, revealed_roles: Sequence[Role] = ("training",)
) -> dict[str, Any]:
    """Encode the tree with the class weights by which a drag relabels and rescores it."""
    experiment, settings = player_tree.experiment, player_tree.experiment.settings
    target = experiment.get_samples().create_target()
    is_balanced = {
        "namingWeights": settings.balance_classes,
        "scoringWeights": settings.balanced_accuracy,
    }
    weights = {
        key: target.compute_class_weights("balanced" if balanced else None).tolist()
        for key, balanced in is_balanced.items()
    }
    layout = format_layout(extract_split_nodes(player_tree.tree))
    return _encode_tree_with_counts(player_tree, revealed_roles) | weights | {"layout": layout}


def encode_palette(palette: Sequence[Facies]) -> list[dict[str, str]]:
    return [
        {"name": facies.name, "colour": facies.colour, "symbol": facies.symbol}
        for facies in palette
    ]


def create_guide_lines(
    tree: Tree, class_name: str, nodes: Sequence[int] | None = None
) -> list[GuideLine]:
    """Return a line across the box of each split in `nodes`, by default of every split."""
    lines = []
    for node in range(tree.node_count) if nodes is None else nodes:
        if not tree.splits.left[node]:
            continue
        feature, low, high = int(tree.splits.feature[node]), -_FINITE_BOUND, _FINITE_BOUND
        for condition in get_node_rule(tree, node).conditions:
            if condition.feature != feature:
                low, high = max(low, condition.low), min(high, condition.high)
        lines.append(GuideLine(feature, float(tree.splits.threshold[node]), low, high, class_name))
    return lines


def create_layout_guide_lines(layout: Layout, class_name: str) -> list[GuideLine]:
    """Return a line across the box of each split in `layout`, without fitting its tree."""
    splits, lines = dict(iterate_splits(layout)), []
    for path, split in splits.items():
        low, high = -_FINITE_BOUND, _FINITE_BOUND
        for level, branch in enumerate(path):
            ancestor = splits[path[:level]]
            if ancestor.feature != split.feature and branch == "y":
                high = min(high, ancestor.threshold)
            elif ancestor.feature != split.feature:
                low = max(low, ancestor.threshold)
        lines.append(GuideLine(split.feature, split.threshold, low, high, class_name))
    return lines


def build_log_axis(
    scale: Scale, low: float, high: float, *, vertical: bool = False, **overrides: Any
) -> dict[str, Any]:
    log = scale.log
    axis_range = scale.to_axis_coordinates((low, high)).tolist()
    title = log.title if log.title == log.name else f"{log.title}, {log.name}"
    return build_axis(
        f"{title} ({log.unit})" if log.unit else title,
        range=axis_range[::-1] if vertical and log.increases_downwards else axis_range,
        type="log" if log.is_logarithmic else "linear",
        **({"dtick": "D2", "minorloglabels": "complete"} if log.is_logarithmic else {}),
        **overrides,
    )


def encode_frame(
    scales: ScalePair,
    palette: Sequence[Facies],
    zoom: Window | None = None,
    *,
    zoomable: bool = True,
    font_size: int = DEFAULT_FONT_SIZE,
) -> dict[str, Any]:
    """Encode the axes and the colours of a crossplot."""
    x_scale, y_scale = scales
    x_low, x_high, y_low, y_high = zoom or (x_scale.low, x_scale.high, y_scale.low, y_scale.high)
    figure = build_figure(
        [],
        (52, 14, 14, 40),
        font_size,
        xaxis=build_log_axis(x_scale, x_low, x_high, mirror=True),
        yaxis=build_log_axis(y_scale, y_low, y_high, vertical=True, mirror=True),
        **({} if zoomable else {"dragmode": False}),
    )
    return {
        "figure": figure,
        "scales": [
            {
                "name": scale.log.name,
                "title": scale.log.title,
                "unit": scale.log.unit,
                "decimals": scale.decimals,
                "low": scale.low,
                "high": scale.high,
                "keyboardStep": scale.keyboard_step,
                "dragDecimals": scale.drag_decimals,
            }
            for scale in scales
        ],
        "palette": encode_palette(palette),
        "isZoomed": zoom is not None,
    }
