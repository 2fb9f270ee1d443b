"""Parse the labels of a facies or zone curve."""

from collections.abc import Mapping

import pandas as pd

from data.errors import DataError
from data.models.columns import FACIES
from data.models.facies import FORCE_FACIES_BY_CODE, MAX_FACIES
from data.models.mnemonics import FORCE_FACIES_MNEMONIC
from data.models.names import clean_name, normalise_name
from data.readers.cells import parse_names
from data.readers.limits import MAX_ZONES
from data.readers.missing_values import get_sentinels
from data.readers.raw_table import Curve, RawTable

_MAX_SPELLINGS_PER_LABEL = 10


def get_legend(table: RawTable, curve: Curve) -> Mapping[str, str]:
    """Return the name of each code of `curve`, if its file or FORCE 2020 gives names."""
    if normalise_name(curve.name) == FORCE_FACIES_MNEMONIC:
        return FORCE_FACIES_BY_CODE
    return table.legends.get(curve.name, {})


def parse_labels(table: RawTable, curve: Curve, curve_type: str, notes: list[str]) -> pd.Series:
    """Return `curve` as categorical names. `curve_type` is FACIES or ZONE. Appends to `notes`."""
    # Working on the distinct cells is much faster. An empty cell is one of them.
    codes, distinct_cells = pd.factorize(curve.values, use_na_sentinel=False)
    labels = _parse_distinct_labels(table, curve, pd.Series(distinct_cells), curve_type, notes)
    return pd.Series(labels.array.take(codes), curve.values.index)


def _parse_distinct_labels(
    table: RawTable, curve: Curve, values: pd.Series, curve_type: str, notes: list[str]
) -> pd.Series:
    max_label_count = MAX_FACIES if curve_type == FACIES else MAX_ZONES

    def create_continuous_log_error(label_count: int) -> DataError:
        return DataError(
            f"{curve.name} has {label_count:,} different values, so it looks like a continuous "
            f"log, not {curve_type.lower()} names or codes (the limit is {max_label_count})."
        )

    # Parsing merges spellings, but is slow on a continuous log, so reject the obvious case first.
    if (spelling_count := values.nunique()) > _MAX_SPELLINGS_PER_LABEL * max_label_count:
        raise create_continuous_log_error(spelling_count)
    labels = parse_names(values, get_sentinels(table.null_value))
    categories = labels.cat.categories.astype(str)
    label_count = categories.str.casefold().nunique()
    fractional_count = categories.str.fullmatch(r"-?\d*\.\d+").sum() if curve_type == FACIES else 0
    if label_count > max_label_count or fractional_count > max(len(curve.values) / 2, 3):
        raise create_continuous_log_error(label_count)

    if (is_null_label := labels.isna() & values.notna()).any():
        null_labels = {clean_name(value) for value in values[is_null_label].unique()}
        # The standard LAS null needs no note.
        unusual_labels = sorted(
            label for label in null_labels if label and not label.startswith("-999.25")
        )
        if unusual_labels:
            notes.append(f"{', '.join(unusual_labels)} in {curve.name} was taken as missing.")
    if fractional_count:
        notes.append(
            f"{fractional_count} code(s) in {curve.name} are not whole numbers, as happens when a "
            "curve is resampled. Each became a facies; merge them or leave them out."
        )

    if not (legend := get_legend(table, curve)):
        return labels
    origin = "FORCE 2020's list" if legend is FORCE_FACIES_BY_CODE else "the file's legend"
    notes.append(f"the {curve_type.lower()} codes were given their names from {origin}.")
    return labels.map(lambda code: legend.get(code, code), na_action="ignore").astype("category")


def is_continuous_log(curve: Curve) -> bool:
    """Return whether most values of `curve` are distinct numbers with a fractional part."""
    distinct_cells = curve.values.dropna().drop_duplicates().astype(str)
    fractional_count = distinct_cells.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").sum()
    return bool(fractional_count > min(max(len(curve.values) / 2, 3), MAX_ZONES))
