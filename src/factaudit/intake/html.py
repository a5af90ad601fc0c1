"""The article in a web page, without its navigation, notices and comments."""

import datetime as dt
import re
import warnings
from contextlib import suppress
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from factaudit.errors import InputError
from factaudit.intake.body import Body, tidy
from factaudit.intake.html_article import article_of
from factaudit.intake.html_unseen import drop_unseen
from factaudit.intake.html_walker import Piece, absolute, pieces_of
from factaudit.text.reference_entries import names_references

# trafilatura's fetcher, which is not used here, says this when it is imported.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+)")
_OWN_ADDRESS = "//link[@rel='canonical' or @rel='alternate'] | //meta[@property='og:url' or @name='twitter:url']"
_QUOTED_MAIL = (
    "ancestor-or-self::blockquote[@type='cite' or contains(@class, 'quote') or contains(@style, 'border-left')]"
)


def read_html(source: str, name: str, url: str | None) -> Body:
    tree = _parse(source, name)
    saved = _SAVED_FROM.search(source[:2000])
    body = _metadata(tree, url or (saved[1] if saved else None))
    base = absolute(str(tree.xpath("string(//base/@href)")), body.url)
    is_site = bool(tree.xpath("//nav | //aside | //script[@src] | //form"))
    drop_unseen(tree)
    for piece in article_of(tree, base, is_site=is_site):
        _add(body, piece)
    return body


def read_mail_html(source: str, name: str) -> str:
    """All of its text, with "> " before each paragraph that it quotes from an earlier message."""
    tree, paragraphs = _parse(source, name), []
    drop_unseen(tree)
    for piece in (piece for page in tree.iterfind("body") for piece in pieces_of(page, "")):
        _add(body := Body(), piece)
        paragraphs += ["> " * len(piece.element.xpath(_QUOTED_MAIL)) + paragraph for paragraph in body.paragraphs]
    return "\n\n".join(paragraphs)


def find_paper(source: str, name: str, url: str) -> str | None:
    """The address of the PDF, where the page shows only a paper's abstract."""
    tree = _parse(source, name)
    address = str(tree.xpath("string(//meta[@name='citation_pdf_url']/@content)")).strip()
    headings = (heading.text_content() for heading in tree.iter("h2", "h3"))
    has_text = len(tree.xpath("//p[string-length() > 300]")) > 5 and any(map(names_references, headings))
    return absolute(address, url) if address and not has_text else None


def _add(body: Body, piece: Piece) -> None:
    if piece.table:
        body.add_table(piece.table)
    else:
        body.add(piece.runs, piece.prefix)


def _parse(source: str, name: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    if (comment := source.rfind("<!--")) > source.rfind("-->"):  # it would hide all that follows
        source = source[:comment] + source[comment + 4 :]
    try:
        tree = document_fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", source).encode(), parser)
    except etree.LxmlError:
        raise InputError(f"{name} holds no text. Save the page again once it has loaded.") from None
    if any(error.type_name == "ERR_RESOURCE_LIMIT" or "depth" in error.message for error in parser.error_log):
        raise InputError(f"{name} nests its elements too deeply to be read. Save its text alone.")
    return tree


def _metadata(tree: HtmlElement, url: str | None) -> Body:
    from htmldate import find_date
    from trafilatura import extract_metadata

    # An extensive search would take any date in the text for the page's own.
    options = {"extensive_search": False, "original_date": True}
    found = extract_metadata(deepcopy(tree), url, dict(options))
    body = Body(title=tidy(found.title or "").strip() or None, url=url or found.url)
    stated = None
    if found.date and re.search(rf"{found.date[:4]}\D?\d", body.url or ""):
        # The library prefers a date in the address, which may be that of a forum's thread or a folder.
        unaddressed = deepcopy(tree)
        for element in unaddressed.xpath(_OWN_ADDRESS):
            element.drop_tree()
        stated = find_date(unaddressed, extensive_search=False, original_date=True)
    with suppress(ValueError):
        body.date = dt.date.fromisoformat(stated or found.date or "")
    return body
