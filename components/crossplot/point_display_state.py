"""The URL parameters and the actions that choose how points are drawn. None affects a score."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from components.crossplot.row_selection_state import RowSelectionState, SelectionParameters
from components.framework.actions import CheckboxValue, action_handler
from components.framework.query_parameters import CommaSeparated, UrlName
from core.errors import InvalidActionError
from core.modeling.derivation import add_derived_logs
from core.modeling.point_groups import list_colour_columns
from data.models.columns import FACIES
from data.models.field import Field


class DisplayParameters(SelectionParameters):
    """The column that colours the points, the hidden legend entries, and the overlays."""

    colour_column: Annotated[str, UrlName("colour", version=2)] = FACIES
    hidden_groups: Annotated[tuple[str, ...], CommaSeparated, UrlName("hide", version=2)] = ()
    show_lithology_lines: Annotated[bool, UrlName("lines", version=2)] = True
    show_density: Annotated[bool, UrlName("contours", version=2)] = True

    def resolve_colour_column(self, field: Field) -> tuple[Self, list[str]]:
        """Return the parameters with a column that `field` has, and ["colour"] if it was reset."""
        if self.colour_column in list_colour_columns(add_derived_logs(field)):
            return self, []
        return self.with_changes(colour_column=FACIES, hidden_groups=()), ["colour"]


@dataclass(frozen=True)
class PointDisplayState[Params: DisplayParameters, Option: str](RowSelectionState[Params, Option]):
    """The actions of `point_display.py`'s legend and controls."""

    @action_handler
    def set_colour_column(self, value: str) -> Self:
        if value == self.params.colour_column:
            return self
        field, state = self.get_field(), self.with_params(colour_column=value, hidden_groups=())
        if state.params.resolve_colour_column(field)[1]:
            raise InvalidActionError(f"{field.title} has no {value[:40]} to colour the points by.")
        return state

    @action_handler
    def toggle_group(self, name: str) -> Self:
        return self.with_params(hidden_groups=sorted(set(self.params.hidden_groups) ^ {name}))

    @action_handler
    def show_all_groups(self) -> Self:
        return self.with_params(hidden_groups=())

    @action_handler
    def set_overlay(
        self, value: CheckboxValue, overlay: Literal["show_lithology_lines", "show_density"]
    ) -> Self:
        return self.with_params(**{overlay: value})
