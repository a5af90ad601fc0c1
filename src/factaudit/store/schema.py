"""The schema. A change here needs a file in migrations/versions, and its number in `REVISION`."""

import datetime as dt

import sqlalchemy as sa

REVISION = "0002"
VERSION_TABLE = "schema_revision"


class Utc(sa.TypeDecorator[dt.datetime]):
    """Kept without a zone, so that SQLite and every PostgreSQL session agree on what day it was."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, dialect: sa.Dialect) -> dt.datetime | None:
        return value and value.astimezone(dt.UTC).replace(tzinfo=None)

    def process_result_value(self, value: dt.datetime | None, dialect: sa.Dialect) -> dt.datetime | None:
        return value and value.replace(tzinfo=dt.UTC)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def _run_id() -> sa.Column[str]:
    return sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)


def _blob() -> sa.Column[str]:
    return sa.Column("sha256", sa.Text, sa.ForeignKey("blobs.sha256"), nullable=False, index=True)


# SQLite can alter a constraint only if it has a name.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# Small rows, which lists and status calls read. Whatever is long lies in `records`.
runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("command", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("created_at", Utc, nullable=False, index=True),
    sa.Column("started_at", Utc),
    sa.Column("finished_at", Utc),
    sa.Column("verdict", sa.Text),
    sa.Column("confidence", sa.Double),
    sa.Column("truth", sa.Integer),
    sa.Column("quality", sa.Double),
    sa.Column("claims", sa.Integer, nullable=False, default=0),
    sa.Column("flagged", sa.Integer, nullable=False, default=0),
    sa.Column("dollars", sa.Double, nullable=False, default=0.0),
    sa.Column("seconds", sa.Double),
    sa.Column("error", sa.Text),
    sa.Column("idempotency_key", sa.Text, unique=True),
    sa.Column("worker", sa.Text),
    sa.Column("crashes", sa.Integer, nullable=False, default=0),
    sa.Column("final_verdict", sa.Text),  # null until an editor decides something
    sa.Column("checked_nothing", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("previous_id", sa.Text, index=True),
)

records = sa.Table(
    "records",
    metadata,
    _run_id(),
    sa.Column("search_text", sa.Text, nullable=False),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("report", sa.Text),
)

# Pages and replies by their hash, so that what many runs read is kept once.
blobs = sa.Table(
    "blobs",
    metadata,
    sa.Column("sha256", sa.Text, primary_key=True),
    sa.Column("content", sa.Text, nullable=False),
)

pages = sa.Table(
    "pages",
    metadata,
    _run_id(),
    sa.Column("source_id", sa.Text, primary_key=True),
    _blob(),
    sa.Column("listed", sa.Boolean, nullable=False),
)

journal = sa.Table(
    "journal",
    metadata,
    _run_id(),
    sa.Column("key", sa.Text, primary_key=True, index=True),
    _blob(),
    sa.Column("received_at", Utc, nullable=False),
    sa.Column("shared", sa.Boolean, nullable=False),
)

events = sa.Table(
    "events",
    metadata,
    _run_id(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("event", sa.Text, nullable=False),
)

mentions = sa.Table("mentions", metadata, _run_id(), sa.Column("name", sa.Text, primary_key=True, index=True))

decisions = sa.Table(
    "decisions",
    metadata,
    _run_id(),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("target", sa.Text, primary_key=True),
    sa.Column("decision", sa.Text, nullable=False),
    sa.Column("decided_at", Utc, nullable=False),
)

uploads = sa.Table("uploads", metadata, _run_id(), sa.Column("content", sa.LargeBinary, nullable=False))

sessions = sa.Table(
    "sessions", metadata, sa.Column("id", sa.Text, primary_key=True), sa.Column("ends_at", Utc, nullable=False)
)

# The two tables below hold seconds since 1970 by the database's clock, which all workers share.
workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("alive_until", sa.Double, nullable=False),
)

rates = sa.Table(
    "rates",
    metadata,
    sa.Column("service", sa.Text, primary_key=True),
    sa.Column("recent_calls", sa.JSON, nullable=False),
    sa.Column("held_until", sa.Double, nullable=False),
)
