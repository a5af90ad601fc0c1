"""Where a quote stands in its source: its span, and its page, line, cell or time."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from factaudit.report import Evidence, Page, PlaceMark, Report, Span
from factaudit.text.row_lines import BAR, CELL_SEPARATOR

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_PLAIN_NAME = re.compile(r"[^\W\d]\w*")


def locate_evidence(report: Report, pages: Mapping[str, Page]) -> None:
    """Give each quote in the report its `span` and `where`. `pages` are by source id."""
    for passage, about in passages_of(report):
        if (page := pages.get(passage.source)) and (span := find_span(page, passage.quote)):
            passage.span, passage.where = span, place_of(page, span, about)


def passages_of(report: Report) -> Iterator[tuple[Evidence, str]]:
    """Each quote, with the words that say which figures it was quoted for."""
    for claim in report.claims:
        about = " ".join(filter(None, (claim.correction or claim.text, claim.working, claim.reason)))
        yield from ((passage, about) for passage in claim.evidence)
    for fact in report.omission.missing if report.omission else ():
        yield from ((passage, fact.text) for passage in fact.evidence)
    for holder in (*report.factors.values(), *(report.panel.votes if report.panel else ())):
        yield from ((passage, "") for passage in holder.evidence)


def find_span(page: Page, quote: str) -> Span | None:
    """A whole line is preferred, since the row "North | 4" is also a part of the row "Far North | 41"."""
    if not quote or quote not in page.text:
        return None
    start = page.text.index(quote)
    if CELL_SEPARATOR in quote and (row := re.search(rf"^ *({re.escape(quote)}) *$", page.text, re.MULTILINE)):
        start = row.start(1)
    return start, start + len(quote)


def place_of(page: Page, span: Span, about: str = "") -> str | None:
    """Of a workbook's row, the cells are named whose figures stand in `about`, else all of them."""
    if not page.place_marks:
        return _counted_place(page, span[0])
    if not (mark := mark_at(page, span[0])):
        return None
    return _cells(mark, page.text[mark.start : span[1]].partition("\n")[0], about) if mark.row else mark.name


def mark_at(page: Page, offset: int) -> PlaceMark | None:
    after = bisect_right(page.place_marks, offset, key=lambda mark: mark.start)
    return page.place_marks[after - 1] if after else None


def _cells(mark: PlaceMark, row: str, about: str) -> str:
    columns, wanted = mark.columns.split(), _numbers(about)
    cells = dict(zip(columns, BAR.split(row), strict=False))
    meant = [column for column, cell in cells.items() if _numbers(cell) and _numbers(cell) <= wanted]
    # A row is often named by a year, which the claim gives as well as the figure that it is about.
    meant = [column for column in meant if column != columns[0]] or meant or columns
    sheet = mark.name if _PLAIN_NAME.fullmatch(mark.name) else "'" + mark.name.replace("'", "''") + "'"
    return f"{sheet}!" + ":".join(f"{column}{mark.row}" for column in dict.fromkeys((meant[0], meant[-1])))


def _numbers(text: str) -> set[str]:
    return {re.sub(r"[.,]", "", number) for number in _NUMBER.findall(text)}


def _counted_place(page: Page, offset: int) -> str | None:
    """For a text that was given as it is, and for HTML and Word files, which have no fixed pages or lines."""
    if "\n" not in page.text.strip():
        return None
    if (page.supplied and page.id is None) or re.search(r"[^\r\n]\r?\n[^\r\n]", page.text):
        return "line " + str(page.text.count("\n", 0, offset) + 1)
    paragraphs = tables = rows = 0
    end = page.text.find("\n\n", offset)
    for block in page.text[: end if end >= 0 else None].split("\n\n"):
        if CELL_SEPARATOR in block:
            tables, rows = tables + (not rows), rows + 1
        else:
            paragraphs, rows = paragraphs + 1, 0
    return f"table {tables}, row {rows}" if rows else f"paragraph {paragraphs}"
