"""A well's logs beside its labelled and predicted facies, as PNG."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from cart.lowlevel import Array
from core.exports.figures import format_axis_label, render_figure
from core.exports.request import ExportRequest
from core.modeling.beds import find_beds
from core.modeling.derivation import add_derived_logs
from core.modeling.scales import Scale, get_scale
from core.tracks import downsample_curve, list_zone_tops
from data.models.columns import DEPTH, FACIES, ZONE
from data.models.depth_labels import format_depth_heading
from data.models.field import Well

_MAX_LOG_TRACKS = 3
_ERROR_COLOUR = "#c0262d"


def write_tracks_png(request: ExportRequest, well: Well) -> bytes:
    return render_figure(lambda: _build_figure(request, well), "png")


def _build_figure(request: ExportRequest, well: Well) -> Figure:
    model, field = request.model, add_derived_logs(request.field)
    inputs = model.prepare_inputs(well, keep_unselected=True)
    depths = well.table[DEPTH].to_numpy()
    log_names = [name for name in model.logs if name != ZONE][:_MAX_LOG_TRACKS]
    figure = Figure((7.5, 5.2), layout="constrained")
    *log_tracks, labelled_track, predicted_track, error_track = figure.subplots(
        ncols=len(log_names) + 3, sharey=True, width_ratios=[*[3] * len(log_names), 1.4, 1.4, 0.7]
    )
    interval = float(depths[0]), max(float(depths[-1]), depths[0] + 1)
    for axes, name in zip(log_tracks, log_names, strict=True):
        scale = get_scale(field, name).with_unit(model.units[name])
        _draw_curve(axes, scale, *downsample_curve(depths, inputs[name].to_numpy(), interval))

    colours = [facies.colour for facies in model.build_palette(field)]
    labelled = well.table[FACIES].cat.codes.to_numpy()
    predicted = model.map_to_palette(request.predict_well(well), field)
    is_error = (labelled != predicted) & (labelled >= 0) & (predicted >= 0)
    _draw_beds(labelled_track, "Labelled", depths, labelled, colours)
    _draw_beds(predicted_track, "Predicted", depths, predicted, colours)
    _draw_beds(error_track, "Wrong", depths, np.where(is_error, 0, -1), [_ERROR_COLOUR])
    for depth, zone in list_zone_tops(well, interval):
        for axes in log_tracks:
            axes.axhline(depth, color="#566273", linewidth=0.6, linestyle=":")
        transform = figure.axes[0].get_yaxis_transform()
        figure.axes[0].text(
            0.02, depth, zone, transform=transform, va="top", size=7, parse_math=False
        )
    figure.axes[0].set(ylim=interval[::-1], ylabel=format_depth_heading("Depth", well.depth_symbol))
    figure.axes[0].yaxis.set_major_formatter("{x:g}")
    return figure


def _draw_curve(axes: Axes, scale: Scale, values: Array, depths: Array) -> None:
    """Draw on the log's conventional scale, if it has one. Values beyond it wrap round once."""
    log = scale.log
    low, high = (
        (scale.low, scale.high) if log.low is None or log.high is None else (log.low, log.high)
    )
    for wrap_count in -1, 0, 1:
        shifted_values = (
            values * (high / low) ** wrap_count
            if log.is_logarithmic
            else values + (high - low) * wrap_count
        )
        axes.plot(
            shifted_values, depths, "--" if log.is_dashed else "-", color=log.colour, linewidth=0.6
        )
    axes.set_xscale("log" if log.is_logarithmic else "linear")
    axes.set_xlim((high, low) if log.increases_leftwards else (low, high))
    axes.set_title(format_axis_label(log), fontsize=8)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.xaxis.tick_top()
    axes.grid(color="#dde1e7", linewidth=0.5)


def _draw_beds(axes: Axes, title: str, depths: Array, indices: Array, colours: list[str]) -> None:
    """Fill each run of one index into `colours`. A run of -1 stays blank."""
    beds = find_beds(depths, indices)
    for index in np.unique(indices[indices >= 0]):
        tops, bases = (bounds[beds.facies_indices == index] for bounds in (beds.tops, beds.bases))
        corners = np.stack(
            [
                np.broadcast_to([0, 1, 1, 0], (len(tops), 4)),
                np.column_stack([tops, tops, bases, bases]),
            ],
            axis=-1,
        )
        axes.add_collection(PolyCollection(list(corners), facecolors=colours[index], linewidths=0))
    axes.set(xlim=(0, 1), xticks=[])
    axes.set_title(title, fontsize=8)
