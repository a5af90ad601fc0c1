"""From HTML elements to paragraphs and tables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement

from factaudit.intake.body import Run, Table, TableCell

# Both HTML's names and those of trafilatura's output.
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "head"}
_ITEMS, _BREAKS = {"li", "item"}, {"br", "lb"}
_BLOCKS = {
    *HEADINGS, *_ITEMS, "address", "article", "aside", "blockquote", "body", "caption", "cell", "dd", "details", "div",
    "dl", "dt", "figcaption", "figure", "footer", "header", "hr", "list", "main", "ol", "p", "pre", "quote", "row",
    "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_LONGEST_CELL = 400


@dataclass(eq=False)
class Piece:
    """A paragraph or a table, and the innermost block that holds it."""

    element: HtmlElement
    runs: list[Run]
    prefix: str = ""
    table: Table | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()


def pieces_of(root: HtmlElement, base: str) -> list[Piece]:
    return _Walker(root, base).read()


def absolute(target: str, base: str | None) -> str:
    with suppress(ValueError):
        return urljoin(base or "", target)
    return target


class _Walker:
    """Walks a page's elements without recursion, since pages may nest deeply."""

    def __init__(self, root: HtmlElement, base: str) -> None:
        self.root, self.base = root, base
        self.pieces: list[Piece] = []
        self.runs: list[Run] = []
        self.blocks = [root]
        self.url: str | None = None
        self.prefix = ""
        self.raised = 0

    def read(self) -> list[Piece]:
        walk = etree.iterwalk(self.root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._close(element)
                self._add("" if element is self.root else element.tail)
                continue
            self._open(element)
            if element.tag == "table" and _is_data(element):
                self._add_table(element)
                walk.skip_subtree()
            else:
                self._add(element.text)
        self._flush()
        return self.pieces

    def _add(self, text: str | None) -> None:
        if text:
            self.runs.append(Run(text, self.url, self.raised > 0))

    def _open(self, element: HtmlElement) -> None:
        tag = element.tag
        self.raised += _is_raised(element)
        if tag in ("a", "ref"):
            self.url = self._target(element.get("href", element.get("target")))
        elif tag in _BREAKS:
            previous = element.getprevious()
            doubled = previous is not None and previous.tag in _BREAKS and not (previous.tail or "").strip()
            if doubled or (element.tail or "").lstrip()[:1].isupper():
                self._flush()
            self._add(" ")
        elif tag in _BLOCKS:
            self._flush()
            self.blocks.append(element)
            self.prefix = "- " if tag in _ITEMS else self.prefix

    def _close(self, element: HtmlElement) -> None:
        self.raised -= _is_raised(element)
        if element.tag in ("a", "ref"):
            self.url = None
        elif element.tag in _BLOCKS:
            self._flush()
            self.blocks.pop()
            self.prefix = "" if element.tag in _ITEMS else self.prefix

    def _flush(self) -> None:
        if any(run.text.strip() for run in self.runs):
            self.pieces.append(Piece(self.blocks[-1], self.runs, self.prefix))
            self.prefix = ""
        self.runs = []

    def _add_table(self, element: HtmlElement) -> None:
        for caption in element.iterfind("caption"):
            self.pieces.append(Piece(caption, self._runs_of(caption)))
        rows = list(_rows(element))
        cells = [
            [TableCell(self._runs_of(cell), _span(cell, "colspan"), _span(cell, "rowspan")) for cell in _cells(row)]
            for row in rows
        ]
        is_header = [row.getparent().tag == "thead" or row.find("td") is None for row in rows]
        table = Table(cells, is_header.index(False) if False in is_header else 0)
        self.pieces.append(Piece(element, [run for row in cells for cell in row for run in cell.runs], table=table))

    def _runs_of(self, cell: HtmlElement) -> list[Run]:
        return [run for piece in pieces_of(cell, self.base) for run in (Run(" "), *piece.runs)][1:]

    def _target(self, href: str | None) -> str | None:
        if href is None or re.match(r"\s*(?:#.|javascript:)", href):
            return None
        href = href.strip()
        return href if href in ("", "#") else absolute(href, self.base)


def _is_raised(element: HtmlElement) -> bool:
    is_note = element.get("role") == "doc-noteref"
    return element.tag == "sup" or is_note or bool(re.search(r"vertical-align\s*:\s*super", element.get("style", "")))


def _rows(table: HtmlElement) -> Iterator[HtmlElement]:
    """As a browser shows them, wherever the head and the foot were written."""
    for path in ("thead/tr", "tr | tbody/tr", "tfoot/tr"):
        yield from table.xpath(path)


def _cells(row: HtmlElement) -> list[HtmlElement]:
    return [cell for cell in row if cell.tag in ("td", "th")]


def _span(cell: HtmlElement, name: str) -> int:
    return max(1, int(number[0])) if (number := re.match(r"\d{1,3}", cell.get(name, "").strip())) else 1


def _is_data(table: HtmlElement) -> bool:
    """Older pages and most e-mails use tables for their layout."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    rows = [_cells(row) for row in _rows(table)]
    long_rows = sum(any(len(" ".join(cell.text_content().split())) > _LONGEST_CELL for cell in row) for row in rows)
    is_whole = len(rows) == len(table.findall(".//tr"))
    return (
        is_whole
        and any(len(row) > 1 for row in rows)
        and (5 * long_rows < len(rows) or table.find(".//th") is not None)
    )
