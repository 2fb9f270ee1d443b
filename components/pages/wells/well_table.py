"""The table of a field's wells: role, depth range, coverage and GR histogram."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from dash import html

from cart.lowlevel import format_exact
from components.common.controls import build_input
from components.common.elements import build_note, build_row, build_table
from components.common.figures import TEXT_COLOUR
from components.common.widgets import Control
from components.framework.actions import create_value_action
from components.pages.wells.state import DepthBound, WellsState
from core.tracks import downsample_codes
from data.models.columns import DEPTH, FACIES
from data.models.depth_labels import format_depth
from data.models.field import Field, Well
from data.readers.overrides import ImportOverrides

_ROLE_LABELS = frozendict(
    training="Training", validation="Validation", blind="Blind", unused="Not used"
)
_HISTOGRAM_MAX_GR = 200
_HISTOGRAM_BIN_COUNT = 40


class _Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


def _build_thumbnail(rectangles: Iterable[_Rectangle], class_name: str) -> html.Img:
    """Draw `rectangles`, which lie in a unit square, as one SVG image."""
    shapes = "".join(
        f'<rect x="{x:.4f}" y="{y:.3f}" width="{width:.4f}" height="{height:.3f}" fill="{colour}"/>'
        for x, y, width, height, colour in rectangles
    )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" '
        f'preserveAspectRatio="none">{shapes}</svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return html.Img(src=source, alt="", className=class_name)


def _build_coverage(field: Field, well: Well) -> html.Div:
    """Show where, from the well's top to its base, the first two logs and the facies exist."""
    depths, rectangles, captions = well.table[DEPTH].to_numpy(), [], []
    well_top, thickness = depths[0], max(depths[-1] - depths[0], 1e-9)
    colours = {log.name: log.colour for log in field.logs[:2]} | {FACIES: TEXT_COLOUR}
    for index, (column, colour) in enumerate(colours.items()):
        is_present = well.table[column].notna().to_numpy()
        captions.append(f"{'facies' if column == FACIES else column} {is_present.mean():.0%}")
        runs = downsample_codes(depths, is_present, (well_top, well_top + thickness))
        rectangles += [
            _Rectangle(
                (top - well_top) / thickness, index / 3, (base - top) / thickness, 0.26, colour
            )
            for code, top, base in zip(*runs, strict=True)
            if code
        ]
    return html.Div([_build_thumbnail(rectangles, "coverage"), build_note(" · ".join(captions))])


def _build_gr_histogram(well: Well) -> html.Div | html.P:
    values = well.table["GR"].dropna().to_numpy() if "GR" in well.table else np.zeros(0)
    if not len(values):
        return build_note("No GR")
    edges = np.linspace(0, _HISTOGRAM_MAX_GR, _HISTOGRAM_BIN_COUNT + 1)
    counts, _ = np.histogram(values.clip(0, _HISTOGRAM_MAX_GR), edges)
    bars = [
        _Rectangle(index / _HISTOGRAM_BIN_COUNT, 1 - height, 0.022, height, "#15803d")
        for index, height in enumerate(counts / counts.max())
    ]
    p5, p95 = np.quantile(values, [0.05, 0.95])
    return html.Div(
        [_build_thumbnail(bars, "histogram"), build_note(f"P5 {p5:.0f} · P95 {p95:.0f}")]
    )


def _build_role_cell(well: Well, *, is_editable: bool) -> Any:
    cell: Any = _ROLE_LABELS[well.role] if well.is_labelled else "No labels"
    if is_editable and well.is_labelled:
        action = create_value_action(WellsState.set_well_role, well_name=well.name)
        cell = build_input(
            "select", f"Role of {well.name}", action, well.role, options=_ROLE_LABELS
        )
    if well.holdout_depth is None:
        return cell
    depth = format_depth(well.holdout_depth, well.depth_symbol, ".1f")
    return [cell, build_note(f"validation from {depth}")]


def _build_bound_input(
    well: Well, bound: DepthBound, depths_by_well: Mapping[str, float], placeholder: str
) -> Control:
    return build_input(
        "number",
        f"{bound.title()} of {well.name}",
        create_value_action(WellsState.set_depth_bound, well_name=well.name, bound=bound),
        format_exact(depths_by_well[well.name]) if well.name in depths_by_well else "",
        placeholder=placeholder,
    )


def _build_well_row(field: Field, well: Well, overrides: ImportOverrides | None) -> list[Any]:
    depths = well.table[DEPTH]
    top, base, thumbnails = "", "", list[Any](["No rows in this range", ""])
    if len(depths):
        top, base = f"{depths.min():.1f}", f"{depths.max():.1f}"
        thumbnails = [_build_coverage(field, well), _build_gr_histogram(well)]
    interval: Any = f"{top} to {base}"
    if overrides:
        interval = build_row(
            _build_bound_input(well, "top", overrides.top_depths, top),
            "to",
            _build_bound_input(well, "base", overrides.base_depths, base),
            class_name="tight unbroken",
        )
    if not field.depth_symbol:  # the heading cannot give one unit for all
        interval = [interval, build_note(well.depth_symbol or "unit not stated")]
    role = _build_role_cell(well, is_editable=overrides is not None)
    return [well.name, role, f"{len(depths):,}", interval, *thumbnails]


def build_well_table(field: Field, overrides: ImportOverrides | None) -> list[Any]:
    """Return the table. It is editable if the field is an upload, which has `overrides`."""
    depth_heading = f"Depth ({field.depth_symbol})" if field.depth_symbol else "Depth"
    header = ["Well", "Role", "Rows", depth_heading, "Coverage, top to base", "GR, 0 to 200 API"]
    rows = [_build_well_row(field, well, overrides) for well in field.wells]
    return [build_table("Wells", header, rows, "well-table")]
