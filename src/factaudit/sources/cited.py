"""A visit to a page: is it there, and what does it say? It is judged by GET, since many live pages refuse HEAD."""

import hashlib
from typing import Literal
from urllib.parse import urljoin, urlsplit

from rapidfuzz import fuzz

from factaudit.errors import InputError, ServiceError
from factaudit.intake import decode, read_page
from factaudit.net import BadAddress, Http, NoNameService, NoSuchHost, Refused, Response, TooLarge, is_wikimedia
from factaudit.report import Model, Page
from factaudit.run import Run
from factaudit.sources.error_pages import Appearance, appearance_of, is_home, trouble_in, trouble_in_redirect
from factaudit.sources.wikimedia import NO_CONTACT, last_change, without_references

Status = Literal["ok", "dead", "blocked", "unreachable", "not_checked"]

_GONE = (404, 410)
_LARGEST_NOTICE = 2_000_000
"""Bytes. A larger page is no error page."""


class Visit(Model):
    status: Status
    reason: str = ""
    page: Page | None = None
    """None where it could not be read, though it may be there."""
    failed: bool = False
    """The fault lay with this machine's network, not with the site."""


class _Answer(Model):
    """What a site shows for an address that cannot exist. Empty if it sends an error status, as it should."""

    text: str = ""
    url: str = ""


def visit(url: str, run: Run, http: Http, kind: Literal["link", "page"] = "link") -> Visit:
    """Raises `BudgetError` at a cap. A `link` is always fetched anew, since its author may just have mended it."""
    url = url.partition("#")[0]

    def call() -> Visit:
        run.admit(kind)
        try:
            response = http.fetch(url)
        except (ServiceError, TooLarge) as error:
            return _failure(error)
        if response.status == 403 and is_wikimedia(response.url, run.settings) and not run.settings.contact:
            return Visit(status="blocked", reason=NO_CONTACT)
        return _by_status(response.status, response.headers.get("cf-mitigated")) or _by_content(
            url, response, run, http if kind == "link" else None
        )

    request = {"visit": url, "guard": (run.settings.offline, run.settings.allow_private)}
    result = run.recall(request, Visit, call, shared=kind == "page")
    if result.reason == NO_CONTACT:
        if run.settings.contact:  # the refusal was cached before the user set one
            return run.recall(request | {"contact": True}, Visit, call, shared=kind == "page")
        run.warn(NO_CONTACT)
    return result


def _failure(error: ServiceError | TooLarge) -> Visit:
    if isinstance(error, TooLarge):
        return _by_status(error.status) or Visit(status="ok", reason=str(error))
    if isinstance(error, Refused):
        return Visit(status="not_checked", reason=str(error))
    if isinstance(error, NoSuchHost | BadAddress):
        return Visit(status="dead", reason=str(error))
    return Visit(status="unreachable", reason=str(error), failed=isinstance(error, NoNameService))


def _by_status(status: int, challenge: str | None = None) -> Visit | None:
    if challenge:
        return Visit(status="blocked", reason=f"The site sent a challenge (status {status}).")
    if status in _GONE:
        return Visit(status="dead", reason=f"The site answered with status {status}.")
    if 200 <= status < 300:
        return None
    if (400 <= status < 500 and status not in (400, 408)) or status >= 600:
        return Visit(status="blocked", reason=f"The site turned the request away (status {status}).")
    return Visit(status="unreachable", reason=f"The site answered with status {status}.")


def _by_content(url: str, response: Response, run: Run, prober: Http | None) -> Visit:
    looks = _looks(response)
    if trouble := trouble_in_redirect(url, response.url) or (looks and trouble_in(looks)):
        return Visit(status=trouble[0], reason=trouble[1])
    if looks and looks.scripted and len(looks.text) < 200:
        return Visit(status="ok", reason="The page is drawn by scripts, so its text could not be read.")
    if looks and prober and not is_home(url) and _is_catch_all(url, looks, run, prober):
        if looks.scripted and response.url == url:
            return Visit(status="ok", reason="The site sends one page for all addresses, and fills it in by scripts.")
        return Visit(status="dead", reason="The site sends this same page for an address that was made up.")
    fields: dict[str, object] = {"service": "link", "snippet_only": bool(looks and looks.says("paywall"))}
    content = response.content
    if response.media_type == "text/html" and is_wikimedia(response.url, run.settings):
        content, fields["date"] = without_references(content), last_change(content)
    try:
        media_type = response.headers.get("content-type")
        page = read_page(content, run.settings, name=url, media_type=media_type, url=url)
    except InputError as error:
        return Visit(status="ok", reason=f"The page is there, but its text could not be read. {error}")
    return Visit(status="ok", page=page.model_copy(update=fields))


def _looks(response: Response) -> Appearance | None:
    if response.media_type not in ("text/html", "application/xhtml+xml", "text/plain", None):
        return None
    if response.content.startswith(b"%PDF") or len(response.content) > _LARGEST_NOTICE:
        return None
    try:
        return appearance_of(decode(response.content).text)
    except InputError:
        return None


def _is_catch_all(url: str, looks: Appearance, run: Run, http: Http) -> bool:
    # At the root, since many sites find a page by the number in its address and ignore the last part.
    made_up = urljoin(url, "/" + hashlib.sha256(urlsplit(url).netloc.encode()).hexdigest()[:20])

    def call() -> _Answer:
        try:
            run.admit("link")
            answer = http.fetch(made_up)
        except (ServiceError, TooLarge):
            return _Answer()
        shown = _looks(answer) if answer.ok else None
        return _Answer(text=_without_path(shown.text, made_up), url=answer.url) if shown else _Answer()

    other = run.recall({"made_up": made_up}, _Answer, call, shared=False)
    if not other.text or other.url == url:
        return False
    return fuzz.ratio(other.text, _without_path(looks.text, url)) >= 97


def _without_path(text: str, url: str) -> str:
    """An error page may repeat the address that was asked for."""
    return text.replace(urlsplit(url).path, "")[:20_000]
