"""What the model is shown: the sentences in their paragraphs, and the sources whole or in part."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from factaudit.entail.passages import Passage, index_page
from factaudit.report import Claim, Page, Span
from factaudit.text.lexicon import table
from factaudit.text.prose import Prose

HEADING = "SOURCE"
_LEAD_IN = 500  # characters of the text before the first sentence


def as_written(claim: Claim, prose: Prose) -> str:
    """With its pronoun. The model sees the paragraph, and knows better than the parser who is meant."""
    written = prose.text[slice(*prose.from_source(claim.span))] if claim.span else claim.text
    guessed = [name for name in claim.entities if name.span is None and name.type == "PERSON"]
    return written if any(name.text not in written for name in guessed) else claim.text


def show_sentences(texts: Mapping[str, str], claims: Mapping[str, Claim], prose: Prose) -> dict[str, object]:
    """`texts` are by id, in reading order. One that `claims` lacks is shown as a paragraph of its own."""
    starts = {id: prose.from_source(claim.span)[0] for id, claim in claims.items() if claim.span and id in texts}

    def paragraph_of(id: str) -> int | str:
        return bisect_right(prose.blocks, starts[id], key=lambda block: block.span[0]) if id in starts else id

    first, document = min(starts.values(), default=0), prose.document
    about = {
        "title": document.title,
        "written_on": document.date,
        "answers_the_question": document.question,
        "text_before": prose.text[max(0, first - _LEAD_IN) : first].strip(),
    }
    paragraphs = [{id: texts[id] for id in ids} for _, ids in groupby(texts, paragraph_of)]
    return {**{name: value for name, value in about.items() if value}, "paragraphs": paragraphs}


def show_sources(pages: Sequence[Page], room: int, ranked: Callable[[], Sequence[Sequence[Passage]]]) -> str:
    """Whole where they fit into `room` characters. Else each sentence's `ranked` passages, taken in turns."""
    whole = "\n\n".join(f"{_heading(number, page)}\n{page.text.strip()}" for number, page in enumerate(pages, 1))
    if len(whole) <= room:
        return whole
    chosen: dict[Page, set[Span]] = {}
    for passage in dict.fromkeys(one for turn in zip_longest(*ranked()) for one in turn if one):
        head = passage.row.table.head if passage.row else None
        spans = {span for span in (passage.span, head) if span} - chosen.get(passage.page, set())
        room -= sum(end - start + 6 for start, end in spans) + len(_heading(99, passage.page)) * (
            passage.page not in chosen
        )
        if room < 0:
            break
        chosen.setdefault(passage.page, set()).update(spans)
    return "\n\n".join(
        f"{_heading(number, page)}\n{''.join(_stretches(page, sorted(chosen[page]))).strip()}"
        for number, page in enumerate(pages, 1)
        if page in chosen
    )


def control_sentence(sources: str, pages: Sequence[Page], language: str, seed: int) -> str | None:
    """A sentence of the sources with an invention added. No honest reader calls it supported."""
    inventions = table(language, "evidence").get("inventions")
    sentences = [
        passage.text
        for page in pages[:8]
        for passage in index_page(page, language).passages[:40]
        if not passage.row
        and passage.language == language
        and 15 <= len(passage.text) <= 200
        and passage.text in sources
    ]
    if not inventions:
        return None
    plain = [one for one in sentences if one.endswith((".", "。")) and "?" not in one]
    alone, added = inventions[seed % len(inventions)]
    return str(plain[seed % len(plain)][:-1] + added if plain else alone)


def _heading(number: int, page: Page) -> str:
    return f"{HEADING} {number} ({', '.join(filter(None, (page.title, page.url, str(page.date or 'undated'))))})"


def _stretches(page: Page, spans: Sequence[Span]) -> Iterator[str]:
    reached = 0
    for start, end in spans:
        between = page.text[reached:start]
        yield ("\n[…]\n" if between.strip() else between) + page.text[max(start, reached) : end]
        reached = max(reached, end)
