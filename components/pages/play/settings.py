"""The controls of the Play page: the axes, the tree settings and the exports."""

from collections.abc import Sequence
from typing import Any

from dash import html

from cart.lowlevel import format_exact
from components.common.controls import (
    Toggle,
    build_button,
    build_labelled_input,
    build_option_group,
    build_toggle_group,
)
from components.common.elements import build_note, build_row
from components.common.formatting import format_count
from components.common.widgets import Upload
from components.crossplot.export_panel import build_bed_input, build_export_panel
from components.crossplot.parameters import Side, Window
from components.crossplot.row_selection import build_extra_log_picker, list_log_options
from components.crossplot.viewer import describe_visible_samples
from components.framework.actions import Action, create_action, create_value_action
from components.pages.play.parameters import PlottedRole, Subject
from components.pages.play.state import TREE_TOO_LARGE_MESSAGE, PlayOption, PlayState
from core.modeling.experiment import Experiment
from core.modeling.samples import Samples
from core.modeling.settings import TreeSettings
from data.models.field import Field, Role

_MAX_PLAYABLE_TREE_BYTES = 30_000


def _create_option_action(option: PlayOption) -> Action:
    return create_value_action(PlayState.set_option, option=option)


def build_plot_controls(
    field: Field,
    logs: tuple[str, str],
    plotted_role: PlottedRole,
    *,
    is_scored: bool,
    mark_errors: bool,
) -> html.Div:
    """Return the controls that say what both crossplots show."""
    options = list_log_options(field)
    set_x_log = create_value_action(PlayState.set_axis_log, axis="x")
    set_y_log = create_value_action(PlayState.set_axis_log, axis="y")
    plot_training = create_action(PlayState.set_plotted_role, "training")
    plot_validation = create_action(PlayState.set_plotted_role, "validation")
    toggles = [
        Toggle("Training", plot_training, plotted_role == "training"),
        Toggle("Validation", plot_validation if is_scored else None, plotted_role == "validation"),
    ]
    return build_row(
        build_labelled_input("select", "X axis", set_x_log, logs[0], options=options),
        build_button("⇄", create_action(PlayState.swap_axes), "quiet icon", "Swap axes"),
        build_labelled_input("select", "Y axis", set_y_log, logs[1], options=options),
        build_toggle_group("Points shown", toggles),
        build_labelled_input(
            "checkbox", "Mark errors", _create_option_action("mark_errors"), mark_errors
        ),
    )


def build_plot_caption(
    samples: Samples, window: Window, *, mark_errors: bool, can_draw_cart: bool
) -> html.P:
    if not can_draw_cart:
        return build_note(
            "CART is using more than two logs, so its boxes cannot be drawn. See its tree."
        )
    text = f"{describe_visible_samples(samples, window)}."
    return build_note(f"{text} Errors are outlined; the rest fade." if mark_errors else text)


def build_subject_toggle(subject: Subject) -> html.Div:
    options = {"depth": "Depth chart", "tracks": "Well tracks"}
    return build_option_group("Panel", _create_option_action("subject"), subject, options)


def build_side_toggle(side: Side, *, is_scored: bool) -> html.Div:
    select_player = create_action(PlayState.select_node, side="you")
    select_cart = create_action(PlayState.select_node, side="cart") if is_scored else None
    toggles = [
        Toggle("Your tree", select_player, side == "you"),
        Toggle("CART's tree", select_cart, side == "cart"),
    ]
    return build_toggle_group("Whose tree", toggles)


def build_settings_panel(
    settings: TreeSettings,
    field: Field,
    cart_logs: tuple[str, ...],
) -> list[Any]:
    return [
        build_labelled_input(
            "select",
            "Impurity",
            _create_option_action("criterion"),
            settings.criterion,
            "criterion",
            options={"gini": "Gini", "entropy": "Entropy"},
        ),
        build_labelled_input(
            "number",
            "Leaf size",
            _create_option_action("min_samples_leaf"),
            settings.min_samples_leaf,
            "min_samples_leaf",
        ),
        build_labelled_input(
            "number",
            "Pruning",
            _create_option_action("ccp_alpha"),
            format_exact(settings.ccp_alpha),
            "ccp_alpha; try 0.002",
        ),
        build_labelled_input(
            "select",
            "Scoring",
            create_value_action(PlayState.set_metric),
            "balanced" if settings.balanced_accuracy else "accuracy",
            "for both sides",
            options={"accuracy": "Accuracy", "balanced": "Balanced accuracy"},
        ),
        build_labelled_input(
            "checkbox",
            "Balance the facies",
            _create_option_action("balance_classes"),
            settings.balance_classes,
            "class_weight; names both sides' boxes",
        ),
        build_extra_log_picker(
            field,
            cart_logs,
            build_note("The verdict stays on the two plotted logs."),
        ),
    ]


def build_exports(
    field: Field, side: Side, well_name: str | None, min_bed_thickness: float, *, is_scored: bool
) -> list[Any]:
    tree_upload = Upload(
        label="Open a saved tree",
        action=create_value_action(PlayState.load_tree),
        limit=_MAX_PLAYABLE_TREE_BYTES,
        tooLarge=TREE_TOO_LARGE_MESSAGE,
        className="button",
    )
    well_names = [well.name for well in field.wells]
    if well_name is None or well_name not in well_names:
        well_name = field.validation_well.name
    set_well = _create_option_action("export_well")
    set_thickness = _create_option_action("min_bed_thickness")
    bed_input = build_bed_input(set_thickness, min_bed_thickness, field.depth_symbol)
    return [
        build_row(build_side_toggle(side, is_scored=is_scored)),
        build_export_panel(well_names, well_name, set_well, tree_upload, bed_input),
    ]


def build_footnote(experiment: Experiment, roles: Sequence[Role]) -> list[html.P]:
    """Return the rows that were excluded and why, and the credit for the data."""
    field, sentences = experiment.field, []
    for role in roles:
        samples = experiment.get_samples(role)
        sentences.append(
            f"{role.title()} ({field.describe_wells(role)}): {format_count(len(samples), 'row')} "
            f"used, {samples.describe_excluded_rows() or 'none left out'}."
        )
    if any(well.holdout_depth is not None for well in field.wells):
        sentences.append(
            "With only one labelled well, a deeper interval of it is held out instead."
        )
    return [build_note(" ".join(sentences)), build_note(field.credit)]
