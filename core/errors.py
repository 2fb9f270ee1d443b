"""Errors of the product's rules. Those of files and fields are in `data.errors`."""

from data.errors import UserError


class InvalidActionError(UserError):
    """The rules do not allow the action in the current state."""
