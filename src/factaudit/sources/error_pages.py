"""Pages that come with status 200 and are not what was asked for: error pages, challenges, walls and home pages."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from lxml import etree, html

from factaudit.text.grammar import in_any_language

SHORT = 700
"""Bytes of text up to which a page is a notice. A longer one may be an article about error pages."""

_HOME = re.compile(
    r"/*(?:[a-z]{2}(?:[-_][a-z]{2,4})?/*)?(?:(?:index|default|home|start(?:seite)?)(?:\.\w{2,5})?/*)?", re.I
)
_NAMES_A_PAGE = re.compile(r"(?:^|&)(?:p|\w*id|page|article|title|v)=", re.IGNORECASE)
_WALL = re.compile(
    r"(?:^|[./_-])(?:log-?in|sign-?in|authwall|sso|consent|captcha|paywall|cookieabsent)(?:$|[./_-])", re.I
)
_ERROR_PATH = re.compile(r"/(?:errors?/)?(?:404|(?:page[-_]?)?not[-_]?found)(?:\.\w{2,5})?/?", re.IGNORECASE)
_TITLE_PARTS = re.compile(r"\s[-–—·»:]+\s|[|｜_]|(?<![ -~])[-–—]|[-–—](?![ -~])")

Trouble = tuple[Literal["dead", "blocked", "unreachable"], str]


@dataclass(frozen=True)
class Appearance:
    """What a visitor sees of a page, without its menus."""

    headings: list[str]
    text: str
    scripted: bool

    @property
    def is_short(self) -> bool:
        return len(self.text.encode()) <= SHORT

    def says(self, kind: str) -> bool:
        return in_any_language("error_pages", kind).search(" | ".join([*self.headings, self.text[:2000]])) is not None


def appearance_of(markup: str) -> Appearance:
    try:
        root = html.document_fromstring(markup.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.LxmlError:
        return Appearance([], "", scripted=False)
    headings = [_visible(node) for node in root.xpath("(//title)[1] | (//h1)[1]")]
    scripted = bool(root.xpath("//script"))
    etree.strip_elements(root, "head", "script", "style", "template", "svg", "nav", "footer", "aside", with_tail=False)
    main = max(map(_visible, root.xpath("//main")[:3]), key=len, default="")
    return Appearance(headings, main or _visible(root), scripted)


def trouble_in(page: Appearance) -> Trouble | None:
    if page.is_short and page.says("challenge") and len(page.text.encode()) < SHORT * 0.6:
        return "blocked", "The site sent a challenge or a sign-in page."
    if page.is_short and page.says("outage") and not page.says("missing") and len(page.text.encode()) < SHORT * 0.4:
        return "unreachable", "The site says that it is out of service for now."
    parts = [part.strip(" .!…。！") for heading in page.headings for part in (heading, *_TITLE_PARTS.split(heading))]
    titled = any(in_any_language("error_pages", "missing_title").fullmatch(part) for part in parts)
    # An encyclopedia's article may be titled "404", and a bare notice may have no such title.
    if (titled and len(page.text) <= 3 * SHORT) or (
        page.is_short and in_any_language("error_pages", "missing").search(page.text[:250])
    ):
        return "dead", "The site sent an error page with status 200."
    return None


def trouble_in_redirect(asked: str, reached: str) -> Trouble | None:
    start, end = urlsplit(asked), urlsplit(reached)
    if _WALL.search(f"{end.hostname}{end.path}") and not _WALL.search(f"{start.hostname}{start.path}"):
        return "blocked", "The link leads to a sign-in or consent page."
    if _ERROR_PATH.fullmatch(end.path) and start.path != end.path:
        return "dead", "The link leads to the site's error page."
    # A shortened link may well stand for another site's home page.
    hosts = sorted((f".{(part.hostname or '').removeprefix('www.')}" for part in (start, end)), key=len)
    if (
        hosts[1].endswith(hosts[0])
        and is_home(reached)
        and not is_home(asked)
        and not _moved_to_own_host(asked, reached)
    ):
        return "dead", "The link leads to the home page, not to the page that it names."
    return None


def is_home(url: str) -> bool:
    parts = urlsplit(url)
    own_section = parts.fragment and parts.fragment != "/"
    return bool(_HOME.fullmatch(parts.path)) and not _NAMES_A_PAGE.search(parts.query) and not own_section


def _moved_to_own_host(asked: str, reached: str) -> bool:
    """As example.org/blog does to blog.example.org."""
    return urlsplit(asked).path.strip("/") == (urlsplit(reached).hostname or "").partition(".")[0]


def _visible(node: html.HtmlElement) -> str:
    return " ".join(" ".join(node.itertext(tag=etree.Element)).split())
