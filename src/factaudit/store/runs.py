"""Runs: adding one, ending it, reading it back and deleting it."""

import datetime as dt
import json
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any, Literal, Self, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError, model_validator

from factaudit.errors import InputError, StorageError
from factaudit.report import ACCUSING, Command, Document, Model, Page, Report, Verdict
from factaudit.store import blobs, schema
from factaudit.store.database import Database, storable, upsert
from factaudit.store.journal import Entry, write_entries
from factaudit.store.request import Request
from factaudit.store.schema import now, records, runs

RunStatus = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED = ("queued", "running")

SERIES = "series "
"""The start of the journal's key that companion runs have in common."""

TITLE_LENGTH = 120
NAME_LENGTH = 200

Stored = TypeVar("Stored", bound=BaseModel)


class UnknownRun(InputError):
    def __init__(self, run_id: str) -> None:
        super().__init__(f"There is no run {run_id[:40]!r}. `factaudit history` lists the stored ones.")


class NoReport(InputError):
    def __init__(self, run: "RunSummary") -> None:
        state = {"failed": "failed", "cancelled": "was cancelled"}.get(run.status, f"is still {run.status}")
        remedy = run.error or ("Run it again." if run.finished else "Ask again later.")
        super().__init__(f"The run {run.id} {state}, so it has no report. {remedy}")


