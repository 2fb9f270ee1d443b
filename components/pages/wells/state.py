"""The state of the Wells page: the tree to apply, and the corrections to an uploaded field."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self, get_args, override

from pydantic import BaseModel, StringConstraints

from components.crossplot.normalisation_panel import NormalisationState
from components.crossplot.parameters import Side
from components.crossplot.point_display_state import PointDisplayState
from components.crossplot.state import DepthSliderState
from components.framework.actions import CheckboxValue, action_handler
from components.pages.axis_choice import Axis, choose_axis_log
from components.pages.wells.parameters import TreeKey, WellsParameters
from core.errors import InvalidActionError
from core.fields import load_field
from core.modeling.derivation import add_derived_logs
from core.tracks import validate_depth_interval
from data.models.field import Field, Role
from data.models.mnemonics import ALIASES
from data.models.names import clean_name
from data.models.units import DEPTH_UNITS
from data.readers.overrides import IGNORE, KEEP, TableKind
from data.storage.uploads import Upload

MAX_NAME_LENGTH = 80
PAIR_PREFIX = "well:"
"""Precedes an entry of `well_pairs` in an action, so that an empty one differs from none."""

WellsOption = Literal[
    "export_well",
    "is_blind_open",
    "min_bed_thickness",
    "curve_type",
    "show_score_tables",
    "is_confirming_delete",
    "source",
    "names_page",
]
DepthBound = Literal["top", "base"]

_Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH)]
_OverrideTable = Literal[
    "table_kinds",
    "well_pairs",
    "facies_names",
    "facies_colours",
    "well_roles",
    "top_depths",
    "base_depths",
]


class UploadedField(BaseModel):
    """The response of /upload/wells."""

    field: str


class UploadedTree(BaseModel):
    """The response of /upload/tree."""

    tree: TreeKey


@dataclass(frozen=True)
class DropZoneState:
    """The key of the field that a request's files went to, if any."""

    field_key: str | None = None

    @action_handler
    def open_upload(self, value: UploadedField) -> Self:
        return replace(self, field_key=value.field)


