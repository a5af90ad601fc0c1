"""Every link of a text, however it is spelled."""

import re
from collections.abc import Iterator

from linkify_it import LinkifyIt
from markdown_it.common.utils import unescapeAll

from factaudit.text.lexicon import HAN
from factaudit.text.markdown_inline import TextLink
from factaudit.text.prose import Prose
from factaudit.text.spans import overlap_test

__all__ = ["TextLink", "links_of"]

# Chinese sets no space around an address, so its punctuation has to end one.
_CANDIDATE = re.compile(
    r"(?:https?://|(?<![A-Za-z0-9@./-])www\.)[^\s<>\"“”„«»\u3000-\u303f\uff00-\uff65]{1,4000}", re.IGNORECASE
)
_HOST = re.compile(r"(?:https?://)?(?:[^/?#@]*@)?(?:\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?", re.IGNORECASE)
_RUNS_INTO_CHINESE = re.compile(rf"(?<=[A-Za-z0-9])[,;]?[{HAN}][^/=]*$")
_BRACKETS = re.compile(
    r"\[(?P<label>[^\[\]\n]{1,300})\](?:\((?P<target>[^()\n]{0,300})\)|(?P<key>\[[^\[\]\n]{0,80}\]))?"
)


def links_of(prose: Prose) -> list[TextLink]:
    """The links in the order of the text. Those in code are examples, and are left out, as are images."""
    source = prose.document.text
    links = [TextLink(anchor.url, anchor.span, source[slice(*anchor.span)]) for anchor in prose.document.anchors]
    links += prose.markup.links
    for find in (_broken_links, _bare_addresses):
        is_taken = overlap_test([*prose.markup.code, *(link.span for link in links)])
        links += [link for link in find(prose) if not is_taken(link.span)]
    return sorted(links, key=lambda link: link.span)


def _bare_addresses(prose: Prose) -> Iterator[TextLink]:
    linkify, position = LinkifyIt(), 0
    while candidate := _CANDIDATE.search(prose.text, position):
        address = _address_in(_RUNS_INTO_CHINESE.sub("", candidate[0]), linkify)
        position = candidate.start() + len(address) if address else candidate.end()
        if address:
            span = prose.to_source((candidate.start(), position))
            written = prose.document.text[slice(*span)]
            # Markdown takes the underscores of /__init__/ for emphasis, so the source has the truer spelling.
            emphasised = len(written) > len(address) and re.search(r"[*_~]", written) and len(written.split()) == 1
            yield TextLink(unescapeAll(written) if emphasised else address, span, "")


def _address_in(candidate: str, linkify: LinkifyIt) -> str:
    """The address without the sentence's punctuation after it."""
    host = _HOST.match(candidate)
    if not host:
        return ""
    rest = candidate[host.end() :]
    # linkify knows where a path ends, but refuses hosts that a checker must see, such as IPv6 addresses.
    stand_in = "http://example.org"
    match = linkify.match_at_start(stand_in + rest) if rest.startswith(("/", "?", "#")) else None
    path = match.raw[len(stand_in) :].rstrip(":*|") if match else ""
    address = host[0] + path if path else host[0].rstrip(".-_")
    return address if address.lower() != "www" else ""


def _broken_links(prose: Prose) -> Iterator[TextLink]:
    """What was meant as a link, but is shown as brackets. Others, such as "[sic]", are an editor's."""
    alone = {block.span for block in prose.blocks if block.kind == "item" or block.in_references}
    for match in _BRACKETS.finditer(prose.text):
        span, target = prose.to_source(match.span()), match["target"]
        if target is not None:
            yield TextLink(target.strip(), span, match["label"])
        elif match.span() in alone or (match["key"] and len(match["label"]) > 3 and " " in match["label"]):
            yield TextLink(None, span, match["label"])
