"""From bytes to text, and back in the same encoding."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

from factaudit.errors import InputError
from factaudit.text.lexicon import HAN

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
# As browsers do: these labels are in practice used for their supersets.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LONE_HAN = re.compile(f"(?<![^\x00-\x7f])[{HAN}\ue000-\uf8ff](?![^\x00-\x7f])")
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
    bom = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    try:
        if encoding := _MARKS.get(bom) or _unmarked_utf16(content):
            decoded = Decoded(content[len(bom) :].decode(encoding), encoding, bom)
        else:
            decoded = _as_utf8(content) or _as_declared(content, declared) or _as_legacy(content)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is cut short or damaged at byte {error.start:,}. Save it again as UTF-8.") from None
    sample = decoded.text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 0.02 * len(sample):
        raise InputError(f"{name} is binary, not text. Give plain text, Markdown, HTML, PDF or DOCX.")
    return decoded


def _unmarked_utf16(content: bytes) -> str | None:
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < len(sample) / 5 or max(even, odd) <= 10 * min(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _as_utf8(content: bytes) -> Decoded | None:
    """Also where a few Windows-1252 characters were pasted into it."""
    with suppress(UnicodeDecodeError):
        return Decoded(content.decode(), "utf-8")
    text = content.decode(errors="surrogateescape")
    stray = len(_STRAY_BYTE.findall(text))
    if len(text) - len(text.encode("ascii", "ignore")) < 3 * stray:
        return None
    if _STRAY_BYTE.match(text[-1]):
        raise UnicodeDecodeError("utf-8", b"", len(content), len(content), "it ends inside a character")
    return Decoded(
        _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text), "utf-8"
    )


def _as_declared(content: bytes, label: str | None) -> Decoded | None:
    with suppress(LookupError, ValueError):
        encoding = codecs.lookup(label or "").name
        if not encoding.startswith("utf"):
            encoding = _SUPERSETS.get(encoding, encoding)
            return Decoded(content.decode(encoding), encoding)
    return None


def _as_legacy(content: bytes) -> Decoded:
    with suppress(UnicodeDecodeError):
        text = content.decode("gb18030")
        if _is_plausible_gb(text[:_SAMPLE]):
            return Decoded(text, "gb18030")
    sample = content[:_SAMPLE]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs > len(sample) / 5:  # accents come singly, so this is another script
        from charset_normalizer import from_bytes

        if best := from_bytes(content).best():
            return Decoded(str(best), best.encoding)
    return Decoded(content.decode("cp1252", "replace"), "cp1252")


def _is_plausible_gb(text: str) -> bool:
    """Windows-1252 often passes as GB18030 too, but then gives rare characters, alone among Latin letters."""
    foreign = re.findall(r"[^\x00-\x7f]", text)
    rare = sum(character > "\u3400" and not character.encode("gb2312", "ignore") for character in foreign)
    return rare + len(_LONE_HAN.findall(text)) <= 0.45 * len(foreign)
