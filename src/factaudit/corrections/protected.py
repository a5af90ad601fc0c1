"""The places in a draft where no word is changed: quotations, code, links, and errors cited on purpose."""

import re
from functools import cached_property

from factaudit.report import Edit, Span, overlaps
from factaudit.text.front_matter import FRONT_MATTER
from factaudit.text.grammar import pattern
from factaudit.text.links import links_of
from factaudit.text.prose import Block, Prose
from factaudit.text.quotations import quoted_spans
from factaudit.text.spans import index_at

_TAGGED = re.compile(r"<(q|blockquote|cite|code|pre|kbd|samp|tt)\b[^<>]*>.*?(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL)
_OPENING_MARK = re.compile(r'[“„«「『]|(?<!\w)"(?=\w)')
_QUOTED_LINE = re.compile(r"[\s*+-]*>")
_SPEAKER = re.compile(r"(?:[QA]|(?:[A-ZÀ-Þ][\w.'’-]+ ){1,3}[A-ZÀ-Þ][\w'’-]+|[A-ZÀ-Þ]{2,}): ")
_MARKUP = re.compile(r"[*_`|<>\[\]\\\"\r\n]")
_LINE = 2_000  # characters that are looked at before an edit


class Places:
    def __init__(self, prose: Prose) -> None:
        self._prose, self._source = prose, prose.document.text

    def why_not(self, edit: Edit) -> str | None:
        """None where the edit may be written at its place."""
        prose = self._prose
        place = prose.from_source(edit.span)
        number = prose.block_at(place[0])
        line = re.split(r"[\r\n]", self._source[max(0, edit.span[0] - _LINE) : edit.span[0]])[-1]
        block = prose.blocks[number]
        if self._is_code(edit.span, line, block) or any(overlaps(edit.span, span) for span in self._set_off):
            return "it stands in code or in a quoted passage"
        if _QUOTED_LINE.match(line) or self._is_quoted(place, block):
            return "it stands in a quotation"
        in_brackets = line.rfind("[") > line.rfind("]")
        if in_brackets or block.in_references or any(overlaps(edit.span, span) for span in self._links):
            return "it stands in a link or a reference"
        if self._is_repeated(place, number):
            return "the text may be repeating a mistake on purpose"
        if self._acts_as_markup(edit):
            return "the new words would be taken for markup"
        return None

    @cached_property
    def _links(self) -> list[Span]:
        return [link.span for link in links_of(self._prose)]

    @cached_property
    def _quotations(self) -> list[Span]:
        return quoted_spans(self._prose.text, self._prose.language)

    @cached_property
    def _set_off(self) -> list[Span]:
        tagged = (element.span() for element in _TAGGED.finditer(self._source))
        return [*self._prose.document.set_off, *self._prose.markup.code, *tagged]

    def _is_code(self, span: Span, line: str, block: Block) -> bool:
        """Sentences in an indented block, or after a fence that is never closed, are checked, yet shown as code."""
        is_indented = self._prose.document.format == "markdown" and line.startswith(("    ", "\t"))
        is_fenced = self._prose.markup.left_open and re.search("```|~~~", self._source[: span[0]])
        return bool(line.count("`") % 2 or is_fenced or (is_indented and block.kind == "paragraph"))

    def _is_quoted(self, place: Span, block: Block) -> bool:
        """Also after an opening mark that nothing closes, and in a turn of an interview."""
        text = self._prose.text
        if block.kind == "quote" or _SPEAKER.match(text, block.span[0], place[0]):
            return True
        marks = _OPENING_MARK.finditer(text, block.span[0], place[0])
        is_open = any(not any(overlaps(mark.span(), one) for one in self._quotations) for mark in marks)
        return is_open or any(overlaps(place, one) for one in self._quotations)

    def _is_repeated(self, place: Span, number: int) -> bool:
        """A myth, a rumour or a published correction gives the wrong value, and must go on giving it."""
        prose = self._prose
        at = index_at(prose.sentences, place[0])
        before, own, after = (
            prose.text[slice(*prose.sentences[one])] if 0 <= one < len(prose.sentences) else ""
            for one in (at - 1, at, at + 1)
        )
        return (
            any(
                self._has("evidence", "rumour", text) or self._has("corrections", "repeats", text)
                for text in (before, own)
            )
            or any(self._has("evidence", "rejection", text) for text in (own, after))
            or self._has("corrections", "sets_right", after)
            or self._has("corrections", "labels", self._text(prose.blocks[number]))
            or any(self._has("corrections", "heads", text) for text in self._lead_ins(number))
        )

    def _lead_ins(self, number: int) -> list[str]:
        """The heading over a block, the line that announces it or its list, and its table's header."""
        blocks = self._prose.blocks
        first = number
        while first and blocks[first].kind in ("item", "row") and blocks[first - 1].kind == blocks[first].kind:
            first -= 1
        heading = next((blocks[one] for one in range(number - 1, -1, -1) if blocks[one].kind == "heading"), None)
        above = self._text(blocks[first - 1]) if first else ""
        return [
            self._text(heading) if heading else "",
            above if above.endswith((":", "：")) or len(above) < 40 else "",
            self._text(blocks[first]) if blocks[first].kind == "row" else "",
        ]

    def _acts_as_markup(self, edit: Edit) -> bool:
        front = FRONT_MATTER.match(self._source)
        in_front_matter = front is not None and edit.span[0] < front.end()
        return bool(_MARKUP.search(edit.replacement) or (in_front_matter and re.search("[':#]", edit.replacement)))

    def _text(self, block: Block) -> str:
        return self._prose.text[slice(*block.span)]

    def _has(self, topic: str, name: str, text: str) -> bool:
        return pattern(self._prose.language, topic, name).search(text) is not None
