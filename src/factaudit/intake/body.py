"""The text that is extracted from an HTML, PDF or DOCX file, with the places of its links."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from factaudit.report import Anchor
from factaudit.text.markdown import CELL_SEPARATOR
from factaudit.text.mojibake import mend
from factaudit.text.traced import Traced

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\xad\u200b\ufeff\ufffe\ud800-\udfff]")


class Run(NamedTuple):
    """A stretch of a paragraph, and the address that it links to."""

    text: str
    url: str | None = None


@dataclass
class Body:
    paragraphs: list[str] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    title: str | None = None
    date: dt.date | None = None
    url: str | None = None
    _length: int = 0

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def add(self, runs: Iterable[Run], prefix: str = "") -> None:
        """Append a paragraph, unless it is blank. `prefix` is its bullet or its number as a note."""
        text, anchors = prefix, []
        for url, group in groupby(runs, key=lambda run: run.url):
            piece = tidy("".join(run.text for run in group))
            if not text or text.endswith(" "):
                piece = piece.lstrip()
            if url is not None and (label := piece.strip()):
                start = self._length + len(text) + piece.index(label)
                anchors.append(Anchor(url=url, span=(start, start + len(label))))
            text += piece
        if text[len(prefix) :].strip(CELL_SEPARATOR):
            self.paragraphs.append(text.rstrip())
            self.anchors += anchors
            self._length += len(self.paragraphs[-1]) + 2


def tidy(text: str) -> str:
    """On one line, without mojibake, ligatures and invisible characters."""
    return re.sub(r"\s+", " ", _UNSEEN.sub("", mend(Traced.of(text)).text)).translate(_LIGATURES)
