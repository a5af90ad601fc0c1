"""Which of a page's paragraphs belong to its article."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import chain, takewhile

from lxml.html import HtmlElement

from factaudit.intake.html_unseen import SHORT_PAGE, length_of, wraps_article
from factaudit.intake.html_walker import HEADINGS, Piece, pieces_of
from factaudit.text.grammar import in_any_language
from factaudit.text.lexicon import CHINESE
from factaudit.text.wraps import is_finished

_FURNITURE = (
    "//nav | //dialog | //button | //select"
    " | //footer[not(ancestor::article or ancestor::figure or descendant-or-self::*[contains(@class, 'footnote')])]"
    " | //*[@role='navigation' or @role='dialog' or @role='alertdialog' or @role='contentinfo']"
    " | //a[@role='doc-backlink' or contains(@class, 'backref') or contains(@class, 'footnote-back')]"
)
_CREDITS = (
    "(.//figure | .//*[contains(@class, 'caption')])//*[contains(@class, 'credit') or contains(@class, 'copyright')]"
)
_LONGEST_CREDIT = 80  # characters
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:cookies?|consent|gdpr|privacy-(?:box|banner)|newsletter|breadcrumbs?|navbar|comments|sr-only|visually-?hidden"
    r"|screen-reader-text|off-?screen)(?:$|[\s_-])",
    re.IGNORECASE,
)
_SITE_NAME = re.compile(r"sidebar|menu|nav|footer|related|share|comment|promo|widget|advert", re.IGNORECASE)
_BESIDE_THE_STORY = re.compile(
    rf"{_SITE_NAME.pattern}|author|\bbio|byline|subscri|sign-?up|social|teaser|recommend|popular|trending|player"
    r"|disclaimer|sponsor|donat|\bads?\b|\btags?\b",
    re.IGNORECASE,
)
_NOTES = re.compile(r"(?:foot|end|side)note", re.IGNORECASE)
_CREDIT = re.compile(r"\b(?:photo|foto|credit|getty|courtesy|image)", re.IGNORECASE)
_LONGEST_LEAD = 20  # paragraphs, with the byline and the buttons for sharing
_KEY = 30  # characters


def article_of(tree: HtmlElement, base: str, *, is_site: bool) -> list[Piece]:
    """trafilatura only locates the article. Its output lacks captions, asides and superscripts, so the page is read."""
    page = _without_furniture(tree)
    pieces = [piece for piece in pieces_of(page, base) if not _is_teaser(piece)]
    core = _extracted(tree, pieces) if _needs_extractor(page, is_site) else []
    scope = _scope(core) if core else page
    core = core or _main_part(page, pieces)
    kept, usual, holders = set(core), _usual_places(core), {one for piece in core for one in _path(piece.element)}
    headline = next((piece for piece in pieces if piece.element.tag == "h1" and not _is_linked(piece)), None)
    lead = _lead(pieces, headline, kept)
    for piece in pieces:
        own = list(takewhile(lambda element: element not in holders, _path(piece.element)))
        names = " ".join(map(_names, own))
        if piece in kept or _BESIDE_THE_STORY.search(_NOTES.sub("", names)) or _is_linked(piece):
            continue
        is_inside = (piece in lead or scope in _path(piece.element)) and not any(
            one.tag == "article" and _is_card(one) for one in own
        )
        continues = _place(piece.element) in usual and is_finished(piece.text)
        if piece is headline or continues or _NOTES.search(names) or (is_inside and _is_content(piece, own)):
            kept.add(piece)
    return _captions_first(_without_repeats([piece for piece in pieces if piece in kept], set(core)))


def _without_furniture(tree: HtmlElement) -> HtmlElement:
    """The page's body, from which all that is surely no part of the article has been removed."""
    page = tree.find("body") if tree.find("body") is not None else tree.makeelement("body")
    length = len(page.text_content())
    named = (element for element in page.xpath(".//*[@class or @id]") if _FURNITURE_NAME.search(_names(element)))
    credits = (element for element in page.xpath(_CREDITS) if length_of(element) < _LONGEST_CREDIT)
    for element in [*tree.xpath(_FURNITURE), *named, *credits]:
        # A wrapper of the whole page may be named for a notice that it shows.
        if element.getparent() is not None and not wraps_article(element, length):
            element.drop_tree()
    return page


def _needs_extractor(page: HtmlElement, is_site: bool) -> bool:
    """A document that is all text, such as an exported draft, is read whole."""
    length = length_of(page)
    linked = sum(map(length_of, page.iter("a")))
    has_parts = is_site or any(_SITE_NAME.search(_names(element)) for element in page.iter("div", "ul", "section"))
    return length > SHORT_PAGE and (has_parts or linked > length / 3)


