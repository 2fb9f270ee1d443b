"""The contents of a file after parsing and before interpretation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from data.models.names import normalise_name
from data.models.quantities import DEPTH_QUANTITY
from data.readers.overrides import TableKind


@dataclass(frozen=True, eq=False)
class Curve:
    """One column of a file.

    Attributes
    ----------
    name, unit
        As written in the file.
    values
        Numeric if every cell is a number, and otherwise text. Indexed by line number.
    occurrence
        1 for the first curve with this name in its table, 2 for the second, and so on.
    conflicting_unit
        A different unit that the file also gives for this curve.
    description
        From a LAS header.
    assigned_type
        The curve type that `table_kinds` gave it from the layout of its table, or "".
    original_key
        Its `key` before `with_unit` changed its unit, or "".
    """

    name: str
    unit: str
    values: pd.Series
    occurrence: int = 1
    conflicting_unit: str = ""
    description: str = ""
    assigned_type: str = ""
    original_key: str = ""

    @property
    def label(self) -> str:
        """A name that is unique in the curve's table."""
        return self.name if self.occurrence == 1 else f"{self.name}_{self.occurrence}"

    @property
    def key(self) -> str:
        """The key of stored overrides. Curves with one label and unit share it across files."""
        unit = f"{self.unit} or {self.conflicting_unit}" if self.conflicting_unit else self.unit
        return self.original_key or (f"{self.label} ({unit})" if unit else self.label)

    def with_unit(self, unit: str) -> Curve:
        """Return this curve with another `unit` and the same `key`."""
        return replace(self, unit=unit, original_key=self.key)


@dataclass(frozen=True, eq=False)
class RawTable:
    """The curves and metadata of one text file or worksheet.

    Attributes
    ----------
    source
        The name of the file or worksheet in messages.
    fallback_well_name
        Used if neither a header nor a column names the well.
    decimal_mark
        "." or ",", or None if the file's numbers are ambiguous.
    well_names
        From a header: the preferred name, followed by aliases.
    uwi
        The unique well identifier in a header.
    null_value
        The number that the header declares for a missing value.
    is_first_curve_depth
        Whether the first curve is the depth even though its mnemonic is unknown.
    kind, has_vertical_depths
        Set by `table_kinds.classify_table`.
    has_zero_step
        Whether the header declares that the depths have no constant step.
    notes
        Assumptions that the parser made, for the user to review.
    is_optional
        Whether the table came with others, in a workbook or an archive, and may hold no well data.
    legends
        By curve name: the name of each of its codes.
    """

    source: str
    curves: tuple[Curve, ...]
    fallback_well_name: str
    decimal_mark: str | None = None
    well_names: tuple[str, ...] = ()
    uwi: str = ""
    null_value: float | None = None
    is_first_curve_depth: bool = False
    kind: TableKind = "logs"
    has_vertical_depths: bool = False
    has_zero_step: bool = False
    notes: tuple[str, ...] = ()
    legends: Mapping[str, Mapping[str, str]] = frozendict()
    is_optional: bool = False


def number_duplicate_curves(curves: Iterable[Curve]) -> tuple[Curve, ...]:
    """Return `curves` with `occurrence` set so that their labels are unique, ignoring case."""
    curves_by_label: dict[str, Curve] = {}
    for curve in curves:
        while curve.label.casefold() in curves_by_label:
            curve = replace(curve, occurrence=curve.occurrence + 1)
        curves_by_label[curve.label.casefold()] = curve
    return tuple(curves_by_label.values())


def select_depth_unit(declared_units: Iterable[str]) -> tuple[str, str]:
    """Return the first non-empty of `declared_units`, and the first that contradicts it or ""."""
    spellings = [spelling for spelling in declared_units if normalise_name(spelling)]
    if not spellings:
        return "", ""
    first_unit = DEPTH_QUANTITY.find_unit(spellings[0])
    conflicts = (
        spelling
        for spelling in spellings
        if DEPTH_QUANTITY.find_unit(spelling) not in (None, first_unit)
    )
    return spellings[0], next(conflicts, "")
