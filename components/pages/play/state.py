"""The state of the Play page, and its actions."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self, get_args, override

import numpy as np
from pydantic import BaseModel
from pydantic import Field as Constraints

from cart.lowlevel import extract_split_nodes
from components.common.formatting import format_count
from components.crossplot.depth_chart import format_depth
from components.crossplot.history import EMPTY_HISTORY, EditHistory, Snapshot
from components.crossplot.parameters import CrossplotParameters, DepthOption, NodePath, Side
from components.crossplot.point_display_state import PointDisplayState
from components.crossplot.row_selection_state import EMPTY_SELECTION_PARAMETERS
from components.crossplot.state import CrossplotState
from components.framework.actions import CheckboxValue, action_handler
from components.pages.axis_choice import Axis, choose_axis_log
from components.pages.play.parameters import Metric, PlayParameters, PlottedRole, Subject
from core.errors import InvalidActionError
from core.modeling import editing
from core.modeling.cutoff_layout import MAX_CUTOFFS, count_levels, format_layout, validate_layout
from core.modeling.derivation import add_derived_logs
from core.modeling.experiment import EvaluatedTree, Experiment
from core.modeling.log_choice import find_playable_logs
from core.modeling.samples import DEFAULT_LOGS, list_whole_wells
from core.modeling.saved_trees import deserialize_editable_tree
from core.tracks import DepthInterval, validate_depth_interval
from data.errors import DataError
from data.models.field import SCORED_ROLES, Field, Role, Well

TREE_TOO_LARGE_MESSAGE = (
    f"only a tree of up to {MAX_CUTOFFS} cutoffs on two logs can be moved by hand. Open "
    "this one on the Wells page."
)

COVERED_MESSAGE = "CART's tree is covered until you press Score."

PlayOption = Literal[
    "subject",
    "mark_errors",
    "show_optimal",
    "rules_page",
    "criterion",
    "min_samples_leaf",
    "ccp_alpha",
    "balance_classes",
    "curve_type",
    "export_well",
    "is_blind_open",
    "min_bed_thickness",
]


class TextFile(BaseModel):
    """A small file that the browser has read."""

    name: str
    text: str


def describe_cart(experiment: Experiment, depth_option: int) -> str:
    logs = "" if len(experiment.logs) == 2 else f" on {len(experiment.logs)} logs"
    return f"CART{logs}, depth {format_depth(depth_option)}"


def select_playable_logs[Params: CrossplotParameters](
    params: Params, field: Field
) -> tuple[Params, list[str]]:
    """Return `params` with playable logs, and ["logs"] if that reset the user's choice."""
    x_log, y_log = find_playable_logs(field, params.logs)
    if (x_log, y_log) == params.logs:
        return params, []
    invalid_names = [] if params.logs == DEFAULT_LOGS else ["logs"]
    return params.with_changes(x_log=x_log, y_log=y_log, cutoffs=None, zoom=None), invalid_names


