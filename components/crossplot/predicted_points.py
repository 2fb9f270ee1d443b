"""The points of the Wells page's crossplot: the rows that a model predicts, labelled or not."""

from typing import Any

from dash import html

from components.common.elements import build_note, build_row
from components.common.facies import build_legend
from components.common.formatting import format_count
from components.crossplot.payloads import MAX_DRAWN_SAMPLES, encode_groups, encode_points
from components.crossplot.point_display import (
    build_overlay_controls,
    build_point_legend,
    create_display_fragments,
)
from components.crossplot.point_display_state import DisplayParameters
from components.framework.fragments import Fragments, create_fragment
from core.modeling.facies_model import FaciesModel
from core.modeling.predicted_points import PointSource
from data.models.columns import FACIES, WELL
from data.models.field import Field, Well


def _encode_points(source: PointSource) -> dict[str, Any]:
    points = source.points
    return encode_points(points.matrix, points.facies, source.model.get_scales(source.field))


def _encode_groups(source: PointSource, column: str) -> dict[str, Any] | None:
    return None if column == FACIES else encode_groups(*source.group_points(column))


def _build_legend(source: PointSource, column: str, hidden_groups: tuple[str, ...]) -> html.Div:
    groups, _ = source.group_points(column)
    return build_point_legend(source.field, column, groups, hidden_groups, "Predicted facies")


def _build_notes(source: PointSource, column: str, *, lines: bool, density: bool) -> list[Any]:
    model, points, names = source.model, source.points, source.well_names
    point_count = len(points.facies)
    caption = names[0] if len(names) == 1 else format_count(len(points.rows), "well")
    caption += ", coloured as predicted" if column == FACIES else ""
    caption += f": {format_count(point_count, 'sample')}."
    if point_count > MAX_DRAWN_SAMPLES:
        caption += f" A random {MAX_DRAWN_SAMPLES:,} are drawn."
    if missing_count := sum(int((~mask).sum()) for mask in points.rows.values()):
        reason = f"lack {' or '.join(model.logs[:2])}"
        reason += ", or are outside the chosen zones and filters," if model.selection else ""
        caption += f" {missing_count:,} that {reason} are left blank."
    logs = [scale.log for scale in model.get_scales(source.field)]
    facies_legend = build_legend([facies for facies in model.classes if facies.name])
    return [
        None if column == FACIES else build_row(build_note("On the tracks:"), facies_legend),
        build_note(caption) if points.rows else None,
        *(html.P(error, className="refusal") for error in points.errors),
        *build_overlay_controls(logs, point_count, lines=lines, density=density),
    ]


def create_predicted_point_fragments(
    model: FaciesModel, field: Field, well: Well, params: DisplayParameters, *, is_blind_open: bool
) -> Fragments:
    """Fill the `predicted` cloud, and the `legend` and `point-notes` slots.

    The points are those of `well`. Colouring by well adds all others but unopened blind ones.
    """
    column = params.colour_column
    well_names = tuple(
        other.name
        for other in field.wells
        if other.name == well.name or (column == WELL and (other.role != "blind" or is_blind_open))
    )
    source = PointSource(model, field, well_names)
    logs = [scale.log for scale in model.get_scales(field)]
    return create_display_fragments("predicted", logs, params) | {
        "predicted.samples": create_fragment(_encode_points, source),
        "predicted.groups": create_fragment(_encode_groups, source, column),
        "legend": create_fragment(_build_legend, source, column, params.hidden_groups),
        "point-notes": create_fragment(
            _build_notes,
            source,
            column,
            lines=params.show_lithology_lines,
            density=params.show_density,
        ),
    }
