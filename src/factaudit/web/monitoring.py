"""Health, readiness, metrics and the request log."""

import logging
import re
import time

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from factaudit.errors import StorageError
from factaudit.jobs.metrics import Metrics
from factaudit.web.backend import Served

log = logging.getLogger(__name__)
router = APIRouter(include_in_schema=False)

_RUN_ID = re.compile(r"[0-9a-f]{12}")


@router.get("/healthz")
async def health() -> Response:
    return JSONResponse({"status": "ok"})


@router.get("/readyz")
def readiness(backend: Served) -> Response:
    """A server without workers is ready, since it can queue runs and show stored ones."""
    try:
        backend.store.ping()
        return JSONResponse({"status": "ready", "workers": backend.queue.live_workers()})
    except StorageError:
        return JSONResponse({"status": "the database does not answer"}, 503)


@router.get("/metrics")
def metrics(backend: Served) -> Response:
    return Response(backend.metrics.render(), media_type=Metrics.media_type)


class Observer:
    """Counts every request, and logs those that change something or fail. Paths and queries may hold users' text."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.monotonic(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, send_and_note)
        finally:
            self._record(scope, status, time.monotonic() - start)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method, route = scope["method"], getattr(scope.get("route"), "path", "other")
        self._metrics.observe_request(method, route, status, seconds)
        fields = {"method": method, "route": route, "status": status, "seconds": round(seconds, 3)}
        if _RUN_ID.fullmatch(run_id := scope.get("path_params", {}).get("run_id", "")):
            fields["run_id"] = run_id
        log.log(logging.DEBUG if method == "GET" and status < 400 else logging.INFO, "request", extra=fields)
