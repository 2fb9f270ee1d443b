"""Download routes: the exports of a tree, and the teaching field as sample files."""

import io
import zipfile
from typing import Annotated

from flask import Blueprint, Response, request
from werkzeug.datastructures import MultiDict

from components.framework.query_parameters import UrlName
from components.pages.play.state import PlayState
from components.pages.wells.parameters import WellsParameters, resolve_model
from components.server.authentication import is_owner
from components.server.responses import send_attachment
from core.exports.registry import EXPORT_FORMATS
from core.exports.request import ExportRequest
from core.fields import load_field
from core.modeling.derivation import add_derived_logs
from data.datasets.force import FORCE_FIELDS
from data.errors import DataError
from data.models.field import Field
from data.storage.uploads import is_upload_key
from data.writers.csv import iterate_field_csv
from data.writers.las import format_las

blueprint = Blueprint("downloads", __name__)


class ExportParameters(WellsParameters):
    """The query of a Play or Wells URL, and whether to predict every well."""

    predict_all_wells: Annotated[bool, UrlName("all")] = False


def _parse_parameters(query: MultiDict[str, str]) -> ExportParameters:
    """Parse `query` strictly: a page can show that it used a default, but a file cannot."""
    params, invalid_names = ExportParameters.parse_query(query)
    known_names = {"v", *ExportParameters.get_url_names().values()}
    names_by_problem = {
        "an invalid value for": invalid_names,
        "an unknown parameter": [name for name in query if name not in known_names],
        "several values for": [name for name, values in query.lists() if len(set(values)) > 1],
    }
    for problem, names in names_by_problem.items():
        if names:
            raise DataError(f"This download link has {problem} {', '.join(names)}.")
    return params


def _validate_for_field(params: ExportParameters, field: Field) -> None:
    """Raise DataError for each parameter that a page would reset on `field`."""
    if params.seed and (field.key in FORCE_FIELDS or is_upload_key(field.key)):
        raise DataError(f"seed applies only to a synthetic field, which {field.title} is not.")
    if params.export_well is not None:
        field.get_well(params.export_well)
    if params.is_blind_open and not field.get_wells("blind"):
        raise DataError(f"{field.title} has no blind well to open.")
    given_logs = {"x_log", "y_log"} & params.model_fields_set
    for attribute in sorted(given_logs):
        field.get_log(getattr(params, attribute))
    if params.saved_tree_key:
        return
    params.validate_selection(field)
    state, invalid_names = PlayState.from_params(params, field)
    if state.params.logs != params.logs and (given_logs or params.cutoffs is not None):
        raise DataError(
            f"A tree on {' and '.join(params.logs)} needs two different logs that the training and "
            f"validation wells of {field.title} have."
        )
    if invalid_names:
        raise DataError(
            f"This download link has a value for {', '.join(invalid_names)} that does not fit "
            f"{field.title}."
        )


def _select_well_names(params: ExportParameters, field: Field) -> tuple[str, ...]:
    if params.predict_all_wells:
        return tuple(well.name for well in field.wells)
    return () if params.export_well is None else (params.export_well,)


@blueprint.get("/export/<kind>")
def send_export(kind: str) -> Response:
    """Export the tree that the query of a Play or Wells URL describes."""
    if (export_format := EXPORT_FORMATS.get(kind)) is None:
        raise DataError(f"There is no export called {kind}. They are {', '.join(EXPORT_FORMATS)}.")
    params = _parse_parameters(request.args)
    if params.predict_all_wells and not export_format.is_prediction:
        raise DataError(f"all=1 applies to predicted facies, not to the {kind} export.")
    field = add_derived_logs(load_field(params.field_key, params.seed, is_owner=is_owner()))
    _validate_for_field(params, field)
    export_request = ExportRequest(
        resolve_model(field, params, is_owner=is_owner()),
        field,
        _select_well_names(params, field),
        min_bed_thickness=params.min_bed_thickness,
        open_blind=params.is_blind_open,
    )
    content = export_format.write_bytes(export_request)
    return send_attachment(content, export_format.get_file_name(export_request))


@blueprint.get("/samples/teaching.csv")
def send_sample_table() -> Response:
    table = "".join(iterate_field_csv(load_field("teaching"), include_depth_unit=True))
    return send_attachment(table.encode(), "synthetic-wells.csv")


@blueprint.get("/samples/teaching.zip")
def send_sample_las_files() -> Response:
    field, buffer = load_field("teaching"), io.BytesIO()
    units = {log.name: log.unit for log in field.logs}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for well in field.wells:
            las_text = format_las(well, well.table, units, field.credit, facies=field.facies)
            archive.writestr(f"{well.name}.las", las_text)
    return send_attachment(buffer.getvalue(), "synthetic-wells.zip")
