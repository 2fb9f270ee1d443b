"""Validate the choice of a log for one axis of a crossplot."""

from typing import Literal

from core.errors import InvalidActionError
from core.modeling.log_choice import find_playable_logs
from core.modeling.samples import select_samples
from data.errors import DataError
from data.models.field import SCORED_ROLES, Field
from data.models.row_selection import ALL_ROWS, RowSelection

type Axis = Literal["x", "y"]


def choose_axis_log(
    field: Field,
    logs: tuple[str, str],
    axis: Axis,
    log_name: str,
    selection: RowSelection = ALL_ROWS,
) -> tuple[str, str]:
    """Return the displayed logs with `log_name` on `axis`, swapped if it was on the other one.

    `logs` are those of the URL, which may not be playable on `field`, and then are not displayed.
    Raises InvalidActionError if the new pair has no training or no validation rows.
    """
    x_log, y_log = find_playable_logs(field, logs)
    if axis == "x":
        x_log, y_log = log_name, x_log if log_name == y_log else y_log
    else:
        x_log, y_log = y_log if log_name == x_log else x_log, log_name
    try:
        for role in SCORED_ROLES:
            select_samples(field, (x_log, y_log), role, selection)
    except DataError as error:
        message = f"{log_name[:40]} cannot be used on the {axis.upper()} axis. {error}"
        raise InvalidActionError(message) from error
    return x_log, y_log
