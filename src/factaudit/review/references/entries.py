"""The entries of a reference list or footnotes, and the works that a text cites there or in its sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from factaudit.report import Span
from factaudit.review.references.identifiers import Identifier, find_identifiers
from factaudit.review.references.styles import (
    AUTHOR_YEAR,
    FULL_START,
    TITLED,
    is_full_reference,
    is_scholarly,
    names_an_issue,
)
from factaudit.text.links import TextLink
from factaudit.text.prose import Block, Prose
from factaudit.text.spans import overlap_test

_LONGEST = 2000
_LABEL = re.compile(r"(?:\[(\^[^\]\s]+|\d{1,3})\]:?|(\d{1,3})[.)、])[\s*_\[<\"“]*$")
_WIDE_LABEL = re.compile(r"[［【(](\d{1,3})[］】)]\s*")
_SAME_AUTHORS = re.compile(r"(?:[—–―⸺⸻]+|[_-]{2,}|(?:Ders|Dies|Idem)\b)[.,:]? ?")
_AUTHORS = re.compile(r".{2,300}?(?= \(?\d{4}|(?<=[.,:]) [\"“„‘]|(?<=\w\w[.:]) )")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|\bdoi\s?[:：]?\s?(?=10\.)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    label: str | None
    """What a marker calls it: "3", or "^note" for a Markdown footnote."""
    text: str
    span: Span
    """In the source, with the targets of its links."""
    links: list[TextLink]


@dataclass(frozen=True)
class CitedWork:
    text: str
    span: Span
    identifier: Identifier | None
    reference: str | None
    """Authors, title, venue and year alone, where the text gives a full reference."""
    context: str = ""
    """Otherwise, the words that lead up to the identifier."""
    linked: bool = False

    @property
    def should_be_known(self) -> bool:
        """Whether the registries should have it. With a link and no volume, it may be only a magazine's page."""
        reference = self.reference or ""
        return is_scholarly(reference) and (not self.linked or names_an_issue(reference))


def find_entries(prose: Prose, links: Sequence[TextLink]) -> list[Entry]:
    source, starts = prose.document.text, [link.span[0] for link in links]
    entries: list[Entry] = []
    for block in prose.blocks:
        text = prose.text[slice(*block.span)]
        if not _is_entry(block, text):
            continue
        start, end = prose.to_source(block.span)
        line = source.rfind("\n", 0, start) + 1
        own = list(links[bisect_left(starts, line) : bisect_right(starts, end + 1)])
        span = (min([start, *(link.span[0] for link in own)]), max([end, *(link.span[1] for link in own)]))
        label = None
        if wide := _WIDE_LABEL.match(text):
            label, text = wide[1], text[wide.end() :]
        elif written := _LABEL.search(source[max(line, span[0] - 60) : span[0]]):
            label = written[1] or written[2]
            # Markdown counts a list's items itself, so all of them may be written "1."
            if written[2] == "1" and entries and (last := entries[-1]).label and line - last.span[1] <= 6:
                label = str(int(last.label) + 1) if last.label.isdigit() else label
        entries.append(Entry(label, text, span, own))
    return entries


def find_cited_works(prose: Prose, links: Sequence[TextLink], entries: Sequence[Entry]) -> list[CitedWork]:
    identifiers = _identifiers(prose, links)
    starts = [identifier.span[0] for identifier in identifiers]
    works, taken = [], set()
    for entry, spelled in zip(entries, _with_authors(entries), strict=True):
        own = identifiers[bisect_left(starts, entry.span[0]) : bisect_left(starts, entry.span[1])]
        if len(entry.text) > _LONGEST or len({one.value for one in own if one.scheme == "doi"}) > 1:
            continue  # a note that cites several works is read like any other sentences
        taken.update(own)
        reference = _bare(spelled) if is_full_reference(spelled) else None
        identifier = min(own, key=lambda one: (not one.certain, one.scheme != "doi"), default=None)
        # Any other entry with a link is a web page, and is checked as one.
        if identifier or (reference and (not entry.links or is_scholarly(reference))):
            works.append(CitedWork(entry.text, entry.span, identifier, reference, _bare(entry.text), bool(entry.links)))
    works += _identified_in_sentences(prose, [identifier for identifier in identifiers if identifier not in taken])
    is_known = overlap_test([work.span for work in works] + [entry.span for entry in entries])
    works += [work for work in _titled_in_sentences(prose) if not is_known(work.span)]
    return sorted(works, key=lambda work: work.span)


def _with_authors(entries: Sequence[Entry]) -> Iterator[str]:
    """Each entry's text. A dash in place of the authors stands for those of the entry before."""
    authors = ""
    for entry in entries:
        if authors and (dash := _SAME_AUTHORS.match(entry.text)):
            yield f"{authors} {entry.text[dash.end() :]}"
        else:
            authors = named[0] if (named := _AUTHORS.match(entry.text)) else ""
            yield entry.text


def _is_entry(block: Block, text: str) -> bool:
    if block.kind == "heading":
        return False
    return block.in_references or block.kind == "footnote" or bool(_WIDE_LABEL.match(text) or FULL_START.match(text))


def _bare(reference: str) -> str:
    reference = _ADDRESS.sub(" ", reference)
    for identifier in reversed(find_identifiers(reference)):
        start, end = identifier.span
        reference = reference[:start] + "arXiv" * (identifier.scheme == "arxiv") + reference[end:]
    return " ".join(reference.split())


def _identifiers(prose: Prose, links: Sequence[TextLink]) -> list[Identifier]:
    """With their places in the source. One in a link's target stands where the link does."""
    found = [replace(one, span=link.span) for link in links for one in find_identifiers(link.url or "")[:1]]
    is_covered = overlap_test([identifier.span for identifier in found] + prose.markup.code)
    written = (replace(one, span=prose.to_source(one.span)) for one in find_identifiers(prose.text))
    found += [identifier for identifier in written if not is_covered(identifier.span)]
    return sorted(found, key=lambda identifier: identifier.span)


def _identified_in_sentences(prose: Prose, identifiers: Sequence[Identifier]) -> Iterator[CitedWork]:
    block_starts = [0, *(block.span[0] for block in prose.blocks)]
    sentence_starts = [0, *(start for start, _ in prose.sentences)] if identifiers else []
    done = 0
    for identifier in identifiers:
        start, end = prose.from_source(identifier.span)
        block = block_starts[bisect_right(block_starts, start) - 1]
        earliest = max(block, done, start - 600)
        span, done = identifier.span, end
        if opening := next(reversed(list(FULL_START.finditer(prose.text, earliest, end))), None):
            text = prose.text[opening.start() : end]
            yield CitedWork(text, (prose.to_source(opening.span())[0], span[1]), identifier, _bare(text))
        else:
            sentence = max(earliest, sentence_starts[bisect_right(sentence_starts, start) - 1])
            yield CitedWork(prose.document.text[slice(*span)], span, identifier, None, _bare(prose.text[sentence:end]))


def _titled_in_sentences(prose: Prose) -> Iterator[CitedWork]:
    """As in: Okafor et al. (2021), “Gulls and landfill closures”, Coastal Birds 12(3)."""
    for mention in AUTHOR_YEAR.finditer(prose.text):
        if titled := TITLED.match(prose.text, mention.end()):
            span = (mention.start(), titled.end())
            text = prose.text[slice(*span)]
            yield CitedWork(text, prose.to_source(span), None, _bare(text))
