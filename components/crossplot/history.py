"""The undo history of the cutoff editor, which the browser stores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from data.cache_keys import FieldsCacheKey

_MAX_UNDO_STEPS = 50


class Snapshot(NamedTuple):
    """What an edit can change."""

    x_log: str
    y_log: str
    cutoffs: str | None


@dataclass(frozen=True)
class EditHistory(FieldsCacheKey):
    """Two stacks of snapshots, each with its top last."""

    undo_stack: tuple[Snapshot, ...] = ()
    redo_stack: tuple[Snapshot, ...] = ()

    @staticmethod
    def from_client_state(client_state: Mapping[str, Any]) -> EditHistory:
        """Return the history in `client_state`, or an empty one if that is malformed."""
        try:
            return _HISTORY_ADAPTER.validate_python(dict(client_state))
        except ValidationError:
            return EMPTY_HISTORY

    def to_client_state(self) -> dict[str, Any]:
        return {"undo_stack": self.undo_stack, "redo_stack": self.redo_stack}

    def record_edit(self, previous: Snapshot) -> EditHistory:
        return EditHistory((*self.undo_stack, previous)[-_MAX_UNDO_STEPS:])

    def record_undo(self, current: Snapshot) -> EditHistory:
        return EditHistory(self.undo_stack[:-1], (*self.redo_stack, current))

    def record_redo(self, current: Snapshot) -> EditHistory:
        return EditHistory((*self.undo_stack, current), self.redo_stack[:-1])


EMPTY_HISTORY = EditHistory()

_HISTORY_ADAPTER = TypeAdapter(EditHistory)
