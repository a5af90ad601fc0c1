"""Markdown's blocks, each with its text traced to the source. markdown-it does the parsing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from markdown_it import MarkdownIt, rules_block
from markdown_it.token import Token

from factaudit.errors import InputError
from factaudit.text.markdown_inline import Markup, TextLink, VerbatimLinks, strip_markup
from factaudit.text.markdown_tables import html_rows
from factaudit.text.markdown_unseen import without_unseen
from factaudit.text.row_lines import CELL_SEPARATOR, join_cells
from factaudit.text.traced import Traced
from factaudit.text.wraps import is_finished

__all__ = ["CELL_SEPARATOR", "BlockKind", "Markdown", "RawBlock", "parse_markdown"]

BlockKind = Literal["paragraph", "heading", "item", "quote", "row", "footnote"]

_MAX_DEPTH = 40
_CODE_SIGNS = re.compile(r"[{}]|\w\(|^\s*[$#>] |^\s*[\w.\[\]]+ ?[-+:]?=|\w=\S", re.MULTILINE)
_ADDRESS = re.compile(r"\]\([^()]*\)|://\S+")
_WORDS = re.compile(r"\s*(?:[-*+] |\d+\. )?[A-ZÀ-Þ][a-zß-ÿ]*(?: [\w£$€%,.'’-]+){5}")
_CONTAINERS: dict[str, BlockKind] = {"list_item": "item", "blockquote": "quote", "heading": "heading"}


@dataclass(frozen=True)
class RawBlock:
    kind: BlockKind
    content: Traced
    """Without markup, but still with its line breaks."""
    level: int = 0
    """Of a heading."""


@dataclass
class Markdown:
    blocks: list[RawBlock] = field(default_factory=list)
    markup: Markup = field(default_factory=Markup)


def parse_markdown(source: Traced) -> Markdown:
    """`source` has "\\n" for its line ends."""
    body = source.cut(int(source.text.startswith("\ufeff")))
    body = body.change((*nuls.span(), "") for nuls in re.finditer("\0+", body.text))  # the parser would alter them
    body = without_unseen(body)
    body = body.change(html_rows(body.text))
    definitions: dict[str, Any] = {}
    tokens = _PARSER.parse(body.text, definitions)
    if any(token.level >= _MAX_DEPTH - 1 for token in tokens):
        # The parser skips what lies deeper, which would then pass for checked.
        raise InputError("The text nests its lists or quotations too deeply to be read. Flatten them.")
    if definitions.get("unclosed"):
        _reveal_sentences(tokens)
    lines, parsed = _Lines(body), Markdown()
    cells: list[Traced] = []
    for token, kind, level in _leaves(tokens):
        if token.type == "tr_close":
            parsed.blocks.append(RawBlock("row", join_cells(cells)))
            cells = []
            continue
        content = strip_markup(lines.locate(token), definitions, parsed.markup)
        if kind == "row":
            cells.append(content.strip())
        else:
            parsed.blocks.append(RawBlock(kind, content, level))
    has_open_comment = source.text.rfind("<!--") > source.text.rfind("-->")
    parsed.markup.left_open = has_open_comment or bool(definitions.get("unclosed"))
    used = {link.url for link in parsed.markup.links}
    for definition in definitions.get("references", {}).values():
        if definition["href"] not in used and not definition["href"].startswith("#"):
            span = body.to_source((lines.starts[definition["map"][0]], lines.starts[definition["map"][1]] - 1))
            parsed.markup.links.append(TextLink(definition["href"], span, ""))
    return parsed


def _leaves(tokens: list[Token]) -> Iterator[tuple[Token, BlockKind, int]]:
    """The tokens that hold text or end a table's row, each with the kind of its block and its level as a heading."""
    kinds: list[BlockKind] = ["paragraph"]
    level = 0
    for token in tokens:
        name = token.type.rpartition("_")[0]
        if token.type in ("inline", "tr_close") or (token.type == "code_block" and _is_indented_prose(token.content)):
            yield token, kinds[-1], level
        elif name in _CONTAINERS or name == "table":
            kinds = [*kinds, _CONTAINERS.get(name, "row")] if token.nesting > 0 else kinds[:-1]
            level = int(token.tag[1]) if token.type == "heading_open" else 0


