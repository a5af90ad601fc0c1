"""How factaudit names itself to a host. Only Wikimedia, whose robot policy demands it, is told the user's contact."""

import string
from functools import cache
from importlib.metadata import version
from urllib.parse import quote, urlsplit

from factaudit.settings import Settings

_WIKIMEDIA = tuple(
    f".{project}.org"
    for project in (
        *("wikipedia", "wikidata", "wikimedia", "mediawiki", "wiktionary", "wikibooks"),
        *("wikinews", "wikiquote", "wikisource", "wikiversity", "wikivoyage", "wikifunctions"),
    )
)


def is_wikimedia(url: str, settings: Settings) -> bool:
    """Whether it is one of their hosts, or the one to which the user has moved Wikipedia or Wikidata."""
    moved = (settings.urls[name] for name in ("wikipedia", "wikidata") if name in settings.urls)
    try:
        address = urlsplit(url)
        return f".{address.hostname}".endswith(_WIKIMEDIA) or any(urlsplit(to).netloc == address.netloc for to in moved)
    except ValueError:
        return False


def user_agent(url: str, settings: Settings) -> str:
    if settings.contact and is_wikimedia(url, settings):
        return f"{_product()} ({quote(settings.contact, safe=string.punctuation + ' ')})"
    return _product()


@cache
def _product() -> str:
    return f"factaudit/{version('factaudit')}"