def _extracted(tree: HtmlElement, pieces: list[Piece]) -> list[Piece]:
    from trafilatura import bare_extraction

    keys: set[str] = set()
    with suppress(RecursionError):  # the page is then read whole
        found = bare_extraction(deepcopy(tree), include_comments=False, include_links=True)
        if found and not isinstance(found, dict):
            keys = {key for piece in pieces_of(found.body, "") for key in _keys(piece.text)}
    matched = [piece for piece in pieces if not keys.isdisjoint(_keys(piece.text))]
    # A short line, such as a name, may stand in a menu too.
    long = [piece for piece in matched if len(piece.text) > _KEY]
    scope = _scope(long) if long else None
    return [piece for piece in matched if len(piece.text) > _KEY or scope in _path(piece.element)]


def _keys(text: str) -> tuple[str, str]:
    letters = re.sub(r"\W+", "", text)
    return letters[:_KEY], letters[-_KEY:]


def _scope(core: list[Piece]) -> HtmlElement:
    """The <article> or <main> that holds most of `core`, else the innermost element that holds nearly all of it."""
    held: Counter[HtmlElement] = Counter()
    for piece in core:
        held.update(dict.fromkeys(_path(piece.element), len(piece.text)))
    total = sum(len(piece.text) for piece in core)
    holding = sorted((one for one in held if held[one] > 0.6 * total), key=lambda one: -len(list(_path(one))))
    marked = (one for tag in ("article", "main") for one in holding if tag in (one.tag, one.get("role")))
    enclosing = (one for one in holding if held[one] > 0.9 * total and one.tag != "p")
    return next(chain(marked, enclosing))


def _main_part(page: HtmlElement, pieces: list[Piece]) -> list[Piece]:
    """Those of the innermost element that is marked as the content and holds most of the text, else of the page."""
    length = length_of(page)
    part = [page, *(part for part in page.iter("main", "article") if length_of(part) > 0.6 * length)][-1]
    beside = set(page.xpath("header[not(.//h1)] | aside[not(.//h1)] | .//article//footer"))
    return [piece for piece in pieces if part in _path(piece.element) and beside.isdisjoint(_path(piece.element))]


def _lead(pieces: list[Piece], headline: Piece | None, core: set[Piece]) -> list[Piece]:
    """What stands between the headline and the article's body."""
    start = pieces.index(headline) + 1 if headline else len(pieces)
    lead = list(takewhile(lambda piece: piece not in core, pieces[start:]))
    return lead if len(lead) <= _LONGEST_LEAD else []


def _usual_places(core: list[Piece]) -> set[tuple[str, ...]]:
    """The tag-and-class paths of the article's paragraphs. They find a second half that an advertisement cuts off."""
    counts = Counter(_place(piece.element) for piece in core if is_finished(piece.text))
    return {place for place, count in counts.items() if count > 1}


def _place(element: HtmlElement) -> tuple[str, ...]:
    return tuple(re.sub(r"\d+", "", f"{one.tag} {one.get('class', '')}") for one in _path(element))


def _is_content(piece: Piece, own: list[HtmlElement]) -> bool:
    tags, text = {element.tag for element in own}, piece.text
    if "form" in tags or "©" in text:
        return False
    if piece.table or "caption" in tags or (piece.element.tag in HEADINGS and tags.isdisjoint(("aside", "header"))):
        return True
    words = len(text.split()) + len(CHINESE.findall(text)) // 2
    is_caption = "figcaption" in tags or any("caption" in _names(element) for element in own)
    if is_caption and _CREDIT.search(text) and words < 8:
        return False
    is_fact = ("aside" in tags or bool(piece.prefix)) and bool(re.search(r"\d", text))
    return words >= 3 and (is_finished(text) or is_caption or is_fact or (words >= 8 and piece.element.tag != "div"))


def _is_card(article: HtmlElement) -> bool:
    """Another story, under its own linked headline."""
    return bool(article.xpath(".//h2//a | .//h3//a | .//a//h2 | .//a//h3"))


def _is_linked(piece: Piece) -> bool:
    return not piece.table and 2 * sum(len(run.text.strip()) for run in piece.runs if run.url) > len(piece.text)


def _is_teaser(piece: Piece) -> bool:
    """ "Read more:" and another story's headline, which would be checked as a claim of this one."""
    is_short_link = len(piece.text) < 250 and any(run.url for run in piece.runs)
    return is_short_link and bool(in_any_language("sentences", "teasers").match(piece.text))


def _without_repeats(pieces: list[Piece], core: set[Piece]) -> list[Piece]:
    """Drop repeated text, such as a gallery's captions, and closing headings whose links were removed."""
    seen = {piece.text for piece in core}
    kept = []
    for piece in pieces:
        if piece in core or piece.text not in seen:
            kept.append(piece)
        seen.add(piece.text)
    while len(kept) > 1 and kept[-1] not in core and kept[-1].element.tag in HEADINGS:
        kept.pop()
    return kept


def _captions_first(pieces: list[Piece]) -> list[Piece]:
    for index, piece in enumerate(pieces[1:], 1):
        above = pieces[index - 1]
        if piece.element.tag == "figcaption" and above.table and piece.element.getparent() in _path(above.element):
            pieces[index - 1 : index + 1] = piece, above
    return pieces


def _path(element: HtmlElement) -> Iterator[HtmlElement]:
    yield element
    yield from element.iterancestors()


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"