class RunSummary(Model):
    id: str
    command: Command
    status: RunStatus
    title: str
    """The text's title, else its start."""
    created_at: dt.datetime
    started_at: dt.datetime | None = None
    finished_at: dt.datetime | None = None
    previous_id: str | None = None
    """The run whose text this one checks again."""
    verdict: Verdict | None = None
    """As it was checked."""
    final_verdict: Verdict | None = None
    """The verdict that holds now: `verdict`, unless editors' waivers have changed it."""
    checked_nothing: bool = False
    """It passed only because the text had nothing to check."""
    confidence: float | None = None
    truth: int | None = None
    quality: float | None = None
    claims: int = 0
    flagged: int = 0
    """Claims found false, inaccurate or disputed."""
    dollars: float = 0.0
    seconds: float | None = None
    error: str | None = None
    """Why the run failed, in one line."""

    @model_validator(mode="after")
    def _has_final_verdict(self) -> Self:
        self.final_verdict = self.verdict and (self.final_verdict or self.verdict)
        return self

    @property
    def finished(self) -> bool:
        return self.status not in UNFINISHED


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(
        self, run_id: str, request: Request, report: Report, pages: Iterable[Page], journal: Mapping[str, Entry]
    ) -> None:
        """Store a whole run at once."""
        started = now() - dt.timedelta(seconds=report.usage.seconds)
        with self._database.writing(alone_at=blobs.LOCK) as connection:
            insert_run(connection, run_id, request, created_at=started, started_at=started)
            write_entries(connection, run_id, journal)
            _finish(connection, run_id, report, pages)

    def save_stopped(self, run_id: str, request: Request, journal: Mapping[str, Entry], error: str = "") -> None:
        """Store a run that failed with `error`, or else was cancelled, for the sake of the replies that it paid for."""
        with self._database.writing(alone_at=blobs.LOCK) as connection:
            insert_run(connection, run_id, request)
            write_entries(connection, run_id, journal)
            end_run(connection, run_id, "failed" if error else "cancelled", error)

    def finish(self, run_id: str, report: Report, pages: Iterable[Page] = ()) -> bool:
        """Give a job its report. Only a run's first ending counts: False if it had ended, or is gone."""
        with self._database.writing(alone_at=blobs.LOCK) as connection:
            return _finish(connection, run_id, report, pages)

    def fail(self, run_id: str, error: str) -> bool:
        with self._database.writing() as connection:
            return end_run(connection, run_id, "failed", error)

    def cancel(self, run_id: str) -> bool:
        with self._database.writing() as connection:
            return end_run(connection, run_id, "cancelled")

    def summary(self, run_id: str) -> RunSummary:
        with self._database.reading() as connection:
            return read_summary(connection, run_id)

    def request(self, run_id: str) -> Request:
        return parse(Request, self._record(records.c.request, run_id))

    def report(self, run_id: str) -> Report | None:
        """None unless the run is done."""
        text = self._record(records.c.report, run_id)
        return None if text is None else parse(Report, text)

    def finished_report(self, run_id: str) -> Report:
        """The report, or `NoReport` with the reason."""
        run = self.summary(run_id)
        if run.status == "done":
            return parse(Report, self._record(records.c.report, run_id))
        raise NoReport(run)

    def pages(self, run_id: str, *, unlisted: bool = False) -> list[Page]:
        """The pages behind the report's sources; with `unlisted`, also those of its libraries that it passed over."""
        query = (
            sa.select(schema.blobs.c.content)
            .join_from(schema.pages, schema.blobs)
            .where(schema.pages.c.run_id == run_id, sa.true() if unlisted else schema.pages.c.listed)
            .order_by(schema.pages.c.source_id)
        )
        with self._database.reading() as connection:
            read_summary(connection, run_id)
            return [parse(Page, content) for content in connection.scalars(query)]

    def with_companions(self, run_id: str) -> list[str]:
        """The ids of all the runs that one `--fix` or `--watch` made of this run's draft, with its own."""
        journal = schema.journal.c
        with self._database.reading() as connection:
            read_summary(connection, run_id)
            own = sa.select(journal.key).where(journal.run_id == run_id, journal.key.startswith(SERIES))
            others = sa.select(journal.run_id).where(journal.key.in_(own)).order_by(journal.received_at)
            return list(connection.scalars(others)) or [run_id]

    def evidence_paths(self, run_id: str) -> list[str]:
        """Empty for a run whose request is damaged, which must still be possible to delete."""
        try:
            return list(self.request(run_id).options.get("evidence", ()))
        except StorageError:
            return []

    def page(self, run_id: str, source_id: str) -> Page | None:
        """The page behind one of the report's sources."""
        query = sa.select(schema.blobs.c.content).join_from(schema.pages, schema.blobs)
        is_it = (schema.pages.c.run_id == storable(run_id), schema.pages.c.source_id == storable(source_id))
        with self._database.reading() as connection:
            content = connection.scalar(query.where(*is_it, schema.pages.c.listed))
        return parse(Page, content) if content else None

    def upload(self, run_id: str) -> bytes | None:
        """The uploaded file that the run's text was read from. None for any other input, and once it was edited."""
        query = sa.select(schema.uploads.c.content).where(schema.uploads.c.run_id == storable(run_id))
        with self._database.reading() as connection:
            content: bytes | None = connection.scalar(query)
        return content

    def delete(self, run_id: str) -> None:
        """Remove everything of a run. A page or reply that another run read too stays with that run."""
        with self._database.writing(alone_at=blobs.LOCK) as connection:
            read_summary(connection, run_id)
            hashes = blobs.used_by(connection, run_id)
            connection.execute(sa.update(runs).where(runs.c.previous_id == run_id), {"previous_id": None})
            connection.execute(sa.delete(runs).where(runs.c.id == run_id))
            blobs.drop_unused(connection, hashes)
        self._database.forget_deleted()

    def _record(self, column: sa.ColumnElement[str], run_id: str) -> str:
        with self._database.reading() as connection:
            row = connection.execute(sa.select(column).where(records.c.run_id == storable(run_id))).first()
        if row is None:
            raise UnknownRun(run_id)
        return row[0]


def read_summary(connection: sa.Connection, run_id: str, *, lock: bool = False) -> RunSummary:
    query = sa.select(runs).where(runs.c.id == storable(run_id))
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    if row is None:
        raise UnknownRun(run_id)
    return RunSummary.model_validate(dict(row))


def find_by_key(connection: sa.Connection, key: str) -> tuple[str, Request] | None:
    query = sa.select(runs.c.id, records.c.request).join_from(runs, records).where(runs.c.idempotency_key == key)
    row = connection.execute(query).first()
    return (row.id, parse(Request, row.request)) if row else None


