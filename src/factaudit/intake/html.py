"""The article in a web page, without its navigation, notices and comments."""

import datetime as dt
import re
import warnings
from contextlib import suppress
from copy import deepcopy
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from factaudit.errors import InputError
from factaudit.intake.body import Body, Run, tidy
from factaudit.text.lexicon import LANGUAGES, pattern
from factaudit.text.markdown import CELL_SEPARATOR

# trafilatura's fetcher, which is not used here, says this when it is imported.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

# Both HTML's names and those of trafilatura's output.
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "head"}
_ITEMS, _CELLS, _ROWS, _BREAKS = {"li", "item"}, {"td", "th", "cell"}, {"tr", "row"}, {"br", "lb"}
_BLOCKS = {
    *_HEADINGS, *_ITEMS, *_ROWS, "address", "article", "blockquote", "body", "caption", "dd", "div", "dl", "dt",
    "figure", "header", "hr", "list", "main", "ol", "p", "pre", "quote", "section", "summary", "table", "ul",
}  # fmt: skip

_FURNITURE = (
    "//nav | //footer | //dialog | //button | //select | //figcaption | //*[@hidden]"
    " | //*[@role='navigation' or @role='dialog' or @role='alertdialog' or @role='contentinfo']"
)
_NOT_TEXT = "//script | //style | //noscript | //template | //svg | //iframe | //rt | //pre[code]"
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:cookies?|consent|gdpr|newsletter|breadcrumbs?|navbar|comments|sr-only|visually-?hidden"
    r"|screen-reader-text|caption)(?:$|[\s_-])",
    re.IGNORECASE,
)
_SITE_NAME = re.compile(r"sidebar|menu|nav|footer|related|share|comment|promo|widget|advert", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+)")
_SHORT_PAGE = 500  # characters, below which an extractor cannot tell an article from the rest


def read_html(source: str, name: str, url: str | None) -> Body:
    tree = _parse(source, name)
    saved = _SAVED_FROM.search(source[:2000])
    body = _metadata(tree, url or (saved[1] if saved else None))
    base = _absolute(str(tree.xpath("string(//base/@href)")), body.url)
    is_site = bool(tree.xpath("//nav | //aside | //script[@src] | //form"))
    page = _without_furniture(tree)
    article = _article(tree) if _needs_extractor(page, is_site) else None
    if article is None:
        article = _main_part(page)
    _Walker(body, base).read(article)
    return body


