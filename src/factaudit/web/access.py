"""Who may use a server that has a token: programs send it, and browsers exchange it for a session's cookie."""

import hmac
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import SecretStr
from starlette.datastructures import FormData

from factaudit.store import Store
from factaudit.web.attachments import GROWTH, KEPT, attachments
from factaudit.web.backend import Served
from factaudit.web.responses import page, see

COOKIE = "factaudit_session"
SESSION_SECONDS = 7 * 24 * 3600
SIGN_IN = "/sign-in"
INTERRUPTED = "factaudit.interrupted"
"""In a request's scope: the path that a form was sent to after its sender's session had ended."""

_OWN_PAGE = re.compile(r"/(?:history|runs(?:/[\w-]+)*)")
_OWN_FIELDS = ("token", "destination", "resend")

router = APIRouter(include_in_schema=False)


def is_admitted(request: Request, token: SecretStr, store: Store) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return _same(given.strip(), token.get_secret_value())
    return COOKIE in request.cookies and store.sessions.is_open(_session_id(token, request.cookies[COOKIE]))


def sign_in_page(request: Request, destination: str, error: str = "", unsent: FormData | None = None) -> Response:
    """It carries an `unsent` form along, so that signing in loses nothing of it."""
    carried = None if unsent is None else list(_as_text(unsent))
    response = page(request, "sign_in.html", 401, destination=destination, error=error, carried=carried)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _whole_form(request: Request, backend: Served) -> AsyncIterator[FormData]:
    async with request.form(max_part_size=int(backend.settings.max_megabytes * 1_000_000 * GROWTH)) as form:
        yield form


@router.post(SIGN_IN)
def sign_in(request: Request, backend: Served, form: Annotated[FormData, Depends(_whole_form)]) -> Response:
    if INTERRUPTED in request.scope:
        return sign_in_page(request, request.scope[INTERRUPTED], unsent=form)
    token, destination, resend = (str(form.get(name, "")) for name in _OWN_FIELDS)
    # After a 307 the browser sends the same form to its destination, now with the cookie.
    response = RedirectResponse(destination, 307 if resend else 303) if _OWN_PAGE.fullmatch(destination) else see("/")
    if expected := backend.settings.token:
        if not _same(token.strip(), expected.get_secret_value()):
            return sign_in_page(request, destination, "That is not this server’s token.", form if resend else None)
        cookie = secrets.token_urlsafe()
        backend.store.sessions.begin(_session_id(expected, cookie), SESSION_SECONDS)
        # Behind a proxy that ends TLS, only the browser's Origin shows that the connection is encrypted.
        secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(COOKIE, cookie, max_age=SESSION_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


@router.post("/sign-out")
def sign_out(request: Request, backend: Served) -> Response:
    if token := backend.settings.token:
        backend.store.sessions.end(_session_id(token, request.cookies.get(COOKIE, "")))
    response = see("/")
    response.delete_cookie(COOKIE)
    return response


def _as_text(form: FormData) -> Iterator[tuple[str, str]]:
    """New files come last, after those that the form was carrying already."""
    fields = [(name, value) for name, value in form.multi_items() if name not in _OWN_FIELDS]
    yield from ((name, value) for name, value in fields if isinstance(value, str))
    for name, value in fields:
        if not isinstance(value, str):
            yield from ((KEPT + name, attachment.kept) for attachment in attachments((), [value]))


def _session_id(token: SecretStr, cookie: str) -> str:
    """The database holds no cookie that could be used, and changing the token ends all sessions."""
    return hmac.new(token.get_secret_value().encode(), cookie.encode(errors="replace"), "sha256").hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))
