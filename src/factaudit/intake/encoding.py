"""From bytes to text, and back in the same encoding."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

from factaudit.errors import InputError
from factaudit.text.lexicon import HAN

# The likeliest first.
_KNOWN = ["cp1252", "gb18030", "utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be", "cp1251", "koi8_r", "big5"]
# As browsers do: these labels are in practice used for their supersets.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}
# Runs of characters that come of decoding in the wrong encoding, such as "f黵" for "für".
_MISREAD = re.compile(
    f"[a-z][{HAN}Ѐ-ӿ]|[{HAN}Ѐ-ӿ][a-z]|(?<![^\0-\x7f])[{HAN}Ѐ-ӿ](?![^\0-/:-\x7f])|[а-я][А-Я]"
    "|[¡¢¨][A-C¡-ÿ]|[¡-ÿ]{3}|[\0\u2000╒-╬\u3400-\u4dbf\ua000-\uf8ff]"
)
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_SAMPLE = 65_536


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        """`text` as the original was saved, or as UTF-8 where that encoding lacks one of its characters."""
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode(errors="replace")


def decode(content: bytes, name: str = "The input", declared: str | None = None) -> Decoded:
    """`declared` is the encoding that a header or the page names. Valid UTF-8 overrules it, since it is often stale."""
    text, encoding = _as_utf8(content) or _as_declared(content, declared) or _as_detected(content) or ("\0", "")
    if len(_CONTROL.findall(text[:_SAMPLE])) > 0.02 * len(text[:_SAMPLE]) or _STRAY_BYTE.match(text[-1:]):
        raise InputError(f"{name} is binary, cut short or damaged. Give text in UTF-8, HTML, PDF or DOCX.")
    bom = "\ufeff".encode(encoding) if text.startswith("\ufeff") else b""
    return Decoded(text.removeprefix("\ufeff"), encoding, bom)


def _as_utf8(content: bytes) -> tuple[str, str] | None:
    """Also where a few Windows-1252 characters were pasted into it. A last character that was cut is left broken."""
    text = content.decode(errors="surrogateescape")
    stray, foreign = len(_STRAY_BYTE.findall(text)), len(text) - len(text.encode("ascii", "ignore"))
    if foreign < 3 * stray or content.count(0) > len(content) / 50:
        return None
    mended = _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text[:-1])
    return mended + text[-1:], "utf-8"


def _as_declared(content: bytes, label: str | None) -> tuple[str, str] | None:
    with suppress(LookupError, ValueError):
        encoding = codecs.lookup(label or "").name
        if not encoding.startswith("utf") and b"\0" not in content[:100]:
            encoding = _SUPERSETS.get(encoding, encoding)
            return content.decode(encoding), encoding
    return None


def _as_detected(content: bytes) -> tuple[str, str] | None:
    """The library's own `best()` often misreads a text that has only a few characters outside ASCII."""
    from charset_normalizer import from_bytes

    found = from_bytes(content, cp_isolation=_KNOWN, threshold=1.0, preemptive_behaviour=False)
    readings = [(content.decode(name), name) for name in sorted((one.encoding for one in found), key=_KNOWN.index)]
    return min(readings, key=lambda one: (one[0][:1] != "\ufeff", len(_MISREAD.findall(one[0]))), default=None)
