"""The fields above a Markdown text, and those of them that a site shows to its readers."""

import re
from collections.abc import Iterator

from factaudit.text.traced import Traced

FRONT_MATTER = re.compile(
    r"\A\ufeff?(?P<fence>---|\+\+\+)[ \t]*(?>\r\n?|\n)"
    r"(?P<fields>(?:#[^\r\n]*(?>\r\n?|\n))*[\w\"'-]+[ \t]*[:=](?:[^\r\n]*(?>\r\n?|\n))+?)"
    r"(?:(?P=fence)|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)"
)
FIELD = re.compile(
    r"(?<![^\r\n])[\"']?(?P<name>[\w-]+)[\"']?[ \t]*[:=][ \t]*"
    r"(?P<value>\"\"\".*?\"\"\"|'''.*?'''|[^\r\n]*(?:[\r\n]++[ \t][^\r\n]*)*)",
    re.DOTALL,
)
"""One field at the top level, with its indented lines."""

TITLES = ("title", "headline")
_SHOWN = (*TITLES, "subtitle", "description", "summary", "excerpt", "abstract", "standfirst", "dek", "lead", "caption")
_VALUE = re.compile(
    r"""\s*(?: [>|][-+\d]*\s(?P<block>.*) | (?P<quote>"{3}|'{3}|["'])(?P<quoted>.*)(?P=quote)(?:\s+\#.*)?
             | (?![\[{]|-\s|[\w-]+:[ \t]*[\r\n]|(?:null|~|true|false)\s*$)(?P<plain>.*?)(?:\s\#\s.*)? )\s*""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPES = {'"': re.compile(r"\\u[\da-fA-F]{4}|\\\s|\\."), "'": re.compile("''")}


def shown_fields(front: Traced) -> Iterator[tuple[str, Traced]]:
    """Each with its name. A YAML or TOML parser would not say where each character of a value stands."""
    for field in FIELD.finditer(front.text):
        name, is_mapping = field["name"].lower(), re.match(r"\s*[\r\n]\s+[\w-]+: ", field["value"])
        if name in _SHOWN and not is_mapping and (value := _VALUE.fullmatch(front.text, *field.span("value"))):
            text = front.cut(
                *value.span(next(part for part in ("block", "quoted", "plain") if value[part] is not None))
            )
            escapes = _ESCAPES[value["quote"][0]].finditer(text.text) if value["quote"] else ()
            yield name, text.change((*escape.span(), _unescaped(escape[0])) for escape in escapes)


def _unescaped(escape: str) -> str:
    if len(escape) == 6:
        return chr(int(escape[2:], 16)).encode(errors="ignore").decode()
    return " " if escape[1] in "nrt" else escape[1]