def count_queued(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).where(runs.c.status == "queued")).scalar_one()


def insert_run(connection: sa.Connection, run_id: str, request: Request, **columns: Any) -> None:
    case = request.case
    document = request.document or Document(title=case.title, text=case.text or "", url=case.url, path=case.file)
    row = {"id": run_id, "command": case.command, "status": "queued", "title": _title(document), "created_at": now()}
    connection.execute(sa.insert(runs), row | {"previous_id": request.previous_id} | columns)
    connection.execute(
        sa.insert(records),
        {"run_id": run_id, "search_text": _search_text(document, case.id), "request": dump(request)},
    )


def end_run(connection: sa.Connection, run_id: str, status: RunStatus, error: str = "", **columns: Any) -> bool:
    ending = {"status": status, "finished_at": now(), "error": storable(error) or None, **columns}
    unfinished = sa.update(runs).where(runs.c.id == storable(run_id), runs.c.status.in_(UNFINISHED))
    return connection.execute(unfinished, ending).rowcount == 1


def dump(model: BaseModel) -> str:
    """As `model_dump_json`, which would refuse a text that holds half a surrogate pair."""
    return storable(json.dumps(model.model_dump(mode="json"), ensure_ascii=False, separators=(",", ":")))


def parse(kind: type[Stored], text: str) -> Stored:
    try:
        return kind.model_validate_json(text)
    except ValidationError:
        raise StorageError(
            "A stored run is damaged, or was written by a newer factaudit. Upgrade factaudit, or delete the run."
        ) from None


def fold(text: str) -> str:
    """The form in which text is searched. It is made here because SQLite knows letter case for ASCII only."""
    return " ".join(storable(text).casefold().split())


def _finish(connection: sa.Connection, run_id: str, report: Report, pages: Iterable[Page]) -> bool:
    if not end_run(connection, run_id, "done", **_figures(report)):
        return False
    connection.execute(
        sa.update(records).where(records.c.run_id == run_id),
        {"search_text": _search_text(report.document, report.id), "report": dump(report)},
    )
    by_id = {page.source_id: page for page in pages}
    hashes = blobs.keep(connection, [dump(page) for page in by_id.values()])
    listed = {source.id for source in report.sources}
    rows = [
        {"run_id": run_id, "source_id": source_id, "sha256": sha256, "listed": source_id in listed}
        for source_id, sha256 in zip(by_id, hashes, strict=True)
    ]
    upsert(connection, schema.pages, rows)
    upsert(connection, schema.mentions, [{"run_id": run_id, "name": name} for name in _names(report)])
    return True


def _figures(report: Report) -> dict[str, Any]:
    return {
        "title": _title(report.document),
        "verdict": report.verdict,
        "checked_nothing": report.checked_nothing,
        "confidence": report.confidence,
        "truth": report.truth,
        "quality": report.scores.quality,
        "claims": len(report.claims),
        "flagged": sum(claim.verdict in ACCUSING | {"disputed"} for claim in report.claims),
        "dollars": report.usage.dollars,
        "seconds": report.usage.seconds,
    }


def _names(report: Report) -> set[str]:
    entities = (entity for claim in report.claims for entity in claim.entities)
    names = (name for entity in entities for name in (entity.text, entity.context_match, entity.wikidata_id))
    return {fold(name)[:NAME_LENGTH] for name in names if name}


def _title(document: Document) -> str:
    start = document.title or document.text.lstrip("# \r\n") or document.url or PurePath(document.path or "").name
    line = " ".join(storable(start[: 4 * TITLE_LENGTH]).split())
    return line if len(line) <= TITLE_LENGTH else line[: TITLE_LENGTH - 1] + "…"


def _search_text(document: Document, case_id: str | None) -> str:
    return fold(" ".join(filter(None, (case_id, document.title, document.url, document.path, document.text))))
