"""The "stored field" format, version 2: a NumPy `.npz` archive without pickles.

about       UTF-8 JSON metadata; see `_encode_metadata`
numbersN    well N's depths and logs: float64, one row for each column
codesN      well N's category codes: int16, one row for each key of the metadata's "categories"
depthsN     well N's depths as they are in its files, if those differ: float64
measuredN   well N's GR as measured, if the field is normalised: float64
uncroppedN  well N's depths, measured GR and any zone codes, if a depth range applies: float64

Version 1 has none of the last three, and no facies codes, UWIs, depth units or GR reference.

Every stored key is a literal in this module, so renaming an attribute cannot change the format.
"""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import DEPTH, FACIES, ZONE
from data.models.facies import Facies, assign_codes
from data.models.field import Field, Well
from data.models.log import Log
from data.models.normalisation import GrReference, fit_gr_reference
from data.models.quantities import create_log
from data.models.row_selection import RowFilter, RowSelection
from data.models.units import DEPTH_UNITS, NORMALISED_GR_UNIT

FORMAT_NAME = "cutoffs-field"
FORMAT_VERSION = 2


class DamagedFieldError(DataError):
    """The content of a stored field is truncated or corrupt."""


def serialize_field(field: Field) -> bytes:
    """Return `field` as the contents of an `.npz` file."""
    first_table = field.wells[0].table
    categories = {
        column: list(first_table[column].cat.categories)
        for column in (ZONE, FACIES)
        if column in first_table
    }
    numeric_columns = _list_numeric_columns(field.logs)
    arrays: dict[str, np.ndarray] = {
        "about": np.frombuffer(_encode_metadata(field, categories), np.uint8)
    }
    for index, well in enumerate(field.wells):
        codes = [well.table[column].cat.codes for column in categories]
        arrays[f"numbers{index}"] = well.table[numeric_columns].to_numpy(float).T
        arrays[f"codes{index}"] = np.array(codes, np.int16)
        if well.source_depths is not None:
            arrays[f"depths{index}"] = well.get_source_depths()
        if well.measured_gr is not None and "GR" in well.table:
            arrays[f"measured{index}"] = well.measured_table["GR"].to_numpy(float)
        if well.uncropped_gr is not None:
            columns = [
                values.cat.codes if name == ZONE else values
                for name, values in well.uncropped_gr.items()
            ]
            arrays[f"uncropped{index}"] = np.array(columns, float)
    output = io.BytesIO()
    np.savez(output, allow_pickle=False, **arrays)
    return output.getvalue()


def deserialize_field(content: bytes) -> Field:
    """Return the field in `content`. Raises `DataError` if it is corrupt or of a later version."""
    try:
        with np.load(io.BytesIO(content)) as arrays:
            return _decode_archive(arrays)
    except DataError:
        raise
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise DamagedFieldError(f"The stored field is damaged ({error}).") from error


def _list_numeric_columns(logs: Sequence[Log]) -> list[str]:
    return [DEPTH, *(log.name for log in logs)]


def _encode_metadata(field: Field, categories: dict[str, list[str]]) -> bytes:
    reference = field.gr_reference
    metadata = {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "key": field.key,
        "title": field.title,
        "credit": field.credit,
        "edition": field.revision,
        "logs": [[log.name, log.unit] for log in field.logs],
        "facies": [
            {"name": facies.name, "colour": facies.colour, "symbol": facies.symbol}
            for facies in field.facies
        ],
        "categories": categories,
        "wells": [[well.name, well.role, well.holdout_depth] for well in field.wells],
        "facies_codes": [facies.code for facies in field.facies],
        "sources": [
            {"uwi": well.uwi, "depth_unit": well.depth_unit.name if well.depth_unit else ""}
            for well in field.wells
        ],
        "gr_reference": [reference.low, reference.high] if reference else None,
    }
    if reference and (reference.rows or reference.key_well):
        metadata["gr_source"] = {
            "zones": reference.rows.zones,
            "filters": [item.format_text() for item in reference.rows.filters],
            "key_well": reference.key_well,
        }
    return json.dumps(metadata).encode()


def _decode_archive(arrays: np.lib.npyio.NpzFile) -> Field:
    metadata = json.loads(arrays["about"].tobytes())
    if metadata["format"] != FORMAT_NAME or metadata["version"] not in (1, FORMAT_VERSION):
        raise DataError("This field was stored by a newer release of Cutoffs.")
    logs = tuple(create_log(name, unit) for name, unit in metadata["logs"])
    numeric_columns = _list_numeric_columns(logs)
    wells = []
    for index, (name, role, holdout_depth) in enumerate(metadata["wells"]):
        table = pd.DataFrame(arrays[f"numbers{index}"].T, columns=numeric_columns, copy=False)
        for (column, categories), codes in zip(
            metadata["categories"].items(), arrays[f"codes{index}"], strict=True
        ):
            table[column] = pd.Categorical.from_codes(codes, categories)
        wells.append(Well(name, role, table, holdout_depth))
    if metadata["version"] == 1:
        codes = assign_codes([entry["name"] for entry in metadata["facies"]], {}).values()
        reference = _recover_gr_reference(wells, logs)
    else:
        wells = [
            _decode_source(well, index, source, arrays)
            for index, (well, source) in enumerate(zip(wells, metadata["sources"], strict=True))
        ]
        codes = metadata["facies_codes"]
        reference = GrReference(*metadata["gr_reference"]) if metadata["gr_reference"] else None
        if reference and (origin := metadata.get("gr_source")):
            filters = tuple(map(RowFilter.parse_text, origin["filters"]))
            rows = RowSelection(tuple(origin["zones"]), filters)
            reference = replace(reference, rows=rows, key_well=origin["key_well"])
    return Field(
        key=metadata["key"],
        title=metadata["title"],
        wells=tuple(wells),
        logs=logs,
        facies=tuple(
            Facies(name=entry["name"], colour=entry["colour"], symbol=entry["symbol"], code=code)
            for entry, code in zip(metadata["facies"], codes, strict=True)
        ),
        credit=metadata["credit"],
        revision=metadata["edition"],
        gr_reference=reference,
    )


def _decode_source(
    well: Well, index: int, source: dict[str, str], arrays: np.lib.npyio.NpzFile
) -> Well:
    """Return `well` with what its files say beyond its table."""
    source_depths, measured_gr = (
        pd.Series(arrays[key], copy=False) if key in arrays else None
        for key in (f"depths{index}", f"measured{index}")
    )
    uncropped_gr = None
    if (key := f"uncropped{index}") in arrays:
        uncropped_gr = pd.DataFrame(dict(zip((DEPTH, "GR", ZONE), arrays[key], strict=False)))
        if ZONE in uncropped_gr:
            codes = uncropped_gr[ZONE].to_numpy(int)
            uncropped_gr[ZONE] = pd.Categorical.from_codes(codes, dtype=well.table[ZONE].dtype)
    return replace(
        well,
        uncropped_gr=uncropped_gr,
        uwi=source["uwi"],
        depth_unit=({"": None} | {unit.name: unit for unit in DEPTH_UNITS})[source["depth_unit"]],
        source_depths=source_depths,
        measured_gr=measured_gr,
    )


def _recover_gr_reference(wells: Sequence[Well], logs: Sequence[Log]) -> GrReference | None:
    """Return the percentiles that normalised wells share, to the precision of their values."""
    if create_log("GR", NORMALISED_GR_UNIT) not in logs:
        return None
    return fit_gr_reference(well.table["GR"] for well in wells)