def _reveal_sentences(tokens: list[Token]) -> None:
    """If one fence is missing, the others pair up wrongly and turn prose into code. Keep the lines that are prose."""
    for token in tokens:
        if token.type == "fence":
            lines = (line if _is_indented_prose(line) else "" for line in token.content.split("\n"))
            token.type, token.content = "code_block", "\n" + "\n".join(lines)


def _is_indented_prose(content: str) -> bool:
    """Pasted paragraphs often begin with a tab, which makes them code to Markdown."""
    has_sentence = any(is_finished(line) or _WORDS.match(line) for line in content.splitlines())
    return has_sentence and not _CODE_SIGNS.search(_ADDRESS.sub("", content))


class _Lines:
    """Finds a block's content in the source. markdown-it gives only its line numbers."""

    def __init__(self, body: Traced) -> None:
        self.body = body
        self.starts = [0, *(end.end() for end in re.finditer("\n", body.text)), len(body.text) + 1]
        self.done = 0

    def locate(self, token: Token) -> Traced:
        text = self.body.text
        parts: list[Traced] = []
        for number, line in enumerate(token.content.rstrip("\n").split("\n"), token.map[0] if token.map else 0):
            first, last = max(self.done, self.starts[number]), self.starts[number + 1] - 1
            line = line.lstrip(" \t")
            if parts:
                parts.append(self.body.cut(self.starts[number] - 1, self.starts[number]))
            # A paragraph's line runs to the end of the source's line, and a table's cells follow each other.
            start = text.find(line, first, last) if token.meta.get("cell") else text.rfind(line, first, last)
            if token.meta.get("cell") and "|" in line:
                line = line.replace("|", r"\|")
                start = text.find(line, first, last)
            if start >= 0:
                self.done = start + len(line)
                parts.append(self.body.cut(start, self.done))
        return Traced.join(parts)


def _line_at(state: rules_block.StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _fence(state: rules_block.StateBlock, start: int, end: int, silent: bool) -> bool:
    """A code fence that is never closed would hide the rest of the text, so only its opening line is skipped."""
    if not rules_block.fence(state, start, end, True):
        return False
    if not silent:
        mark = re.match(r"`+|~+", _line_at(state, start))
        unclosed, key = state.env.setdefault("unclosed", {}), (mark and mark[0], state.level)
        if start >= unclosed.get(key, 0):
            rules_block.fence(state, start, end, False)
            fence, last = state.tokens[-1], _line_at(state, state.line - 1).strip()
            if re.search(rf"^{fence.markup}\w", fence.content, re.MULTILINE):
                unclosed[key] = start  # it was never closed: the closing fence found belongs to the next block
            if state.line - 1 > start and last.startswith(fence.markup) and len(set(last)) == 1:
                return True
            state.tokens.pop()
            unclosed[key] = state.line
        state.line = start + 1
    return True


def _definition(state: rules_block.StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[^1]: Ibid.` is a footnote, though it has the shape of a link's definition."""
    return not _line_at(state, start).startswith("[^") and rules_block.reference(state, start, end, silent)


def _table(state: rules_block.StateBlock, start: int, end: int, silent: bool) -> bool:
    known = len(state.tokens)
    found = rules_block.table(state, start, end, silent)
    for token in state.tokens[known:]:
        token.meta["cell"] = True
    return found


def _build_parser() -> MarkdownIt:
    parser = VerbatimLinks("commonmark", {"maxNesting": _MAX_DEPTH}).enable("table").disable(["inline", "text_join"])
    parser.disable("html_block")  # HTML holds text, so it is read as a paragraph with tags in it
    parser.block.ruler.at("fence", _fence, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.block.ruler.at("reference", _definition)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.parse("a")  # rule chains are compiled on first use, which is not safe on two threads at once
    return parser


_PARSER = _build_parser()
