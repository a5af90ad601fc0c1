"""Public search engines through the ddgs library. It needs no key, and the engines may turn it away at any time."""

import math
import random

from factaudit.errors import ServiceError
from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, Hit, Query, Terms

TERMS = Terms("ddgs", Service("ddgs", calls=1), url=None, role="reserve")

_REGIONS = {"de": "de-de", "zh": "cn-zh"}
_ENCYCLOPEDIAS = {"wikipedia", "grokipedia"}
_ALWAYS_FOUND = "weather"


def search(query: Query, access: Access) -> list[Hit]:
    hits = _ask(query.with_sites(400), query.language, access)
    # To ddgs, being turned away looks just like finding nothing.
    if not hits and not _ask(_ALWAYS_FOUND, "en", access):
        raise ServiceError(
            "The public search engines did not answer ddgs. Try later, or set a key such as `TAVILY_API_KEY`."
        )
    return hits


def _ask(text: str, language: str, access: Access) -> list[Hit]:
    from ddgs import DDGS
    from ddgs.engines import ENGINES
    from ddgs.exceptions import DDGSException

    access.http.wait_for_turn(TERMS.service)
    engines = list(ENGINES["text"].keys() - _ENCYCLOPEDIAS)
    random.shuffle(engines)  # ddgs keeps the order of a list, and the first two would get every search
    client = DDGS(timeout=math.ceil(access.settings.timeout / 3))  # it tries the engines a few at a time
    try:
        found = client.text(text, region=_REGIONS.get(language, "us-en"), max_results=HITS, backend=",".join(engines))
    except DDGSException:  # with no hits, it raises the fault of any one engine, though the others answered
        return []
    return [Hit(url=hit.get("href", ""), title=hit.get("title", ""), snippet=hit.get("body", "")) for hit in found]
