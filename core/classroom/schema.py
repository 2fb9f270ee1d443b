"""The tables of the class database. A change here needs a migration; a test compares the two.

Table and column names are part of the stored format. `rows.py` maps them to attributes.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
    false,
)

metadata = MetaData()

classes = Table(
    "classes",
    metadata,
    Column("code", String, primary_key=True),
    Column("invite", String, nullable=False),  # the secret token in the QR code
    Column("pulse", String, nullable=False, unique=True),  # the key in /status/KEY
    Column("version", Integer, nullable=False),  # incremented by each change that students see
    Column("title", String, nullable=False),
    Column("source", String, nullable=False),  # the key of the field that was copied
    Column("x", String, nullable=False),
    Column("y", String, nullable=False),
    Column("cutoffs", Integer, nullable=False),
    Column("checks", Integer, nullable=False),
    Column("minutes", Integer, nullable=False),  # 0 for no timer
    Column("best", String, nullable=False),  # the layout of the optimal tree
    Column("best_proven", Boolean, nullable=False),
    Column("phase", Integer, nullable=False),
    Column("closes_at", Double),  # every time is a Unix timestamp
    Column("spotlight", Integer),  # the id of the player whose entry is projected
    Column("created_at", Double, nullable=False),
    Column("joining_closed", Boolean, nullable=False, server_default=false()),
)

# Each class stores a copy of its field, which outlives the upload and is available to every server.
class_fields = Table(
    "class_fields",
    metadata,
    Column("code", ForeignKey("classes.code", ondelete="CASCADE"), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", ForeignKey("classes.code", ondelete="CASCADE"), nullable=False),
    Column("token", String, nullable=False),  # a hash of the browser's cookie
    Column("name", String, nullable=False),
    Column("name_key", String),  # from `compute_name_key`; null once the player is removed
    Column("depth", Integer),  # one of DEPTH_OPTIONS
    UniqueConstraint("code", "token"),
    UniqueConstraint("code", "name_key"),
)

checks = Table(
    "checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player", ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("layout", String, nullable=False),
    Column("training", Double, nullable=False),
    Column("validation", Double, nullable=False),
    UniqueConstraint("player", "layout"),
)

# Append-only. A player's entry is their row with the highest id.
submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player", ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("nonce", String, nullable=False),  # the idempotency key, then the layout
    Column("receipt", String, nullable=False),
    Column("layout", String, nullable=False),
    Column("reason", String, nullable=False),
    Column("training", Double, nullable=False),
    Column("validation", Double, nullable=False),
    Column("blind", Double),
    Column("submitted_at", Double, nullable=False),
    UniqueConstraint("player", "nonce"),
)

wrong_codes = Table(
    "wrong_codes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("minute", BigInteger, nullable=False),
    Column("address", String, nullable=False),
    Column("token", String, nullable=False),
)

# The tables below name their columns as the models name their attributes.

enrolments = Table(
    "enrolments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("scope", String, nullable=False),  # the code of a class or of an assignment
    Column("roster_id", String, nullable=False),
    Column("roster_key", String),  # from `compute_name_key`; null if `roster_id` is empty
    Column("name", String, nullable=False),
    Column("personal_code", String, nullable=False),
    Column("token", String, nullable=False),  # in a class, equal to players.token
    Column("seed", BigInteger, nullable=False),
    Column("has_signed_in", Boolean, nullable=False),
    Column("extended_due_at", Double),
    UniqueConstraint("scope", "roster_key"),
    UniqueConstraint("scope", "personal_code"),
    UniqueConstraint("scope", "token"),
)

enrolment_devices = Table(
    "enrolment_devices",
    metadata,
    Column("scope", String, primary_key=True),
    Column("token", String, primary_key=True),  # a hash of the browser's cookie
    Column("enrolment", ForeignKey("enrolments.id", ondelete="CASCADE"), nullable=False),
)

assignments = Table(
    "assignments",
    metadata,
    Column("code", String, primary_key=True),
    Column("creation_key", String, nullable=False, unique=True),  # a hashed idempotency key
    Column("title", String, nullable=False),
    Column("time_zone", String, nullable=False),  # an IANA name
    Column("opens_at", Double, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("parts", String, nullable=False),  # comma-separated keys
    Column("x_log", String, nullable=False),
    Column("y_log", String, nullable=False),
    Column("max_checks", Integer, nullable=False),
    Column("max_attempts", Integer, nullable=False),
    Column("is_enrolment_open", Boolean, nullable=False),
    Column("field_key", String, nullable=False),
    Column("field_content", LargeBinary),  # null if each student's seed generates their field
)

# Append-only: checks and attempts, with the scores that each was marked against.
assignment_work = Table(
    "assignment_work",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("enrolment", ForeignKey("enrolments.id", ondelete="CASCADE"), nullable=False),
    Column("idempotency_key", String, nullable=False),
    Column("part_key", String, nullable=False),
    Column("answer", String, nullable=False),
    Column("reasoning", String, nullable=False),
    Column("question", String, nullable=False),
    Column("score", Double),
    Column("cart_score", Double),
    Column("best_score", Double),
    Column("mark", Double),  # null for a check
    Column("receipt", String, nullable=False),
    Column("submitted_at", Double, nullable=False),
    UniqueConstraint("enrolment", "idempotency_key"),
)
