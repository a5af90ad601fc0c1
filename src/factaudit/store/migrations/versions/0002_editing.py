"""Runs that follow each other, the verdict after waivers, uploaded files, and browsers' sessions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("runs", sa.Column("final_verdict", sa.Text))
    op.add_column("runs", sa.Column("checked_nothing", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("runs", sa.Column("previous_id", sa.Text))
    op.create_index("ix_runs_previous_id", "runs", ["previous_id"])
    op.create_table(
        "uploads",
        sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "sessions", sa.Column("id", sa.Text, primary_key=True), sa.Column("ends_at", sa.DateTime, nullable=False)
    )
