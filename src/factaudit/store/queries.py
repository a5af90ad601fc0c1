"""Questions about many runs."""

import datetime as dt
import re

import sqlalchemy as sa

from factaudit.report import Model
from factaudit.store.database import Database, storable
from factaudit.store.runs import NAME_LENGTH, RunSummary, fold
from factaudit.store.schema import mentions, now, records, runs

_MOST_WORDS = 20
_MARKS = '"“”„«»「」『』'
_TERM = re.compile(rf"[{_MARKS}]([^{_MARKS}]+)[{_MARKS}]|([^\s{_MARKS}]+)")
_MOST_ROWS = 2**31 - 1


class Day(Model):
    """The runs that were done, of those begun on one day (UTC)."""

    date: dt.date
    runs: int
    quality: float | None
    """The mean, over the runs that have one."""
    claims: int
    flagged: int
    dollars: float


class Total(Model):
    """The stored runs of one command and status."""

    command: str
    status: str
    runs: int
    dollars: float
    seconds: float
    oldest: dt.datetime


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def search(
        self,
        text: str | None = None,
        *,
        command: str | None = None,
        status: str | None = None,
        verdict: str | None = None,
        entity: str | None = None,
        previous_id: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> list[RunSummary]:
        """Newest first, the runs whose text holds every word and quoted phrase of `text`.

        `verdict` is the final one. `entity` is a name or a Wikidata id.
        """
        exact = {"command": command, "status": status, "previous_id": previous_id}
        query = sa.select(runs).filter_by(**{name: storable(value) for name, value in exact.items() if value})
        if verdict:
            query = query.where(sa.func.coalesce(runs.c.final_verdict, runs.c.verdict) == storable(verdict))
        if words := _terms(fold(text or ""))[:_MOST_WORDS]:
            found = (records.c.search_text.contains(word[:NAME_LENGTH], autoescape=True) for word in words)
            query = query.join(records).where(*found)
        if entity:
            mentioning = sa.select(mentions.c.run_id).where(mentions.c.name == fold(entity)[:NAME_LENGTH])
            query = query.where(runs.c.id.in_(mentioning))
        query = query.order_by(runs.c.created_at.desc(), runs.c.id)
        with self._database.reading() as connection:
            rows = connection.execute(query.limit(min(limit, _MOST_ROWS)).offset(min(offset, _MOST_ROWS)))
            return [RunSummary.model_validate(dict(row)) for row in rows.mappings()]

    def trend(self, days: int = 90) -> list[Day]:
        """Oldest first, leaving out days without a run."""
        date = sa.func.date(runs.c.created_at).label("date")
        sums = (sa.func.sum(column).label(column.name) for column in (runs.c.claims, runs.c.flagged, runs.c.dollars))
        query = (
            sa.select(date, sa.func.count().label("runs"), sa.func.avg(runs.c.quality).label("quality"), *sums)
            .where(runs.c.status == "done", runs.c.created_at >= now() - dt.timedelta(days=days))
            .group_by(date)
            .order_by(date)
        )
        with self._database.reading() as connection:
            return [Day.model_validate(dict(row)) for row in connection.execute(query).mappings()]

    def totals(self) -> list[Total]:
        query = sa.select(
            runs.c.command,
            runs.c.status,
            sa.func.count().label("runs"),
            sa.func.sum(runs.c.dollars).label("dollars"),
            sa.func.coalesce(sa.func.sum(runs.c.seconds), 0).label("seconds"),
            sa.func.min(runs.c.created_at).label("oldest"),
        ).group_by(runs.c.command, runs.c.status)
        with self._database.reading() as connection:
            return [Total.model_validate(dict(row)) for row in connection.execute(query).mappings()]


def _terms(query: str) -> list[str]:
    """Quotation marks join words into a phrase, and are not themselves looked for."""
    return [(phrase or word).strip(" '‘’") for phrase, word in _TERM.findall(query)]
