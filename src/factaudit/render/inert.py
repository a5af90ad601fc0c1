"""Keeping text from a document or a source from acting on whatever displays it."""

import json
import re
from collections.abc import Sequence
from urllib.parse import quote

# Terminal controls, the marks that reorder text on screen, and halves of characters, which cannot be encoded.
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_NEEDS_JSON_ESCAPE = re.compile(rf"[{_CONTROLS}\u2028\u2029<]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)


def visible(text: str) -> str:
    """`text` with a replacement mark for each control character. Tabs, line ends and offsets are kept."""
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def web_address(url: str | None) -> str | None:
    """`url` fit to be a link's target, or None unless it is http(s)."""
    if not url or not _WEB_ADDRESS.match(url):
        return None
    return quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace")


def to_json(value: object, indent: int | None = 2) -> str:
    """JSON that is also safe on a terminal, inside a <script> element, and for readers that split it into lines."""
    content = json.dumps(value, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))
    return _NEEDS_JSON_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", content) + "\n"


def one_or_array(values: Sequence[object]) -> str:
    return to_json(values[0] if len(values) == 1 else values)
