"""The owner's key: the secret that unlocks uploads and the instructor's pages."""

import contextlib
import secrets

from data.errors import UserError
from data.settings import get_settings
from data.storage.home import PRIVATE_FILE_MODE, create_private_directory, maintain_home_directory

_MIN_KEY_LENGTH = 16


class OwnerKeyError(UserError):
    """The owner's key is too short, or its file cannot be written."""


def load_owner_key() -> str:
    """Return CUTOFFS_KEY, or else a generated key, kept in a file that only this user can read."""
    settings = get_settings()
    maintain_home_directory()
    if settings.owner_key:
        if len(settings.owner_key) < _MIN_KEY_LENGTH:
            raise OwnerKeyError(f"CUTOFFS_KEY must be at least {_MIN_KEY_LENGTH} characters long.")
        return settings.owner_key
    path = settings.home_directory / "owner-key"
    try:
        create_private_directory(path.parent)
        with contextlib.suppress(FileExistsError):
            path.touch(PRIVATE_FILE_MODE, exist_ok=False)
        if not (key := path.read_text().strip()):
            key = secrets.token_urlsafe(24)
            path.write_text(key)
    except OSError as error:
        raise OwnerKeyError(
            f"Cannot write to {settings.home_directory}: {error.strerror}. Set CUTOFFS_HOME."
        ) from error
    return key