def _parse(source: str, name: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        tree = document_fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", source).encode(), parser)
    except etree.LxmlError:
        raise InputError(f"{name} holds no text. Save the page again once it has loaded.") from None
    if any(error.type_name == "ERR_RESOURCE_LIMIT" or "depth" in error.message for error in parser.error_log):
        raise InputError(f"{name} nests its elements too deeply to be read. Save its text alone.")
    return tree


def _metadata(tree: HtmlElement, url: str | None) -> Body:
    from trafilatura import extract_metadata

    # An extensive search would take any date in the text for the page's own.
    found = extract_metadata(deepcopy(tree), url, {"extensive_search": False, "original_date": True})
    body = Body(title=tidy(found.title or "").strip() or None, url=url or found.url)
    with suppress(ValueError):
        body.date = dt.date.fromisoformat(found.date or "")
    return body


def _without_furniture(tree: HtmlElement) -> HtmlElement:
    """The page's body, from which all that is surely no part of the article has been removed."""
    for element in tree.xpath(_NOT_TEXT):
        element.drop_tree()
    page = tree.find("body") if tree.find("body") is not None else tree.makeelement("body")
    length = len(page.text_content())
    named = (
        element
        for element in page.xpath(".//*[@class or @id or @style]")
        if _FURNITURE_NAME.search(_names(element)) or _HIDDEN.search(element.get("style", ""))
    )
    for element in [*tree.xpath(_FURNITURE), *named]:
        # A wrapper of the whole page may be named for a notice that it shows, or be hidden until a script has run.
        wraps_article = element.xpath(".//h1 | .//main") or (length > _SHORT_PAGE and 2 * _length(element) > length)
        if element.getparent() is not None and not wraps_article:
            element.drop_tree()
    return page


def _needs_extractor(page: HtmlElement, is_site: bool) -> bool:
    """A document that is all text, such as an exported draft, is read whole."""
    length = _length(page)
    linked = sum(map(_length, page.iter("a")))
    has_parts = is_site or any(_SITE_NAME.search(_names(element)) for element in page.iter("div", "ul", "section"))
    return length > _SHORT_PAGE and (has_parts or linked > length / 3)


def _article(tree: HtmlElement) -> HtmlElement | None:
    from trafilatura import bare_extraction

    with suppress(RecursionError):  # the page is then read whole
        found = bare_extraction(tree, include_comments=False, include_links=True)
        if found and not isinstance(found, dict) and "".join(found.body.itertext()).strip():
            return found.body
    return None


def _main_part(page: HtmlElement) -> HtmlElement:
    """The innermost element that is marked as the content and holds most of the text, else the page."""
    for element in page.xpath("header[not(.//h1)] | aside"):
        element.drop_tree()
    length = _length(page)
    return [page, *(part for part in page.iter("main", "article") if _length(part) > 0.6 * length)][-1]


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"


def _length(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _absolute(target: str, base: str | None) -> str:
    with suppress(ValueError):
        return urljoin(base or "", target)
    return target


class _Walker:
    """Turns elements into paragraphs. It does not recurse, since pages may nest deeply."""

    def __init__(self, body: Body, base: str) -> None:
        self.body, self.base = body, base
        self.runs: list[Run] = []
        self.url: str | None = None
        self.prefix = ""
        self.row: HtmlElement | None = None

    def read(self, root: HtmlElement) -> None:
        for event, element in etree.iterwalk(root, events=("start", "end")):
            if event == "start":
                self._open(element)
                self.runs.append(Run(element.text or "", self.url))
            else:
                self._close(element)
                self.runs.append(Run("" if element is root else element.tail or "", self.url))
        self._flush()

    def _open(self, element: HtmlElement) -> None:
        tag = element.tag
        if tag in ("a", "ref"):
            self.url = self._target(element.get("href", element.get("target")))
        elif tag in _CELLS and self.row is not None:
            self.runs.append(Run(CELL_SEPARATOR if element.getprevious() is not None else ""))
        elif tag in _BREAKS:
            previous = element.getprevious()
            doubled = previous is not None and previous.tag in _BREAKS and not (previous.tail or "").strip()
            self._part(paragraph=doubled or (element.tail or "").lstrip()[:1].isupper())
        elif tag in _BLOCKS or tag in _CELLS:
            self._part()
            self.prefix = "- " if tag in _ITEMS else self.prefix
            if tag in _ROWS and self.row is None and _is_data(element):
                self.row = element

    def _close(self, element: HtmlElement) -> None:
        if element is self.row:
            self.row = None
        if element.tag in ("a", "ref"):
            self.url = None
        elif element.tag in _HEADINGS and self._is_title():
            self.runs = []
        elif element.tag in _BLOCKS:
            self._part()
            self.prefix = "" if element.tag in _ITEMS else self.prefix

    def _part(self, paragraph: bool = True) -> None:
        if paragraph and self.row is None:
            self._flush()
        else:
            self.runs.append(Run(" ", self.url))

    def _flush(self) -> None:
        known = len(self.body.paragraphs)
        if not _is_teaser(self.runs):
            self.body.add(self.runs, self.prefix)
        self.runs, self.prefix = [], self.prefix if len(self.body.paragraphs) == known else ""

    def _is_title(self) -> bool:
        return not self.body.paragraphs and tidy("".join(run.text for run in self.runs)).strip() == self.body.title

    def _target(self, href: str | None) -> str | None:
        if href is None or re.match(r"\s*(?:#.|javascript:)", href):
            return None
        href = href.strip()
        return href if href in ("", "#") else _absolute(href, self.base)


def _is_teaser(runs: list[Run]) -> bool:
    """ "Read more:" and another story's headline, which would be checked as a claim of this one."""
    text = "".join(run.text for run in runs).strip()
    is_short_link = len(text) < 250 and any(run.url for run in runs)
    return is_short_link and any(pattern(language, "sentences", "teasers").match(text) for language in LANGUAGES)


def _is_data(row: HtmlElement) -> bool:
    """Older pages use tables for their layout."""
    return len(row) > 1 and all(sum(map(len, cell.itertext())) < 400 for cell in row)
