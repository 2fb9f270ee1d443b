"""The samples of some wells, with their predicted facies, as CSV."""

from core.exports.prediction_table import build_prediction_table, format_wells_csv
from core.exports.request import ExportRequest


def write_csv(request: ExportRequest) -> str:
    return format_wells_csv(request, build_prediction_table)
