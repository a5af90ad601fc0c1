"""Tavily's search API."""

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, AnyDate, AnyText, Hit, Query, Terms

TERMS = Terms(
    "tavily",
    Service("Tavily", calls=100, seconds=60, concurrency=6, key_name="TAVILY_API_KEY", spent=(402, 432, 433)),
    "https://api.tavily.com",
    price=lambda settings: 0.016 if settings.search_depth == "advanced" else 0.008,
)


class _Result(BaseModel):
    url: AnyText = ""
    title: AnyText = ""
    content: AnyText = ""
    published_date: AnyDate = None


class _Reply(BaseModel):
    results: list[_Result]


def search(query: Query, access: Access) -> list[Hit]:
    body: dict[str, object] = {
        "query": query.within(400),
        "search_depth": access.settings.search_depth,
        "max_results": HITS,
        "include_published_date": True,
    }
    if query.domains:
        body["include_domains"] = query.domains[:300]
    if access.settings.as_of:
        body["end_date"] = access.settings.as_of.isoformat()
    headers = {"Authorization": f"Bearer {access.key}"}
    reply = access.http.call(TERMS.service, "POST", f"{access.url}/search", json=body, headers=headers).parse(_Reply)
    return [Hit(url=hit.url, title=hit.title, snippet=hit.content, date=hit.published_date) for hit in reply.results]
