"""Render a Matplotlib figure as a file."""

import io
import threading
from collections.abc import Callable
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.figure import Figure

from data.models.log import Log

_RC_PARAMS: Any = frozendict({"text.parse_math": False, "svg.fonttype": "none", "font.size": 9})
_rc_params_lock = threading.Lock()  # Matplotlib's rcParams are global


def render_figure(build_figure: Callable[[], Figure], image_format: Literal["png", "svg"]) -> bytes:
    """Call `build_figure` with the settings that keep users' text literal, and save the result."""
    buffer = io.BytesIO()
    with _rc_params_lock, mpl.rc_context(_RC_PARAMS):
        build_figure().savefig(buffer, format=image_format, dpi=160)
    return buffer.getvalue()


def format_axis_label(log: Log) -> str:
    return f"{log.title} ({log.unit})" if log.unit else log.title
