"""Telling a path from a URL from the text itself."""

import os
import re
from typing import Literal

from factaudit.errors import InputError
from factaudit.intake.formats import EVIDENCE_SUFFIXES

_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_OTHER_ADDRESS = re.compile(r"[a-z]+://\S+|www\.[!-~]+|(?:[a-z\d-]+\.)+[a-z]{2,}/[!-~]*", re.IGNORECASE)
_EXTENSIONS = "|".join(re.escape(suffix) for suffix in (*sorted(EVIDENCE_SUFFIXES), ".doc", ".odt", ".rtf"))
_PATH = re.compile(
    rf"""(?:~|\.\.?|[A-Za-z]:)?[/\\]\S.*        # begins as a path does
       | (?!.*://).*\S(?:{_EXTENSIONS})         # ends as a document's name does
       | [\w.-]*[A-Za-z][\w.-]*[/\\][!-~]*      # one word with a slash in it
       | [\w-]+\.[a-z][a-z\d]{{1,4}}            # one word with any extension""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def classify_input(given: str) -> Literal["file", "url", "text"]:
    """What looks like a path but names no file is an error: checking a mistyped name as text would pass it."""
    line = given.strip()
    if _URL.fullmatch(line):
        return "url"
    if not line or "\n" in line or len(line) > 1024:
        return "text"
    path = os.path.expanduser(given)  # noqa: PTH111 - unlike pathlib's, these take any string without raising
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{given} is a folder. Name one file in it, or pass the folder with --evidence.")
    if os.path.exists(path):  # noqa: PTH110
        return "file"
    if _OTHER_ADDRESS.fullmatch(line):
        raise InputError(f"{line} is neither a file nor a web address. An address begins with https:// or http://.")
    if _PATH.fullmatch(line):
        raise InputError(f"There is no file {line}. Check the path; if this is the text itself, pipe it to `-`.")
    return "text"
