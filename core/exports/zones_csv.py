"""The top and base of each bed of one predicted facies, as CSV."""

import pandas as pd

from core.exports.prediction_table import format_wells_csv
from core.exports.request import ExportRequest
from core.modeling.beds import find_beds
from data.models.columns import DEPTH, FACIES, PREDICTED_CODE
from data.models.field import Well


def _build_bed_table(request: ExportRequest, well: Well) -> pd.DataFrame:
    beds = find_beds(well.table[DEPTH].to_numpy(), request.predict_well(well))
    names = [facies.name for facies in request.model.classes]
    bed_facies = pd.Categorical.from_codes(beds.facies_indices, names)
    codes = pd.array([facies.code for facies in request.model.classes], "Int64")
    unit_suffix = "_M" if request.field.depth_symbol else ""
    columns = {
        f"TOP{unit_suffix}": beds.tops,
        f"BASE{unit_suffix}": beds.bases,
        FACIES: bed_facies,
        PREDICTED_CODE: codes[beds.facies_indices],  # tells the readers that these are not labels
    }
    return pd.DataFrame(columns).dropna()


def write_csv(request: ExportRequest) -> str:
    return format_wells_csv(request, _build_bed_table)
