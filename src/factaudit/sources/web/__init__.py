"""Web search: a small module a service. To add one, write its module and name it in `BUILT_IN`.

Another package adds one with an entry point in the group `factaudit.sources`.
"""

from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from factaudit.errors import SettingsError
from factaudit.net import is_loopback
from factaudit.settings import Settings
from factaudit.sources.web import brave, ddgs, factcheck, perplexity, searxng, tavily, wikipedia
from factaudit.sources.web.protocol import Access, Hit, Intent, Query, Role, Terms, WebSource

__all__ = [
    "Access",
    "Hit",
    "Intent",
    "Query",
    "Role",
    "Terms",
    "WebSource",
    "chosen_sources",
    "is_in_reach",
    "known_sources",
    "lacks",
]

BUILT_IN: tuple[WebSource, ...] = (tavily, brave, perplexity, searxng, ddgs, wikipedia, factcheck)
"""In order of preference."""


def known_sources() -> dict[str, WebSource]:
    known = {source.TERMS.name: source for source in BUILT_IN}
    for entry in _plug_ins():
        try:
            source = entry.load()
            known[source.TERMS.name] = source
        except (ImportError, AttributeError) as error:
            raise SettingsError(f"The source `{entry.name}` cannot be loaded: {error}. Mend or uninstall it.") from None
    return known


def lacks(source: WebSource, settings: Settings) -> str | None:
    """The variable that must be set before `source` can be used."""
    terms = source.TERMS
    if (key := terms.service.key_name) and not settings.key(key):
        return key
    return f"FACTAUDIT_{terms.name.upper()}_URL" if terms.url == "" and terms.name not in settings.urls else None


def is_in_reach(source: WebSource, settings: Settings) -> bool:
    terms = source.TERMS
    return not settings.offline or (terms.url is not None and is_loopback(settings.url(terms.name, terms.url)))


def chosen_sources(settings: Settings, warn: Callable[[str], None]) -> list[WebSource]:
    """Those that the user named, else all that are set up. `offline` leaves only those on this machine."""
    if settings.sources is None:
        return [s for s in known_sources().values() if not lacks(s, settings) and is_in_reach(s, settings)]
    chosen = []
    for name in dict.fromkeys(name.lower() for name in settings.sources):
        if name in ("none", "wikidata"):
            continue
        if not (source := (known := known_sources()).get(name)):
            raise SettingsError(f"Unknown source `{name}`. Choose from {', '.join(known)}, wikidata or none.")
        if missing := lacks(source, settings):
            raise SettingsError(f"The source `{name}` needs `{missing}`. Set it, or leave the source out.")
        if is_in_reach(source, settings):
            chosen.append(source)
        else:
            warn(f"{source.TERMS.service.name} was not searched, since it is outside this machine and --offline is on.")
    return chosen


@cache
def _plug_ins() -> tuple[EntryPoint, ...]:
    return tuple(entry_points(group="factaudit.sources"))
