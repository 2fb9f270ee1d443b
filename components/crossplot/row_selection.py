"""The controls for zones, row filters and CART's further logs. See `RowSelectionState`."""

from typing import Any, Literal

from dash import html

from cart.lowlevel import format_exact
from components.common.controls import build_button, build_input, build_labelled_input
from components.common.elements import build_note, build_row, to_html_attributes
from components.crossplot.row_selection_state import RowSelectionState, SelectionParameters
from components.framework.actions import create_action, create_value_action
from components.framework.fragments import Fragment, create_fragment
from core.modeling.derivation import add_derived_logs, list_bad_hole_filters
from core.modeling.samples import list_feature_names
from core.modeling.selection import count_selected_rows
from data.errors import DataError
from data.models.columns import DEPTH
from data.models.field import Field
from data.models.row_selection import ALL_ROWS, RowFilter, RowSelection


def list_log_options(field: Field) -> dict[str, str]:
    """Return each log's label by name: the suggested and derived logs, then the auxiliary ones."""
    logs = sorted(add_derived_logs(field).logs, key=lambda log: log.is_auxiliary)
    return {log.name: log.name for log in logs}


def build_extra_log_picker(
    field: Field, cart_logs: tuple[str, ...], *notes: Any
) -> html.Fieldset | None:
    """Return a checkbox for each feature but the plotted two. Auxiliary logs are folded away."""
    field = add_derived_logs(field)
    auxiliary_names = {log.name for log in field.logs if log.is_auxiliary}
    titles = {item.name: field.get_log(item.name).title for item in field.derived_logs}
    suggested: list[html.Label] = []
    auxiliary: list[html.Label] = []
    for name in list_feature_names(field):
        if name not in cart_logs[:2]:
            action = create_value_action(RowSelectionState.set_extra_log, log_name=name)
            checkbox = build_labelled_input(
                "checkbox", name, action, name in cart_logs, title=titles.get(name)
            )
            (auxiliary if name in auxiliary_names else suggested).append(checkbox)
    if not (suggested or auxiliary):
        return None
    content = [html.Legend("More logs for CART"), build_row(*suggested)]
    if auxiliary:
        used_names = [name for name in cart_logs[2:] if name in auxiliary_names]
        usage = f" (using {', '.join(used_names)})" if used_names else ""
        summary = html.Summary(f"Hole, drilling and position curves{usage}")
        content.append(html.Details([summary, build_row(*auxiliary)], className="why"))
    return html.Fieldset([*content, *notes])


def _build_zone_picker(field: Field, selected_zones: tuple[str, ...]) -> html.Fieldset | None:
    if not field.zones:
        return None
    checkboxes = [
        build_labelled_input(
            "checkbox",
            zone,
            create_value_action(RowSelectionState.set_zone_selected, zone=zone),
            zone in selected_zones,
        )
        for zone in field.zones
    ]
    legend = html.Legend("Zones (none ticked means all)")
    return html.Fieldset([legend, build_row(*checkboxes, class_name="zone-list")])


def _build_bad_hole_checkbox(field: Field, *, is_checked: bool) -> html.Label | None:
    if not (filters := list_bad_hole_filters(field)):
        return None
    hint = f"Keeps {RowSelection(filters=filters).describe_rows()}."
    action = create_value_action(RowSelectionState.set_bad_hole_excluded)
    return build_labelled_input("checkbox", "Leave out bad hole", action, is_checked, hint)


def _build_filter_row(field: Field, index: int, row_filter: RowFilter) -> html.Div:
    name = row_filter.log

    def build_bound_input(label: str, bound: Literal["low", "high"], value: float | None) -> Any:
        action = create_value_action(RowSelectionState.set_filter_bound, index, name, bound)
        text = "" if value is None else format_exact(value)
        return build_input("number", f"{label} {name}", action, text, placeholder="any")

    units = {DEPTH: field.depth_symbol} | {log.name: log.unit for log in field.logs}
    remove = create_action(RowSelectionState.remove_filter, index, name)
    return build_row(
        html.B(name),
        build_bound_input("Minimum", "low", row_filter.low),
        "to",
        build_bound_input("Maximum", "high", row_filter.high),
        build_note(units.get(name, "")),
        build_button("×", remove, "quiet icon", f"Remove the filter on {name}"),
        class_name="row-filter",
    )


def _build_panel(
    field: Field, selection: RowSelection, filters: tuple[RowFilter, ...], *, exclude_bad_hole: bool
) -> html.Details:
    options = {"": "Choose a log…", **list_log_options(field), DEPTH: DEPTH}
    add_filter = create_value_action(RowSelectionState.add_filter)
    clear = create_action(RowSelectionState.clear_selection) if selection else None
    summary = "Zones and filters: all rows"
    if selection:
        selected_count, row_count = count_selected_rows(field, selection)
        parts = [*selection.zones, *(item.describe_range() for item in filters)]
        parts += ["no bad hole"] if exclude_bad_hole else []
        summary = (
            f"Zones and filters: {'; '.join(parts)} ({selected_count:,} of {row_count:,} rows)"
        )
    controls = [
        _build_zone_picker(field, selection.zones),
        _build_bad_hole_checkbox(field, is_checked=exclude_bad_hole),
        *(_build_filter_row(field, index, item) for index, item in enumerate(filters)),
        build_row(
            build_labelled_input("select", "Add a filter", add_filter, "", options=options),
            build_button("Use all rows", clear, "quiet"),
        ),
        build_note("Other rows are not trained on, scored or predicted. Bounds are included."),
    ]
    return html.Details(
        [
            html.Summary(summary, **to_html_attributes(data_testid="row-selection")),
            html.Div(controls, className="stack"),
        ],
        className="row-selection why",
    )


def create_selection_fragment(field: Field, params: SelectionParameters) -> Fragment:
    """Return the folded panel, whose summary states the selection."""
    field = add_derived_logs(field)
    try:
        selection, filters = params.resolve_selection(field), params.row_filters
    except DataError:  # the page resets the parameters, with a notice
        selection, filters = ALL_ROWS, ()
    return create_fragment(
        _build_panel, field, selection, filters, exclude_bad_hole=params.exclude_bad_hole
    )
