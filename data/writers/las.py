"""Format a well as CWLS LAS 2.0: printable ASCII, CR LF line ends and no exponents."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import DEPTH, ZONE
from data.models.facies import Facies, assign_codes
from data.models.field import Well
from data.models.las_text import format_exact_name, transliterate_text

_NULL_VALUE = -999.25
_STEP_TOLERANCE = 1e-4  # in the unit of the depths
_LINE_END = "\r\n"
_POSITIONAL_RANGE = (1e-4, 1e16)  # the magnitudes that `repr` writes without an exponent
_DEPTH_UNIT_SYMBOLS = frozendict(
    {
        "metres": "M",
        "feet": "FT",
        "tenths of an inch": "0.1IN",
        "centimetres": "CM",
        "inches": "IN",
        "millimetres": "MM",
    }
)


def format_las(
    well: Well,
    table: pd.DataFrame,
    units: Mapping[str, str],
    remark: str = "",
    *,
    facies: Iterable[Facies] = (),
) -> str:
    """Return the text of a LAS 2.0 file.

    Parameters
    ----------
    well
        Supplies the name, the UWI, and the depths as they are in its source file.
    table
        The curves, with one row for each row of `well.table`. A DEPTH column is ignored. A
        categorical column is written as integer codes, which the ~Parameter section lists.
    units
        The unit of each column, by name. A column that is not listed has no unit.
    remark
        The text of the ~Other section.
    facies
        Supplies the code of each category, in every categorical column except ZONE.
    """
    if well.depth_unit is None:
        raise DataError(
            f"A LAS file needs a depth unit, and the files of {well.name} state none. Choose it on "
            "the Wells page, or pass --depth-unit m or --depth-unit ft."
        )
    depths, depth_unit = well.get_source_depths(), _DEPTH_UNIT_SYMBOLS[well.depth_unit.name]
    facies_codes = {entry.name: entry.code for entry in facies}
    curve_lines, legend_lines = [_format_item("DEPT", depth_unit, "", "Measured depth")], []
    columns = [_remove_exponents(pd.Series(depths, table.index))]
    for name, values in table.drop(columns=DEPTH, errors="ignore").items():
        mnemonic = re.sub(r"[\s.:~#]+", "_", transliterate_text(str(name)))
        unit = re.sub(r"[\s:]", "", transliterate_text(units.get(str(name), "")))
        curve_lines.append(_format_item(mnemonic, unit, "", mnemonic))
        if isinstance(values.dtype, pd.CategoricalDtype):
            labels = list(values.cat.categories)
            codes = assign_codes(labels, {} if name == ZONE else facies_codes)
            legend_lines += _format_legend(mnemonic, {label: codes[label] for label in labels})
            columns.append(values.map(codes, na_action="ignore").astype("Int64"))
        else:
            columns.append(_remove_exponents(values))

    lines = [
        "~Version",
        _format_item("VERS", "", "2.0", "CWLS log ASCII Standard - Version 2.0"),
        _format_item("WRAP", "", "NO", "One line per depth step"),
        *("~Well", *_format_well_items(well, depth_unit)),
        *("~Curve", *curve_lines),
    ]
    if legend_lines:
        lines += ["~Parameter", *legend_lines]
    if remark_line := transliterate_text(remark).lstrip("~# "):
        lines += ["~Other", remark_line]
    rows = pd.DataFrame(dict(enumerate(columns))).to_csv(
        sep=" ", na_rep=str(_NULL_VALUE), header=False, index=False, lineterminator=_LINE_END
    )
    return _LINE_END.join([*lines, "~ASCII", rows])


def _format_item(mnemonic: str, unit: str, value: str, description: str) -> str:
    return f"{f'{mnemonic}.{unit}':<12} {value:>16} : {description}"


def _format_name_item(mnemonic: str, name: str, description: str) -> str:
    """Return a header line whose value is `name`. Readers disagree about a colon in a value."""
    value = transliterate_text(name).replace(":", ";")
    suffix = "" if value == name else format_exact_name(name)
    return _format_item(mnemonic, "", value, description + suffix)


def _format_legend(mnemonic: str, codes: Mapping[str, int]) -> list[str]:
    return [
        _format_name_item(f"{mnemonic}_{code}", label, f"Name of {mnemonic} code {code}")
        for label, code in sorted(codes.items(), key=lambda item: item[1])
    ]


def _format_well_items(well: Well, depth_unit: str) -> list[str]:
    """Return the lines that the standard requires in the ~Well section."""
    depths = well.get_source_depths() if len(well.table) else np.zeros(1)
    steps = np.diff(depths)
    is_evenly_sampled = len(steps) > 0 and np.ptp(steps) < _STEP_TOLERANCE
    step = round(steps.mean(), 6) if is_evenly_sampled else 0.0
    return [
        _format_item("STRT", depth_unit, _format_number(depths[0]), "START DEPTH"),
        _format_item("STOP", depth_unit, _format_number(depths[-1]), "STOP DEPTH"),
        _format_item("STEP", depth_unit, _format_number(step), "STEP"),
        _format_item("NULL", "", str(_NULL_VALUE), "NULL VALUE"),
        _format_item("COMP", "", "", "COMPANY"),
        _format_name_item("WELL", well.name, "WELL"),
        _format_item("FLD", "", "", "FIELD"),
        _format_item("LOC", "", "", "LOCATION"),
        _format_item("PROV", "", "", "PROVINCE"),
        _format_item("SRVC", "", "", "SERVICE COMPANY"),
        _format_item("DATE", "", "", "LOG DATE"),
        _format_name_item("UWI", well.uwi, "UNIQUE WELL ID"),
    ]


def _format_number(value: float) -> str:
    return np.format_float_positional(value, trim="0")


def _remove_exponents(values: pd.Series) -> pd.Series:
    """Replace the numbers that pandas would write with an exponent by text, and infinity by NaN."""
    if values.dtype.kind != "f":
        return values
    values = values.where(np.isfinite(values))
    magnitudes = values.abs()
    has_exponent = (magnitudes > 0) & ~magnitudes.between(*_POSITIONAL_RANGE, inclusive="left")
    if not has_exponent.any():
        return values
    return values.astype(object).mask(has_exponent, values[has_exponent].map(_format_number))
