"""Connect to the class database, and migrate it to the current schema."""

import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from sqlite3 import Connection as SqliteConnection

import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import exc

from core.classroom.errors import DatabaseError
from data.settings import get_settings
from data.storage.atomic import report_write_errors
from data.storage.home import PRIVATE_FILE_MODE, create_private_directory, maintain_home_directory

_logger = logging.getLogger(__name__)

_MIGRATIONS_DIRECTORY = Path(__file__).parent / "migrations"
_MIGRATION_LOCK_ID = 0x0C070FF5
_PRIVILEGE_SQLSTATES = ("42501", "3F000")  # insufficient privilege; no usable schema
_SQLITE_PRAGMAS = (
    "busy_timeout = 20000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


def _create_default_url() -> sql.URL:
    path = get_settings().home_directory / "classes.db"
    with report_write_errors(path):
        create_private_directory(path.parent)
    maintain_home_directory()
    return sql.URL.create("sqlite", database=str(path))


def _create_private_file(path: Path) -> None:
    """Create `path` if it is missing. SQLite gives its WAL the permissions of this file."""
    with suppress(OSError):  # connecting reports any failure
        path.touch(PRIVATE_FILE_MODE, exist_ok=False)


def _parse_url(text: str) -> sql.URL:
    """Return the URL in `text`. No error message repeats it, because it may hold a password."""
    try:
        url = sql.make_url(text)
    except (exc.ArgumentError, ValueError) as error:
        raise DatabaseError(
            "The database URL should look like postgresql://user:password@host/name."
        ) from error
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    backend = url.get_backend_name()
    is_sqlite_file = backend == "sqlite" and url.database not in (None, "", ":memory:")
    if not is_sqlite_file and backend != "postgresql":
        raise DatabaseError("The database must be PostgreSQL or an SQLite file.")
    return url


def _configure_sqlite(connection: SqliteConnection, connection_record: object) -> None:
    connection.isolation_level = None  # `Database.begin_transaction` issues BEGIN itself
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _require_utf8(connection: sql.Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding != "UTF8":
        raise DatabaseError(
            f"The class database has the encoding {encoding}, but names need UTF8. Create it with: "
            "CREATE DATABASE cutoffs ENCODING 'UTF8' TEMPLATE template0"
        )


def _describe_open_error(error: Exception) -> str:
    driver_error = getattr(error, "orig", error)
    cause = str(driver_error).partition("\n")[0]
    if getattr(driver_error, "sqlstate", None) not in _PRIVILEGE_SQLSTATES:
        return f"The class database cannot be opened: {cause}"
    return (
        f"The role in the database URL may not create or alter the class tables: {cause}. Make it "
        "the owner of the database and of any tables in it: ALTER DATABASE cutoffs OWNER TO ROLE"
    )


class Database:
    """The SQLite file or PostgreSQL database at `url`, by default a file in CUTOFFS_HOME."""

    def __init__(self, url: str | None = None) -> None:
        parsed_url = _parse_url(url) if url else _create_default_url()
        self.is_sqlite = parsed_url.get_backend_name() == "sqlite"
        self.engine = sql.create_engine(
            parsed_url,
            pool_size=10,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
            # Otherwise psycopg returns bytes from SQL_ASCII, and fails before the check below.
            connect_args={} if self.is_sqlite else {"client_encoding": "utf8"},
        )
        self._write_lock: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            # SQLite makes a second writer sleep and retry. Blocking on a lock is much faster.
            self._write_lock = threading.Lock()
            _create_private_file(Path(str(parsed_url.database)))
            sql.event.listen(self.engine, "connect", _configure_sqlite)
        try:
            self._run_migrations()
        except DatabaseError:
            self.close()
            raise
        except CommandError as error:
            self.close()
            raise DatabaseError(
                "The class database belongs to a newer release of Cutoffs."
            ) from error
        except (ConnectionError, exc.DBAPIError) as error:
            self.close()
            raise DatabaseError(_describe_open_error(error)) from error
        self.erase_deleted_rows()  # after a crash, or a release that did not erase them

    def close(self) -> None:
        """Close the pooled connections."""
        self.engine.dispose()

    @contextmanager
    def open_connection(self) -> Iterator[sql.Connection]:
        """Raise ConnectionError if the database is unreachable, so that the browser retries."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.OperationalError as error:
            raise ConnectionError(str(error.orig)) from error

    @contextmanager
    def begin_transaction(self) -> Iterator[sql.Connection]:
        """Yield a write transaction, which is durable once the block exits.

        SQLite's lock covers the whole file. With PostgreSQL, callers lock the rows they rely on.
        """
        with self._write_lock, self.open_connection() as connection, connection.begin():
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def erase_deleted_rows(self) -> None:
        """Rewrite an SQLite file and empty its WAL, which both keep the bytes of deleted rows."""
        if not self.is_sqlite:
            return
        with self._write_lock, self.open_connection() as connection:
            for statement in "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)":
                try:
                    connection.exec_driver_sql(statement).close()
                except exc.OperationalError as error:  # a full disk; the next call retries
                    _logger.warning("%s failed on the class database: %s", statement, error.orig)

    def _run_migrations(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS_DIRECTORY).replace("%", "%%"))
        with self.begin_transaction() as connection:
            if not self.is_sqlite:
                _require_utf8(connection)
                # Several servers may start concurrently.
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_MIGRATION_LOCK_ID)))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
