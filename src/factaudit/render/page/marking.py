"""The text as a document, cut into pieces at the edges of its notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from factaudit.render.page.notes import Note
from factaudit.report import Document, Span
from factaudit.text.markdown import CELL_SEPARATOR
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


Cells = list[list[Piece]]
"""One block. Only a table's row has more than one cell."""


@dataclass(frozen=True)
class MarkedText:
    headline: list[Piece]
    groups: list[tuple[str, list[Cells]]]
    """Neighbouring blocks of one kind, such as the items of a list."""


def mark_text(document: Document, notes: Sequence[Note]) -> MarkedText:
    prose = prose_of(document)
    cells = [(block, list(_cell_spans(prose, block))) for block in prose.blocks]
    pieces = _pieces(prose, [span for _, spans in cells for span in spans], notes)
    blocks = [(block.kind, [pieces[span] for span in spans]) for block, spans in cells]

    headline = [Piece(document.title, [], [])] if document.title else []
    if blocks and prose.text[slice(*prose.blocks[0].span)] == document.title:
        headline = blocks.pop(0)[1][0] if len(blocks[0][1]) == 1 else headline
    if unplaced := [note for note in notes if note.claim and not note.spans]:
        headline = [Piece(piece.text, _by_gravity([*piece.notes, *unplaced]), piece.ending) for piece in headline]
        headline += [Piece("", [], unplaced)] if headline else []
    groups = groupby(blocks, lambda block: block[0])
    return MarkedText(headline, [(kind, [block for _, block in group]) for kind, group in groups])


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
