"""Numbered markers, footnotes and author-year mentions, each tied to its entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factaudit.report import Finding, Span
from factaudit.review.references.entries import Entry, touches
from factaudit.review.references.styles import AUTHOR_YEAR, YEAR
from factaudit.text.links import TextLink
from factaudit.text.prose import Prose

_NUMBERS = r"[1-9]\d{0,2}(?:\s?[,，–-]\s?\d{1,3}){0,20}"
_MARKER = re.compile(
    rf"\[(?P<note>\^[^\]\s]{{1,40}})\]|[\[［【](?P<numbers>{_NUMBERS})[\]］】]"
    rf"|(?<=[.,;:!?”\"。，])(?:<sup>(?P<raised>{_NUMBERS})</sup>|(?P<small>[¹²³⁴-⁹][⁰¹²³⁴-⁹]?))"
)
_SMALL_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


@dataclass(frozen=True)
class Marker:
    span: Span
    label: str
    entry: Entry | None


def find_markers(prose: Prose, links: Sequence[TextLink], entries: Sequence[Entry]) -> list[Marker]:
    labelled = {entry.label: entry for entry in entries}
    elsewhere = sorted([*prose.markup.code, *(link.span for link in links)])
    listed = [entry.span for entry in entries]
    markers = [
        Marker(match.span(), label, labelled.get(label))
        for match in _written_markers(prose, listed)
        if not touches(elsewhere, match.span())
        for label in _labels(match)
    ]
    return sorted([*markers, *_mentions(prose, entries, listed)], key=lambda marker: marker.span)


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


def _written_markers(prose: Prose, listed: Sequence[Span]) -> Iterator[re.Match[str]]:
    """The prose view has no markers, so each block is read in the source, with the markers that follow its end."""
    source = prose.document.text
    for block in prose.blocks:
        start, end = prose.to_source(block.span)
        if touches(listed, (start, end)):
            continue
        yield from _MARKER.finditer(source, start, end)
        while match := _MARKER.search(source, end, end + 150):
            if source[end : match.start()].strip(" *_"):
                break
            yield match
            end = match.end()


def _labels(match: re.Match[str]) -> Iterator[str]:
    if match["note"]:
        yield match["note"]
        return
    for part in re.split("[,，]", match[match.lastgroup or 0].translate(_SMALL_DIGITS)):
        ends = [int(number) for number in re.findall(r"\d+", part)]
        yield from map(str, range(ends[0], ends[-1] + 1) if ends[-1] - ends[0] < 30 else ends)


def _mentions(prose: Prose, entries: Sequence[Entry], listed: Sequence[Span]) -> Iterator[Marker]:
    """One without an entry is left alone, as "(Lisbon, 2021)" has the same shape."""
    by_author = {
        (name[0], year): entry
        for entry in entries
        if (name := re.search(r"\w[\w'’-]{2,}", entry.text))
        for year in YEAR.findall(entry.text)[:1]
    }
    for mention in AUTHOR_YEAR.finditer(prose.text) if by_author else ():
        span = prose.to_source(mention.span())
        if (entry := by_author.get((mention["name"], mention["year"]))) and not touches(listed, span):
            yield Marker(span, mention[0], entry)
