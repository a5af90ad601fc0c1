"""The author's own voice: a text's sentences without what it quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factaudit.report import Span
from factaudit.text.prose import Prose
from factaudit.text.quotations import quoted_spans
from factaudit.text.spans import overlapping
from factaudit.text.words import words

_OMITTED = "“…”"
_LONGEST = 500  # characters of one sentence that a model reads


@dataclass(frozen=True)
class Utterance:
    text: str
    """With each quotation blanked out."""
    spans: tuple[Span, ...] = ()
    """Where the author's words stand in the prose. A title that is not part of the text has none."""


def body_sentences(prose: Prose) -> list[Span]:
    """The sentences that are not the title, a table's row or part of the references."""
    title = words(prose.document.title or "")
    return [
        (start, end)
        for start, end in prose.sentences
        for block in [prose.blocks[prose.block_at(start)]]
        if not block.in_references and block.kind != "row" and not _is_title(prose, block.span, title)
    ]


def title_spans(prose: Prose) -> tuple[Span, ...]:
    """Where the title stands in the prose, if it does."""
    title = words(prose.document.title or "")
    return tuple(block.span for block in prose.blocks if _is_title(prose, block.span, title))[:1]


def quotations(prose: Prose) -> list[Span]:
    """What stands in quotation marks or in a block quotation, in order and without overlaps."""
    blocks = [block.span for block in prose.blocks if block.kind == "quote"]
    merged: list[Span] = []
    for start, end in sorted([*quoted_spans(prose.text, prose.language), *blocks]):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def own_voice(prose: Prose) -> list[Utterance]:
    """The title and each sentence in which the author says something."""
    quoted = quotations(prose)
    found = [_utterance(prose.text, span, quoted) for span in (*title_spans(prose), *body_sentences(prose))]
    if prose.document.title and not title_spans(prose):
        found.insert(0, Utterance(omit_quotations(prose.document.title, prose.language)))
    return [utterance for utterance in found if any(map(str.isalpha, utterance.text))]


def omit_quotations(text: str, language: str) -> str:
    return _utterance(text, (0, len(text)), quoted_spans(text, language)).text


def unquoted_parts(text: str, span: Span, quoted: Sequence[Span]) -> list[Span]:
    """The stretches of `span` that lie outside the quotations and hold a word."""
    return [
        (start + len(part) - len(part.lstrip(" ,")), start + len(part.rstrip(" ,")))
        for start, end in _gaps(span, quoted)
        if any(map(str.isalpha, part := text[start:end]))
    ]


def _utterance(text: str, span: Span, quoted: Sequence[Span]) -> Utterance:
    blanked = _OMITTED.join(text[start:end] for start, end in _gaps(span, quoted))
    return Utterance(blanked[:_LONGEST], tuple(unquoted_parts(text, span, quoted)))


def _gaps(span: Span, quoted: Sequence[Span]) -> Iterator[Span]:
    """The stretches of `span` before, between and after the quotations. Some may be empty."""
    start, end = span
    for opening, closing in overlapping(quoted, span):
        yield start, max(start, opening)
        start = min(closing, end)
    yield start, end


def _is_title(prose: Prose, span: Span, title: list[str]) -> bool:
    about_as_long = span[1] - span[0] <= len(prose.document.title or "") + 20
    return bool(title) and about_as_long and words(prose.text[span[0] : span[1]]) == title
