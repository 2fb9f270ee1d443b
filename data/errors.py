"""Exceptions whose messages are shown to users."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager


class UserError(ValueError):
    """Base class of every error whose message is written for a user, not a programmer."""


class DataError(UserError):
    """A file or a field is invalid, missing or over a limit."""


class NoWellDataError(DataError):
    """A file or a worksheet holds something other than well data, or nothing."""


class StorageError(DataError):
    """A file cannot be written, for example because the disk is full."""


@contextmanager
def name_errors(file_name: str) -> Iterator[None]:
    """Raise any error in reading a file as a `DataError` whose message starts with `file_name`."""
    try:
        yield
    except OSError as error:
        raise DataError(f"{file_name}: it cannot be opened ({error.strerror}).") from error
    except (DataError, csv.Error) as error:
        raise DataError(f"{file_name}: {error}") from error
