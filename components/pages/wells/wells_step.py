"""The wells step: roles, depth ranges and GR normalisation."""

from collections.abc import Sequence
from typing import Any

from dash import html

from components.common.elements import build_card, build_note, build_slot
from components.common.formatting import format_percent
from components.crossplot.normalisation_panel import (
    build_normalisation_layout,
    create_normalisation_fragments,
)
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from components.pages.wells.parameters import WellsParameters, resolve_cart_settings
from components.pages.wells.steps import STATUS_SLOT, STEP_SLOT
from components.pages.wells.well_table import build_well_table
from core.modeling.experiment import Experiment
from core.modeling.normalisation_effect import compare_validation_scores
from data.models.field import Field
from data.readers.overrides import ImportOverrides

_ROLES_TEXT = (
    "The tree learns from training wells and is scored on validation wells. "
    "Blind wells stay unseen until you open them."
)


def create_wells_fragments(
    field: Field,
    params: WellsParameters,
    overrides: ImportOverrides | None = None,
    role_notes: Sequence[str] = (),
) -> Fragments:
    """The step is editable if `field` is an upload, which has `overrides`."""
    is_normalised = field.gr_reference is not None
    fragments = {
        STEP_SLOT: create_fragment(
            _build_layout, is_editable=overrides is not None, is_normalised=is_normalised
        ),
        "role-notes": create_fragment(build_note, " ".join([_ROLES_TEXT, *role_notes])),
        "wells": create_fragment(build_well_table, field, overrides),
    }
    if overrides is None:
        return fragments
    experiment, max_depth = resolve_cart_settings(field, params) if is_normalised else (None, None)
    fragments[STATUS_SLOT] = create_status_fragment(field, params)
    return fragments | create_normalisation_fragments(field, overrides, experiment, max_depth)


def create_status_fragment(field: Field, params: WellsParameters) -> Fragment:
    """Return CART's score with and without normalisation, for the bar that is always in view."""
    if field.gr_reference is None or params.saved_tree_key:  # a saved tree has its own reference
        return create_static_fragment(None)
    return create_fragment(_build_normalisation_status, *resolve_cart_settings(field, params))


def _build_normalisation_status(
    experiment: Experiment | None, max_depth: int | None
) -> html.P | None:
    if not (change := experiment and compare_validation_scores(experiment, max_depth)):
        return None
    text = (
        f"CART in validation: {format_percent(change.before)} with GR as measured, "
        f"{format_percent(change.after)} normalised."
    )
    return html.P(text, className="gr-warning" if change.is_worse else "")


def _build_layout(*, is_editable: bool, is_normalised: bool) -> list[Any]:
    wells = build_card("Wells and roles", build_slot("role-notes"), build_slot("wells", "stack"))
    if not is_editable:
        return [wells]
    return [wells, build_card("GR normalisation", *build_normalisation_layout(is_on=is_normalised))]
