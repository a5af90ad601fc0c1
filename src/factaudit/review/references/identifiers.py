"""DOIs and arXiv ids, however a text spells them."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from factaudit.report import Span

# Angle brackets belong to a DOI only in pairs, as in the SICI form: 10.1002/(SICI)1097-4679(1999)55:1<3::AID>3.0.CO;2-B
_DOI = re.compile(r"(?<![0-9A-Za-z.])10\.\d{4,9}(?:/|%2[Ff])(?:[-\w.;:()/%+~]|<\d[\w:.-]{1,60}>){1,200}", re.ASCII)
_ARXIV = re.compile(
    r"arxiv(?:\.org/(?:abs|pdf|html)/|[\s:：]{1,3}(?:id[\s:]{1,2})?|\.)(\d{4}\.\d{4,5}|[a-z-]{2,10}(?:\.[a-z]{2})?/\d{7})"
    r"(?:v\d+)?(?!\d)",
    re.IGNORECASE | re.ASCII,
)
_ADDRESS = re.compile(r"(?:https?://|www\.)(?P<host>[^\s/]+)/\S*$")
_VIEW = re.compile(r"(?:/(?:full|abstract|e?pdf|html|meta)|\.pdf)$")


@dataclass(frozen=True)
class Identifier:
    scheme: Literal["doi", "arxiv"]
    value: str
    span: Span
    certain: bool = True
    """False for a DOI guessed from a publisher's address, which may go on past it."""

    def __str__(self) -> str:
        return f"DOI {self.value}" if self.scheme == "doi" else f"arXiv id {self.value}"


def find_identifiers(text: str) -> list[Identifier]:
    found = [Identifier("arxiv", match[1], match.span()) for match in _ARXIV.finditer(text)]
    for match in _DOI.finditer(text):
        written = _trimmed(match[0])
        value = unquote(written).lower()
        if value.startswith("10.48550/arxiv.") or "/" not in value:
            continue
        address = _ADDRESS.search(text[max(0, match.start() - 200) : match.start()])
        certain = not address or address["host"].lower().endswith("doi.org")
        span = (match.start(), match.start() + len(written))
        found.append(Identifier("doi", value if certain else _VIEW.sub("", value), span, certain))
    return sorted(found, key=lambda identifier: identifier.span)


def _trimmed(doi: str) -> str:
    """Without the sentence's own punctuation, and without all from a bracket that was opened before the DOI."""
    depth = 0
    for index, character in enumerate(doi):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            doi = doi[:index]
            break
    return doi.rstrip(".;:(_/")
