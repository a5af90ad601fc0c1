"""Version 1 of the REST API."""

import asyncio
import re
from collections.abc import AsyncIterator
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel, ConfigDict, StringConstraints

from factaudit.engine.editions import Edition, decide
from factaudit.engine.revisions import Changes, changes_between, previous_edition
from factaudit.render import FORMATS, find_format, render
from factaudit.render.word import MEDIA_TYPE, mark_up_docx
from factaudit.report import Choice, Command, Decisions, Report, Verdict
from factaudit.store import RunStatus, RunSummary, StoredEvent, UnknownRun
from factaudit.web.backend import Backend, Served
from factaudit.web.responses import download
from factaudit.web.submission import Recheck, Submission, submit, submit_again

PREFIX = "/api/v1"
_POLL_SECONDS = 0.4

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1_000)]
IdempotencyKey = Annotated[str | None, Header(description="A repeat returns the first run.")]


class Refusal(BaseModel):
    error: str


class GivenWaiver(BaseModel):
    name: Words
    reason: Words


class DecisionChanges(BaseModel):
    """Under a claim's `id`, or `finding-` and a finding's place from 0. Null takes a decision back."""

    model_config = ConfigDict(extra="forbid")

    corrections: dict[str, Choice | None] = {}
    waivers: dict[str, GivenWaiver | None] = {}


class Decided(BaseModel):
    decisions: Decisions
    final_verdict: Verdict | None
    final_summary: str


class SourceText(BaseModel):
    text: str


def _refusal(meaning: str) -> dict[str, Any]:
    return {"model": Refusal, "description": meaning}


# The guard checks the token before a body is read. This only describes it.
_token = HTTPBearer(auto_error=False, description="Needed where the server has a token.")
_UNKNOWN: dict[int | str, dict[str, Any]] = {404: _refusal("There is no such run.")}
_UNFINISHED = {**_UNKNOWN, 409: _refusal("The run has no report: it is not done, failed, or was cancelled.")}

router = APIRouter(
    prefix=PREFIX,
    dependencies=[Depends(_token)],
    responses={
        401: _refusal("The token is missing or wrong."),
        422: _refusal("The request is invalid."),
        "4XX": _refusal("Refused."),
    },
)


@router.post(
    "/runs",
    status_code=202,
    responses={
        409: _refusal("The idempotency key was used for another request."),
        413: _refusal("The request or its text is past a limit."),
        429: _refusal("The queue is full. Try again after `Retry-After`."),
    },
)
def submit_run(
    submission: Submission,
    backend: Served,
    response: Response,
    idempotency_key: IdempotencyKey = None,
) -> RunSummary:
    """Queue a run."""
    run = submit(backend, submission, idempotency_key)
    response.headers["Location"] = f"{PREFIX}/runs/{run.id}"
    return backend.outgoing_run(run)


