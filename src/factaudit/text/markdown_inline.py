"""Taking the markup out of one Markdown block, and noting where its links and code were."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from factaudit.report import Span
from factaudit.text.traced import Change, Traced

_Rule = Callable[[StateInline, bool], bool]

_MARKUP = re.compile(r"[\\`*_\[<&]")
_TAG_NAME = re.compile(r"</?(\w*)")
_HREF = re.compile(r"""\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_BLOCK_TAG = re.compile(
    r"p|div|li|[uo]l|d[dlt]|h[1-6r]|tr|table|blockquote|section|aside|figure|(?:fig)?caption|summary|details"
)
_NOTE_NUMBER = re.compile(r"\[?\^?\d{1,3}\]?")
# Some of markdown-it's rules copy the rest of the block at each try, so a huge block is read in parts.
_PART = re.compile(r".{1,20000}(?:\Z|\n|(?<=[.。])\s)|.{1,20000}", re.DOTALL)


@dataclass(frozen=True)
class TextLink:
    url: str | None
    """As the text gives it. None for link text that has no target."""
    span: Span
    """Of the whole link, in the source."""
    label: str


@dataclass
class Markup:
    """What was taken out, by its place in the source."""

    links: list[TextLink] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    left_open: bool = False
    """A fence or a comment is never closed, so a renderer would not show what is added at the end as text."""


@dataclass(frozen=True)
class _Match:
    """One construct that the parser recognised."""

    rule: str
    start: int
    end: int
    tokens: list[Token]
    label_end: int


def strip_markup(block: Traced, definitions: dict[str, Any], markup: Markup) -> Traced:
    """The text of `block` as a reader sees it. Its links and code are added to `markup`."""
    if not _MARKUP.search(block.text):
        return block
    return Traced.join(_strip(block.cut(*part.span()), definitions, markup) for part in _PART.finditer(block.text))


def _strip(block: Traced, definitions: dict[str, Any], markup: Markup) -> Traced:
    matches: list[_Match] = []
    tokens: list[Token] = []
    _PARSER.inline.parse(block.text, _PARSER, {**definitions, "matches": matches, "tokens": tokens}, tokens)
    plain = block.change(change for match in matches for change in _changes(match, block.text))
    markup.code += [block.to_source((match.start, match.end)) for match in matches if match.rule == "backticks"]
    for url, place in _links(matches, block.text):
        span = block.to_source(place)
        markup.links.append(TextLink(url, span, " ".join(plain.cut(*plain.from_source(span)).text.split())))
    return plain


def _changes(match: _Match, text: str) -> Iterator[Change]:
    start, end, last = match.start, match.end, match.tokens[-1]
    if match.rule == "emphasis":
        # The run has a token for each marker. Those that found a partner have become tags, or were emptied.
        for place, token in zip(range(end, start, -1), reversed(match.tokens), strict=False):
            if not token.content:
                yield place - 1, place, ""
    elif match.rule == "link" and not _is_note(match, text):
        yield from ((start, start + 1, ""), (match.label_end, end, ""))
    elif match.rule in ("autolink", "backticks"):
        width = len(last.markup) if match.rule == "backticks" else 1
        yield from ((start, start + width, ""), (end - width, end, ""))
    elif match.rule in ("escape", "entity"):
        yield start, end, "\n" if last.type == "hardbreak" else last.content
    elif match.rule == "html_inline":
        name = _tag_name(last)
        yield start, end, "\n\n" if _BLOCK_TAG.fullmatch(name) else {"br": "\n", "td": " ", "th": " "}.get(name, "")
    else:
        yield start - (text[start - 1 : start] == " "), end, ""


def _is_note(link: _Match, text: str) -> bool:
    """Is it a note's number, as in "in 2019.[1](https://…)", and not a linked figure, as in "[12](https://…) died"?"""
    label = text[link.start + 1 : link.label_end]
    if not _NOTE_NUMBER.fullmatch(label) or not text[: link.start].rpartition("\n")[2]:
        return False
    return not label.isdigit() or text[link.start - 1] != " " or text[link.label_end + 1 : link.label_end + 2] != "("


def _links(matches: list[_Match], text: str) -> Iterator[tuple[str, Span]]:
    opened: tuple[str, int] | None = None
    for match in matches:
        if match.rule in ("link", "autolink"):
            opening = next(token for token in match.tokens if token.type == "link_open")
            yield str(opening.attrs["href"]), (match.start, match.end)
        elif match.rule == "html_inline" and _tag_name(match.tokens[-1]) == "a":
            if href := _HREF.search(text, match.start, match.end):
                opened = html.unescape(href[href.lastindex or 0]).strip(), match.start
            elif opened:
                yield opened[0], (opened[1], match.end)
                opened = None
    if opened:
        yield opened[0], (opened[1], len(text))


def _tag_name(token: Token) -> str:
    return match[1].lower() if (match := _TAG_NAME.match(token.content)) else ""


def _recording(name: str, rule: _Rule) -> _Rule:
    """markdown-it's tokens have no offsets, so each rule is made to note what it consumed."""

    def record(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        # An image's description is parsed apart, into other tokens.
        if not silent and state.tokens is state.env.get("tokens") and len(state.tokens) > known:
            label_end = state.md.helpers.parseLinkLabel(state, start, True) if name == "link" else 0
            state.env["matches"].append(_Match(name, start, state.pos, state.tokens[known:], label_end))
        return True

    return record


class VerbatimLinks(MarkdownIt):
    """Leaves addresses as they were written. Nothing is rendered, so none needs to be refused."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _build_parser() -> MarkdownIt:
    parser = VerbatimLinks("commonmark", {"maxNesting": 8}).disable("fragments_join")
    rules: dict[str, _Rule] = {
        "escape": rules_inline.escape,
        "backticks": rules_inline.backtick,
        "emphasis": rules_inline.emphasis.tokenize,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "html_inline": rules_inline.html_inline,
        "entity": rules_inline.entity,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _recording(name, rule))
    parser.parse("*a*")  # rule chains are compiled on first use, which is not safe on two threads at once
    return parser


_PARSER = _build_parser()
