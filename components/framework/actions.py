"""Actions: how a control in the browser calls a method of a page's state.

An action is JSON such as `{"type": "move_cutoff", "path": "y", "value": 2.4}`. Its type names a
method marked `@action_handler`, which returns the next state. Build actions with `create_action`
or `create_value_action`, so that mypy checks the handler and its arguments.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Concatenate

from pydantic import ConfigDict, ValidationError, validate_call

from components.framework.typed_numbers import normalise_number
from core.errors import InvalidActionError
from data.errors import UserError

type Action = Mapping[str, Any]

type CheckboxValue = bool
"""The `value` of a checkbox's handler: a boolean that cannot be keyword-only."""

_parameter_names: dict[Callable[..., Any], tuple[str, ...]] = {}  # of each registered handler


def action_handler[Method: Callable[..., Any]](method: Method) -> Method:
    """Let the browser call `method`, with its arguments validated against its annotations.

    An override of a handler needs the decorator too.
    """
    method.__annotations__["return"] = Any  # pydantic cannot resolve `Self` outside a model
    handler = validate_call(config=ConfigDict(allow_inf_nan=False, defer_build=True))(method)
    _parameter_names[handler] = method.__code__.co_varnames[1 : method.__code__.co_argcount]
    return handler


@cache
def get_action_handlers(state_type: type) -> frozendict[str, Callable[..., Any]]:
    """Return the handlers of `state_type`, by action type."""
    members = {name: getattr(state_type, name, None) for name in dir(state_type)}
    return frozendict(
        {
            name: member
            for name, member in members.items()
            if callable(member) and member in _parameter_names
        }
    )


def _get_parameter_names(handler: Callable[..., Any]) -> tuple[str, ...]:
    if handler not in _parameter_names:
        raise TypeError(f"{handler.__qualname__} is not marked @action_handler.")
    return _parameter_names[handler]


def create_action[**Parameters](
    handler: Callable[Concatenate[Any, Parameters], object],
    /,
    *args: Parameters.args,
    **kwargs: Parameters.kwargs,
) -> Action:
    """Return the action that calls `handler` with these arguments."""
    names = _get_parameter_names(handler)
    return {"type": handler.__name__, **dict(zip(names, args, strict=False)), **kwargs}


def create_value_action[**Parameters](
    handler: Callable[Concatenate[Any, Any, Parameters], object],
    /,
    *args: Parameters.args,
    **kwargs: Parameters.kwargs,
) -> Action:
    """Return an action for a control, which supplies `value`, the first parameter of `handler`."""
    first_name, *other_names = _get_parameter_names(handler)
    if first_name != "value":
        raise TypeError(
            f"The first parameter of {handler.__qualname__} is {first_name!r}; expected 'value'."
        )
    return {"type": handler.__name__, **dict(zip(other_names, args, strict=False)), **kwargs}


def has_handler(state_type: type, action: Action) -> bool:
    return str(action.get("type")) in get_action_handlers(state_type)


def dispatch_action[State](
    state: State, action: Action, page_path: str, idempotency_key: str = ""
) -> State:
    """Return the state after `action`. `page_path` is for the error if it has no handler.

    `idempotency_key` is unique to `action`, and the same when it is retried. A handler receives it
    by declaring the keyword-only parameter `idempotency_key: str = ""`.
    """
    arguments = dict(action)
    action_type = str(arguments.pop("type", ""))
    state_type: type = type(state)
    if not (handler := get_action_handlers(state_type).get(action_type)):
        raise InvalidActionError(f"Unknown action {action_type[:40]!r} for page {page_path[:80]}.")
    if number_format := arguments.pop("number_format", None):  # added by a number input
        arguments["value"] = normalise_number(str(arguments.get("value", "")), number_format)
    if "idempotency_key" in handler.__annotations__:
        arguments["idempotency_key"] = idempotency_key
    next_state: State = handler(state, **arguments)
    return next_state


def describe_action_error(error: ValidationError | UserError) -> str:
    """Return the notice for an action that was rejected."""
    if isinstance(error, UserError):
        return str(error)
    detail = error.errors()[0]
    reason = detail["msg"].removeprefix("Value error, ").replace("Input", "it").split(",")[0]
    return f"“{str(detail['input'])[:40]}” cannot be used: {reason.rstrip('.')}."
