"""Infer the type of each curve in a table from its mnemonic and the user's overrides."""

from collections.abc import Mapping

from data.models.columns import BASE, DEPTH, FACIES, PREDICTED_CODE, TOP
from data.models.curve_identification import identify_curve
from data.models.mnemonics import ALIASES
from data.models.names import normalise_name
from data.models.quantities import QUANTITIES
from data.readers.cells import parse_numbers
from data.readers.missing_values import find_missing_values
from data.readers.notes import DecisionNote
from data.readers.overrides import IGNORE, KEEP
from data.readers.predictions import is_predicted_curve
from data.readers.raw_table import Curve, RawTable
from data.readers.unit_conversion import list_plausible_units

# The lowest rank wins. A mnemonic's rank is its index in its type's aliases.
_OVERRIDE_RANK = -1
_FIRST_CURVE_RANK = 99


def infer_curve_types(
    table: RawTable, type_overrides: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """Return the type of each curve in `table`, and notes on the assumptions made.

    Each key of `ALIASES` is given to at most one curve: the one that `type_overrides` names, or
    else the one with the preferred mnemonic. The other candidates get `KEEP`.
    """
    notes = []
    curve_types = [KEEP] * len(table.curves)
    candidates_by_type: dict[str, list[tuple[int, int]]] = {}  # (rank, curve index)
    for index, curve in enumerate(table.curves):
        identification = identify_curve(curve.name, curve.unit, curve.description)
        curve_type, rank = identification.curve_type, identification.rank
        if override := curve.assigned_type or type_overrides.get(curve.key):
            curve_type, rank = override, _OVERRIDE_RANK
        elif is_predicted_curve(curve):
            curve_type = IGNORE
            if curve.name != PREDICTED_CODE:
                notes.append(
                    f"{curve.label} is a prediction, and was left out. To use it as labels, say "
                    f"that {curve.label} is {FACIES}."
                )
        elif index == 0 and table.is_first_curve_depth:
            curve_type, rank = DEPTH, _FIRST_CURVE_RANK
        elif identification.objection:
            outcome = "" if curve_type else ", and was kept under its own name"
            notes.append(
                DecisionNote(
                    f"{curve.label} {identification.objection}, so it is not the log that its "
                    f"name suggests{outcome}."
                )
            )
        if curve_type is None:
            continue
        if curve_type in ALIASES:
            candidates_by_type.setdefault(curve_type, []).append((rank, index))
        else:
            curve_types[index] = curve_type

    for curve_type, candidates in candidates_by_type.items():
        if curve_type in (TOP, BASE) and table.kind == "logs":
            continue
        selected_index, *rejected_indices = _sort_candidates(table, curve_type, candidates)
        curve_types[selected_index] = curve_type
        curve = table.curves[selected_index]
        if rejected_indices:
            rejected_labels = ", ".join(table.curves[index].label for index in rejected_indices)
            note = (
                f"{len(candidates)} curves could be {curve_type}; {curve.label} was used, not "
                f"{rejected_labels}."
            )
            is_guess = curve_type in (*QUANTITIES, FACIES) and min(candidates)[0] != _OVERRIDE_RANK
            notes.append(DecisionNote(note) if is_guess else note)
        elif normalise_name(curve.name) != curve_type and curve_type in (*QUANTITIES, FACIES):
            notes.append(f"{curve.name} was taken as {curve_type}.")
    return curve_types, notes


def _sort_candidates(
    table: RawTable, curve_type: str, candidates: list[tuple[int, int]]
) -> list[int]:
    """Return the curve indices of (rank, index) pairs, best first. Unusable curves come last."""
    indices = [index for _, index in sorted(candidates)]
    if len(indices) > 1 and curve_type in QUANTITIES and min(candidates)[0] != _OVERRIDE_RANK:
        indices.sort(key=lambda index: not _is_usable(table, table.curves[index], curve_type))
    return indices


def _is_usable(table: RawTable, curve: Curve, log_name: str) -> bool:
    values, _ = parse_numbers(curve.values, table.decimal_mark)
    values = values[~find_missing_values(values.to_numpy(), log_name, table.null_value)].dropna()
    return bool(values.any() and list_plausible_units(values, QUANTITIES[log_name]))
