"""Files in forms. A browser cannot be made to choose a file again, so a refused form carries them back as text."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass

from starlette.datastructures import UploadFile

from factaudit.errors import InputError

KEPT = "kept_"
"""Before a file field's name, the field that carries its files."""
GROWTH = 1.4
"""How much larger than its files such a form can be."""


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes

    @property
    def kept(self) -> str:
        return f"{base64.b64encode(self.content).decode()}:{self.name}"


def attachments(kept: Iterable[str], chosen: Iterable[UploadFile | None]) -> list[Attachment]:
    """Those that were carried back, then the new ones. A file field that was left empty sends a file with no name."""
    try:
        found = [Attachment(name, base64.b64decode(code)) for code, _, name in (one.partition(":") for one in kept)]
    except ValueError:
        raise InputError("An attached file arrived damaged. Attach it again.") from None
    found += [Attachment(file.filename, file.file.read()) for file in chosen if file and file.filename]
    return list(dict.fromkeys(found))
