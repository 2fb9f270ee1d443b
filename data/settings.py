"""Configuration from environment variables. No other module reads `CUTOFFS_*` settings."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    """The application's configuration.

    Attributes
    ----------
    home_directory
        `CUTOFFS_HOME`, or the platform's directory for a user's application data.
    wells_directory
        `CUTOFFS_WELLS`, or `force2020` in `home_directory`. Holds the FORCE 2020 LAS files.
    owner_key
        `CUTOFFS_KEY`, or None if the key is to be generated and kept in `home_directory`.
    database_url
        `CUTOFFS_DATABASE`, or None for an SQLite file in `home_directory`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    home_directory: Path
    wells_directory: Path
    # Both can hold a secret, so neither appears in `repr`.
    owner_key: str | None = Field(default=None, repr=False)
    database_url: str | None = Field(default=None, repr=False)


def get_settings() -> Settings:
    """Read the settings from the current environment. An empty variable counts as unset."""
    home_directory = Path(
        os.environ.get("CUTOFFS_HOME") or user_data_path("cutoffs", appauthor=False)
    ).expanduser()
    wells_directory = Path(os.environ.get("CUTOFFS_WELLS") or home_directory / "force2020")
    return Settings(
        home_directory=home_directory,
        wells_directory=wells_directory.expanduser(),
        owner_key=os.environ.get("CUTOFFS_KEY") or None,
        database_url=os.environ.get("CUTOFFS_DATABASE") or None,
    )
