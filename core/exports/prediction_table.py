"""The tables that the prediction formats are written from."""

from collections.abc import Callable

import pandas as pd

from core.exports.preprocessing import (
    NOTE,
    PREDICTED_FACIES,
    describe_bed_thickness,
    describe_inputs,
    list_input_names,
)
from core.exports.request import ExportRequest
from data.errors import DataError
from data.models.columns import DEPTH, WELL
from data.models.field import Well
from data.writers.csv import format_csv


def build_prediction_table(request: ExportRequest, well: Well) -> pd.DataFrame:
    """Return the depth, the preprocessed inputs and the predicted facies of `well`."""
    model = request.model
    table = model.prepare_inputs(well, keep_unselected=True)
    table = table.set_axis(list_input_names(model), axis="columns")
    table.insert(0, DEPTH, well.table[DEPTH])
    table[PREDICTED_FACIES] = pd.Categorical.from_codes(
        request.predict_well(well), [facies.name for facies in model.classes]
    )
    return table


def describe_predictions(request: ExportRequest, well: Well) -> list[str]:
    return describe_inputs(request.model, [well]) + describe_bed_thickness(request, is_applied=True)


def find_refused_wells(request: ExportRequest) -> dict[str, str]:
    """Return why each refused well has no prediction, by name. Raise DataError if none has one."""
    reasons = {}
    for well in request.wells:
        try:
            request.model.prepare_inputs(well)
        except DataError as error:
            reasons[well.name] = str(error)
    if len(reasons) == len(request.wells):
        raise DataError(" ".join(reasons.values()))
    return reasons


def format_wells_csv(
    request: ExportRequest, build_table: Callable[[ExportRequest, Well], pd.DataFrame]
) -> str:
    """Return the table of each well as one CSV table, between a WELL and a NOTE column.

    A well's first row has the note. A refused well has one row, whose note is the reason.
    """
    reasons = find_refused_wells(request)
    chunks: list[str] = []
    for well in request.wells:
        if well.name in reasons:
            continue
        table = build_table(request, well).reset_index(drop=True)
        table = table.reindex(range(max(len(table), 1)))
        table.insert(0, WELL, pd.Series(well.name, table.index, dtype="category"))
        unit_note = "Depths in metres." if well.depth_unit else "The depth unit is not stated."
        note = " ".join([unit_note, *describe_predictions(request, well)])
        table[NOTE] = pd.Series([note], dtype="category")
        chunks.append(format_csv(table, include_header=not chunks))
    if reasons:
        notes = [f"Not predicted: {reason}" for reason in reasons.values()]
        refused_rows = pd.DataFrame({WELL: list(reasons), NOTE: notes}, columns=table.columns)
        chunks.append(format_csv(refused_rows, include_header=False))
    return "".join(chunks)
