"""The text as a document, cut into pieces at the edges of its notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from factaudit.render.page.looks import Look, looks_of
from factaudit.render.page.notes import Note
from factaudit.report import Document, Span
from factaudit.text.markdown import CELL_SEPARATOR, BlockKind
from factaudit.text.prose import Block, Prose, prose_of


@dataclass(frozen=True)
class Piece:
    text: str
    notes: list[Note]
    """Those that cover it, the gravest first."""
    ending: list[Note]
    """Those whose numbers follow it."""

    def first(self, *kinds: str) -> Note | None:
        return next((note for note in self.notes if note.kind in kinds), None)


@dataclass(frozen=True)
class MarkedBlock:
    cells: list[list[Piece]]
    """Only a table's row has more than one."""
    look: Look
    children: list["MarkedBlock"] = field(default_factory=list)
    """The items of a list inside this item."""

    @property
    def kind(self) -> BlockKind:
        return self.look.kind


@dataclass(frozen=True)
class MarkedText:
    headline: list[Piece]
    groups: list[list[MarkedBlock]]
    """Blocks that are shown as one, such as the items of a list."""


def mark_text(document: Document, notes: Sequence[Note]) -> MarkedText:
    prose = prose_of(document)
    cells = [list(_cell_spans(prose, block)) for block in prose.blocks]
    pieces = _pieces(prose, [span for spans in cells for span in spans], notes)
    blocks = [
        MarkedBlock([pieces[span] for span in spans], look) for spans, look in zip(cells, looks_of(prose), strict=True)
    ]

    headline = [Piece(document.title, [], [])] if document.title else []
    if blocks and prose.text[slice(*prose.blocks[0].span)] == document.title and len(blocks[0].cells) == 1:
        headline = blocks.pop(0).cells[0]
    if unplaced := [note for note in notes if note.claim and not note.spans]:
        headline = [Piece(piece.text, _by_gravity([*piece.notes, *unplaced]), piece.ending) for piece in headline]
        headline += [Piece("", [], unplaced)] if headline else []
    return MarkedText(headline, _grouped(blocks))


def _grouped(blocks: Sequence[MarkedBlock]) -> list[list[MarkedBlock]]:
    groups: list[list[MarkedBlock]] = []
    for block in blocks:
        last = groups[-1][-1] if groups else None
        if last and last.kind == block.kind == "item" and block.look.level > last.look.level:
            while last.children and block.look.level > last.children[-1].look.level:
                last = last.children[-1]
            last.children.append(block)
        elif last and _goes_on(last, block):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _goes_on(last: MarkedBlock, block: MarkedBlock) -> bool:
    if block.kind != last.kind or block.look.opens_table:
        return False
    return len(block.cells) == len(last.cells) and (block.look.number is None) == (last.look.number is None)


def _cell_spans(prose: Prose, block: Block) -> Iterator[Span]:
    start, end = block.span
    if block.kind == "row":
        for separator in re.compile(re.escape(CELL_SEPARATOR)).finditer(prose.text, start, end):
            yield start, separator.start()
            start = separator.end()
    yield start, end


def _pieces(prose: Prose, cells: Sequence[Span], notes: Sequence[Note]) -> dict[Span, list[Piece]]:
    """One sweep over all edges, so that time is linear however many notes there are."""
    opening: dict[int, list[Note]] = defaultdict(list)
    closing: dict[int, list[Note]] = defaultdict(list)
    for note in notes:
        for start, end in map(prose.from_source, note.spans):
            opening[start].append(note)
            closing[end].append(note)
    edges = sorted({-1, *opening, *closing, *(edge for cell in cells for edge in cell)})

    pieces: dict[Span, list[Piece]] = {cell: [] for cell in cells}
    remaining = iter(cells)
    cell = next(remaining, None)
    active: list[Note] = []
    ending: list[Note] = []
    for start, end in pairwise(edges):
        while cell and start >= cell[1]:
            cell = next(remaining, None)
        ending += closing[end]
        if cell and start >= cell[0]:
            pieces[cell].append(Piece(prose.text[start:end], _by_gravity(active), ending))
            ending = []
        active += opening[end]
        for note in closing[end]:
            active.remove(note)
    return pieces


def _by_gravity(notes: Sequence[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: -note.gravity)
