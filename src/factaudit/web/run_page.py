"""A run's page: its progress while it lasts, then its report."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, Request, Response

from factaudit.engine.revisions import changes_between, previous_edition
from factaudit.render import FORMATS
from factaudit.report import Report
from factaudit.store import RunSummary
from factaudit.web.backend import Backend, Served
from factaudit.web.desk import Desk
from factaudit.web.forms import EvidenceForm
from factaudit.web.next_steps import next_steps
from factaudit.web.responses import page, see
from factaudit.web.rest import export, word_file_of

router = APIRouter(prefix="/runs/{run_id}", include_in_schema=False)

_NAMED = ("PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW")
_MOST_NAMES = 20
_MOST_MENTIONS = 3


@router.get("")
def show_run(run_id: str, request: Request, backend: Served) -> Response:
    run = backend.store.runs.summary(run_id)
    if run.status != "done":
        return page(request, "waiting.html", **_progress(backend, run))
    edition, previous = backend.edition(run_id), previous_edition(backend.store, run_id, backend.settings)
    desk, later = Desk(edition, backend.outgoing(edition)), backend.store.history.search(previous_id=run_id)
    return page(
        request,
        "run.html",
        run=run,
        view=desk,
        edition=edition,
        steps=next_steps(desk),
        changes=changes_between(previous, edition) if previous else None,
        later=later,
        has_word_file=word_file_of(backend, edition) is not None,
        # It changes once a check has been started from here, so that the same edit can be checked once more.
        form=EvidenceForm(once=later[0].id if later else run_id),
        mentions=_mentions(backend, edition.report, {run_id, run.previous_id, *(other.id for other in later)}),
        formats=FORMATS,
    )


@router.get("/progress")
def show_progress(run_id: str, request: Request, backend: Served) -> Response:
    """The part of the page that changes, or no content once the run has ended."""
    run = backend.store.runs.summary(run_id)
    return Response(status_code=204) if run.finished else page(request, "progress.html", **_progress(backend, run))


@router.get("/export/{format}")
def export_run(run_id: str, format: str, backend: Served) -> Response:
    return export(backend, run_id, format)


@router.post("/cancel")
def cancel(run_id: str, backend: Served) -> Response:
    return see(f"/runs/{backend.queue.cancel(run_id).id}")


@router.post("/delete")
def delete(run_id: str, backend: Served) -> Response:
    backend.queue.delete(run_id)
    return see("/history")


def _progress(backend: Backend, run: RunSummary) -> dict[str, Any]:
    """A resumed job tells its stages and claims again; each is shown once."""
    events = backend.outgoing_events(run.id)
    stages = [event.message for event in events if event.kind == "stage"]
    return {
        "run": backend.outgoing_run(run),
        "stages": list(dict.fromkeys(stages)),
        "stage": stages[-1] if stages and not run.finished else None,
        "claims": list({event.claim.id: event.claim for event in events if event.claim}.values()),
        "total": max((event.total for event in events), default=0),
        "warnings": list(dict.fromkeys(event.message for event in events if event.kind == "warning")),
        "unattended": run.status == "queued" and not backend.queue.live_workers(),
    }


def _mentions(backend: Backend, report: Report, versions: set[str | None]) -> dict[str, list[RunSummary]]:
    """For the text's commonest names, the latest runs that mention them, other than `versions` of this text."""
    entities = (entity for claim in report.claims for entity in claim.entities if entity.type in _NAMED)
    mentions = {}
    for name, _ in Counter(entity.context_match or entity.text for entity in entities).most_common(_MOST_NAMES):
        runs = backend.store.history.search(entity=name, limit=_MOST_MENTIONS + len(versions))
        if others := [run for run in runs if run.id not in versions]:
            mentions[name] = others[:_MOST_MENTIONS]
    return mentions
