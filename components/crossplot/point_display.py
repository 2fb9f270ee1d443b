"""The colours of a crossplot's points, the legend that hides them, and the overlays' controls."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.controls import build_button, build_labelled_input
from components.common.elements import build_note, to_html_attributes
from components.common.facies import build_facies_label
from components.crossplot.payloads import encode_groups
from components.crossplot.point_display_state import DisplayParameters, PointDisplayState
from components.crossplot.row_selection import list_log_options
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragments, create_fragment
from core.modeling.experiment import Experiment
from core.modeling.lithology_lines import (
    TICK_POROSITIES,
    compute_lithology_lines,
    describe_lithology_assumptions,
)
from core.modeling.point_groups import group_samples
from core.modeling.samples import Samples
from data.models.columns import FACIES, WELL, ZONE
from data.models.facies import Facies
from data.models.field import Field, Role
from data.models.log import Log

MIN_DENSE_POINT_COUNT = 5000


def encode_display(
    logs: Sequence[Log], column: str, hidden_groups: Sequence[str], *, lines: bool, density: bool
) -> dict[str, Any]:
    """Encode the `display` prop of a `Cloud`; see assets/js/crossplot/point_display.js."""
    return {
        "hidden": hidden_groups,
        "lines": list(compute_lithology_lines(logs).items()) if lines else [],
        "porosities": TICK_POROSITIES,
        "minDenseCount": MIN_DENSE_POINT_COUNT if density else None,
        "isSequential": column not in (FACIES, WELL, ZONE),
    }


def create_display_fragments(
    cloud_name: str, logs: Sequence[Log], params: DisplayParameters
) -> Fragments:
    display = create_fragment(
        encode_display,
        logs,
        params.colour_column,
        params.hidden_groups,
        lines=params.show_lithology_lines,
        density=params.show_density,
    )
    return {f"{cloud_name}.display": display}


def build_point_legend(
    field: Field,
    column: str,
    groups: Sequence[Facies],
    hidden_groups: Sequence[str],
    facies_title: str = "Facies",
) -> html.Div:
    """Return the choice of `column`, and a toggle button for each of `groups`."""
    options = {FACIES: facies_title, WELL: "Well"} | ({ZONE: "Zone"} if field.has_zones else {})
    set_column = create_value_action(PointDisplayState.set_colour_column)
    select = build_labelled_input(
        "select", "Colour", set_column, column, options=options | dict(list_log_options(field))
    )
    entries: list[Any] = [
        build_button(
            build_facies_label(group),
            create_action(PointDisplayState.toggle_group, name=group.name),
            "legend-entry",
            pressed=group.name not in hidden_groups,
        )
        for group in groups
    ]
    if column not in options and (unit := field.get_log(column).unit):
        entries.append(html.Small(unit))
    attributes = to_html_attributes(
        aria_label="Legend", title="Click an entry to hide or show its points. No score changes."
    )
    status = []
    if any(group.name in hidden_groups for group in groups):
        show_all = build_button(
            "Show all", create_action(PointDisplayState.show_all_groups), "link"
        )
        status = [html.Small("Hidden points still count in every score.", role="status"), show_all]
    legend = html.Div(entries, className="legend", role="group", **attributes)
    return html.Div([select, legend, *status], className="point-legend")


def build_overlay_controls(
    logs: Sequence[Log], point_count: int, *, lines: bool, density: bool
) -> list[Any]:
    """Return a checkbox for each overlay that applies, and the lithology lines' assumptions."""
    children: list[Any] = []
    if point_count >= MIN_DENSE_POINT_COUNT:
        action = create_value_action(PointDisplayState.set_overlay, overlay="show_density")
        label = "Contours, each at twice the point density"
        children.append(build_labelled_input("checkbox", label, action, density))
    if compute_lithology_lines(logs):
        action = create_value_action(PointDisplayState.set_overlay, overlay="show_lithology_lines")
        children.append(build_labelled_input("checkbox", "Lithology lines", action, lines))
        children.append(build_note(describe_lithology_assumptions()) if lines else None)
    return children


def _encode_sample_groups(samples: Samples, column: str) -> dict[str, Any] | None:
    return None if column == FACIES else encode_groups(*group_samples(samples, column))


def _build_sample_legend(
    experiment: Experiment,
    plotted_role: Role,
    revealed_roles: Sequence[Role],
    column: str,
    hidden_groups: Sequence[str],
) -> html.Div:
    if column == FACIES:
        groups = experiment.list_facies(revealed_roles)
    else:
        groups, _ = group_samples(experiment.get_samples(plotted_role), column)
    return build_point_legend(experiment.field, column, groups, hidden_groups)


def create_point_fragments(
    experiment: Experiment,
    params: DisplayParameters,
    plotted_role: Role,
    revealed_roles: Sequence[Role],
) -> Fragments:
    """Fill the `legend` and `point-notes` slots, and style the `Cloud` of `plotted_role`."""
    samples, column = experiment.get_samples(plotted_role), params.colour_column
    logs = [scale.log for scale in experiment.scales]
    return create_display_fragments(plotted_role, logs, params) | {
        f"{plotted_role}.groups": create_fragment(_encode_sample_groups, samples, column),
        "legend": create_fragment(
            _build_sample_legend,
            experiment,
            plotted_role,
            revealed_roles,
            column,
            params.hidden_groups,
        ),
        "point-notes": create_fragment(
            build_overlay_controls,
            logs,
            len(samples),
            lines=params.show_lithology_lines,
            density=params.show_density,
        ),
    }
