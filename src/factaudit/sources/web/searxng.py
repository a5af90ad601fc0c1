"""A SearXNG instance of the user's own, with its JSON format switched on."""

from pydantic import BaseModel, Field

from factaudit.errors import ServiceError
from factaudit.net import Service, ServiceStopped
from factaudit.sources.web.protocol import Access, AnyDate, AnyText, Hit, Query, Terms

TERMS = Terms("searxng", Service("SearXNG", calls=10, concurrency=6, bad_key=(401,)), url="")


class _Result(BaseModel):
    url: AnyText = ""
    title: AnyText = ""
    content: AnyText = ""
    date: AnyDate = Field(None, alias="publishedDate")


class _Reply(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[object] = []


def search(query: Query, access: Access) -> list[Hit]:
    params = {"q": query.with_sites(400), "format": "json", "language": query.language}
    response = access.http.call(TERMS.service, "GET", f"{access.url}/search", params=params)
    if response.status == 403:
        raise ServiceStopped("SearXNG refused the request. Add `json` to `search.formats` in its settings.yml.")
    reply = response.parse(_Reply)
    if reply.unresponsive_engines and not reply.results:
        raise ServiceError("SearXNG found nothing while some of its engines were failing. Try again later.")
    return [Hit(url=hit.url, title=hit.title, snippet=hit.content, date=hit.date) for hit in reply.results]
