"""The API that Wikipedia and Wikidata share, with its one rate limit across all wikis."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import TypeVar

from pydantic import BaseModel

from factaudit.errors import ServiceError
from factaudit.net import Http, RateLimited, Service

Reply = TypeVar("Reply", bound=BaseModel)


def ask_wiki(http: Http, name: str, url: str, params: Mapping[str, str | int], reply: type[Reply]) -> Reply:
    contact = http.settings.contact
    service = Service(name, calls=200 if contact else 10, seconds=60, concurrency=1, shares="Wikimedia")
    agent = f"factaudit/{version('factaudit')}" + (f" ({contact})" if contact else "")
    try:
        response = http.call(
            service,
            "GET",
            f"{url}/w/api.php",
            params={"format": "json", "formatversion": 2, **params},
            headers={"User-Agent": agent},
        )
    except RateLimited:
        if contact:
            raise
        raise RateLimited(
            f"{name} allows 10 requests a minute without a contact. Set `FACTAUDIT_CONTACT` to your e-mail address."
        ) from None
    if response.parse(_Outcome).error:
        raise ServiceError(f"{name} could not answer a request. Try again later.")
    return response.parse(reply)


class _Outcome(BaseModel):
    """A failure comes with status 200."""

    error: object = None
