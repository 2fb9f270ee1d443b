"""Scores as sentences and tables of text, for the plain-text export and the report."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.modeling.metrics import ScoreReport


def _format_percent(fraction: float | None) -> str:
    return "n/a" if fraction is None else f"{fraction:.1%}"


def describe_score(report: ScoreReport) -> str:
    return (
        f"{report.get_role_label()} accuracy: {_format_percent(report.accuracy)} "
        f"({report.describe_wells()}); baseline {_format_percent(report.baseline_accuracy)} "
        f"(always {report.baseline_facies})"
    )


def list_warnings(reports: Sequence[ScoreReport]) -> list[str]:
    return [warning for report in reports for warning in report.list_warnings()]


def list_held_out_reports(reports: Sequence[ScoreReport]) -> list[ScoreReport]:
    return [report for report in reports if report.role != "training" and report.wells]


def build_well_table(reports: Sequence[ScoreReport]) -> pd.DataFrame:
    """Return a row for each scored well. At least one of `reports` must have one."""
    rows = [
        {
            "Well": well.name,
            "Role": report.get_role_label(well).lower(),
            "Samples": f"{well.sample_count:,}",
            "Accuracy": _format_percent(well.accuracy),
            "Baseline": _format_percent(well.baseline_accuracy),
            "Beats baseline": "yes" if well.beats_baseline else "no",
        }
        for report in reports
        for well in report.wells
    ]
    return pd.DataFrame(rows).set_index("Well")


def build_facies_table(report: ScoreReport) -> pd.DataFrame:
    rows = [
        {
            "Facies": score.facies.name,
            "Samples": f"{score.sample_count:,}",
            "Precision": _format_percent(score.precision),
            "Recall": _format_percent(score.recall),
            "F1": _format_percent(score.f1),
        }
        for score in report.facies_scores
    ]
    return pd.DataFrame(rows).set_index("Facies")


def build_confusion_table(report: ScoreReport) -> pd.DataFrame:
    """Return the counts of the facies that are labelled (rows) or predicted (columns)."""
    matrix = report.confusion_matrix
    indices = np.flatnonzero(matrix.sum(axis=0) + matrix.sum(axis=1))
    names = [report.facies[index].name for index in indices]
    table = pd.DataFrame(matrix[np.ix_(indices, indices)], pd.Index(names, name="Labelled"), names)
    return table.map("{:,}".format)
