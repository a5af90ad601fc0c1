"""The history of runs, and their quality over time."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from factaudit.web.backend import Served
from factaudit.web.responses import page

router = APIRouter(include_in_schema=False)

PAGE_SIZE = 25


@router.get("/history")
def show_history(
    request: Request,
    backend: Served,
    q: str = "",
    command: str = "",
    entity: str = "",
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    filters = {"q": q, "command": command, "entity": entity}
    history = backend.store.history
    runs = history.search(q, command=command, entity=entity, limit=PAGE_SIZE + 1, offset=offset)
    days = [] if offset or any(filters.values()) else history.trend()

    def page_at(start: int) -> str:
        return "/history?" + urlencode({name: value for name, value in {**filters, "offset": start}.items() if value})

    return page(
        request,
        "history.html",
        filters=filters,
        runs=runs[:PAGE_SIZE],
        newer=page_at(max(0, offset - PAGE_SIZE)) if offset else None,
        older=page_at(offset + PAGE_SIZE) if len(runs) > PAGE_SIZE else None,
        days=days,
        quality=[(day, day.quality) for day in days if day.quality is not None],
        flagged=[(day, 100 * day.flagged / day.claims) for day in days if day.claims],
    )
