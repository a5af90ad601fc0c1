"""Brave's search API. Its terms bar keeping its results, so it only points to pages, and nothing it wrote is used."""

from typing import Literal

from pydantic import BaseModel

from factaudit.errors import ServiceError
from factaudit.net import Response, Service, ServiceStopped
from factaudit.sources.web.protocol import HITS, Access, AnyText, Hit, Query, Terms

TERMS = Terms(
    "brave",
    Service("Brave", calls=1, concurrency=2, key_name="BRAVE_API_KEY"),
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
    headers = {"X-Subscription-Token": access.key, "Accept": "application/json"}  # it refuses a list of types
    response = access.http.call(TERMS.service, "GET", f"{access.url}/res/v1/web/search", params=params, headers=headers)
    if response.status == 422:
        raise _refusal(response)
    return [Hit(url=hit.url) for hit in response.parse(_Reply).web.results]


def _refusal(response: Response) -> ServiceError:
    """Brave has one status for a bad key and for a bad parameter. Its error code tells them apart."""
    if b'"VALIDATION"' in response.content:
        return ServiceError("Brave rejected a parameter of a search (status 422). Update factaudit if this goes on.")
    return ServiceStopped("Brave refused the key (status 422). Check `BRAVE_API_KEY`.")
