"""What every request passes before it reaches a route: the checks of Host, Origin, token and size."""

import ipaddress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from factaudit.errors import StorageError
from factaudit.web.access import INTERRUPTED, SIGN_IN, is_admitted, sign_in_page
from factaudit.web.attachments import GROWTH
from factaudit.web.backend import Backend
from factaudit.web.responses import is_for_program, refusal

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_OPEN_PATHS = ("/healthz", "/readyz", SIGN_IN, "/sign-out")


class Guard:
    def __init__(self, app: ASGIApp, backend: Backend) -> None:
        settings = backend.settings
        self._app, self._store = app, backend.store
        self._token = settings.token
        self._names = {_host_name(name) for name in settings.allowed_hosts} - {""}
        self._most_bytes = settings.max_megabytes * 1_000_000
        self._too_large = f"The request is over {settings.max_megabytes:g} MB. Send less, or raise `max_megabytes`."

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received, most_bytes = 0, self._most_bytes * (1 if scope["path"].startswith("/api/") else GROWTH)

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most_bytes:
                raise HTTPException(413, self._too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = await self._refusal(Request(scope), most_bytes) or self._app
        return await answer(scope, receive_within_limit, send_with_headers)

    async def _refusal(self, request: Request, most_bytes: float) -> Response | None:
        path = request.scope["path"]
        if not self._answers_to(_host_name(request.headers.get("host", ""))):
            return refusal(request, 421, "This server does not answer to that host name. Add it to `allowed_hosts`.")
        if self._comes_from_another_site(request):
            return refusal(request, 403, "Requests from other sites are refused. Use the server’s own pages.")
        is_open = path in _OPEN_PATHS or path.startswith("/static/")
        if not is_open and (refused := await self._without_token(request)):
            return refused
        length = request.headers.get("content-length", "")
        if length.isdecimal() and float(length) > most_bytes:
            return refusal(request, 413, self._too_large)
        return None

    async def _without_token(self, request: Request) -> Response | None:
        """A browser's form is not refused but led to the sign-in page, which keeps what it holds."""
        try:
            if not self._token or await run_in_threadpool(is_admitted, request, self._token, self._store):
                return None
        except StorageError:
            return refusal(request, 503, "The database does not answer. Try again in a moment.")
        if is_for_program(request):
            challenge = {"WWW-Authenticate": "Bearer"}
            return refusal(request, 401, "Send the server's token as `Authorization: Bearer TOKEN`.", challenge)
        if request.method != "POST":
            return sign_in_page(request, request.scope["path"])
        request.scope[INTERRUPTED], request.scope["path"] = request.scope["path"], SIGN_IN
        return None

    def _answers_to(self, name: str) -> bool:
        """A stranger's page can reach this server by pointing its own name here. An address cannot be so rebound."""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name == "localhost" or name in self._names
        return True

    def _comes_from_another_site(self, request: Request) -> bool:
        headers = request.headers
        if request.method not in ("GET", "HEAD") and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return True
        if "origin" not in headers:
            return False
        authority = headers["origin"].partition("://")[2].lower()
        # A proxy may have rewritten Host, so an allowed name counts too.
        return authority != headers["host"].lower() and authority not in self._names


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""
