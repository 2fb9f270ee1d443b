"""Assign each imported well to training, validation, blind testing or no use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from data.models.columns import DEPTH, FACIES
from data.models.depth_labels import format_depth
from data.models.field import SCORED_ROLES, Role, Well

HOLDOUT_FRACTION = 0.3


def assign_roles(
    wells: Sequence[Well], chosen_roles: Mapping[str, Role]
) -> tuple[tuple[Well, ...], tuple[str, ...]]:
    """Return `wells` with their roles, and notes on the defaults that were applied.

    A labelled well keeps its role in `chosen_roles`, which is keyed by name, and otherwise trains.
    An unlabelled well is unused. If no well is chosen for validation, the last one without a
    chosen role validates, or the deepest `HOLDOUT_FRACTION` of the only training well.
    """
    notes = []
    wells_by_name = {}
    for well in wells:
        role = chosen_roles.get(well.name, "training")
        if not well.is_labelled:
            if well.name in chosen_roles and role != "unused":
                notes.append(f"{well.name} has no facies labels, so it cannot be a {role} well.")
            role = "unused"
        wells_by_name[well.name] = replace(well, role=role)

    scored_wells = [well for well in wells_by_name.values() if well.role in SCORED_ROLES]
    training_wells = [well for well in scored_wells if well.role == "training"]
    if not training_wells:
        if any(well.is_labelled for well in wells):
            notes.append(
                "The chosen roles leave no training well, so no tree can be grown. Choose at "
                "least one labelled well for training."
            )
    elif len(training_wells) == len(scored_wells):
        held_out_well, note = _select_default_holdout(training_wells, chosen_roles)
        notes.append(note)
        if held_out_well:
            wells_by_name[held_out_well.name] = held_out_well
    return tuple(wells_by_name.values()), tuple(notes)


def _select_default_holdout(
    training_wells: Sequence[Well], chosen_roles: Mapping[str, Role]
) -> tuple[Well | None, str]:
    """Return the well that supplies the validation samples, if any can, and a note."""
    if len(training_wells) == 1:
        (well,) = training_wells
        depths = well.table[DEPTH][well.table[FACIES].notna()]
        holdout_depth = float(depths.iloc[int(len(depths) * (1 - HOLDOUT_FRACTION))])
        depth_text = format_depth(holdout_depth, well.depth_symbol, ".1f")
        return replace(well, holdout_depth=holdout_depth), (
            f"Only {well.name} is labelled and in play, so its deepest {HOLDOUT_FRACTION:.0%} of "
            f"labelled samples, from {depth_text} down, are held out for validation."
        )
    for well in reversed(training_wells):
        if well.name not in chosen_roles:
            note = f"{well.name} is held out for validation, as the last labelled well."
            return replace(well, role="validation"), note
    return None, (
        "The chosen roles leave no validation well, so no tree can be scored. Choose at least "
        "one labelled well for validation."
    )
