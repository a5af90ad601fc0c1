"""Long passages that a text shares with a source, word for word and without quotation marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from factaudit.report import Finding, Page, Span
from factaudit.review.quoting.word_runs import wording_of
from factaudit.text.grammar import grammar
from factaudit.text.prose import Prose
from factaudit.text.quotations import without_quotations

_SHINGLE = 8  # words
_SWAPPED = 2  # a passage stays copied with so many words in a row changed


def copied_passages(prose: Prose, pages: Sequence[Page]) -> list[Finding]:
    """A `copied_text` finding for each passage, naming the page that has most of it."""
    language = prose.language
    blocks = [block.span for block in prose.blocks if block.kind != "quote" and not block.in_references]
    ours = wording_of(without_quotations(prose.text, language), language, blocks)
    fewest = grammar(language, "quotations").table["fewest_copied"]
    places: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, shingle in enumerate(_shingles(ours.words)):
        places[shingle].append(index)
    runs = [
        (run, page)
        for page in pages
        if len(ours.words) >= fewest and not (page.url and page.url == prose.document.url)
        for run in _runs(places.keys() & _shingles(wording_of(page.text, language).words), places)
        if run[1] - run[0] >= fewest
    ]
    findings, reached = [], 0
    for (start, end), page in sorted(runs, key=lambda run: (run[0][0], -run[0][1])):
        if end - max(start, reached) >= fewest:
            reached = end
            findings.append(
                Finding(
                    kind="copied_text",
                    span=prose.to_source(ours.place(start, end)),
                    source=page.source_id,
                    message=f"This passage follows {page.title or page.url or 'a source'} word for word.",
                    suggestion="Put it in quotation marks and name the source, or say it in your own words.",
                )
            )
    return findings


def _shingles(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(_SHINGLE)), strict=False)


def _runs(shared: set[tuple[str, ...]], places: dict[tuple[str, ...], list[int]]) -> list[Span]:
    runs: list[Span] = []
    for index in sorted(index for shingle in shared for index in places[shingle]):
        start = runs.pop()[0] if runs and index <= runs[-1][1] + _SWAPPED else index
        runs.append((start, index + _SHINGLE))
    return runs
