"""Wikimedia's sites: the API that they share, with one rate limit across all wikis, and their article pages."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel

from factaudit.errors import ServiceError
from factaudit.net import Http, RateLimited, Service, ServiceStopped

Reply = TypeVar("Reply", bound=BaseModel)

SET_CONTACT = "Set `FACTAUDIT_CONTACT` to your e-mail address."
NO_CONTACT = f"Wikimedia turns away programs that give no contact (status 403). {SET_CONTACT}"

_LAST_CHANGE = re.compile(rb'"dateModified"\s*:\s*"(\d{4}-\d\d-\d\d)')
_REFERENCE_CLASSES = ("reference", "references", "reflist", "refbegin", "mw-references-wrap")


class _Outcome(BaseModel):
    """A failure comes with status 200."""

    error: object = None


def ask_wiki(http: Http, name: str, url: str, params: Mapping[str, str | int], reply: type[Reply]) -> Reply:
    contact = http.settings.contact
    service = Service(name, calls=200 if contact else 10, seconds=60, concurrency=1, bad_key=(401,), shares="Wikimedia")
    try:
        response = http.call(
            service, "GET", f"{url}/w/api.php", params={"format": "json", "formatversion": 2, **params}
        )
    except RateLimited as error:
        if contact:
            raise
        raise type(error)(f"{name} allows 10 requests a minute without a contact. {SET_CONTACT}") from None
    if response.status == 403:
        remedy = "Check that `FACTAUDIT_CONTACT` is your own e-mail address or URL."
        raise ServiceStopped(f"{name} refused the request (status 403). {remedy}" if contact else NO_CONTACT)
    if response.parse(_Outcome).error:
        raise ServiceError(f"{name} could not answer a request. Try again later.")
    return response.parse(reply)


def last_change(article: bytes) -> dt.date | None:
    """The date to judge an article by. The one that it gives as published is the day on which it was begun."""
    with suppress(ValueError):
        if found := _LAST_CHANGE.search(article):
            return dt.date.fromisoformat(found[1].decode())
    return None


def without_references(article: bytes) -> bytes:
    """The titles of the works that an article cites would be read as statements of its own."""
    from lxml import etree, html

    try:
        tree = html.document_fromstring(article, html.HTMLParser(encoding="utf-8"))
    except etree.LxmlError:
        return article
    for name in _REFERENCE_CLASSES:
        for element in tree.find_class(name):
            if element.getparent() is not None:
                element.drop_tree()
    return bytes(html.tostring(tree, encoding="utf-8"))
