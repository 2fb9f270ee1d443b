"""The export formats, by the key that `--export` and download URLs use."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from core.exports.request import ExportRequest
lazy from core.exports import (
    crossplot_image,
    predictions_csv,
    predictions_las,
    report,
    rules_calculator,
    rules_csv,
    rules_formula,
    rules_python,
    rules_sql,
    rules_text,
    zones_csv,
)
lazy from core.modeling import saved_trees


class ExportGroup(StrEnum):
    """What a format contains. The value is its heading in the export panel."""

    RULES = "Rules"
    PREDICTIONS = "Predicted facies"
    CROSSPLOT = "Crossplot"
    EVERYTHING = "Everything"


@dataclass(frozen=True)
class ExportFormat:
    """A file format. `writer` returns the content of the file as text or as bytes.

    A format that holds only one well has an `archive_suffix`, for the zip archive of several.
    """

    title: str
    group: ExportGroup
    file_suffix: str
    writer: Callable[[ExportRequest], str | bytes]
    archive_suffix: str | None = None

    @property
    def is_prediction(self) -> bool:
        """Whether the content is the facies of `ExportRequest.wells`."""
        return self.group is ExportGroup.PREDICTIONS

    def get_file_name(self, request: ExportRequest) -> str:
        if not self.is_prediction:
            return f"{request.field.title} {self.file_suffix}"
        if len(request.wells) == 1:
            return f"{request.wells[0].name} {self.file_suffix}"
        return f"{request.field.title} {self.archive_suffix or self.file_suffix}"

    def write_bytes(self, request: ExportRequest) -> bytes:
        content = self.writer(request)
        if isinstance(content, bytes):
            return content
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        return content.encode("utf-8-sig" if self.file_suffix.endswith(".csv") else "utf-8")


# Each lambda defers its lazy import to the first call: Matplotlib and openpyxl are slow to load.
EXPORT_FORMATS: frozendict[str, ExportFormat] = frozendict(
    {
        "text": ExportFormat(
            "Plain text",
            ExportGroup.RULES,
            "rules.txt",
            lambda request: rules_text.write_text(request),
        ),
        "table": ExportFormat(
            "CSV", ExportGroup.RULES, "rules.csv", lambda request: rules_csv.write_csv(request)
        ),
        "python": ExportFormat(
            "Python",
            ExportGroup.RULES,
            "rules.py",
            lambda request: rules_python.write_python(request),
        ),
        "sql": ExportFormat(
            "SQL", ExportGroup.RULES, "rules.sql", lambda request: rules_sql.write_sql(request)
        ),
        "formula": ExportFormat(
            "Spreadsheet formula",
            ExportGroup.RULES,
            "formula.txt",
            lambda request: rules_formula.write_formula(request),
        ),
        "formula-semicolon": ExportFormat(
            "Formula with semicolons",
            ExportGroup.RULES,
            "formula-semicolon.txt",
            lambda request: rules_formula.write_formula(request, ";"),
        ),
        "calculator": ExportFormat(
            "Log calculator",
            ExportGroup.RULES,
            "calculator.txt",
            lambda request: rules_calculator.write_calculator(request),
        ),
        "las": ExportFormat(
            "LAS",
            ExportGroup.PREDICTIONS,
            "predicted.las",
            lambda request: predictions_las.write_las(request),
            archive_suffix="predicted.zip",
        ),
        "csv": ExportFormat(
            "CSV",
            ExportGroup.PREDICTIONS,
            "predicted.csv",
            lambda request: predictions_csv.write_csv(request),
        ),
        "zones": ExportFormat(
            "Tops and bases",
            ExportGroup.PREDICTIONS,
            "zones.csv",
            lambda request: zones_csv.write_csv(request),
        ),
        "png": ExportFormat(
            "PNG",
            ExportGroup.CROSSPLOT,
            "crossplot.png",
            lambda request: crossplot_image.write_png(request),
        ),
        "svg": ExportFormat(
            "SVG",
            ExportGroup.CROSSPLOT,
            "crossplot.svg",
            lambda request: crossplot_image.write_svg(request),
        ),
        "report": ExportFormat(
            "Report",
            ExportGroup.EVERYTHING,
            "report.html",
            lambda request: report.write_report(request),
        ),
        "tree": ExportFormat(
            "Save the tree",
            ExportGroup.EVERYTHING,
            "tree.json",
            lambda request: saved_trees.serialize_model(request.model),
        ),
    }
)
