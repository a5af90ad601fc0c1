"""Long texts that several runs may share, kept once under their hash."""

import hashlib
from collections.abc import Sequence

import sqlalchemy as sa

from factaudit.store.database import upsert
from factaudit.store.schema import blobs, journal, pages

LOCK = "blobs"
"""Transactions that keep or drop blobs take turns, so that none drops what another is about to refer to."""


def keep(connection: sa.Connection, contents: Sequence[str]) -> list[str]:
    """Store `contents`, and return the hash of each."""
    hashes = [hashlib.sha256(content.encode()).hexdigest() for content in contents]
    by_hash = dict(zip(hashes, contents, strict=True))
    upsert(connection, blobs, [{"sha256": key, "content": content} for key, content in by_hash.items()])
    return hashes


def used_by(connection: sa.Connection, run_id: str) -> list[str]:
    parts = (sa.select(table.c.sha256).where(table.c.run_id == run_id) for table in (pages, journal))
    return list(connection.scalars(sa.union(*parts)))


def drop_unused(connection: sa.Connection, hashes: Sequence[str]) -> None:
    if hashes:
        unused = [~sa.exists().where(table.c.sha256 == blobs.c.sha256) for table in (pages, journal)]
        statement = sa.delete(blobs).where(blobs.c.sha256 == sa.bindparam("hash"), *unused)
        connection.execute(statement, [{"hash": key} for key in hashes])
