import socket
from dataclasses import replace

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core.classroom.creation import create_classroom
from core.classroom.database import Database
from core.classroom.errors import DatabaseError
from core.classroom.models import ClassroomSettings
from core.classroom.repository import ClassroomRepository
from core.classroom.schema import metadata
from data.datasets.teaching import generate_teaching_field


def test_the_migrations_create_the_declared_schema(repository):
    with repository.database.open_connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_of_a_newer_release_is_rejected(repository, database_url):
    with repository.database.begin_transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="newer release"):
        Database(database_url)


def test_the_error_for_an_unreachable_database_omits_the_password():
    with socket.socket() as reserved_socket:
        reserved_socket.bind(("127.0.0.1", 0))  # it never listens, so connections fail
        port = reserved_socket.getsockname()[1]
        with pytest.raises(DatabaseError, match="cannot be opened") as error_info:
            Database(f"postgresql://user:s3cret@127.0.0.1:{port}/name?connect_timeout=2")
    assert "s3cret" not in str(error_info.value)


@pytest.mark.parametrize(
    ("url", "expected_message"), [("x", "look like"), ("sqlite://", "an SQLite file")]
)
def test_a_malformed_or_in_memory_url_is_rejected(url, expected_message):
    with pytest.raises(DatabaseError, match=expected_message):
        Database(url)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "expected_message"),
    [
        ("ascii", "OWNER ascii ENCODING 'SQL_ASCII' TEMPLATE template0", "encoding SQL_ASCII"),
        ("guest", "", "may not create or alter the class tables"),
    ],
)
def test_an_unsuitable_postgresql_database_is_explained(
    postgresql_url, name, options, expected_message
):
    with psycopg.connect(f"{postgresql_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {name} LOGIN")
        connection.execute(f"CREATE DATABASE {name} {options}")
    with pytest.raises(DatabaseError, match=expected_message):
        Database(f"{postgresql_url.replace('test@', f'{name}@')}/{name}")


def test_a_deleted_class_is_in_no_file_of_the_database(empty_home):
    def count_files_with(text):
        return sum(text in path.read_bytes() for path in empty_home.glob("classes.db*"))

    repository = ClassroomRepository()
    field = replace(generate_teaching_field(sample_count=100), key="files", title="Secret field")
    classroom = create_classroom(repository, ClassroomSettings(title="Secret class"), field)
    repository.add_student(classroom.code, "token", "Secret name")
    assert all(map(count_files_with, [b"Secret field", b"Secret class", b"Secret name"]))
    repository.delete_classroom(classroom.code)
    assert count_files_with(b"Secret") == 0
    repository.close()
