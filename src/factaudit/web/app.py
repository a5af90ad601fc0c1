"""The application: its routes, its guard, and how an error is answered."""

import logging
from importlib.metadata import version
from typing import cast

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from factaudit.errors import FactauditError, describe_invalid
from factaudit.web import access, editing, history_page, home, monitoring, rest, run_page, sources
from factaudit.web.admission import HEADERS, Guard
from factaudit.web.attachments import GROWTH
from factaudit.web.backend import Backend
from factaudit.web.responses import refusal, status_of

log = logging.getLogger(__name__)


def create_app(backend: Backend) -> FastAPI:
    app = FastAPI(
        title="factaudit",
        summary="Check text against evidence.",
        version=version("factaudit"),
        openapi_url=f"{rest.PREFIX}/openapi.json",
        docs_url=None,  # both of FastAPI's viewers load their code from a CDN
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        form_limits={"max_part_size": int(backend.settings.max_megabytes * 1_000_000 * GROWTH)},
    )
    app.state.backend = backend
    for module in (rest, home, run_page, editing, sources, history_page, access, monitoring):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(packages=[("factaudit.web", "static"), ("factaudit.render.page", "assets")]))
    app.add_middleware(Guard, backend=backend)
    app.add_middleware(monitoring.Observer, metrics=backend.metrics)
    for kind in (FactauditError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _answer_error)
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, FactauditError):
        if status_of(error) >= 500:
            log.error("a request failed", exc_info=error)
        return refusal(request, status_of(error), str(error))
    if isinstance(error, HTTPException):
        return refusal(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal(request, 422, f"Invalid request: {describe_invalid(cast(ValidationError, error))}.")
    return refusal(request, 500, "The server failed. Its log says where.", HEADERS)
