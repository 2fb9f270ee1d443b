"""A tree's rules and scores as plain text."""

import pandas as pd

from core.exports.preprocessing import describe_rules
from core.exports.purity import get_purity
from core.exports.request import ExportRequest
from core.exports.score_tables import (
    build_confusion_table,
    build_facies_table,
    build_well_table,
    describe_score,
    list_held_out_reports,
    list_warnings,
)
from core.modeling.merged_rules import iterate_merged_rules


def _format_table(title: str, table: pd.DataFrame) -> str:
    return f"{title}\n{table.rename_axis(index=None, columns=table.index.name).to_string()}"


def write_text(request: ExportRequest) -> str:
    model, field, reports = request.model, request.field, request.score_reports
    rule_lines = [
        f"{rule.text(model.units)}   (training samples: {rule.samples:,}, "
        f"{get_purity(model.tree, rule.node):.0%} pure)"
        for rule in iterate_merged_rules(model.tree)
    ]
    paragraphs = [
        f"{model.title}, on {', '.join(model.logs)}: {field.title}",
        "\n".join(rule_lines),
        "\n".join(describe_rules(request, field.wells)),
        "\n".join(
            [
                *(describe_score(report) for report in reports if report.wells),
                *(f"Warning: {warning}" for warning in list_warnings(reports)),
            ]
        ),
    ]
    if any(report.wells for report in reports):
        paragraphs.append(_format_table("Scores by well", build_well_table(reports)))
    for report in list_held_out_reports(reports):
        role = report.role.title()
        paragraphs += [
            _format_table(f"{role} scores by facies", build_facies_table(report)),
            _format_table(
                f"{role} confusion matrix (rows are labelled, columns are predicted)",
                build_confusion_table(report),
            ),
        ]
    return "\n\n".join(filter(None, [*paragraphs, field.credit])) + "\n"
