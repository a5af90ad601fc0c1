"""Telling real addresses from placeholders that nobody filled in, and the findings for bad links."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote, urljoin

from factaudit.errors import LimitError
from factaudit.report import Document, Finding, Link, Span
from factaudit.text.grammar import in_any_language
from factaudit.text.lexicon import words_of_all_languages
from factaudit.text.links import TextLink
from factaudit.text.prose import Prose
from factaudit.text.spans import overlap_test

_WEB = re.compile(r"https?://", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"(?!https?:|javascript:|about:)[a-z][a-z\d+-]*:\S", re.IGNORECASE)
_NO_ADDRESS = re.compile(
    r"(?:https?:/*)?(?:www\.)?[#!?.…_\s-]*|(?:javascript|about):.*|\{.*\}|\[.*\]|<.*>|\$\{?\w+\}?", re.I
)
_STAND_IN_HOST = re.compile(
    r"(?:https?://)?(?:www\.)?(?:example\.(?:com|org|net)|(?:your|ihre|deine)-?(?:web)?(?:site|seite|domain|url|link|blog|company)(?:-?here)?\.\w+)(?:[/:?#]|$)",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[\[【]([^\[\]【】\n]{2,120})[\]】]")
_NOTES = in_any_language("citing", "placeholder_notes")
_CHATBOT_MARK = re.compile(r"【\d+(?::\d+)?†[^】]{0,80}】|:?contentReference\[oaicite:\d+\]|cite.?turn\d+[a-z]+\d+")


def refuse_too_many(links: Sequence[TextLink], limit: int) -> None:
    if len(links) > limit:
        raise LimitError(
            f"The text has {len(links):,} links, past the limit of {limit:,}. Split it, or raise `max_links`."
        )


def is_placeholder(link: TextLink) -> bool:
    if link.url is None or _NO_ADDRESS.fullmatch(link.url):
        return True
    if _STAND_IN_HOST.match(link.url):
        return bool(link.label) and link.label not in link.url  # spelled out, it may be meant as an example
    target = _WEB.sub("", unquote(link.url), count=1).removeprefix("www.").lstrip("#")
    if re.search(r"[./:]", target.rstrip("./")):
        return False
    parts = set(re.findall(r"[^\W_\d]+", target.lower()))
    telling = parts & words_of_all_languages("citing", "placeholder_words")
    if _NOTES.fullmatch(target):
        return True
    if link.url.startswith("#"):
        return bool(parts) and parts <= {"link", "url", "todo", "tbd", "placeholder"}
    fillers = words_of_all_languages("citing", "placeholder_fillers")
    return bool(telling) and (parts <= telling | fillers or bool(parts & {"url", "link", "todo"}))


def is_for_the_web(link: TextLink) -> bool:
    """Not an e-mail address, a telephone number or a place in the same text."""
    return bool(link.url and not link.url.startswith("#") and not _OTHER_SCHEME.match(link.url))


def full_address(url: str, base: str | None) -> str | None:
    """What to fetch. None for a relative link in a text whose own address is not known."""
    if _WEB.match(url):
        return url
    if url.lower().startswith(("www.", "//")):
        return f"https://{url.lstrip('/')}"
    try:
        return urljoin(base, url) if base and _WEB.match(base) else None
    except ValueError:
        return None


def place_of_address(link: TextLink, links: Sequence[TextLink], document: Document) -> Span | None:
    """Where the link's address is spelled out: in the link, or in a definition that no other link uses."""
    if not link.url:
        return None
    if (start := document.text.rfind(link.url, *link.span)) >= 0:
        return start, start + len(link.url)
    definitions = re.finditer(
        rf"^ {{0,3}}\[[^\]\n]+\]:\s*<?({re.escape(link.url)})(?![^\s>])", document.text, re.MULTILINE
    )
    places = [definition.span(1) for definition in definitions]
    return places[0] if len(places) == 1 and sum(other.url == link.url for other in links) == 1 else None


def placeholder_findings(prose: Prose, links: Sequence[TextLink], placeholders: Iterable[TextLink]) -> list[Finding]:
    notes = [match for match in _BRACKETED.finditer(prose.text) if _NOTES.fullmatch(match[1].strip())]
    written = [prose.to_source(match.span()) for match in (*notes, *_CHATBOT_MARK.finditer(prose.text))]
    is_taken = overlap_test([*prose.markup.code, *(link.span for link in links)])
    spans = [link.span for link in placeholders] + [span for span in written if not is_taken(span)]
    return [
        Finding(
            kind="placeholder_link",
            span=span,
            message=f"“{prose.document.text[slice(*span)][:120]}” leads nowhere: no real address was put in.",
            suggestion="Put in the address of a page that you have read, or remove the link.",
        )
        for span in spans
    ]


def status_finding(link: Link) -> Finding | None:
    if link.status == "dead":
        remedy = (
            f"An archived copy is at {link.archived}" if link.archived else "Link to a live page, or remove the link."
        )
        return Finding(
            kind="dead_link", span=link.span, message=f"{link.url} is dead. {link.reason}", suggestion=remedy
        )
    if link.status in ("blocked", "unreachable"):
        message = f"{link.url} could not be confirmed. {link.reason}"
        return Finding(kind="unconfirmed_link", span=link.span, message=message, suggestion="Open it in a browser.")
    return None


def unlisted_finding(link: Link) -> Finding:
    return Finding(
        kind="unlisted_link",
        span=link.span,
        message=f"{link.url} is not among the supplied evidence.",
        suggestion="Link to one of the supplied sources, or add this page to the evidence.",
    )
