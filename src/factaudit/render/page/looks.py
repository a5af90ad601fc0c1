"""How each block of a text looked before its markup was taken out: a heading's level, an item's number and depth."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factaudit.text.markdown import BlockKind
from factaudit.text.prose import Block, Prose
from factaudit.text.wraps import is_label

_HEADING = re.compile(r"[ >]*(#{1,6})\s")
_ITEM = re.compile(r"(?P<indent>[ \t>]*)(?:(?P<number>\d{1,9})[.)、])?")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LONGEST_LEAD = 200  # characters of markup between the start of a line and its first word


class Look(NamedTuple):
    kind: BlockKind
    level: int = 0
    """A heading's, from 1; an item's indentation."""
    number: int | None = None
    """Of an item in a numbered list."""
    opens_table: bool = False


def looks_of(prose: Prose) -> Iterator[Look]:
    document, end = prose.document, 0
    for block, following in zip(prose.blocks, [*prose.blocks[1:], None], strict=False):
        start, next_end = prose.to_source(block.span)
        lead = re.split(r"[\r\n]", document.text[max(0, start - _LONGEST_LEAD) : start])[-1]
        if block.kind == "heading" or _heads_a_list_or_table(block, following, prose):
            yield Look("heading", len(marks[1]) if (marks := _HEADING.match(lead)) else 2)
        elif block.kind == "item" and (item := _ITEM.match(lead)):
            yield Look("item", len(item["indent"].expandtabs(4)), int(item["number"]) if item["number"] else None)
        else:
            is_set_off = document.format == "markdown" and _BLANK_LINE.search(document.text, end, start)
            yield Look(block.kind, opens_table=block.kind == "row" and bool(is_set_off) and "<t" not in lead.lower())
        end = next_end


def _heads_a_list_or_table(block: Block, following: Block | None, prose: Prose) -> bool:
    """Text that was extracted from a file has no markup, and the prose knows only headings above a paragraph."""
    if prose.document.format == "markdown" or block.kind != "paragraph" or not following:
        return False
    return is_label(prose.text[slice(*block.span)]) and following.kind in ("item", "row", "heading")