@dataclass(frozen=True)
class WellsState(
    DepthSliderState[WellsParameters, WellsOption],
    PointDisplayState[WellsParameters, WellsOption],
    NormalisationState,
):
    """Corrections are stored with `upload` at once. It is None if the visitor may make none."""

    option_names = get_args(WellsOption)

    upload: Upload | None = None

    @override
    def get_field(self) -> Field:
        params = self.params
        field = load_field(params.field_key, params.seed, is_owner=self.upload is not None)
        return add_derived_logs(field)

    @action_handler
    def set_axis_log(self, value: str, axis: Axis) -> Self:
        field = self.get_field()
        selection = self.params.resolve_selection(field)
        x_log, y_log = choose_axis_log(field, self.params.logs, axis, value, selection)
        return self.with_params(x_log=x_log, y_log=y_log, cutoffs=None)

    @action_handler
    def select_tree(self, side: Side = "cart", saved_tree_key: TreeKey | None = None) -> Self:
        return self.with_params(selected_side=side, saved_tree_key=saved_tree_key)

    @action_handler
    def open_saved_tree(self, value: UploadedTree) -> Self:
        return self.select_tree(saved_tree_key=value.tree)

    @override
    def require_upload(self) -> Upload:
        if self.upload is None:
            raise InvalidActionError("Only the owner can change a field, and only an uploaded one.")
        return self.upload

    def _set_override(self, table: _OverrideTable, key: str, value: Any) -> Self:
        """Store `value` under `key` in one table of the overrides. None removes the entry."""
        upload = self.require_upload()
        entries = dict(getattr(upload.read_overrides(), table))
        entries.pop(key, None)
        if value is not None:
            entries[key] = value
        upload.update_overrides(**{table: entries})
        return self

    @action_handler
    def set_title(self, value: _Name) -> Self:
        if not (title := clean_name(value)):
            raise InvalidActionError("A field needs a name.")
        self.require_upload().update_overrides(title=title)
        return self

    @action_handler
    def remove_file(self, file_number: int) -> Self:
        self.require_upload().remove_file(file_number)
        return self

    @action_handler
    def restore_file(self, file_number: int) -> Self:
        self.require_upload().restore_file(file_number)
        return self

    @action_handler
    def set_table_kind(self, value: TableKind | Literal[""], source: str) -> Self:
        """Say what the rows of the table `source` are. "" restores the inferred kind."""
        return self._set_override("table_kinds", source, value or None)

    @action_handler
    def set_well_pair(self, value: str, name: str) -> Self:
        """`value` is `PAIR_PREFIX` and the entry for `name`, or "" to remove its entry."""
        pair = value.removeprefix(PAIR_PREFIX) if value else None
        return self._set_override("well_pairs", name, pair)

    @action_handler
    def set_depth_unit(self, value: str) -> Self:
        """Set the unit of depths that state none. Each well's bounds keep the same rows."""
        unit_names = [unit.name for unit in DEPTH_UNITS]
        if value and value not in unit_names:
            raise InvalidActionError(f"The depth unit {value} is not in {', '.join(unit_names)}.")
        self.require_upload().set_depth_unit(value)
        return self

    @action_handler
    def set_curve_type(self, value: str, curve_key: str, source: str) -> Self:
        if value not in (*ALIASES, KEEP, IGNORE):
            raise InvalidActionError(f"A curve cannot be {value}.")
        self.require_upload().set_curve_type(curve_key, value, source)
        return self

    @action_handler
    def set_curve_unit(self, value: str, curve_key: str, source: str) -> Self:
        self.require_upload().set_curve_unit(curve_key, value or None, source)
        return self

    @action_handler
    def apply_curve_to_all(self, curve_key: str, source: str) -> Self:
        """Give every file the corrections to this curve in `source`, but not its inferred unit."""
        upload = self.require_upload()
        overrides = upload.read_overrides()
        if curve_type := overrides.file_curve_types.get(source, {}).get(curve_key):
            upload.set_curve_type(curve_key, curve_type, None)
        if unit := overrides.file_curve_units.get(source, {}).get(curve_key):
            upload.set_curve_unit(curve_key, unit, None)
        return self

    @action_handler
    def rename_facies(self, value: _Name, label: str) -> Self:
        """Rename `label`. Another facies' name merges the two, and "" restores the label."""
        upload = self.require_upload()
        # Release 0.1 stored an exclusion as an empty name, which the new name would replace.
        is_included = upload.read_overrides().is_facies_included(label)
        upload.set_facies_included(label, is_included=is_included)
        return self._set_override("facies_names", label, clean_name(value) or None)

    @action_handler
    def set_facies_included(self, value: CheckboxValue, label: str) -> Self:
        self.require_upload().set_facies_included(label, is_included=value)
        return self

    @action_handler
    def set_facies_colour(self, value: str, facies_name: str) -> Self:
        return self._set_override("facies_colours", facies_name, value)

    @action_handler
    def set_well_role(self, value: Role, well_name: str) -> Self:
        if value == "validation":  # a well that validates by default would otherwise stop
            for well in self.require_upload().load_field().wells:
                if well.role == "validation":
                    self._set_override("well_roles", well.name, well.role)
        self._set_override("well_roles", well_name, value)
        return self.with_params(is_blind_open=False) if value == "blind" else self

    @action_handler
    def set_depth_bound(
        self, value: float | Literal[""], well_name: str, bound: DepthBound
    ) -> Self:
        """Keep only the rows below a top or above a base. "" removes the bound."""
        overrides, depth = self.require_upload().read_overrides(), None if value == "" else value
        top = depth if bound == "top" else overrides.top_depths.get(well_name)
        base = depth if bound == "base" else overrides.base_depths.get(well_name)
        if top is not None and base is not None:
            validate_depth_interval(top, base)
        table: _OverrideTable = "top_depths" if bound == "top" else "base_depths"
        return self._set_override(table, well_name, depth)

    @action_handler
    def delete_field(self) -> Self:
        self.require_upload().delete()
        return replace(self, params=WellsParameters(), upload=None)
