"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sa.Column("started_at", sa.DateTime),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("verdict", sa.Text),
        sa.Column("confidence", sa.Double),
        sa.Column("truth", sa.Integer),
        sa.Column("quality", sa.Double),
        sa.Column("claims", sa.Integer, nullable=False),
        sa.Column("flagged", sa.Integer, nullable=False),
        sa.Column("dollars", sa.Double, nullable=False),
        sa.Column("seconds", sa.Double),
        sa.Column("error", sa.Text),
        sa.Column("idempotency_key", sa.Text, unique=True),
        sa.Column("worker", sa.Text),
        sa.Column("crashes", sa.Integer, nullable=False),
    )
    op.create_table(
        "blobs", sa.Column("sha256", sa.Text, primary_key=True), sa.Column("content", sa.Text, nullable=False)
    )
    _create_part_of_run(
        "records",
        sa.Column("search_text", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("report", sa.Text),
    )
    _create_part_of_run(
        "pages",
        sa.Column("source_id", sa.Text, primary_key=True),
        sa.Column("sha256", sa.Text, sa.ForeignKey("blobs.sha256"), nullable=False, index=True),
        sa.Column("listed", sa.Boolean, nullable=False),
    )
    _create_part_of_run(
        "journal",
        sa.Column("key", sa.Text, primary_key=True, index=True),
        sa.Column("sha256", sa.Text, sa.ForeignKey("blobs.sha256"), nullable=False, index=True),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Column("shared", sa.Boolean, nullable=False),
    )
    _create_part_of_run(
        "events",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("event", sa.Text, nullable=False),
    )
    _create_part_of_run("mentions", sa.Column("name", sa.Text, primary_key=True, index=True))
    _create_part_of_run(
        "decisions",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("target", sa.Text, primary_key=True),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("decided_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "workers", sa.Column("id", sa.Text, primary_key=True), sa.Column("alive_until", sa.Double, nullable=False)
    )
    op.create_table(
        "rates",
        sa.Column("service", sa.Text, primary_key=True),
        sa.Column("recent_calls", sa.JSON, nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
    )


def _create_part_of_run(name: str, *columns: sa.schema.SchemaItem) -> None:
    run_id = sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    op.create_table(name, run_id, *columns)
