"""An example submission, and direct reads of the class database."""

from core.classroom.models import Submission

SUBMISSION = Submission(
    receipt="R-1",
    layout="x60_o_o",
    reasoning="clean sand",
    training_score=0.5,
    validation_score=0.4,
    blind_score=0.3,
    submitted_at=1.0,
)


def read_table(repository, table_name):
    """Return every row of the table as a dict, without the repository's own queries."""
    with repository.database.open_connection() as connection:
        result = connection.exec_driver_sql(f"SELECT * FROM {table_name}")
        return [dict(row) for row in result.mappings()]