@dataclass(frozen=True)
class PlayState(
    CrossplotState[PlayParameters, PlayOption], PointDisplayState[PlayParameters, PlayOption]
):
    """The player's cutoffs and CART's tree. Scoring reveals that tree and the validation well."""

    option_names = get_args(PlayOption)

    @classmethod
    def from_params(
        cls, params: PlayParameters, field: Field, history: EditHistory = EMPTY_HISTORY
    ) -> tuple[Self, list[str]]:
        """Return the state, and the names of the parameters that `field` forced to be reset."""
        field = add_derived_logs(field)
        params, invalid_names = select_playable_logs(params, field)
        try:
            params.validate_selection(field)
        except DataError:
            invalid_names += params.list_selection_names()
            params = params.with_changes(**EMPTY_SELECTION_PARAMETERS)
        well_names = {None, *(well.name for well in field.wells)}
        if params.export_well not in well_names:
            invalid_names.append("well")
            params = params.with_changes(export_well=None)
        if params.is_blind_open and not field.get_wells("blind"):
            invalid_names.append("blind")
            params = params.with_changes(is_blind_open=False)
        if not params.is_scored:
            params = params.with_changes(selected_side="you", plotted_role="training")
        elif not params.look_count:
            params = params.with_changes(look_count=1)
        params, invalid_log_names = params.resolve_extra_logs(field)
        params, invalid_colour_names = params.resolve_colour_column(field)
        invalid_names += invalid_log_names + invalid_colour_names
        if params.depth_interval and params.depth_interval[0] >= params.depth_interval[1]:
            invalid_names.append("interval")
            params = params.with_changes(depth_interval=None)
        return cls(params, field, history), invalid_names

    @cached_property
    @override
    def experiment(self) -> Experiment:
        params = self.params
        selection = params.resolve_selection(self.field)
        return Experiment(self.field, params.logs, params.tree_settings, selection)

    @override
    def get_field(self) -> Field:
        return self.field

    @cached_property
    def cart_experiment(self) -> Experiment:
        """`experiment` with CART's extra features. The rows are the same."""
        logs = tuple(dict.fromkeys([*self.params.logs, *self.params.extra_logs]))
        return replace(self.experiment, logs=logs)

    @property
    def cart_depth(self) -> int:
        """The slider's depth, which follows the player's tree until the slider is moved."""
        return self.params.depth or max(count_levels(self.layout), 1)

    @property
    def shows_matched_tree(self) -> bool:
        """Whether CART's tree is the verdict's, as it is until a depth or another log is chosen."""
        return self.params.depth is None and len(self.cart_experiment.logs) == 2

    @property
    def cart_title(self) -> str:
        if self.shows_matched_tree:
            return f"CART, {format_count(self.get_tree('cart').tree.n_leaves - 1, 'cutoff')}"
        return describe_cart(self.cart_experiment, self.cart_depth)

    @property
    def subject(self) -> Subject:
        uses_tracks = self.params.depth_interval or self.params.picked_depth is not None
        return self.params.subject or ("tracks" if uses_tracks else "depth")

    @property
    def revealed_roles(self) -> tuple[Role, ...]:
        return SCORED_ROLES if self.params.is_scored else ("training",)

    def _require_scored(self) -> None:
        if not self.params.is_scored:
            raise InvalidActionError(COVERED_MESSAGE)

    @override
    def get_tree(self, side: Side) -> EvaluatedTree:
        if side == "you":
            return self.player_tree
        self._require_scored()
        if self.shows_matched_tree:
            return self.player_tree.get_matched_cart_tree()
        return self.cart_experiment.get_cart_tree_at_depth(self.cart_depth)

    @override
    def restore_snapshot(self, snapshot: Snapshot) -> Self:
        """While the validation well is revealed, each new layout counts as a look at it."""
        state = super().restore_snapshot(snapshot)
        state.experiment.get_samples("validation")  # raises DataError if the logs have no rows
        has_changed = (state.params.logs, state.layout) != (self.params.logs, self.layout)
        if has_changed and self.params.is_scored:
            return state.with_params(look_count=self.params.look_count + 1)
        return state

    @action_handler
    @override
    def select_node(self, side: Side, path: NodePath = "") -> Self:
        if side == "cart":
            self._require_scored()
        return super().select_node(side, path).with_params(rules_page=None)

    @action_handler
    @override
    def set_depth(self, value: DepthOption) -> Self:
        return super().set_depth(value).with_params(rules_page=None)

    @action_handler
    def reveal_scores(self) -> Self:
        if self.params.is_scored:
            return self
        return self.with_params(is_scored=True, look_count=self.params.look_count + 1, depth=None)

    @action_handler
    def show_matched_tree(self) -> Self:
        return self.with_params(depth=None, extra_logs=(), rules_page=None)

    @action_handler
    def hide_scores(self) -> Self:
        state = self.with_params(is_scored=False, plotted_role="training", picked_depth=None)
        return state.select_player_node()

    @action_handler
    def set_plotted_role(self, value: PlottedRole) -> Self:
        if value == "training":
            return self.with_params(plotted_role=value)
        self._require_scored()
        return self.with_params(plotted_role=value, mark_errors=True)

    @action_handler
    def set_metric(self, value: Metric) -> Self:
        """Set the metric, and the class weights that optimise it."""
        return self.with_params(metric=value, balance_classes=value == "balanced")

    @action_handler
    @override
    def set_extra_log(self, value: CheckboxValue, log_name: str) -> Self:
        return super().set_extra_log(value, log_name).with_params(rules_page=None)

    def drop_unscorable_logs(self) -> tuple[Self, list[str]]:
        """Remove, with a notice, each of CART's extra logs that a validation well wholly lacks.

        The model would refuse that well, and both trees must be scored on the same rows.
        """
        notices = {
            name: f"{well.name} has no {name}, so CART cannot be scored with that log here."
            for name in self.params.extra_logs
            for well in list_whole_wells(self.field, "validation")
            if well.table[name].isna().all()
        }
        if not notices:
            return self, []
        extra_logs = [name for name in self.params.extra_logs if name not in notices]
        return self.with_params(extra_logs=extra_logs), list(notices.values())

    @action_handler
    def set_axis_log(self, value: str, axis: Axis) -> Self:
        """Plot another log on `axis`. The cutoffs on that axis keep their quantiles."""
        self.field.get_log(value)
        logs = choose_axis_log(self.field, self.params.logs, axis, value, self.experiment.selection)
        if logs == self.params.logs:
            return self
        if logs == self.params.logs[::-1]:
            return self.swap_axes()
        feature, destination = "xy".index(axis), replace(self.experiment, logs=logs)
        layout = editing.transfer_thresholds(self.layout, feature, self.experiment, destination)
        return self.apply_edit(Snapshot(logs[0], logs[1], format_layout(layout)))

    @action_handler
    def swap_axes(self) -> Self:
        cutoffs = format_layout(editing.swap_features(self.layout))
        return self.apply_edit(Snapshot(self.params.y_log, self.params.x_log, cutoffs))

    @action_handler
    def load_tree(self, value: TextFile) -> Self:
        """Replace the player's cutoffs with those of a saved tree."""
        tree = deserialize_editable_tree(
            value.text, value.name, self.field, self.experiment.selection
        )
        has_nominal_split = len(tree.splits.category_codes) > 0
        if len(tree.features) != 2 or tree.n_leaves > MAX_CUTOFFS + 1 or has_nominal_split:
            raise InvalidActionError(f"{value.name}: {TREE_TOO_LARGE_MESSAGE}")
        cutoffs = format_layout(validate_layout(extract_split_nodes(tree)))
        x_log, y_log = (self.field.get_log(feature.name).name for feature in tree.features)
        return self.apply_edit(Snapshot(x_log, y_log, cutoffs)).select_player_node()

    @cached_property
    def track_rows(self) -> tuple[Well, slice]:
        """The validation well that the tracks show, and its range of the validation samples."""
        return self.experiment.get_samples("validation").select_well_rows(self.params.track_well)

    @action_handler
    def set_track_well(self, value: str) -> Self:
        name = self.field.get_well(value).name
        return self.with_params(
            track_well=name, subject="tracks", depth_interval=None, picked_depth=None
        )

    @property
    def full_depth_interval(self) -> DepthInterval:
        depths = self.experiment.get_samples("validation").depths[self.track_rows[1]]
        return float(np.floor(depths[0])), float(np.floor(depths[-1]) + 1)

    @property
    def depth_interval(self) -> DepthInterval:
        """The depths that the tracks show."""
        return self.params.depth_interval or self.full_depth_interval

    @action_handler
    def set_interval_bound(self, value: float, bound: Literal["top", "base"]) -> Self:
        top, base = self.depth_interval
        top, base = (value, base) if bound == "top" else (top, value)
        validate_depth_interval(top, base)
        return self.with_params(depth_interval=(top, base))

    @action_handler
    def zoom_tracks(self, factor: Annotated[float, Constraints(ge=0, le=10)]) -> Self:
        """Zoom about the picked depth or the centre. A `factor` of 0 shows the whole well."""
        (top, base), (well_top, well_base) = self.depth_interval, self.full_depth_interval
        half_height = max((base - top) / max(factor, 1e-9), 1) / 2
        if 2 * half_height >= well_base - well_top:
            return self.with_params(depth_interval=None, subject="tracks")
        centre = (top + base) / 2 if self.params.picked_depth is None else self.params.picked_depth
        centre = min(max(centre, well_top + half_height), well_base - half_height)
        interval = round(centre - half_height, 1), round(centre + half_height, 1)
        return self.with_params(depth_interval=interval)

    @property
    def picked_row(self) -> int | None:
        """The index of the validation sample nearest to the picked depth."""
        if self.params.picked_depth is None or not self.params.is_scored:
            return None
        rows = self.track_rows[1]
        depths = self.experiment.get_samples("validation").depths[rows]
        return int(rows.start + np.abs(depths - self.params.picked_depth).argmin())

    @action_handler
    def pick_depth(self, value: float) -> Self:
        self._require_scored()
        return self.with_params(picked_depth=round(value, 2), plotted_role="validation")
