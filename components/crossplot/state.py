"""The state of a crossplot with the player's cutoffs on it, and the actions that edit them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field as Constraints

from components.crossplot.history import EMPTY_HISTORY, EditHistory, Snapshot
from components.crossplot.parameters import (
    CrossplotParameters,
    DepthOption,
    LayoutText,
    NodePath,
    Side,
    Window,
)
from components.framework.actions import action_handler
from components.framework.state import PageState
from core.errors import InvalidActionError
from core.modeling import editing
from core.modeling.cutoff_layout import (
    DEFAULT_LIMITS,
    Layout,
    LayoutLimits,
    count_cutoffs,
    count_levels,
    find_node,
    format_layout,
    get_node_path,
    parse_layout,
    validate_layout,
)
from core.modeling.experiment import EvaluatedTree, Experiment
from data.models.field import Field


@dataclass(frozen=True)
class DepthSliderState[Params: CrossplotParameters, Option: str](PageState[Params, Option]):
    """The state of any page that has the tree-depth slider."""

    @action_handler
    def set_depth(self, value: DepthOption) -> Self:
        return self.with_params(depth=value)


@dataclass(frozen=True)
class CrossplotState[Params: CrossplotParameters, Option: str](DepthSliderState[Params, Option]):
    """The base of the states of Play, a lesson and a student in a class."""

    field: Field
    history: EditHistory = EMPTY_HISTORY

    @property
    def layout_limits(self) -> LayoutLimits:
        return DEFAULT_LIMITS

    @property
    def has_single_cutoff(self) -> bool:
        """Whether the page has exactly one cutoff, which can be moved but not removed."""
        return self.layout_limits.max_cutoffs == 1

    @property
    def is_within_limits(self) -> bool:
        """Whether the layout obeys `layout_limits`. One from a URL may not."""
        min_cutoffs = 1 if self.has_single_cutoff else 0
        return (
            min_cutoffs <= count_cutoffs(self.layout) <= self.layout_limits.max_cutoffs
            and count_levels(self.layout) <= self.layout_limits.max_levels
        )

    @cached_property
    def experiment(self) -> Experiment:
        return Experiment(self.field, self.params.logs)

    @cached_property
    def layout(self) -> Layout:
        if self.params.cutoffs is None:
            return editing.create_initial_layout(self.experiment, self.layout_limits.max_cutoffs)
        return parse_layout(self.params.cutoffs)

    @cached_property
    def player_tree(self) -> EvaluatedTree:
        return self.experiment.get_player_tree(self.layout)

    def get_tree(self, side: Side) -> EvaluatedTree:
        """Return the tree of `side`. A page that lets CART's tree be selected overrides this."""
        return self.player_tree

    @property
    def selected_tree(self) -> EvaluatedTree:
        return self.get_tree(self.params.selected_side)

    @property
    def selected_node(self) -> int:
        return find_node(self.selected_tree.tree, self.params.selected_path)

    @property
    def visible_window(self) -> Window:
        x_scale, y_scale = self.experiment.scales
        return self.params.zoom or (x_scale.low, x_scale.high, y_scale.low, y_scale.high)

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(*self.params.logs, self.params.cutoffs)

    def restore_snapshot(self, snapshot: Snapshot) -> Self:
        """Apply `snapshot`, leaving the history alone. Every edit, undo and redo goes through."""
        has_same_axes = (snapshot.x_log, snapshot.y_log) == self.params.logs
        zoom = self.params.zoom if has_same_axes else None
        state = self.with_params(**snapshot._asdict(), zoom=zoom)
        state.experiment.get_samples()  # raises DataError if the logs have no rows
        return state

    def apply_edit(self, snapshot: Snapshot) -> Self:
        """Apply `snapshot` as an edit that can be undone."""
        state = self.restore_snapshot(snapshot)
        if snapshot == self.snapshot:
            return state
        return replace(state, history=self.history.record_edit(self.snapshot))

    def select_player_node(self, path: str = "") -> Self:
        return self.with_params(selected_side="you", selected_path=path)

    def _edit_layout(self, layout: Layout, edited_path: str) -> Self:
        cutoffs = format_layout(validate_layout(layout, self.layout_limits))
        return self.apply_edit(Snapshot(*self.params.logs, cutoffs)).select_player_node(edited_path)

    def _validate_target(self, path: str, cutoffs: str | None) -> None:
        """Refuse an edit if `path` meant another node in `cutoffs`, the layout that was shown."""
        if cutoffs is not None:
            editing.validate_target(self.layout, parse_layout(cutoffs), path)

    @action_handler
    def move_cutoff(self, value: float, path: NodePath, cutoffs: LayoutText | None = None) -> Self:
        self._validate_target(path, cutoffs)
        layout = editing.set_threshold(self.experiment, self.layout, path, value)
        return self._edit_layout(layout, path)

    @action_handler
    def switch_cutoff_log(self, path: NodePath, cutoffs: LayoutText | None = None) -> Self:
        self._validate_target(path, cutoffs)
        return self._edit_layout(editing.switch_feature(self.experiment, self.layout, path), path)

    @action_handler
    def add_cutoff(
        self,
        path: NodePath | None = None,
        feature: Literal[0, 1] | None = None,
        cutoffs: LayoutText | None = None,
    ) -> Self:
        """Split the leaf at `path`, by default the one with most errors."""
        if path is None:
            path = editing.find_worst_leaf(self.player_tree, self.layout_limits.max_levels)
        else:
            self._validate_target(path, cutoffs)
        layout = editing.split_leaf(self.experiment, self.layout, path, feature)
        return self._edit_layout(layout, path)

    @action_handler
    def remove_cutoff(self, path: NodePath, cutoffs: LayoutText | None = None) -> Self:
        if self.has_single_cutoff:
            raise InvalidActionError("The one cutoff here has to stay.")
        self._validate_target(path, cutoffs)
        return self._edit_layout(editing.remove_split(self.experiment, self.layout, path), path)

    @action_handler
    def reset_cutoffs(self) -> Self:
        return self.apply_edit(Snapshot(*self.params.logs, None)).select_player_node()

    @action_handler
    def undo_edit(self) -> Self:
        if not self.history.undo_stack:
            return self
        state = self.restore_snapshot(self.history.undo_stack[-1])
        return replace(state, history=self.history.record_undo(self.snapshot))

    @action_handler
    def redo_edit(self) -> Self:
        if not self.history.redo_stack:
            return self
        state = self.restore_snapshot(self.history.redo_stack[-1])
        return replace(state, history=self.history.record_redo(self.snapshot))

    @action_handler
    def select_node(self, side: Side, path: NodePath = "") -> Self:
        return self.with_params(selected_side=side, selected_path=path)

    @action_handler
    def select_point(self, side: Side, x: float, y: float) -> Self:
        """Select the leaf that contains a point of the crossplot."""
        tree = self.get_tree(side).tree
        if len(tree.features) > 2:
            return self
        leaf = tree.splits.find_leaves(np.array([[x, y]]))[0]
        return self.select_node(side, get_node_path(tree, leaf))

    @action_handler
    def set_zoom(self, window: Window | None = None) -> Self:
        """Show `window`, or with None the whole of both scales."""
        zoom = None if window is None else tuple(float(f"{bound:.8g}") for bound in window)
        return self.with_params(zoom=zoom)

    @action_handler
    def zoom_crossplot(self, factor: Annotated[float, Constraints(ge=0.1, le=10)]) -> Self:
        """Zoom by `factor`: in about any selected box, or else about the centre of the view."""
        bounds, shows_everything = [], True
        visible_ranges = self.visible_window[:2], self.visible_window[2:]
        for axis, scale in enumerate(self.experiment.scales):
            low, high = scale.to_axis_coordinates(visible_ranges[axis])
            scale_low, scale_high = scale.to_axis_coordinates((scale.low, scale.high))
            half_width = min((high - low) / factor, scale_high - scale_low) / 2
            centre = (low + high) / 2
            if self.selected_node and factor > 1:
                box_bounds = editing.compute_node_bounds(self.selected_tree, self.selected_node)
                centre = scale.to_axis_coordinates(box_bounds[axis]).mean()
            centre = min(max(centre, scale_low + half_width), scale_high - half_width)
            bounds += [scale.from_axis_coordinate(centre + sign * half_width) for sign in (-1, 1)]
            shows_everything &= bool(2 * half_width >= (scale_high - scale_low) * 0.999)
        x_low, x_high, y_low, y_high = bounds
        return self.set_zoom(None if shows_everything else (x_low, x_high, y_low, y_high))
