"""Perplexity's search API, which returns pages and no model's answer."""

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, Hit, Query, Terms

TERMS = Terms(
    "perplexity",
    Service("Perplexity", calls=3, key_name="PERPLEXITY_API_KEY"),
    "https://api.perplexity.ai",
    price=lambda _: 0.005,
)


class _Reply(BaseModel):
    results: list[Hit]


def search(query: Query, access: Access) -> list[Hit]:
    body: dict[str, object] = {"query": query.within(400), "max_results": HITS}
    if query.domains:
        body["search_domain_filter"] = query.domains[:20]
    if access.settings.as_of:
        body["search_before_date_filter"] = f"{access.settings.as_of:%m/%d/%Y}"
    headers = {"Authorization": f"Bearer {access.key}"}
    response = access.http.call(TERMS.service, "POST", f"{access.url}/search", json=body, headers=headers)
    return response.parse(_Reply).results
