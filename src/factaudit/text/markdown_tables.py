"""The rows of an HTML table inside Markdown, each put on one line."""

import re
from collections.abc import Iterator

from factaudit.text.row_lines import CELL_SEPARATOR
from factaudit.text.traced import Change

_ROW = re.compile(r"(?:(?<![ \t])[ \t]++)?<tr\b[^<>]*>((?:(?!</?tr\b).)*+)</tr>", re.IGNORECASE | re.DOTALL)
_CELL = re.compile(r"<(t[dh])\b([^<>]*)>((?:(?!</?t[dh]\b).)*+)(?:</t[dh]>)?", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"\n\s*|</?(?:p|div|br)\b[^<>]*>", re.IGNORECASE)
_COLUMNS = re.compile(r"""colspan\s*=\s*["']?(\d{1,2})""", re.IGNORECASE)


def html_rows(text: str) -> Iterator[Change]:
    for row in _ROW.finditer(text):
        done, gap = row.start(), "<tr>"
        for cell in _CELL.finditer(text, *row.span(1)):
            yield done, cell.start(3), gap + CELL_SEPARATOR * (done > row.start())
            yield from ((*space.span(), " ") for space in _BREAK.finditer(text, *cell.span(3)))
            more = int(columns[1]) - 1 if (columns := _COLUMNS.search(cell[2])) else 0
            repeated = _BREAK.sub(" ", cell[3]) if cell[1].lower() == "th" else ""
            done, gap = cell.end(3), (CELL_SEPARATOR + repeated) * more
        yield done, row.end(), gap + "</tr>"
