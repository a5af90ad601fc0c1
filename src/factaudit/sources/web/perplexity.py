"""Perplexity's search API, which returns pages and no model's answer."""

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, AnyDate, AnyText, Hit, Query, Terms

TERMS = Terms(
    "perplexity",
    Service("Perplexity", calls=3, key_name="PERPLEXITY_API_KEY"),
    "https://api.perplexity.ai",
    price=lambda _: 0.005,
)


class _Result(BaseModel):
    url: AnyText = ""
    title: AnyText = ""
    snippet: AnyText = ""
    date: AnyDate = None


class _Reply(BaseModel):
    results: list[_Result]


def search(query: Query, access: Access) -> list[Hit]:
    body: dict[str, object] = {"query": query.within(400), "max_results": HITS}
    if query.domains:
        body["search_domain_filter"] = query.domains[:20]
    if access.settings.as_of:
        body["search_before_date_filter"] = f"{access.settings.as_of:%m/%d/%Y}"
    headers = {"Authorization": f"Bearer {access.key}"}
    reply = access.http.call(TERMS.service, "POST", f"{access.url}/search", json=body, headers=headers).parse(_Reply)
    return [Hit(url=hit.url, title=hit.title, snippet=hit.snippet, date=hit.date) for hit in reply.results]
