"""A readers-writer lock that lasts until the end of a transaction."""

import zlib

from sqlalchemy import Connection, text

_LOCK_NAMESPACE = 0x0C070FF6
_LOCK_SHARED = text("SELECT pg_advisory_xact_lock_shared(:namespace, :key)")
_LOCK_EXCLUSIVE = text("SELECT pg_advisory_xact_lock(:namespace, :key)")


def acquire_lock(connection: Connection, name: str, *, shared: bool) -> None:
    """Lock `name` in a write transaction. With SQLite, that transaction already excludes others.

    PostgreSQL grants advisory locks in order of arrival. It grants a shared row lock ahead of a
    waiting exclusive one, so overlapping students would starve a change of phase.
    """
    if connection.dialect.name == "postgresql":
        parameters = {"namespace": _LOCK_NAMESPACE, "key": zlib.crc32(name.encode()) >> 1}
        connection.execute(_LOCK_SHARED if shared else _LOCK_EXCLUSIVE, parameters)
