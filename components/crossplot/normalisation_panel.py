"""The settings of GR normalisation, over its histograms and scores before and after."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from dash import html

from cart.lowlevel import format_exact
from components.common import figures
from components.common.controls import build_labelled_input
from components.common.elements import build_note, build_row, build_slot, to_html_attributes
from components.common.formatting import format_percent
from components.common.widgets import Chart
from components.framework.actions import CheckboxValue, action_handler, create_value_action
from components.framework.fragments import Fragments, create_fragment
from core.modeling.derivation import add_derived_logs
from core.modeling.experiment import Experiment
from core.modeling.normalisation_effect import compare_validation_scores, compute_gr_histograms
from core.tracks import validate_depth_interval
from data.models.depth_labels import format_depth_heading
from data.models.field import Field
from data.models.row_selection import ALL_ROWS, RowSelection
from data.readers.overrides import ImportOverrides
from data.storage.uploads import Upload

type _Stage = Literal["before", "after"]

_TITLES: Mapping[_Stage, str] = {"before": "As measured", "after": "Normalised"}
_ROLE_COLOURS = frozendict(training="#0072B2", validation="#D55E00", unused="#9aa4b1")


@dataclass(frozen=True)
class NormalisationState:
    """The actions of the panel. Each is stored with the upload at once."""

    def require_upload(self) -> Upload:
        raise NotImplementedError

    def _store_settings(self, **changes: object) -> Self:
        self.require_upload().update_overrides(**changes)
        return self

    @action_handler
    def set_gr_normalisation(self, value: CheckboxValue) -> Self:
        return self._store_settings(normalise_gr=value)

    @action_handler
    def set_gr_zone(self, value: str) -> Self:
        zone = value and self.require_upload().load_field().resolve_zone(value)
        return self._store_settings(gr_zone=zone)

    @action_handler
    def set_gr_key_well(self, value: str) -> Self:
        name = value and self.require_upload().load_field().get_well(value).name
        return self._store_settings(gr_key_well=name)

    @action_handler
    def set_gr_depth(self, value: float | Literal[""], bound: Literal["top", "base"]) -> Self:
        overrides, depth = self.require_upload().read_overrides(), None if value == "" else value
        top, base = (depth, overrides.gr_base) if bound == "top" else (overrides.gr_top, depth)
        if top is not None and base is not None:
            validate_depth_interval(top, base)
        return self._store_settings(gr_top=top, gr_base=base)


def build_normalisation_layout(*, is_on: bool) -> list[Any]:
    """Return the targets of `create_normalisation_fragments`. `is_on`: the field is normalised."""
    controls = build_slot("normalisation", "stack")
    if not is_on:
        return [controls]
    columns = [
        html.Div(
            [
                build_slot(f"gr-{stage}-score"),
                Chart(id=f"gr-{stage}", label=f"A GR histogram for each well: {title.lower()}"),
            ]
        )
        for stage, title in _TITLES.items()
    ]
    return [controls, build_slot("gr-verdict"), html.Div(columns, className="gr-comparison")]


def create_normalisation_fragments(
    field: Field,
    overrides: ImportOverrides,
    experiment: Experiment | None,
    max_depth: int | None = None,
) -> Fragments:
    """Fill the layout. The scores are CART's in `experiment`, which is None if it has no tree."""
    fragments = {"normalisation": create_fragment(_build_controls, field, overrides)}
    if field.gr_reference is None:
        return fragments
    field, selection = add_derived_logs(field), experiment.selection if experiment else ALL_ROWS
    fragments["gr-verdict"] = create_fragment(_build_verdict, experiment, max_depth)
    for stage in _TITLES:
        fragments[f"gr-{stage}-score"] = create_fragment(_build_score, experiment, max_depth, stage)
        fragments[f"gr-{stage}.figure"] = create_fragment(_build_figure, field, selection, stage)
    return fragments


def _build_select(label: str, handler: Any, value: str, options: dict[str, str]) -> html.Label:
    """A stored `value` that is not among `options` is still shown, so that it can be changed."""
    options = options if value in options else options | {value: f"{value} (cannot be used)"}
    return build_labelled_input(
        "select", label, create_value_action(handler), value, options=options
    )


def _build_controls(field: Field, overrides: ImportOverrides) -> list[Any]:
    checkbox = build_labelled_input(
        "checkbox",
        "Normalise GR well by well",
        create_value_action(NormalisationState.set_gr_normalisation),
        overrides.normalise_gr,
        "Stretches each well's P5 and P95 onto those of the training wells.",
    )
    if not overrides.normalise_gr:
        return [checkbox]
    zones = {"": "Whole well"} | {zone: zone for zone in field.zones}
    wells = {"": "Median of training wells"}
    wells |= {well.name: well.name for well in field.wells if well.role == "training"}
    depths: dict[Literal["top", "base"], float | None] = {
        "top": overrides.gr_top,
        "base": overrides.gr_base,
    }
    depth_inputs = [
        build_labelled_input(
            "number",
            format_depth_heading(f"Reference {bound}", field.depth_symbol),
            create_value_action(NormalisationState.set_gr_depth, bound=bound),
            "" if depth is None else format_exact(depth),
            placeholder="any",
        )
        for bound, depth in depths.items()
    ]
    zone_select = _build_select(
        "Reference zone", NormalisationState.set_gr_zone, overrides.gr_zone, zones
    )
    settings = build_row(
        zone_select if field.zones or overrides.gr_zone else None,
        *depth_inputs,
        _build_select("Key well", NormalisationState.set_gr_key_well, overrides.gr_key_well, wells),
    )
    if field.gr_reference:
        return [checkbox, settings]
    refusal = "GR is still as measured. The notes on the files give the reason."
    return [checkbox, settings, html.P(refusal, className="gr-warning", role="alert")]


def _build_verdict(experiment: Experiment | None, max_depth: int | None) -> html.P:
    change = experiment and compare_validation_scores(experiment, max_depth)
    if change and change.is_worse:
        return html.P(change.describe_change(), className="gr-warning", role="alert")
    return build_note("Each line is one well's GR, in the rows that are being classified.")


def _build_score(experiment: Experiment | None, max_depth: int | None, stage: _Stage) -> html.H3:
    change = experiment and compare_validation_scores(experiment, max_depth)
    if not change:
        return html.H3(_TITLES[stage])
    score = html.B(
        format_percent(getattr(change, stage)), **to_html_attributes(data_testid=f"gr-{stage}")
    )
    return html.H3([f"{_TITLES[stage]}: ", score, " in validation"])


def _build_figure(field: Field, selection: RowSelection, stage: _Stage) -> figures.Figure:
    histograms = compute_gr_histograms(field, selection)
    last_by_role = {item.role: item for item in histograms}  # the one that the legend names
    traces = [
        figures.build_line_trace(
            (item.edges[1:] + item.edges[:-1]) / 2,
            100 * getattr(item, stage),
            _ROLE_COLOURS[item.role],
            item.role.title() if last_by_role[item.role] is item else "",
            width=2 if item.role == "validation" else 1,
            shape="hvh",
        )
        for item in histograms
    ]
    peak = max((float(np.max([item.before, item.after])) for item in histograms), default=0)
    return figures.build_figure(
        traces,
        (42, 8, 6, 38),
        xaxis=figures.build_axis("GR (API)"),
        yaxis=figures.build_axis("% of rows", range=[0, 105 * peak or 1]),
    )
