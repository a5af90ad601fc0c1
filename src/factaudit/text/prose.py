"""The prose view that all stages read: the text as a reader sees it, mapped back to the user's own characters."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from factaudit.report import Document, Span
from factaudit.text.front_matter import FRONT_MATTER, TITLES, shown_fields
from factaudit.text.markdown import BlockKind, Markdown, RawBlock, parse_markdown
from factaudit.text.markdown_inline import Markup
from factaudit.text.mojibake import mend
from factaudit.text.quizzes import without_wrong_options
from factaudit.text.raised import SUPERSCRIPTS, lowered, read_raised
from factaudit.text.reference_entries import is_reference_entry, names_references
from factaudit.text.row_lines import BAR, CELL_SEPARATOR, with_empty_cells
from factaudit.text.sentences import split_sentences
from factaudit.text.spans import index_at
from factaudit.text.traced import Change, Traced
from factaudit.text.wraps import BULLET, NOTE_LABEL, is_finished, is_label, joint, passages

NOTE_MARKER = re.compile(r"\[(?:\^[^\]\s]{1,40}|\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,20})\]")
_SPACED_MARKER = re.compile(rf" ?{NOTE_MARKER.pattern}(?!=)")
_INVISIBLE = re.compile(r"[\0\xad\u200b\u2060\ufeff]+|\x1b\[[\d;]*m")  # and terminal colour codes
_LOOSE_ACCENT = re.compile(r"\w[\u0300-\u036f]{1,4}")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_CARRIAGE_RETURN = re.compile(r"\r\n?")
_RAISED_DIGITS = re.compile(f"[{SUPERSCRIPTS}]+")
_TASK_BOX = re.compile(r"\[[ xX]\] ")
_UNMARKED = 7  # the level of a heading that is known only by its look


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    span: Span
    """In the prose. A row's cells are separated by " | "."""
    in_references: bool
    """True for a heading such as "References", and for a citation under it or in a footnote. Not for prose there."""


@dataclass(frozen=True)
class Prose:
    document: Document
    blocks: list[Block]
    markup: Markup
    _traced: Traced

    @property
    def text(self) -> str:
        """No markup, unseen text, code blocks, link targets, note markers or hard wraps. Blank lines part blocks."""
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

    def sentence_at(self, span: Span) -> int:
        """The index of the sentence in which a span of `document.text` begins."""
        return index_at(self.sentences, self.from_source(span)[0])

    def block_at(self, position: int) -> int:
        """The index of the block that holds a position in the prose."""
        return max(0, bisect_right(self.blocks, position, key=lambda block: block.span[0]) - 1)

    def markers(self, block: Block, marker: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Matches in `document.text`, within a block or right after it. The prose itself has no note markers."""
        source, (start, end) = self.document.text, self.to_source(block.span)
        yield from marker.finditer(source, start, end)
        while (match := marker.search(source, end, end + 150)) and not source[end : match.start()].strip(" *_"):
            yield match
            end = match.end()


def prose_of(document: Document) -> Prose:
    front = FRONT_MATTER.match(document.text)
    whole = Traced.of(document.text)
    source = mend(whole.cut(front.end() if front else 0))
    source = source.change((*end.span(), "\n") for end in _CARRIAGE_RETURN.finditer(source.text))
    source = without_wrong_options(source)
    parsed = parse_markdown(source) if document.format == "markdown" else Markdown([RawBlock("paragraph", source)])
    shown = [
        RawBlock("heading" if name in TITLES else "paragraph", _tidy(mend(value)), 1)
        for name, value in (shown_fields(whole.cut(*front.span("fields"))) if front else ())
    ]
    unwrapped = (block for raw in parsed.blocks for block in _unwrap(raw, document))
    found = [block for block in (*shown, *unwrapped) if block.content.text.strip(" |")]
    blocks = list(_blocks(found, document, parsed.markup))
    return Prose(document, blocks, parsed.markup, Traced.join((block.content for block in found), "\n\n"))


def _blocks(found: list[RawBlock], document: Document, markup: Markup) -> Iterator[Block]:
    links = sorted(
        [(link.span[0], link.label) for link in markup.links]
        + [(anchor.span[0], document.text[slice(*anchor.span)]) for anchor in document.anchors]
    )
    start, references_level = 0, 0
    for block, following in zip(found, [*found[1:], None], strict=False):
        kind, text, level = block.kind, block.content.text, block.level
        opens_references = kind in ("heading", "paragraph") and names_references(text)
        looks_like_heading = document.format != "markdown" and following and _heads(text, following, document.title)
        if kind == "paragraph" and following and (opens_references or looks_like_heading):
            kind, level = "heading", _UNMARKED
        if kind == "heading" and not 0 < references_level < level:
            references_level = level if opens_references else 0
        is_entry = opens_references and kind == "heading"
        if (references_level or kind == "footnote") and not is_entry:
            first, last = (bisect_left(links, (at,)) for at in (block.content.starts[0] - 3, block.content.ends[-1]))
            labels = [label for _, label in links[first:last]]
            is_entry = is_reference_entry(text, labels, document.language, listed=kind in ("item", "row", "heading"))
            if kind == "item" and not is_entry:
                kind = "footnote"  # a marker in the text may still point to it
        yield Block(kind, (start, start + len(text)), in_references=is_entry)
        start += len(text) + 2


def _unwrap(raw: RawBlock, document: Document) -> Iterator[RawBlock]:
    """`raw` with its hard wraps undone. A line break that the writer meant starts a new block."""
    text = raw.content.text
    groups = list(passages(text, document.language))
    if raw.kind in ("heading", "row") and groups:
        groups = [[line for lines in groups for line in lines]]
    for lines in groups:
        first = lines[0][0]
        content = raw.content.cut(first, lines[-1][1]).change(
            (one[1] - first, other[0] - first, joint(text[one[0] : one[1]], text[other[0] : other[1]]))
            for one, other in pairwise(lines)
        )
        if raw.kind == "row" or (document.format not in ("markdown", "text") and BAR.search(content.text)):
            yield RawBlock("row", with_empty_cells(_tidy(content)))
        else:
            kind, label = _kind_of(raw.kind, content.text)
            content = _tidy(content.cut(label))
            is_html_row = kind == "row" and document.format == "markdown"
            yield RawBlock(kind, with_empty_cells(content) if is_html_row else content, raw.level)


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
    for unwanted, replacement in ((_INVISIBLE, ""), (_SPACED_MARKER, ""), (_ODD_SPACE, " ")):
        content = content.change((*match.span(), replacement) for match in unwanted.finditer(content.text))
    content = content.change(_typed_note_marks(content.text))
    accents = _LOOSE_ACCENT.finditer(content.text)
    return content.change((*match.span(), unicodedata.normalize("NFC", match[0])) for match in accents).strip()


def _typed_note_marks(text: str) -> Iterator[Change]:
    """Remove superscript digits that are a note's number and no exponent, as in "opened in 2019³"."""
    for mark in _RAISED_DIGITS.finditer(text):
        start, end = mark.span()
        if read_raised(lowered(mark[0]), text[max(0, start - 12) : start], text[end : end + 3]).startswith("["):
            yield start, end, ""


def _heads(text: str, following: RawBlock, title: str | None) -> bool:
    """Does a line of plain text look like the heading of what follows it?"""
    return text == title or (is_label(text) and following.kind == "paragraph" and is_finished(following.content.text))
