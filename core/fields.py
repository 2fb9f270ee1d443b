"""Load a field by its key. Uploaded fields are available only to the owner."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

from data.caching import cache_results
from data.datasets.force import FORCE_FIELDS, load_force_field
from data.datasets.random_geology import (
    RANDOM_GEOLOGY_KEY,
    RANDOM_GEOLOGY_TITLE,
    generate_random_geology_field,
)
from data.datasets.teaching import DEFAULT_SEED, generate_teaching_field
from data.errors import DataError
from data.models.field import Field
from data.settings import get_settings
from data.storage.uploads import Upload, is_upload_key, list_uploads

SYNTHETIC_TITLES = frozendict(
    {"teaching": "Teaching field", RANDOM_GEOLOGY_KEY: RANDOM_GEOLOGY_TITLE}
)
"""The fields that a seed generates, by key."""

BUILT_IN_TITLES = SYNTHETIC_TITLES | {key: field.title for key, field in FORCE_FIELDS.items()}

OWNER_ONLY_MESSAGE = (
    "Uploaded fields need the owner's link, which the cutoffs command prints when it starts."
)

closed_field_predicate = ContextVar[Callable[[str], bool] | None]("closed_field", default=None)
"""Tells whether a class has closed the field with a given key. The server sets it per request."""

_get_teaching_field = cache_results(16)(generate_teaching_field)
_get_random_geology_field = cache_results(16)(generate_random_geology_field)


@cache_results(4)
def _get_force_field(key: str, wells_directory: Path) -> Field:
    """`wells_directory` is only part of the cache key."""
    return load_force_field(key)


def _require_open_field(key: str) -> None:
    if (is_closed := closed_field_predicate.get()) and is_closed(key):
        raise DataError(f"{BUILT_IN_TITLES[key]} is closed until a class on it reaches its reveal.")


def list_field_titles(*, is_owner: bool) -> dict[str, str]:
    """Return the title of each field that the visitor may load, by key."""
    uploads = list_uploads() if is_owner else []
    return dict(BUILT_IN_TITLES) | {
        upload.key: upload.read_title() for upload in uploads if upload.has_field()
    }


def load_field(key: str, seed: int = DEFAULT_SEED, *, is_owner: bool = False) -> Field:
    """Return the field that has `key` as its key or, failing that, as its title."""
    if key == "teaching":
        return _get_teaching_field(seed)
    if key == RANDOM_GEOLOGY_KEY:
        return _get_random_geology_field(seed)
    if key in FORCE_FIELDS:
        if not is_owner:
            _require_open_field(key)
        return _get_force_field(key, get_settings().wells_directory)
    if is_upload_key(key):
        if not is_owner:
            raise DataError(OWNER_ONLY_MESSAGE)
        return Upload(key).load_field()
    titles = list_field_titles(is_owner=is_owner)
    if is_owner:  # including uploads that have not been imported yet
        titles |= {upload.key: upload.read_title() for upload in list_uploads()}
    for candidate_key, title in titles.items():
        if title.casefold() == key.casefold():
            return load_field(candidate_key, seed, is_owner=is_owner)
    raise DataError(f"There is no field called {key}. The fields are {', '.join(titles)}.")
