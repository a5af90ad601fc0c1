"""Mending UTF-8 that was once read as Windows-1252: "CafÃ©" for "Café"."""

import re
from collections.abc import Iterator

from factaudit.text.traced import Change, Traced

_BYTES = {bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0x100)}
_FOLLOWER = f"[\x80-\xbf{''.join(character for character in _BYTES if character > 'ÿ')}]"
_GARBLED = re.compile(f"[\xc2-\xdf]{_FOLLOWER}|[\xe0-\xef]{_FOLLOWER}{{2}}|[\xf0-\xf4]{_FOLLOWER}{{3}}")


def mend(text: Traced) -> Traced:
    for _ in range(2):  # it may have happened twice
        text = text.change(_repairs(text.text))
    return text


def _repairs(text: str) -> Iterator[Change]:
    for match in _GARBLED.finditer(text):
        from ftfy.badness import is_bad

        # Sound text has such pairs too, as in „Gruß“, so the characters around decide.
        if is_bad(text[max(0, match.start() - 3) : match.end() + 3]):
            raw = bytes(_BYTES.get(character, ord(character)) for character in match[0])
            yield match.start(), match.end(), raw.decode(errors="ignore") or match[0]
