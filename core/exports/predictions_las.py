"""A well and its predicted facies as LAS, or several wells as a zip archive of LAS files."""

import io
import zipfile

from core.exports.file_names import sanitize_file_name
from core.exports.prediction_table import (
    build_prediction_table,
    describe_predictions,
    find_refused_wells,
)
from core.exports.preprocessing import list_input_names
from core.exports.request import ExportRequest
from data.models.field import Well
from data.writers.las import format_las

_REFUSED_WELLS_FILE_NAME = "NOT_PREDICTED.txt"


def _format_well(request: ExportRequest, well: Well) -> str:
    model = request.model
    sentences = [
        f"Facies predicted with Cutoffs ({model.title}).",
        *describe_predictions(request, well),
        request.field.credit,
    ]
    units = dict(zip(list_input_names(model), model.units.values(), strict=True))
    table = build_prediction_table(request, well)
    return format_las(well, table, units, " ".join(sentences).strip(), facies=model.classes)


def _write_archive(request: ExportRequest) -> bytes:
    reasons, buffer = find_refused_wells(request), io.BytesIO()
    used_names: set[str] = set()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for well in request.wells:
            if well.name in reasons:
                continue
            stem = sanitize_file_name(f"{well.name} predicted")
            while stem.casefold() in used_names:
                stem += "_"
            used_names.add(stem.casefold())
            archive.writestr(f"{stem}.las", _format_well(request, well))
        if reasons:
            archive.writestr(_REFUSED_WELLS_FILE_NAME, "\n".join(reasons.values()) + "\n")
    return buffer.getvalue()


def write_las(request: ExportRequest) -> str | bytes:
    if len(request.wells) > 1:
        return _write_archive(request)
    return _format_well(request, request.wells[0])
