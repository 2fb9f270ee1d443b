"""A model's scores beside the baseline, and the panel that opens the blind wells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import html

from components.common.controls import build_button
from components.common.elements import (
    build_note,
    build_row,
    build_slot,
    build_table,
    to_html_attributes,
)
from components.common.facies import build_facies_label
from components.common.formatting import format_percent
from components.common.widgets import Chart
from components.crossplot.confusion_matrix import build_confusion_table
from components.crossplot.tracks import build_facies_bands, build_tracks_figure
from components.framework.actions import Action
from components.framework.fragments import Fragments, create_fragment
from core.modeling.beds import merge_thin_beds
from core.modeling.facies_model import FaciesModel
from core.modeling.metrics import ScoreReport, evaluate_model, list_trained_wells
from core.tracks import DepthInterval
from data.errors import DataError
from data.models.columns import DEPTH, FACIES
from data.models.field import Field, Well


def _format_optional_percent(fraction: float | None) -> str:
    return "–" if fraction is None else format_percent(fraction)


def build_score_summary(report: ScoreReport) -> html.Div:
    """Return the pooled accuracy beside the baseline, then any warnings."""
    accuracy = html.B(
        f"{report.get_role_label()} accuracy: {_format_optional_percent(report.accuracy)}",
        **to_html_attributes(data_testid=f"accuracy-{report.role}"),
    )
    baseline = build_note(
        f"{report.describe_wells()}. Baseline (always {report.baseline_facies}): "
        f"{_format_optional_percent(report.baseline_accuracy)}"
    )
    warnings = [html.P(text, className="warning") for text in report.list_warnings()]
    return html.Div([accuracy, baseline if report.wells else None, *warnings], className="score")


def build_well_scores(reports: Sequence[ScoreReport]) -> html.Div:
    rows = [
        [
            well.name,
            report.get_role_label(well),
            f"{well.sample_count:,}",
            format_percent(well.accuracy),
            format_percent(well.baseline_accuracy),
            "Yes" if well.beats_baseline else html.B("No"),
        ]
        for report in reports
        for well in report.wells
    ]
    header = ["Well", "Role", "Samples", "Accuracy", "Baseline", "Beats it"]
    return build_table("Scores by well", header, rows, "numbers score-table")


def build_facies_table(report: ScoreReport) -> html.Div:
    """Return precision, recall and F1 by facies."""
    rows = [
        [
            build_facies_label(score.facies),
            f"{score.sample_count:,}",
            *map(_format_optional_percent, (score.precision, score.recall, score.f1)),
        ]
        for score in report.facies_scores
    ]
    header = ["Facies", "Samples", "Precision", "Recall", "F1"]
    return build_table(
        f"Scores by facies: {report.describe_wells()}", header, rows, "numbers score-table"
    )


def build_facies_scores(report: ScoreReport) -> html.Div:
    """Return `build_facies_table` beside the confusion matrix."""
    title, table = report.describe_wells(), build_facies_table(report)
    matrix = build_confusion_table(report.facies, report.confusion_matrix, title)
    return html.Div(
        [
            html.Div([html.H3(f"By facies: {title}"), table]),
            html.Div([html.H3("Confusion matrix"), matrix]),
        ],
        className="facies-scores",
    )


def create_track_fragments(
    chart_id: str,
    model: FaciesModel,
    field: Field,
    well: Well,
    *,
    show_labels: bool,
    min_bed_thickness: float = 0,
) -> Fragments:
    """Fill a Chart with the logs of `well`, its labels if `show_labels`, and its predictions."""
    depths = well.table[DEPTH].to_numpy()
    interval = (float(depths[0]), float(depths[-1]) + 0.1) if len(depths) else (0.0, 1.0)
    titles = ["True", "Predicted"] if show_labels else ["Predicted"]
    return {
        f"{chart_id}.figure": create_fragment(
            build_tracks_figure, field, well.name, model.logs, interval, titles
        ),
        f"{chart_id}.bands": create_fragment(
            _build_bands,
            model,
            field,
            well.name,
            interval,
            min_bed_thickness,
            show_labels=show_labels,
        ),
    }


def _build_bands(
    model: FaciesModel,
    field: Field,
    well_name: str,
    interval: DepthInterval,
    min_bed_thickness: float,
    *,
    show_labels: bool,
) -> list[Any]:
    well = field.get_well(well_name)
    depths = well.table[DEPTH].to_numpy()
    try:
        predicted = merge_thin_beds(depths, model.predict_well(well), min_bed_thickness)
    except DataError:  # the text beside the tracks gives the reason
        predicted = np.full(len(depths), -1)
    columns = [model.map_to_palette(predicted, field)]
    if show_labels:
        columns.insert(0, well.table[FACIES].array.codes)
    return build_facies_bands(model.build_palette(field), interval, depths, columns)


def build_blind_layout(well_names: Sequence[str], *, is_open: bool) -> list[Any]:
    """Return the targets of `create_blind_fragments`, given the names of the blind wells."""
    if not well_names:
        return []
    tracks = [
        html.Div(
            [
                html.H3(name),
                Chart(
                    id=f"blind-tracks-{index}",
                    label=f"The logs, true facies and predicted facies of {name}",
                    className="tracks",
                ),
            ]
        )
        for index, name in enumerate(well_names if is_open else ())
    ]
    track_grid = [html.Div(tracks, className="blind-tracks")] if is_open else []
    return [build_slot("blind-scores", "stack"), *track_grid]


def create_blind_fragments(
    model: FaciesModel, field: Field, value_action: Action, *, is_open: bool
) -> Fragments:
    """Fill `build_blind_layout`. `value_action` is sent with the new value of `is_open`."""
    wells, toggle = field.get_wells("blind"), {**value_action, "value": not is_open}
    if not wells:
        return {}
    if not is_open:
        trained_names = list_trained_wells(model, field, "blind")
        description = field.describe_wells("blind")
        prompt = create_fragment(_build_blind_prompt, description, trained_names, toggle)
        return {"blind-scores": prompt}
    fragments = {"blind-scores": create_fragment(_build_blind_scores, model, field, toggle)}
    for index, well in enumerate(wells):
        fragments |= create_track_fragments(
            f"blind-tracks-{index}", model, field, well, show_labels=True
        )
    return fragments


def _build_blind_prompt(
    well_description: str, trained_names: Sequence[str], open_action: Action
) -> html.Div:
    """`trained_names` are the blind wells that the model was fitted to, in another field."""
    text = (
        f"Nothing has been fitted to or scored on {well_description}. Choose your tree first: "
        "a score is blind only once."
    )
    if trained_names:
        text = (
            f"This tree was trained on {', '.join(trained_names)}, so its score there is not blind."
        )
    return build_row(build_button("Open the blind wells", open_action), build_note(text))


def _build_blind_scores(model: FaciesModel, field: Field, close_action: Action) -> list[Any]:
    close_button = build_button("Close the blind wells", close_action, "quiet")
    report = evaluate_model(model, field, "blind")
    if report is None:
        return [build_row(build_note("No blind well has facies labels."), close_button)]
    heading = build_row(build_score_summary(report), close_button, class_name="spread")
    tables = [build_well_scores([report]), build_facies_scores(report)] if report.wells else []
    return [heading, *tables]
