"""The leave-one-well-out chart: each well's score against tree depth, and their mean."""

from cart.lowlevel import Array
from components.common import figures
from components.crossplot.depth_chart import build_depth_figure
from core.modeling.cross_validation import WellCurves
from core.modeling.settings import DEPTH_OPTIONS

_WELL_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#999933", "#56B4E9", "#882255")


def build_well_curves_figure(curves: WellCurves, training_scores: Array) -> figures.Figure:
    """Plot the mean over a thin line for each well. Wells are named only if each has a colour."""
    figure = build_depth_figure(
        training_scores,
        curves.mean_scores,
        "Mean of wells left out",
        other_curves=list(curves.scores),
    )
    is_named = len(curves.well_names) <= len(_WELL_COLOURS)
    well_traces = [
        figures.build_line_trace(
            DEPTH_OPTIONS,
            100 * scores,
            _WELL_COLOURS[index] if is_named else figures.MUTED_COLOUR,
            name if is_named else "",
            width=1,
        )
        for index, (name, scores) in enumerate(zip(curves.well_names, curves.scores, strict=True))
    ]
    figure["data"] = [*well_traces, *figure["data"]]
    return figure
