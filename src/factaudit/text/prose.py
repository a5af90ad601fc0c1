"""The prose view that all stages read: the text as a reader sees it, mapped back to the user's own characters."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from factaudit.report import Document, Span
from factaudit.text.lexicon import LANGUAGES, pattern
from factaudit.text.markdown import CELL_SEPARATOR, FRONT_MATTER, BlockKind, Markdown, RawBlock, parse_markdown
from factaudit.text.markdown_inline import Markup
from factaudit.text.mojibake import mend
from factaudit.text.sentences import split_sentences
from factaudit.text.traced import Traced
from factaudit.text.wraps import BULLET, NOTE_LABEL, is_finished, joint, passages

_NOTE_MARKER = re.compile(r" ?\[(?:\^[^\]\s]{1,40}|\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,20})\](?!=)")
_INVISIBLE = re.compile(r"[\0\xad\u200b\u2060\ufeff]+|\x1b\[[\d;]*m")  # the latter are a terminal's colours
_LOOSE_ACCENT = re.compile(r"\w[\u0300-\u036f]{1,4}")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_TASK_BOX = re.compile(r"\[[ xX]\] ")
_UNMARKED = 7  # the level of a heading that is known only by its look


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    span: Span
    """In the prose. A row's cells are separated by " | "."""
    in_references: bool
    """It is, or stands under, a heading such as "References" or "Further reading"."""


@dataclass(frozen=True)
class Prose:
    document: Document
    blocks: list[Block]
    markup: Markup
    _traced: Traced

    @property
    def text(self) -> str:
        """No markup, front matter, code blocks, link targets, note markers or hard wraps. Blank lines part blocks."""
        return self._traced.text

    @property
    def language(self) -> str:
        return self.document.language

    @cached_property
    def sentences(self) -> list[Span]:
        """Spans in the prose. None crosses a block."""
        return split_sentences(self.text, self.language)

    def to_source(self, span: Span) -> Span:
        """Where a span of the prose stands in `document.text`."""
        return self._traced.to_source(span)

    def from_source(self, span: Span) -> Span:
        """Where a span of `document.text` stands in the prose: an empty span, at its place, if it is all markup."""
        return self._traced.from_source(span)


def prose_of(document: Document) -> Prose:
    marked_up = document.format == "markdown"
    front = FRONT_MATTER.match(document.text)
    source = mend(Traced.of(document.text).cut(front.end() if front else 0))
    parsed = parse_markdown(source) if marked_up else Markdown([RawBlock("paragraph", source)])
    found = [block for raw in parsed.blocks for block in _unwrap(raw, document.language) if block.content.text]
    blocks, start, references_level = [], 0, 0
    for block, following in zip(found, [*found[1:], None], strict=False):
        kind, text, level = block.kind, block.content.text, block.level
        names_references = _names_references(text) and kind in ("heading", "paragraph")
        if kind == "paragraph" and following and (names_references or (not marked_up and _heads(text, following))):
            kind, level = "heading", _UNMARKED
        if kind == "heading" and not 0 < references_level < level:
            references_level = level if names_references else 0
        blocks.append(Block(kind, (start, start + len(text)), in_references=references_level > 0))
        start += len(text) + 2
    return Prose(document, blocks, parsed.markup, Traced.join((block.content for block in found), "\n\n"))


def _unwrap(raw: RawBlock, language: str) -> Iterator[RawBlock]:
    """`raw` on one line, or as several blocks where its line breaks were meant."""
    text = raw.content.text
    groups = list(passages(text, language))
    if raw.kind in ("heading", "row") and groups:
        groups = [[line for lines in groups for line in lines]]
    for lines in groups:
        first = lines[0][0]
        content = raw.content.cut(first, lines[-1][1]).change(
            (one[1] - first, other[0] - first, joint(text[one[0] : one[1]], text[other[0] : other[1]]))
            for one, other in pairwise(lines)
        )
        kind, label = _kind_of(raw.kind, content.text)
        yield RawBlock(kind, _tidy(content.cut(label)), raw.level)


def _kind_of(marked: BlockKind, text: str) -> tuple[BlockKind, int]:
    """The kind that a block's own characters show, and the length of the bullet or label that shows it."""
    if marked in ("paragraph", "item") and (label := NOTE_LABEL.match(text)):
        return "footnote", label.end()
    if marked == "item" and (label := _TASK_BOX.match(text)):
        return marked, label.end()
    if marked != "paragraph":
        return marked, 0
    if label := BULLET.match(text):
        return "item", label.end()
    return "row" if CELL_SEPARATOR in text and not is_finished(text) else marked, 0


def _tidy(content: Traced) -> Traced:
    for unwanted, replacement in ((_INVISIBLE, ""), (_NOTE_MARKER, ""), (_ODD_SPACE, " ")):
        content = content.change((*match.span(), replacement) for match in unwanted.finditer(content.text))
    accents = _LOOSE_ACCENT.finditer(content.text)
    return content.change((*match.span(), unicodedata.normalize("NFC", match[0])) for match in accents).strip()


def _names_references(text: str) -> bool:
    name = text.strip(" .:：0123456789【】")
    return len(name) < 50 and any(
        pattern(code, "sentences", "reference_headings").fullmatch(name) for code in LANGUAGES
    )


def _heads(text: str, following: RawBlock) -> bool:
    """Does a line of plain text look like the heading of what follows it?"""
    short = len(text.encode()) <= 100 and not is_finished(text) and text[-1] not in ":：,，;；"
    return short and following.kind == "paragraph" and is_finished(following.content.text)
