"""Who may use a server that has a token: programs send it, and browsers exchange it for a signed cookie."""

import hmac
import re
import time
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import SecretStr

from factaudit.web.backend import Served
from factaudit.web.responses import page, see

COOKIE = "factaudit_session"
SESSION_SECONDS = 7 * 24 * 3600
_OWN_PAGE = re.compile(r"/(?:history|runs/\w+)")

router = APIRouter(include_in_schema=False)


def is_admitted(request: Request, token: SecretStr) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return _same(given.strip(), token.get_secret_value())
    cookie = request.cookies.get(COOKIE, "")
    expiry = cookie.partition(".")[0]
    return _same(cookie, _session(token, expiry)) and int(expiry) > time.time()


def sign_in_page(request: Request, destination: str, error: str | None = None) -> Response:
    response = page(request, "sign_in.html", 401, destination=destination, error=error)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


@router.post("/sign-in")
def sign_in(
    request: Request, backend: Served, token: Annotated[str, Form()] = "", destination: Annotated[str, Form()] = "/"
) -> Response:
    response = see(destination if _OWN_PAGE.fullmatch(destination) else "/")
    if expected := backend.settings.token:
        if not _same(token.strip(), expected.get_secret_value()):
            return sign_in_page(request, destination, "That is not this server’s token.")
        session = _session(expected, str(int(time.time()) + SESSION_SECONDS))
        # Behind a proxy that ends TLS, only the browser's Origin shows that the connection is encrypted.
        secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(COOKIE, session, max_age=SESSION_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


@router.post("/sign-out")
def sign_out() -> Response:
    response = see("/")
    response.delete_cookie(COOKIE)
    return response


def _session(token: SecretStr, expiry: str) -> str:
    """It does not hold the token, suits every server process alike, and lapses when the token is changed."""
    signature = hmac.new(token.get_secret_value().encode(), f"session until {expiry}".encode(), "sha256")
    return f"{expiry}.{signature.hexdigest()}"


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))
