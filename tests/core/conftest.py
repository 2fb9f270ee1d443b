"""An empty database, in SQLite and, if it is installed, in PostgreSQL."""

import secrets

import psycopg
import pytest

from tests.helpers.postgresql import run_postgresql_server


@pytest.fixture(scope="session")
def postgresql_url():
    with run_postgresql_server() as url:
        yield url


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    """The URL of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'classes.db'}"
    server_url, name = request.getfixturevalue("postgresql_url"), f"test_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url}/{name}"
