"""Depth tracks: a well's logs, then columns of facies, on one depth axis."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from cart import Tree
from cart.lowlevel import Array
from components.common import figures
from core.modeling.derivation import add_derived_logs
from core.modeling.scales import Scale, get_scale
from core.tracks import (
    DepthInterval,
    DepthRuns,
    compute_proportional_runs,
    downsample_codes,
    downsample_curve,
    list_zone_tops,
    wrap_curve,
)
from data.models.columns import DEPTH
from data.models.facies import Facies
from data.models.field import Field
from data.models.log import Log

_WRAPPED_OPACITY = 0.55
_RUN_SCALE = 1_000_000  # the height of the depth range, in the integer unit of a run
_MAX_TRACKS = 4
# Fractions of the figure's width.
_TRACK_GAP = 0.03
_COLUMN_WIDTH = 0.13


def _build_heading(
    text: str, x: float, y_shift: int, colour: str = figures.TEXT_COLOUR, **overrides: Any
) -> dict[str, Any]:
    return {
        "xref": "paper",
        "yref": "paper",
        "x": x,
        "y": 1,
        "xanchor": "center",
        "yanchor": "bottom",
        "text": figures.escape_text(text),
        "yshift": y_shift,
        "showarrow": False,
        "font": {"color": colour, "size": 10},
    } | overrides


def _build_zone_label(depth: float, zone: str) -> dict[str, Any]:
    position: dict[str, Any] = {"yref": "y", "y": depth, "xanchor": "left", "yanchor": "top"}
    return _build_heading(
        zone[:24], 0, -1, bgcolor="rgba(255,255,255,0.8)", borderpad=0, **position
    )


def _build_zone_line(depth: float, width: float) -> dict[str, Any]:
    line = {"color": figures.MUTED_COLOUR, "width": 1, "dash": "dot"}
    ends = {"x0": 0, "x1": width, "y0": depth, "y1": depth}
    return {"type": "line", "xref": "paper", "yref": "y", "line": line, **ends}


def _get_track_range(field: Field, log: Log) -> tuple[float, float]:
    """Return the values at the left and right edges. RHOB and NPHI keep their overlay scales."""
    scale = get_scale(field, log.name)
    low, high = scale.low, scale.high
    if log.name in ("RHOB", "NPHI") and log.low is not None and log.high is not None:
        low, high = log.low, log.high
    return (high, low) if log.increases_leftwards else (low, high)


def _assign_tracks(field: Field, log_names: Sequence[str]) -> list[list[Log]]:
    """Return the logs of each track. NPHI shares the track of RHOB."""
    logs = {log.name: log for log in field.logs}
    tracks = []
    for name in log_names:
        if name == "RHOB" and logs.keys() >= {"RHOB", "NPHI"}:
            tracks.append([logs["RHOB"], logs["NPHI"]])
        elif name in logs and not (name == "NPHI" and "RHOB" in log_names):
            tracks.append([logs[name]])
    return tracks[:_MAX_TRACKS]


def _build_curve_traces(
    scale: Scale, values: Array, depths: Array, axis_range: list[float], axis_name: str
) -> list[dict[str, Any]]:
    """Return the curve and, paler, any parts that wrap round `axis_range`, as on a paper log."""
    log = scale.log
    dash = "3px,2px" if log.is_dashed else "solid"
    style: dict[str, Any] = {"width": 0.9, "dash": dash, "xaxis": axis_name}
    traces = [figures.build_line_trace(values, depths, log.colour, **style)]
    coordinates = scale.to_axis_coordinates(values)
    wrapped, wrapped_depths = wrap_curve(coordinates, depths, min(axis_range), max(axis_range))
    if len(wrapped):
        wrapped = 10**wrapped if log.is_logarithmic else wrapped
        style["opacity"] = _WRAPPED_OPACITY
        traces.append(figures.build_line_trace(wrapped, wrapped_depths, log.colour, **style))
    return traces


def build_tracks_figure(
    field: Field,
    well_name: str,
    log_names: Sequence[str],
    interval: DepthInterval,
    column_titles: Sequence[str],
) -> figures.Figure:
    """Plot the well's logs, leaving space under `column_titles` for `build_facies_bands`."""
    field = add_derived_logs(field)
    well = field.get_well(well_name)
    table, tracks = well.table, _assign_tracks(field, log_names)
    logs_width = 1 - _COLUMN_WIDTH * len(column_titles)
    traces, axes, headings = [], dict[str, Any](), []
    for track_index, logs in enumerate(tracks):
        domain = [
            logs_width * track_index / len(tracks),
            logs_width * (track_index + 1) / len(tracks) - _TRACK_GAP,
        ]
        for log_index, log in enumerate(logs):
            axis_number, (left, right) = len(axes) + 2, _get_track_range(field, log)
            values, depths = downsample_curve(
                table[DEPTH].to_numpy(), table[log.name].to_numpy(), interval
            )
            scale = get_scale(field, log.name)
            axis_range = scale.to_axis_coordinates((left, right)).tolist()
            traces += _build_curve_traces(scale, values, depths, axis_range, f"x{axis_number}")
            axes[f"xaxis{axis_number}"] = figures.build_axis(
                domain=domain,
                range=axis_range,
                type="log" if log.is_logarithmic else "linear",
                showticklabels=False,
                showgrid=False,
                mirror=True,
            )
            separator = " to " if len(tracks) < 3 else ":"
            range_text = f"{left:g}{separator}{right:g}".replace("-", "−")
            centre, y_shift = sum(domain) / 2, 25 * log_index
            headings += [
                _build_heading(log.name[:9], centre, y_shift + 11, log.colour),
                _build_heading(range_text, centre, y_shift, font={"size": 9}),
            ]
    for index, title in enumerate(column_titles):
        headings.append(_build_heading(title, logs_width + _COLUMN_WIDTH * (index + 0.5), 0))
    zone_tops = list_zone_tops(well, interval)
    depth_heading = well.depth_symbol or "no unit"
    headings.append(_build_heading(depth_heading, 0, 0, figures.MUTED_COLOUR, xshift=-18))
    return figures.build_figure(
        traces,
        (40, 4, 54, 6),
        yaxis=figures.build_axis(
            range=[interval[1], interval[0]],
            tickformat="~f",
            showline=False,
            anchor="free",
            position=0,
        ),
        annotations=[*headings, *(_build_zone_label(*top) for top in zone_tops if top[1])],
        shapes=[_build_zone_line(depth, logs_width) for depth, _ in zone_tops],
        **axes,
    )


