"""Plotly figures in one style, as plain dicts, which cost far less to build than `go.Figure`."""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from cart.lowlevel import Array

type Figure = dict[str, Any]
type Numbers = Array | Sequence[float]

TEXT_COLOUR = "#16202c"
MUTED_COLOUR = "#566273"
GRID_COLOUR = "#e8ebef"
ACCENT_COLOUR = "#1d4ed8"
DEFAULT_FONT_SIZE = 11


def escape_text(text: str) -> str:
    """Escape `text` for Plotly, which interprets tags such as <b> and <a>."""
    return html.escape(text, quote=False)


def to_json_numbers(values: Numbers) -> list[float | None]:
    """Round `values` to five decimals, with None for NaN."""
    rounded = np.asarray(values, float).round(5).tolist()
    return [None if math.isnan(value) else value for value in rounded]


def build_axis(title: str = "", **overrides: Any) -> dict[str, Any]:
    return {
        "title": {"text": escape_text(title), "standoff": 6},
        "gridcolor": GRID_COLOUR,
        "linecolor": "#c5cbd4",
        "zeroline": False,
        "showline": True,
        "automargin": False,
    } | overrides


def build_figure(
    traces: list[Any],
    margins: tuple[int, int, int, int],
    font_size: int = DEFAULT_FONT_SIZE,
    **layout: Any,
) -> Figure:
    """Return a figure whose `margins` (left, right, top, bottom) scale with `font_size`.

    The margins never expand, because overlays are positioned by them.
    """
    scaled_margins = {
        side: pixels * font_size // DEFAULT_FONT_SIZE
        for side, pixels in zip("lrtb", margins, strict=True)
    }
    default_layout = {
        "margin": scaled_margins | {"autoexpand": False},
        "font": {
            "family": "Inter, system-ui, sans-serif",
            "color": MUTED_COLOUR,
            "size": font_size,
        },
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "hovermode": False,
    }
    return {"data": traces, "layout": default_layout | layout}


def build_line_trace(
    x: Numbers,
    y: Numbers,
    colour: str,
    name: str = "",
    width: float = 2,
    dash: str = "solid",
    shape: str = "linear",
    **overrides: Any,
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": to_json_numbers(x),
        "y": to_json_numbers(y),
        "line": {"color": colour, "width": width, "dash": dash, "shape": shape},
        "name": escape_text(name),
        "showlegend": bool(name),
        "meta": name,
    } | overrides


def build_marker_trace(
    x: Numbers,
    y: Numbers,
    colour: str,
    name: str = "",
    symbol: str = "circle",
    size: float = 9,
    **overrides: Any,
) -> dict[str, Any]:
    marker = {"color": colour, "symbol": symbol, "size": size}
    style = {"mode": "markers", "marker": marker, "cliponaxis": False}
    return build_line_trace(x, y, colour, name) | style | overrides
