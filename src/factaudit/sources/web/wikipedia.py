"""Wikipedia, in the language of the query. One request finds the articles, which are then fetched like any page."""

from urllib.parse import quote

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.web.protocol import Access, AnyDate, AnyText, Hit, Query, Terms
from factaudit.sources.wikimedia import ask_wiki

TERMS = Terms("wikipedia", Service("Wikipedia"), "https://{language}.wikipedia.org", role="reference")


class _Revision(BaseModel):
    timestamp: AnyDate = None


class _Article(BaseModel):
    title: str
    index: int = 0
    extract: AnyText = ""
    fullurl: str | None = None
    revisions: list[_Revision] = []
    """The last one alone."""


class _Found(BaseModel):
    pages: list[_Article] = []


class _Reply(BaseModel):
    query: _Found = _Found()


def search(query: Query, access: Access) -> list[Hit]:
    base = access.url.replace("{language}", query.language if query.language.isalpha() else "en")
    params: dict[str, str | int] = {
        "action": "query",
        "generator": "search",
        "gsrsearch": query.within(300),
        "gsrlimit": 3,
        "prop": "extracts|info|revisions",
        "rvprop": "timestamp",
        "inprop": "url",
        "explaintext": 1,
        "exintro": 1,
    }
    articles = ask_wiki(access.http, TERMS.service.name, base, params, _Reply).query.pages
    return [
        Hit(
            url=article.fullurl or f"{base}/wiki/{quote(article.title.replace(' ', '_'))}",
            title=article.title,
            snippet=article.extract,
            date=article.revisions[0].timestamp if article.revisions else None,
        )
        for article in sorted(articles, key=lambda article: article.index)
    ]
