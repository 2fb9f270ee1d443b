"""Errors of the class database. Importing this module does not import SQLAlchemy."""

from data.errors import UserError


class DatabaseError(UserError):
    """The database URL is invalid, or the database cannot be opened or migrated."""