def build_facies_bands(
    palette: Sequence[Facies],
    interval: DepthInterval,
    depths: Array,
    columns: Sequence[Array],
) -> list[dict[str, Any]]:
    """Return `columns` of palette indices as SVG paths in a unit square.

    They change with every edit and the logs do not, so they are drawn outside Plotly.
    """

    def build_band(
        runs: DepthRuns, code: int, colour: str, left: float, width: float
    ) -> dict[str, Any]:
        edges = np.column_stack([runs.tops, runs.bases])[runs.codes == code]
        fractions = ((edges - interval[0]) / np.ptp(interval)).round(4).tolist()
        path = "".join(f"M0 {top}h1V{base}h-1z" for top, base in fractions)
        return {"colour": colour, "left": left, "width": width, "path": path}

    bands, logs_width = [], 1 - _COLUMN_WIDTH * len(columns)
    for index, codes in enumerate(columns):
        runs = downsample_codes(depths, codes, interval)
        left = logs_width + _COLUMN_WIDTH * (index + 0.05)
        for code in np.unique(runs.codes[runs.codes >= 0]):
            bands.append(build_band(runs, code, palette[code].colour, left, 0.9 * _COLUMN_WIDTH))
    return bands


def _list_leaf_paths(tree: Tree) -> dict[int, str]:
    left = tree.splits.left.tolist()  # a right child follows its sibling
    paths, stack = {}, [(0, "")]
    while stack:
        node, path = stack.pop()
        if left[node]:
            stack += [(left[node] + 1, f"{path}n"), (left[node], f"{path}y")]
        else:
            paths[node] = path
    return paths


def encode_leaf_depths(
    tree: Tree, leaves: Array, depths: Array, interval: DepthInterval, column_count: int
) -> dict[str, Any]:
    """Return the depths of each leaf's samples, from which `Tracks` highlights any node.

    `leaves` and `depths` describe the samples of one well, in order of depth.
    """
    runs = compute_proportional_runs(depths, leaves, interval)
    edges = (np.array([runs.tops, runs.bases]) - interval[0]) / np.ptp(interval)
    tops, bases = np.rint(edges * _RUN_SCALE).astype(int).tolist()
    runs_by_leaf = defaultdict[int, list[int]](list)
    for leaf, top, base in zip(runs.codes.tolist(), tops, bases, strict=True):
        runs_by_leaf[leaf] += [top, base - top]
    counts = np.bincount(leaves[(interval[0] <= depths) & (depths <= interval[1])])
    paths = _list_leaf_paths(tree)
    return {
        "leaves": [
            {"path": paths[leaf], "count": int(counts[leaf]), "runs": leaf_runs}
            for leaf, leaf_runs in runs_by_leaf.items()
        ],
        "scale": _RUN_SCALE,
        "width": 1 - _COLUMN_WIDTH * column_count,
    }
