"""Brave's search API. Its terms bar keeping its results, so it only points to pages, and nothing it wrote is used."""

from typing import Literal

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, AnyText, Hit, Query, Terms

TERMS = Terms(
    "brave",
    Service("Brave", calls=1, concurrency=2, key_name="BRAVE_API_KEY", bad_key=(401, 403, 422)),
    "https://api.search.brave.com",
    price=lambda _: 0.005,
    storable=False,
)


class _Result(BaseModel):
    url: AnyText = ""


class _Web(BaseModel):
    results: list[_Result] = []


class _Reply(BaseModel):
    type: Literal["search"] = "search"
    web: _Web = _Web()


def search(query: Query, access: Access) -> list[Hit]:
    params: dict[str, str | int] = {"q": query.with_sites(400, 50), "count": HITS}
    if access.settings.as_of:
        params["freshness"] = f"1990-01-01to{access.settings.as_of}"
    url, headers = f"{access.url}/res/v1/web/search", {"X-Subscription-Token": access.key}
    reply = access.http.call(TERMS.service, "GET", url, params=params, headers=headers).parse(_Reply)
    return [Hit(url=hit.url) for hit in reply.web.results]
