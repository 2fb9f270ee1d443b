"""Let an instructor close joining, and add enrolments and assignments."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Never rebuild an SQLite table here: dropping the old one would cascade to the players.
    op.add_column(
        "classes",
        sa.Column("joining_closed", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "enrolments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("roster_id", sa.String(), nullable=False),
        sa.Column("roster_key", sa.String()),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("personal_code", sa.String(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("has_signed_in", sa.Boolean(), nullable=False),
        sa.Column("extended_due_at", sa.Double()),
        sa.UniqueConstraint("scope", "roster_key"),
        sa.UniqueConstraint("scope", "personal_code"),
        sa.UniqueConstraint("scope", "token"),
    )
    op.create_table(
        "enrolment_devices",
        sa.Column("scope", sa.String(), primary_key=True),
        sa.Column("token", sa.String(), primary_key=True),
        sa.Column(
            "enrolment",
            sa.Integer(),
            sa.ForeignKey("enrolments.id", ondelete="CASCADE"),
            nullable=False,
        ),
    )
    op.create_table(
        "assignments",
        sa.Column("code", sa.String(), primary_key=True),
        sa.Column("creation_key", sa.String(), nullable=False, unique=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("opens_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("parts", sa.String(), nullable=False),
        sa.Column("x_log", sa.String(), nullable=False),
        sa.Column("y_log", sa.String(), nullable=False),
        sa.Column("max_checks", sa.Integer(), nullable=False),
        sa.Column("max_attempts", sa.Integer(), nullable=False),
        sa.Column("is_enrolment_open", sa.Boolean(), nullable=False),
        sa.Column("field_key", sa.String(), nullable=False),
        sa.Column("field_content", sa.LargeBinary()),
    )
    op.create_table(
        "assignment_work",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column(
            "enrolment",
            sa.Integer(),
            sa.ForeignKey("enrolments.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("idempotency_key", sa.String(), nullable=False),
        sa.Column("part_key", sa.String(), nullable=False),
        sa.Column("answer", sa.String(), nullable=False),
        sa.Column("reasoning", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("score", sa.Double()),
        sa.Column("cart_score", sa.Double()),
        sa.Column("best_score", sa.Double()),
        sa.Column("mark", sa.Double()),
        sa.Column("receipt", sa.String(), nullable=False),
        sa.Column("submitted_at", sa.Double(), nullable=False),
        sa.UniqueConstraint("enrolment", "idempotency_key"),
    )
