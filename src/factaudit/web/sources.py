"""The source viewer: a quote in its context."""

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Request, Response

from factaudit.report import Evidence, Report
from factaudit.sources.locating import find_span, locate_evidence, passages_of, place_of
from factaudit.web.backend import Served
from factaudit.web.desk import Desk, name_of
from factaudit.web.excerpt import excerpt_of
from factaudit.web.responses import page

router = APIRouter(prefix="/runs/{run_id}", include_in_schema=False)

_CELL = re.compile(r"([A-Z]+)\d+")


@router.get("/sources/{source_id}")
def show_source(
    run_id: str,
    source_id: str,
    request: Request,
    backend: Served,
    quote: str = "",
    note: str = "",
    at: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    """`quote` is a name from `name_of`, `note` the key of the claim that led here, and `at` a place in the text."""
    edition, read = backend.edition(run_id), backend.store.runs.page(run_id, source_id)
    if read is None:
        raise HTTPException(404, "This run kept no text of that source. Its report has the quotes.")
    desk = Desk(edition, backend.outgoing(edition))
    locate_evidence(desk.report, {source_id: read})  # a report of release 0.1.0 has no spans
    came_from = desk.note_of.get(note)
    own = came_from.claim.evidence if came_from and came_from.claim else []
    quoted = [*own, *_all_quoted(desk.report)]
    passage = next((one for one in quoted if one.source == source_id and name_of(one.quote) == quote), None)
    span = find_span(read, passage.quote) if passage else None
    where = (passage.where or place_of(read, span)) if passage and span else None
    excerpt = excerpt_of(read, at if at is not None else span[0] if span else 0, span)

    def stretch_at(middle: int | None) -> str | None:
        return None if middle is None else "?" + urlencode({"quote": quote, "note": note, "at": middle})

    return page(
        request,
        "source.html",
        view=desk,
        source=desk.outline.sources[source_id],
        note=came_from,
        passage=passage,
        where=where,
        meant_columns=_CELL.findall((where or "").rpartition("!")[2]),
        excerpt=excerpt,
        earlier=stretch_at(excerpt.earlier),
        later=stretch_at(excerpt.later),
    )


def _all_quoted(report: Report) -> list[Evidence]:
    originals = [(quote.source, quote.original) for quote in report.quotes]
    return [passage for passage, _ in passages_of(report)] + [
        Evidence(source=source, quote=words, stance="context") for source, words in originals if source and words
    ]
