"""The crossplot as PNG or SVG. Matplotlib draws it, so it needs no browser."""

from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from cart import Tree
from cart.lowlevel import Array
from core.exports.figures import format_axis_label, render_figure
from core.exports.preprocessing import describe_preprocessing
from core.exports.request import ExportRequest
from core.modeling.scales import Scale, ScalePair
from data.errors import DataError
from data.models.columns import DEPTH, FACIES
from data.models.facies import Facies

_MAX_POINTS = 30_000
_MAX_VECTOR_SHAPES = 3_000  # a larger collection is rasterized
_MIN_BATCH_SIZE = 1000
_TITLE_WIDTH = 75  # in characters; a longer line would reach the legend
_LEGEND_MARKER_AREA = 40
_MARKERS_BY_SYMBOL = frozendict(
    {
        "circle": "o",
        "diamond": "D",
        "square": "s",
        "triangle-up": "^",
        "triangle-down": "v",
        "cross": "P",
        "x": "X",
    }
)


class _Points(NamedTuple):
    """The samples to draw. `coordinates` has shape (n_samples, 2)."""

    coordinates: Array
    facies_indices: Array
    caption: str


def write_png(request: ExportRequest) -> bytes:
    return render_figure(lambda: _build_figure(request), "png")


def write_svg(request: ExportRequest) -> bytes:
    return render_figure(lambda: _build_figure(request), "svg")


def _build_figure(request: ExportRequest) -> Figure:
    model, field = request.model, request.field
    scales, palette = model.get_scales(field), model.build_palette(field)
    figure = Figure((7.5, 5.2), layout="constrained")
    axes = figure.subplots()
    limits = np.array([[scale.low, scale.high] for scale in scales])

    points = _select_points(request)
    caption = points.caption
    is_off_scale = (points.coordinates < limits[:, 0]) | (points.coordinates > limits[:, 1])
    if off_scale_count := int(is_off_scale.any(axis=1).sum()):
        caption += f"; {off_scale_count:,} off the scale"

    if len(model.logs) == 2:
        tree = model.tree
        bounds = _compute_leaf_bounds(tree, limits)
        facies_indices = model.map_to_palette(tree.class_index[tree.splits.leaves], field)
        _draw_leaves(axes, bounds, facies_indices, palette)
        _label_leaves(axes, bounds, facies_indices, palette, scales)
    else:
        caption += "; the tree uses further logs, so it has no boxes here"

    marker_area = float(np.clip(20_000 / max(len(points.facies_indices), 1), 2, 14))
    handles = _draw_points(axes, points, palette, marker_area)
    _configure_axes(axes, scales)
    title_lines = (fill(line, _TITLE_WIDTH) for line in (f"{field.title}: {model.title}", caption))
    axes.set_title("\n".join(title_lines), loc="left", fontsize=9)
    legend_indices = sorted(handles)
    figure.legend(
        [handles[index] for index in legend_indices],
        # Matplotlib omits a label that starts with an underscore; the space prevents that.
        [f" {palette[index].name}" for index in legend_indices],
        loc="outside right upper",
        frameon=False,
        markerscale=(_LEGEND_MARKER_AREA / marker_area) ** 0.5,
    )
    notes = describe_preprocessing(model)
    figure.supxlabel(" ".join([*notes, field.credit]), fontsize=5.5, color="#566273", wrap=True)
    return figure


def _select_points(request: ExportRequest) -> _Points:
    """Return the labelled training samples, shuffled, or the predicted well if there are none."""
    model, field = request.model, request.field
    coordinates_by_well, indices_by_well = [], []
    for well in field.wells:
        is_training = well.role == "training" or well.holdout_depth is not None
        if not is_training:
            continue
        try:  # the whole well is preprocessed, because its GR percentiles depend on every row
            inputs = model.prepare_inputs(well)
        except DataError:  # the caption counts such wells
            continue
        holdout_depth = np.inf if well.holdout_depth is None else well.holdout_depth
        is_held_out = well.table[DEPTH] >= holdout_depth
        coordinates_by_well.append(inputs.iloc[:, :2].to_numpy(float))
        indices_by_well.append(np.where(is_held_out, -1, well.table[FACIES].cat.codes))
    if indices_by_well:
        source = field.describe_wells("training")
        if omitted_count := len(field.get_wells("training")) - len(indices_by_well):
            source += f", less {omitted_count} without the tree's logs"
        coordinates = np.concatenate(coordinates_by_well)
        facies_indices = np.concatenate(indices_by_well)
    else:
        well = request.wells[0]
        source = f"{well.name}, as predicted"
        coordinates = model.prepare_inputs(well).iloc[:, :2].to_numpy(float)
        facies_indices = model.map_to_palette(model.predict_well(well), field)
    is_drawable = (facies_indices >= 0) & ~np.isnan(coordinates).any(axis=1)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(is_drawable))
    caption = f"{len(rows):,} samples from {source}"
    if len(rows) > _MAX_POINTS:
        caption += f"; a random {_MAX_POINTS:,} drawn"
        rows = rows[:_MAX_POINTS]
    return _Points(coordinates[rows], facies_indices[rows], caption)


