"""What a page receives and returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import ValidationError

from components.framework.actions import (
    Action,
    describe_action_error,
    dispatch_action,
    has_handler,
)
from components.framework.fragments import Fragment
from data.errors import UserError

type Page = Callable[[PageRequest], PageResponse]


@dataclass(frozen=True)
class Identity:
    """Who sent a request."""

    is_owner: bool = False
    player_token: str = ""  # identifies the browser in a class; empty if it has no cookie
    ip_address: str = ""


@dataclass(frozen=True)
class PageRequest:
    """A URL, and the actions to apply to the state that it describes."""

    path: str
    query: Mapping[str, str]
    actions: Sequence[Action] = ()
    client_state: Mapping[str, Any] = frozendict()  # stored by the browser, for one tab
    identity: Identity = Identity()
    idempotency_key: str = ""  # the same when the browser retries the request
    tab_id: str = ""  # identifies the sender to a JobQueue, until the page is reloaded

    def without_actions(self) -> Self:
        """Return the request for a fresh load of the same URL."""
        return replace(self, actions=(), client_state={})

    def partition_actions(self, state_type: type) -> tuple[Self, Self]:
        """Return a request with the actions that `state_type` handles, and one with the rest."""
        handled = [action for action in self.actions if has_handler(state_type, action)]
        remaining = [action for action in self.actions if not has_handler(state_type, action)]
        return replace(self, actions=handled), replace(self, actions=remaining)


@dataclass(frozen=True)
class PageResponse:
    """A layout, and the fragments that fill it, by target.

    A fragment may contain the targets of further fragments. It must be listed before them.
    """

    title: str
    url: str
    layout: Fragment
    fragments: Mapping[str, Fragment] = frozendict()
    notices: Sequence[str] = ()
    client_state: Mapping[str, Any] = frozendict()
    refresh_seconds: float | None = None  # the delay until the browser requests the page again
    redirect_url: str | None = None


def apply_actions[State](state: State, request: PageRequest) -> tuple[State, list[str]]:
    """Return the state after the actions of `request`, and a notice for each rejected one."""
    notices = []
    for index, action in enumerate(request.actions):
        try:
            key = f"{request.idempotency_key}.{index}"
            state = dispatch_action(state, action, request.path, key)
        except (ValidationError, UserError) as error:
            notices.append(describe_action_error(error))
    return state, notices


def join_url(path: str, query: str) -> str:
    return f"{path}?{query}" if query else path
