"""The URL parameters and the actions that choose a tree's rows and CART's further logs."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator

from components.crossplot.parameters import CrossplotParameters
from components.framework.actions import CheckboxValue, action_handler
from components.framework.query_parameters import CommaSeparated, UrlName
from components.framework.state import PageState
from core.errors import InvalidActionError
from core.modeling.derivation import add_derived_logs
from core.modeling.log_choice import find_playable_logs
from core.modeling.samples import list_feature_names, select_samples
from core.modeling.selection import resolve_selection
from data.errors import DataError
from data.models.columns import ZONE
from data.models.field import SCORED_ROLES, Field
from data.models.row_selection import RowFilter, RowSelection

_FilterText = Annotated[str, AfterValidator(lambda text: RowFilter.parse_text(text).format_text())]

# The standard logs of release 0.1, which came first among a field's logs.
_VERSION_1_LOGS = ("GR", "RHOB", "NPHI", "DTC", "RDEP", "RMED", "PHIE", "PEF", "CALI")

EMPTY_SELECTION_PARAMETERS = frozendict[str, Any](zones=(), filters=(), exclude_bad_hole=False)


class SelectionParameters(CrossplotParameters):
    """The rows that both trees are for, and the further logs that CART may use."""

    zones: Annotated[tuple[str, ...], CommaSeparated, UrlName("zone", version=2)] = ()
    filters: Annotated[tuple[_FilterText, ...], CommaSeparated, UrlName("filter", version=2)] = ()
    exclude_bad_hole: Annotated[bool, UrlName("hole", version=2)] = False
    extra_logs: Annotated[tuple[str, ...], CommaSeparated, UrlName("extra", version=2)] = ()
    # Read from version 1 links, and replaced by `extra_logs` in `resolve_extra_logs`.
    extra_log_indices: Annotated[tuple[int, ...], CommaSeparated, UrlName("more")] = ()

    @property
    def row_filters(self) -> tuple[RowFilter, ...]:
        return tuple(map(RowFilter.parse_text, self.filters))

    def list_selection_names(self) -> list[str]:
        """Return the URL names of the parameters that select rows and are not at their default."""
        url_names = self.get_url_names()
        return [url_names[name] for name in EMPTY_SELECTION_PARAMETERS if getattr(self, name)]

    def resolve_selection(self, field: Field) -> RowSelection:
        """Return the selection. Raises DataError if it names something that `field` lacks."""
        return resolve_selection(
            field, self.zones, self.row_filters, exclude_bad_hole=self.exclude_bad_hole
        )

    def validate_selection(self, field: Field) -> None:
        """Raise DataError if the selection is invalid, or leaves a scored role without rows."""
        if not (selection := self.resolve_selection(field)):
            return
        field = add_derived_logs(field)
        try:
            logs = find_playable_logs(field, self.logs)
        except DataError:  # no tree can be grown on any rows, but a saved one may predict
            return
        for role in SCORED_ROLES:
            select_samples(field, logs, role, selection)

    def resolve_extra_logs(self, field: Field) -> tuple[Self, list[str]]:
        """Return the parameters with further logs by name, and the URL names of invalid ones."""
        if not (self.extra_logs or self.extra_log_indices):
            return self, []
        feature_names, indexed_names = list_feature_names(field), _list_version_1_features(field)
        names, invalid_names = set(self.extra_logs), []
        if not names <= set(feature_names):
            invalid_names.append("extra")
        if set(self.extra_log_indices) <= set(range(len(indexed_names))):
            names.update(indexed_names[index] for index in self.extra_log_indices)
        else:
            invalid_names.append("more")
        extra_logs = [name for name in feature_names if name in names]
        return self.with_changes(extra_logs=extra_logs, extra_log_indices=()), invalid_names


def _list_version_1_features(field: Field) -> list[str]:
    """Return the features of `field` in the order in which `more` numbers them."""
    derived_names = {item.name for item in field.derived_logs}
    names = [name for name in list_feature_names(field) if name not in derived_names]
    standard_names = [name for name in _VERSION_1_LOGS if name in names]
    return list(dict.fromkeys([*standard_names, *names]))


@dataclass(frozen=True)
class RowSelectionState[Params: SelectionParameters, Option: str](PageState[Params, Option]):
    """The actions of `row_selection.py`'s panel. One that would leave no rows is refused."""

    def get_field(self) -> Field:
        raise NotImplementedError

    def _change_selection(self, **changes: Any) -> Self:
        state = self.with_params(**changes)
        state.params.validate_selection(self.get_field())
        return state

    def _replace_filter(self, index: int, *filters: RowFilter) -> Self:
        texts = list(self.params.filters)
        texts[index : index + 1] = [item.format_text() for item in filters]
        return self._change_selection(filters=texts)

    def _get_filter(self, index: int, log_name: str) -> RowFilter:
        filters = self.params.row_filters
        if not 0 <= index < len(filters) or filters[index].log != log_name:
            raise InvalidActionError(f"The filter on {log_name[:40]} has been moved or removed.")
        return filters[index]

    @action_handler
    def set_zone_selected(self, value: CheckboxValue, zone: str) -> Self:
        field = self.get_field()
        zones = [name for name in self.params.zones if name.casefold() != zone.casefold()]
        return self._change_selection(zones=[*zones, field.resolve_zone(zone)] if value else zones)

    @action_handler
    def set_bad_hole_excluded(self, value: CheckboxValue) -> Self:
        return self._change_selection(exclude_bad_hole=value)

    @action_handler
    def add_filter(self, value: str) -> Self:
        """Add a filter, as yet without bounds, on the log `value`."""
        return self._replace_filter(len(self.params.filters), RowFilter(value)) if value else self

    @action_handler
    def set_filter_bound(
        self, value: float | Literal[""], index: int, log_name: str, bound: Literal["low", "high"]
    ) -> Self:
        changes: dict[str, Any] = {bound: None if value == "" else value}
        return self._replace_filter(index, replace(self._get_filter(index, log_name), **changes))

    @action_handler
    def remove_filter(self, index: int, log_name: str) -> Self:
        self._get_filter(index, log_name)
        return self._replace_filter(index)

    @action_handler
    def clear_selection(self) -> Self:
        return self.with_params(**EMPTY_SELECTION_PARAMETERS)

    @action_handler
    def set_extra_log(self, value: CheckboxValue, log_name: str) -> Self:
        field = add_derived_logs(self.get_field())
        if not (log_name == ZONE and field.has_zones):
            field.get_log(log_name)
        params, _ = self.params.resolve_extra_logs(field)
        names = [name for name in params.extra_logs if name != log_name]
        params = params.with_changes(extra_logs=[*names, log_name] if value else names)
        return replace(self, params=params.resolve_extra_logs(field)[0])