def _compute_leaf_bounds(tree: Tree, limits: Array) -> Array:
    """Return an array indexed by [leaf, feature, (low, high)], clipped to `limits`."""
    splits = tree.splits
    bounds = np.tile(limits, (len(splits), 1, 1))
    for depth in range(tree.max_depth):
        nodes = np.flatnonzero((splits.depth == depth) & (splits.left > 0))
        features, left_children = splits.feature[nodes], splits.left[nodes]
        right_children = left_children + 1
        bounds[left_children] = bounds[right_children] = bounds[nodes]
        thresholds = splits.threshold[nodes].clip(*bounds[nodes, features].T)
        bounds[left_children, features, 1] = bounds[right_children, features, 0] = thresholds
    return bounds[splits.leaves]


def _draw_leaves(
    axes: Axes, bounds: Array, facies_indices: Array, palette: tuple[Facies, ...]
) -> None:
    """Draw each leaf's fill behind the points, and its outline in front of them."""
    corners: Any = np.stack([bounds[:, 0, [0, 1, 1, 0]], bounds[:, 1, [0, 0, 1, 1]]], axis=-1)
    fill_colours = to_rgba_array([facies.colour for facies in palette], 0.2)[facies_indices]
    is_rasterized = len(bounds) > _MAX_VECTOR_SHAPES
    axes.add_collection(
        PolyCollection(corners, facecolors=fill_colours, linewidths=0, rasterized=is_rasterized)
    )
    axes.add_collection(
        PolyCollection(
            corners,
            facecolors="none",
            edgecolors="#16202c",
            linewidths=1.0 if len(bounds) < 40 else 0.2,
            zorder=3,
            rasterized=is_rasterized,
        )
    )


def _normalise_values(values: Array, scale: Scale) -> Array:
    """Return `values` as fractions of the axis: 0 at `scale.low` and 1 at `scale.high`."""
    low, high = scale.to_axis_coordinates((scale.low, scale.high))
    fractions: Array = (scale.to_axis_coordinates(values) - low) / (high - low)
    return fractions


def _label_leaves(
    axes: Axes, bounds: Array, facies_indices: Array, palette: tuple[Facies, ...], scales: ScalePair
) -> None:
    """Write the facies name in each leaf that is large enough to contain it."""
    x_scale, y_scale = scales
    x_ranges = _normalise_values(bounds[:, 0], x_scale)
    y_ranges = _normalise_values(bounds[:, 1], y_scale)
    widths, heights = np.ptp(x_ranges, axis=1), np.ptp(y_ranges, axis=1)
    for leaf_index in np.flatnonzero((widths > 0.06) & (heights > 0.05)):
        name = palette[facies_indices[leaf_index]].name
        if widths[leaf_index] > 0.016 * len(name):
            x_centre, y_centre = x_ranges[leaf_index].mean(), y_ranges[leaf_index].mean()
            axes.text(
                x_centre,
                1 - y_centre if y_scale.log.increases_downwards else y_centre,
                name,
                transform=axes.transAxes,
                ha="center",
                va="center",
                weight="bold",
                bbox={"facecolor": "white", "alpha": 0.85, "linewidth": 0, "pad": 2},
                zorder=4,
            )


def _draw_points(
    axes: Axes, points: _Points, palette: tuple[Facies, ...], marker_area: float
) -> dict[int, PathCollection]:
    """Draw in batches, so that no facies hides the others. Return legend handles by facies."""
    point_count = len(points.facies_indices)
    batch_size = max(_MIN_BATCH_SIZE, point_count // 6)
    handles = {}
    for start in range(0, point_count, batch_size):
        batch = slice(start, start + batch_size)
        for facies_index in np.unique(points.facies_indices[batch]):
            facies = palette[facies_index]
            x, y = points.coordinates[batch][points.facies_indices[batch] == facies_index].T
            handles[int(facies_index)] = axes.scatter(
                x,
                y,
                s=marker_area,
                c=facies.colour,
                marker=_MARKERS_BY_SYMBOL[facies.symbol],
                edgecolors="#00000060",
                linewidths=0.2,
                rasterized=point_count > _MAX_VECTOR_SHAPES,
            )
    return handles


def _configure_axes(axes: Axes, scales: ScalePair) -> None:
    x_scale, y_scale = scales
    axes.set_xscale("log" if x_scale.log.is_logarithmic else "linear")
    axes.set_xlabel(format_axis_label(x_scale.log))
    axes.set_xlim(x_scale.low, x_scale.high)
    axes.set_yscale("log" if y_scale.log.is_logarithmic else "linear")
    axes.set_ylabel(format_axis_label(y_scale.log))
    if y_scale.log.increases_downwards:
        axes.set_ylim(y_scale.high, y_scale.low)
    else:
        axes.set_ylim(y_scale.low, y_scale.high)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter("")
