"""Pair a column of facies codes with a column of their names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from data.models.columns import FACIES
from data.models.facies import MAX_FACIES, parse_code
from data.models.mnemonics import get_curve_type
from data.models.names import normalise_name
from data.readers.cells import parse_names
from data.readers.missing_values import get_sentinels
from data.readers.overrides import KEEP
from data.readers.raw_table import Curve, RawTable

_NUMBER_PATTERN = re.compile(r"[-+\d.,]+")
_HEADING_PATTERN = re.compile(r"FACIES|LITH|ROCK|LABEL|CLASS|^(NAME|CODE|DESC)")


@dataclass(frozen=True)
class FaciesColumns:
    """Two columns that give the same facies."""

    code_curve: Curve
    name_curve: Curve
    names_by_code: Mapping[str, str]


def find_facies_columns(
    table: RawTable, curve_types: Sequence[str], type_overrides: Mapping[str, str]
) -> FaciesColumns | None:
    """Return the facies curve and another that corresponds to it one to one, as code and name.

    A user's choice of type for either column stands, except FACIES for the names.
    """
    if FACIES not in curve_types:
        return None
    facies_curve = table.curves[curve_types.index(FACIES)]
    for curve, curve_type in zip(table.curves, curve_types, strict=True):
        is_candidate = get_curve_type(curve.name) == FACIES or _HEADING_PATTERN.search(
            normalise_name(curve.name)
        )
        if curve_type != KEEP or not is_candidate or curve.key in type_overrides:
            continue
        for code_curve, name_curve in (facies_curve, curve), (curve, facies_curve):
            if code_curve.key in type_overrides or name_curve.values.dtype.kind in "fiu":
                continue
            if names_by_code := _match_codes(table, code_curve, name_curve):
                return FaciesColumns(code_curve, name_curve, names_by_code)
    return None


def _match_codes(table: RawTable, code_curve: Curve, name_curve: Curve) -> dict[str, str]:
    """Return the name of each code, or nothing unless each name has exactly one code of its own."""
    if all(map(_NUMBER_PATTERN.fullmatch, map(str, name_curve.values.dropna().unique()))):
        return {}
    pairs = pd.DataFrame({"code": code_curve.values, "name": name_curve.values}).drop_duplicates()
    if len(pairs) > 10 * MAX_FACIES:
        return {}
    sentinels = get_sentinels(table.null_value)
    codes, names = (parse_names(pairs[column], sentinels) for column in pairs)
    names_by_code: dict[str, str] = {}
    for code, name in zip(codes[names.notna()], names.dropna(), strict=True):
        if pd.isna(code) or parse_code(code) is None or _NUMBER_PATTERN.fullmatch(name):
            return {}
        if names_by_code.setdefault(code, name).casefold() != name.casefold():
            return {}
    is_one_to_one = len({name.casefold() for name in names_by_code.values()}) == len(names_by_code)
    return names_by_code if is_one_to_one else {}
