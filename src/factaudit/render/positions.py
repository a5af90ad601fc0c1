"""Where a span stands in the user's file."""

import re
from bisect import bisect_right

from factaudit.report import Document, Span


class Places:
    def __init__(self, document: Document) -> None:
        self.path = document.path
        self.exact = document.format in ("text", "markdown")
        """Whether lines of the text are lines of the file. They are not where the text was extracted."""
        self._starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", document.text))]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1, the column in code points."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def name(self, span: Span | None) -> str | None:
        """`path:line:column`, which editors can jump to; less where the text is not a file's."""
        if span is None or not self.exact:
            return None
        line, column = self.line_and_column(span[0])
        if self.path:
            return f"{self.path}:{line}:{column}"
        return f"line {line}" if len(self._starts) > 2 else None