@router.get("/runs")
def list_runs(
    backend: Served,
    q: Annotated[str | None, Query(description="Words that the text holds.")] = None,
    command: Command | None = None,
    status: RunStatus | None = None,
    verdict: Annotated[Verdict | None, Query(description="Its `final_verdict`.")] = None,
    entity: Annotated[str | None, Query(description="A name or Wikidata id that its claims mention.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> list[RunSummary]:
    """The stored runs, newest first."""
    runs = backend.store.history.search(
        q, command=command, status=status, verdict=verdict, entity=entity, limit=limit, offset=offset
    )
    return [backend.outgoing_run(run) for run in runs]


@router.get("/runs/{run_id}", responses=_UNKNOWN)
def get_run(run_id: str, backend: Served) -> RunSummary:
    """A run's status and, once it is done, its verdict."""
    return backend.outgoing_run(backend.store.runs.summary(run_id))


@router.get(
    "/runs/{run_id}/events",
    response_model=list[StoredEvent],
    responses={**_UNKNOWN, 200: {"content": {"text/event-stream": {}}}},
)
def get_events(
    run_id: str,
    request: Request,
    backend: Served,
    after: Annotated[int, Query(ge=0, description="The number of the last event that you have.")] = 0,
    last_event_id: Annotated[int, Header(ge=0)] = 0,
) -> list[StoredEvent] | Response:
    """The stages, claims and warnings so far.

    With `Accept: text/event-stream`, they come as they happen, followed by an `end` event that holds the run.
    """
    after = max(after, last_event_id)
    if not request.headers.get("accept", "").startswith("text/event-stream"):
        return backend.outgoing_events(run_id, after)
    backend.store.runs.summary(run_id)  # an unknown run is refused before the stream begins
    return EventSourceResponse(_stream(backend, run_id, after), headers={"X-Accel-Buffering": "no"})


@router.get(
    "/runs/{run_id}/report",
    response_model=Report,
    responses={
        **_UNFINISHED,
        200: {"content": {known.media_type: {} for known in FORMATS.values()}},
    },
)
def get_report(
    run_id: str, backend: Served, format: Annotated[str, Query(json_schema_extra={"enum": [*FORMATS]})] = "json"
) -> Response:
    """In JSON, the report as it was stored, with `decisions` and `final_verdict`. Other formats show their effect."""
    return export(backend, run_id, format)


@router.get("/runs/{run_id}/sources/{source_id}", responses=_UNKNOWN)
def get_source(run_id: str, source_id: str, backend: Served) -> SourceText:
    """The text of one of the report's sources, which the `span` of its quotes indexes."""
    if page := backend.store.runs.page(run_id, source_id):
        return SourceText(text=page.text)
    raise HTTPException(404, "There is no such run or source. A report's `sources` has their ids.")


@router.patch("/runs/{run_id}/decisions", responses=_UNFINISHED)
def change_decisions(run_id: str, changes: DecisionChanges, backend: Served) -> Decided:
    """Accept or reject corrections, and waive claims or findings. If one change is refused, none is made."""
    waivers = {key: (given.name, given.reason) if given else None for key, given in changes.waivers.items()}
    decide(backend.store, backend.edition(run_id), changes.corrections, waivers)
    return Decided.model_validate(backend.outgoing(backend.edition(run_id)), from_attributes=True)


@router.get(
    "/runs/{run_id}/draft",
    response_class=Response,
    responses={**_UNFINISHED, 200: {"content": {"text/markdown": {}, "text/plain": {}, MEDIA_TYPE: {}}}},
)
def get_draft(run_id: str, backend: Served) -> Response:
    """The text with the accepted corrections. A DOCX upload comes back as itself, with tracked changes and comments."""
    return draft_of(backend, run_id)


@router.post("/runs/{run_id}/recheck", status_code=202, responses=_UNFINISHED)
def recheck_run(
    run_id: str, recheck: Recheck, backend: Served, response: Response, idempotency_key: IdempotencyKey = None
) -> RunSummary:
    """Queue a run that follows this one, with its evidence and options, and the decisions that still apply."""
    run = submit_again(backend, run_id, recheck, idempotency_key)
    response.headers["Location"] = f"{PREFIX}/runs/{run.id}"
    return backend.outgoing_run(run)


@router.get("/runs/{run_id}/changes", responses=_UNFINISHED)
def get_changes(run_id: str, backend: Served) -> Changes:
    """What differs from the run that this one follows."""
    edition = backend.edition(run_id)
    if previous := previous_edition(backend.store, run_id, backend.settings):
        return changes_between(previous, edition)
    raise HTTPException(404, "This run follows no other, or that one was deleted. Look at its `previous_id`.")


@router.post("/runs/{run_id}/cancel", responses=_UNKNOWN)
def cancel_run(run_id: str, backend: Served) -> RunSummary:
    """Stop a run. One that has ended is left as it is."""
    return backend.outgoing_run(backend.queue.cancel(run_id))


@router.delete("/runs/{run_id}", status_code=204, responses=_UNKNOWN)
def delete_run(run_id: str, backend: Served) -> None:
    """Stop a run, and remove its text, report and journal."""
    backend.queue.delete(run_id)


def export(backend: Backend, run_id: str, format: str) -> Response:
    report, known = backend.outgoing(backend.edition(run_id)), find_format(format)
    content = render(report, format, everything=True, settings=backend.settings)
    return download(content, known.media_type, f"factaudit-{run_id}{known.suffix}")


def draft_of(backend: Backend, run_id: str) -> Response:
    """With the accepted corrections. A Word file comes back as itself, with them as tracked changes."""
    edition = backend.edition(run_id)
    document = edition.report.document
    stem = re.sub(r"[^\w.-]+", "-", PurePosixPath(document.path or "").stem, flags=re.ASCII).strip(".-") or "draft"
    if original := word_file_of(backend, edition):
        marked = mark_up_docx(original, backend.outgoing(edition), edition.edits())
        return download(marked, MEDIA_TYPE, f"{stem}.mended.docx")
    suffix, media_type = ("md", "text/markdown") if document.format == "markdown" else ("txt", "text/plain")
    return download(edition.mended_text(), media_type, f"{stem}.mended.{suffix}")


def word_file_of(backend: Backend, edition: Edition) -> bytes | None:
    return backend.store.runs.upload(edition.run_id) if edition.report.document.format == "docx" else None


async def _stream(backend: Backend, run_id: str, after: int) -> AsyncIterator[bytes]:
    while not backend.closing.is_set():
        try:
            # The status is read first, so that no event can slip in between the last one sent and the end.
            run = await run_in_threadpool(backend.store.runs.summary, run_id)
            events = await run_in_threadpool(backend.outgoing_events, run_id, after)
        except UnknownRun:
            return
        for event in events:
            after = event.number
            yield format_sse_event(data_str=event.model_dump_json(), event=event.kind, id=str(after))
        if run.finished:
            yield format_sse_event(data_str=backend.outgoing_run(run).model_dump_json(), event="end")
            return
        yield b":\n\n"  # keeps a proxy from closing the connection
        await asyncio.sleep(_POLL_SECONDS)
