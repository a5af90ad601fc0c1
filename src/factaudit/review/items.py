"""Markers such as [2] or [returns-faq], with which a retrieval system's answer cites the passages it was given."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from factaudit.entail import Reading
from factaudit.report import Claim, Finding, Page, Span, overlaps
from factaudit.text.links import TextLink
from factaudit.text.prose import Prose
from factaudit.text.spans import index_at, overlap_test

_MARKER = re.compile(r"[\[［【](?P<labels>[^\[\]［］【】\n^]{1,120})[\]］】](?![(:])")
_NUMBERED = re.compile(
    r"(?:(?:source|doc|document|passage|chunk|context)[ _#-]?)?(\d{1,3})(?:[–-](\d{1,2}))?", re.IGNORECASE
)
_LIKE_AN_ID = re.compile(r"[A-Za-z][\w.:#/]*[\d_:#-][\w.:#/-]*")


@dataclass(frozen=True)
class ItemMarker:
    span: Span
    label: str
    item: Page | None


def find_item_markers(prose: Prose, items: Sequence[Page], links: Sequence[TextLink]) -> list[ItemMarker]:
    """Brackets that hold neither a number nor anything like an id, such as "[sic]", are an editor's."""
    is_elsewhere = overlap_test([*prose.markup.code, *(link.span for link in links if link.url)])
    by_id = {item.id: item for item in items if item.id}
    markers = []
    for found in (match for block in prose.blocks for match in prose.markers(block, _MARKER)):
        for label in () if is_elsewhere(found.span()) else re.split(r"\s*[,;，]\s*", found["labels"].strip()):
            if label not in by_id and (numbered := _NUMBERED.fullmatch(label)):
                for number in range(int(numbered[1]), int(numbered[2] or numbered[1]) + 1):
                    item = by_id.get(str(number)) or (items[number - 1] if 0 < number <= len(items) else None)
                    markers.append(ItemMarker(found.span(), str(number), item))
            elif label in by_id or (by_id and _LIKE_AN_ID.fullmatch(label)):
                markers.append(ItemMarker(found.span(), label, by_id.get(label)))
    return markers


def missing_items(markers: Sequence[ItemMarker]) -> list[Finding]:
    return [
        Finding(
            kind="bad_citation",
            span=marker.span,
            message=f"The marker [{marker.label}] cites an item that is not among the evidence.",
            suggestion="Cite one of the items that were given, or remove the marker.",
        )
        for marker in markers
        if marker.item is None
    ]


def miscited_items(
    markers: Sequence[ItemMarker],
    claims: Sequence[Claim],
    prose: Prose,
    items: Sequence[Page],
    read: Callable[[Claim, list[Page]], list[Reading]],
) -> Iterator[Finding]:
    """The items that a sentence cites must together bear out each of its claims."""
    labels = {item.source_id: item.id or str(number) for number, item in enumerate(items, 1)}
    for sentence, own in _by_sentence(markers, prose).items():
        cited = {marker.item.source_id: marker.item for marker in own if marker.item}
        for claim in claims:
            if not cited or claim.verdict in ("opinion", "not_checked") or not overlaps(claim.span, sentence):
                continue
            backers = [item.source for item in claim.evidence if item.stance == "supports"]
            if claim.verdict == "verified" and (
                cited.keys() >= set(backers) or any(one.stance == "supports" for one in read(claim, [*cited.values()]))
            ):
                continue
            better = next((labels[one] for one in backers if one in labels and one not in cited), None)
            yield Finding(
                kind="citation_mismatch",
                span=(own[0].span[0], own[-1].span[1]),
                related=[claim.span] if claim.span else [],
                claim=claim.id,
                source=next(iter(cited)),
                message=f"{' with '.join(f'[{labels[one]}]' for one in cited)} does not say: “{claim.text}”",
                suggestion=f"Cite [{better}], which does." if better else "Write what the cited item says.",
            )


def _by_sentence(markers: Sequence[ItemMarker], prose: Prose) -> dict[Span, list[ItemMarker]]:
    """A marker belongs to the sentence that it stands in, or follows."""
    sentences, found = [prose.to_source(span) for span in prose.sentences], defaultdict(list)
    for marker in markers:
        if sentences:
            found[sentences[index_at(sentences, marker.span[0] - 1)]].append(marker)
    return found
