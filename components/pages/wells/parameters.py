"""The URL parameters of the Wells page and of the export routes, and the tree that they name."""

from typing import Annotated, Literal

from pydantic import NonNegativeInt, StringConstraints

from components.crossplot.row_selection_state import EMPTY_SELECTION_PARAMETERS
from components.framework.page import join_url
from components.framework.query_parameters import UrlName
from components.pages.play.parameters import PlayParameters
from components.pages.play.state import PlayState
from core.modeling.experiment import Experiment
from core.modeling.facies_model import FaciesModel
from core.modeling.samples import DEFAULT_LOGS
from core.modeling.saved_trees import load_stored_model, restrict_model
from core.modeling.settings import get_max_depth
from data.errors import DataError
from data.models.field import Field

Step = Literal["files", "wells", "curves", "model", "export"]
TreeKey = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]


class WellsParameters(PlayParameters):
    """The Play page's parameters, which describe a tree, and the choice of a saved one instead."""

    saved_tree_key: Annotated[TreeKey | None, UrlName("tree")] = None
    is_confirming_delete: Annotated[bool, UrlName("deleting")] = False
    show_score_tables: Annotated[bool, UrlName("tables")] = False
    # None means the model, which is what a link from before the steps describes.
    step: Annotated[Step | None, UrlName("step", version=2)] = None
    source: Annotated[str | None, UrlName("file", version=2)] = None
    names_page: Annotated[NonNegativeInt, UrlName("names", version=2)] = 0


def format_wells_url(params: WellsParameters) -> str:
    """Always include the field and the side, whose absence means something else on this page."""
    return join_url("/wells", params.format_query(always_include=("field_key", "selected_side")))


def resolve_cart_settings(
    field: Field, params: WellsParameters
) -> tuple[Experiment | None, int | None]:
    """Return CART's experiment and maximum depth. Both are None if no tree can be grown."""
    try:
        state, _ = PlayState.from_params(params, field)
    except DataError:
        return None, None
    return state.cart_experiment, get_max_depth(state.cart_depth)


def resolve_model(field: Field, params: WellsParameters, *, is_owner: bool) -> FaciesModel:
    """Return the model that `params` name. Only the owner may use a saved tree."""
    if params.saved_tree_key:
        if not is_owner:
            raise DataError("A saved tree needs the owner's link.")
        model = load_stored_model(params.saved_tree_key, field)
        return restrict_model(model, field, params.resolve_selection(field))
    state, _ = PlayState.from_params(params.with_changes(is_scored=True), field)
    return state.get_tree(params.selected_side).model


def reset_stale_parameters(
    field: Field, params: WellsParameters
) -> tuple[WellsParameters, list[str]]:
    """Reset whatever names something that `field` lacks, as it may after a correction.

    Return the new parameters, and a notice for each reset.
    """
    notices = []
    if params.export_well not in (None, *(well.name for well in field.wells)):
        notices.append(f"There is no well called {params.export_well}, so another is shown.")
        params = params.with_changes(export_well=None)
    if params.is_blind_open and not field.get_wells("blind"):
        notices.append(f"{field.title} has no blind well to open.")
        params = params.with_changes(is_blind_open=False)
    column = params.colour_column
    params, invalid_colour_names = params.resolve_colour_column(field)
    if invalid_colour_names:
        notices.append(f"These wells lack {column[:40]}, so the points are coloured by facies.")
    try:
        params.validate_selection(field)
    except DataError as error:
        notices.append(f"{error} All rows are used instead.")
        params = params.with_changes(**EMPTY_SELECTION_PARAMETERS)
    try:
        state, invalid_names = PlayState.from_params(params, field)
    except DataError:  # no tree can be grown, which the page says
        return params, notices
    if "logs" in invalid_names or state.params.cutoffs != params.cutoffs:
        notices.append(f"No tree can be grown on {' and '.join(params.logs)} in these wells.")
        params = params.with_changes(x_log=DEFAULT_LOGS[0], y_log=DEFAULT_LOGS[1], cutoffs=None)
    if {"more", "extra"}.intersection(invalid_names):
        notices.append("These wells lack a further log that CART was given, so it is left out.")
    return params.with_changes(
        extra_logs=state.params.extra_logs,
        extra_log_indices=(),
        depth_interval=state.params.depth_interval,
    ), notices
