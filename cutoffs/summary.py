"""What `cutoffs grow` prints besides the text export: its JSON, and the depth curves."""

from core.exports.request import ExportRequest
from core.modeling.cross_validation import WellCurves
from core.modeling.merged_rules import iterate_merged_rules
from core.modeling.metrics import ScoreReport
from core.modeling.settings import DEPTH_LABELS


def format_well_curves(curves: WellCurves) -> str:
    """Return a row for each depth, with the mean accuracy and then each well's."""
    rows = [["Depth", "Mean", *curves.well_names]]
    for label, mean, scores in zip(DEPTH_LABELS, curves.mean_scores, curves.scores.T, strict=True):
        rows.append([label, *(f"{score:.1%}" for score in (mean, *scores))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)])
        for row in rows
    ]
    favoured_depth = DEPTH_LABELS[curves.favoured_depth - 1]
    return "\n".join(
        [
            "Accuracy with each well left out in turn",
            *lines,
            f"The mean is highest at depth {favoured_depth}.",
        ]
    )


def _encode_held_out_scores(report: ScoreReport | None, prefix: str = "") -> dict[str, object]:
    if report is None or not report.wells:
        keys = ("baseline_accuracy", "beats_baseline", "confusion_matrix", "facies_scores")
        return dict.fromkeys(prefix + key for key in keys)
    return {
        f"{prefix}baseline_accuracy": report.baseline_accuracy,
        f"{prefix}beats_baseline": report.beats_baseline,
        f"{prefix}confusion_matrix": {
            "facies": [facies.name for facies in report.facies],
            "counts": report.confusion_matrix.tolist(),
        },
        f"{prefix}facies_scores": [
            {
                "facies": score.facies.name,
                "samples": score.sample_count,
                "precision": score.precision,
                "recall": score.recall,
                "f1": score.f1,
            }
            for score in report.facies_scores
        ],
    }


def build_json_summary(request: ExportRequest, curves: WellCurves | None) -> dict[str, object]:
    """Return the document of `grow --json`. Its keys are listed in docs/formats.md."""
    field, model = request.field, request.model
    reports = {report.role: report for report in request.score_reports}
    accuracies = {role: report.accuracy for role, report in reports.items()}
    summary: dict[str, object] = {
        "field": field.title,
        "logs": model.logs,
        "depth": model.tree.max_depth,
        "training_wells": [well.name for well in field.get_wells("training")],
        "validation_wells": [well.name for well in field.get_wells("validation")],
        "training_accuracy": accuracies.get("training"),
        "validation_accuracy": accuracies.get("validation"),
        "baseline_facies": model.provenance.baseline_facies,
        **_encode_held_out_scores(reports.get("validation")),
        "wells": [
            {
                "name": well.name,
                "role": role,
                "samples": well.sample_count,
                "accuracy": well.accuracy,
                "baseline_accuracy": well.baseline_accuracy,
            }
            for role, report in reports.items()
            for well in report.wells
        ],
        "refused_wells": [
            {"name": well.name, "role": role, "reason": well.reason}
            for role, report in reports.items()
            for well in report.refused_wells
        ],
        "rules": [rule.text(model.units) for rule in iterate_merged_rules(model.tree)],
    }
    if request.open_blind:
        summary["blind_wells"] = [well.name for well in field.get_wells("blind")]
        summary["blind_accuracy"] = accuracies.get("blind")
        summary |= _encode_held_out_scores(reports.get("blind"), "blind_")
    if curves:
        summary["leave_out_wells"] = dict(
            zip(DEPTH_LABELS, curves.mean_scores.tolist(), strict=True)
        )
        summary["leave_out_wells_by_well"] = {
            name: dict(zip(DEPTH_LABELS, scores, strict=True))
            for name, scores in zip(curves.well_names, curves.scores.tolist(), strict=True)
        }
        summary["favoured_depth"] = DEPTH_LABELS[curves.favoured_depth - 1]
    return summary
