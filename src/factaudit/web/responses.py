"""Pages, downloads and refusals."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from factaudit.engine.editions import CannotDecide, UnknownKey
from factaudit.errors import FactauditError, InputError, LimitError, SettingsError
from factaudit.jobs.queue import KeyReused, QueueFull
from factaudit.render.inert import to_json
from factaudit.render.page import environment
from factaudit.store.runs import NoReport, UnknownRun
from factaudit.web.rewording import in_web_words

# The first that fits counts. Any other error is the server's own trouble.
_STATUSES: dict[type[FactauditError], int] = {
    UnknownRun: 404,
    UnknownKey: 404,
    NoReport: 409,
    CannotDecide: 409,
    KeyReused: 409,
    LimitError: 413,
    InputError: 422,
    SettingsError: 422,
    QueueFull: 429,
}


def status_of(error: FactauditError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    settings = request.app.state.backend.settings
    shared = {
        "path": request.scope["path"],
        "can_sign_out": settings.token is not None and status != 401,
        "max_megabytes": settings.max_megabytes,
        "in_web_words": in_web_words,
    }
    return HTMLResponse(environment("factaudit.web").get_template(template).render(shared | values), status)


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def download(content: str | bytes, media_type: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    body = content.encode(errors="replace") if isinstance(content, str) else content
    return Response(body, media_type=media_type, headers=headers)


def is_for_program(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith("/api/") or "text/html" not in request.headers.get("accept", "")


def refusal(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """`{"error": ...}` for a program, a page for a browser."""
    message = request.app.state.backend.outgoing_message(message)
    if is_for_program(request):
        response = Response(to_json({"error": message}, indent=None), status, media_type="application/json")
    else:
        response = page(request, "error.html", status, heading=HTTPStatus(status).phrase, message=message)
    response.headers.update(headers or {})
    if status in (429, 503):
        response.headers["Retry-After"] = "10"
    return response
