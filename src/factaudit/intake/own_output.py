"""Knowing factaudit's own reports and batch files, which repeat the claims and would seem to confirm them."""

import re

from factaudit.intake.archives import DAMAGE, ZIP_MARK, open_archive
from factaudit.settings import Settings

_COMMAND = "(?:audit|check|verify|score)"
_SIGNS = re.compile(
    "|".join(
        (
            rf'(?<!\\)"command"\s*:\s*"{_COMMAND}"',
            r'"name":\s*"factaudit"',
            r" · factaudit</title>",
            rf"(?:^| · )factaudit {_COMMAND} · \d{{4}}-",
            r"^\d+\.\d s\b.*\. (?:No part of the text was sent to an outside service|Parts of the text were sent to)",
            rf'\A(?=.*\bcommand\b).*\n(?:.*[,;\t])?"?{_COMMAND}"?[,;\t]',
        )
    ),
    re.MULTILINE,
)
_REMARKS = r"word/(?:document|comments)\.xml"
_END = 200_000  # bytes at either end of a file, where the signs stand


def is_own_output(content: bytes, name: str, settings: Settings) -> bool:
    if content.startswith(ZIP_MARK):
        return name.lower().endswith(".docx") and _has_own_remarks(content, name, settings)
    # PowerShell saves redirected output as UTF-16.
    encoding = "utf-16-le" if content.startswith(b"\xff\xfe") else "utf-8"
    ends = (content[:_END], content[-_END:]) if len(content) > _END else (content,)
    return any(_SIGNS.search(end.decode(encoding, "replace")) for end in ends)


def _has_own_remarks(content: bytes, name: str, settings: Settings) -> bool:
    try:
        archive = open_archive(content, name, settings, _REMARKS)
        parts = [part for part in archive.namelist() if re.fullmatch(_REMARKS, part)]
        return any(b':author="factaudit"' in archive.read(part) for part in parts)
    except DAMAGE:
        return False  # its reader will say so
