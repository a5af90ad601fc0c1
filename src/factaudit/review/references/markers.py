"""Numbered markers, footnotes and author-year mentions, each tied to its entry."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from factaudit.report import Finding, Span
from factaudit.review.references.entries import Entry
from factaudit.review.references.styles import AUTHOR_YEAR, YEAR
from factaudit.text.links import TextLink
from factaudit.text.prose import Prose
from factaudit.text.raised import lowered
from factaudit.text.spans import overlap_test

_NUMBERS = r"[1-9]\d{0,2}(?:\s?[,，–-]\s?\d{1,3}){0,20}"
_MARKER = re.compile(
    rf"\[(?P<note>\^[^\]\s]{{1,40}})\]|[\[［【](?P<numbers>{_NUMBERS})[\]］】]"
    rf"|(?<=[.,;:!?”\"。，])(?:<sup>(?P<raised>{_NUMBERS})</sup>|(?P<small>[¹²³⁴-⁹][⁰¹²³⁴-⁹]?))"
)


@dataclass(frozen=True)
class Marker:
    span: Span
    label: str
    entry: Entry | None


def find_markers(prose: Prose, links: Sequence[TextLink], entries: Sequence[Entry]) -> list[Marker]:
    labelled = {entry.label: entry for entry in entries}
    is_elsewhere = overlap_test([*prose.markup.code, *(link.span for link in links)])
    is_listed = overlap_test(entry.span for entry in entries)
    markers = [
        Marker(match.span(), label, labelled.get(label))
        for block in prose.blocks
        if not is_listed(prose.to_source(block.span))
        for match in prose.markers(block, _MARKER)
        if not is_elsewhere(match.span())
        for label in _labels(match)
    ]
    return sorted([*markers, *_mentions(prose, entries, is_listed)], key=lambda marker: marker.span)


def dangling_markers(markers: Sequence[Marker], entries: Sequence[Entry]) -> list[Finding]:
    """Where the text numbers no entries at all, a number in brackets may be something else, so it is only a warning."""
    numbered = any(entry.label for entry in entries)
    return [
        Finding(
            kind="bad_citation",
            severity="error" if numbered or marker.label.startswith("^") else "warning",
            span=marker.span,
            message=f"The marker [{marker.label}] has no entry among the references or footnotes.",
            suggestion="Add the entry, or remove the marker.",
        )
        for marker in markers
        if marker.entry is None
    ]


def _labels(match: re.Match[str]) -> Iterator[str]:
    if match["note"]:
        yield match["note"]
        return
    for part in re.split("[,，]", lowered(match[match.lastgroup or 0])):
        ends = [int(number) for number in re.findall(r"\d+", part)]
        yield from map(str, range(ends[0], ends[-1] + 1) if ends[-1] - ends[0] < 30 else ends)


def _mentions(prose: Prose, entries: Sequence[Entry], is_listed: Callable[[Span], bool]) -> Iterator[Marker]:
    """Author-year mentions that have an entry. Others are ignored, since "(Lisbon, 2021)" has the same shape."""
    by_author = {
        (name[0], year): entry
        for entry in entries
        if (name := re.search(r"\w[\w'’-]{2,}", entry.text))
        for year in YEAR.findall(entry.text)[:1]
    }
    for mention in AUTHOR_YEAR.finditer(prose.text) if by_author else ():
        span = prose.to_source(mention.span())
        if (entry := by_author.get((mention["name"], mention["year"]))) and not is_listed(span):
            yield Marker(span, mention[0], entry)
