"""What the forms that start a run have in common."""

import hashlib
import secrets
from functools import cached_property
from typing import Any

from fastapi import UploadFile
from pydantic import BaseModel, Field, ValidationError

from factaudit.errors import FactauditError, describe_invalid
from factaudit.web.attachments import Attachment, attachments
from factaudit.web.responses import status_of

_FAULTS = {
    "url": "The address must begin with https:// or http://, and have no spaces.",
    "date": "The date must be a day of the calendar, such as 2026-03-01.",
    "language": "The language must be a code such as en, de or zh.",
}


class EvidenceForm(BaseModel):
    """The fields as typed, so that they can be shown again beside an error."""

    evidence: str = ""
    evidence_title: str = ""
    evidence_files: list[UploadFile] = []
    kept_evidence_files: list[str] = []
    once: str = Field(default_factory=secrets.token_hex)
    """The same in a form that is sent twice, as by a double click."""

    @cached_property
    def evidence_attachments(self) -> list[Attachment]:
        return attachments(self.kept_evidence_files, self.evidence_files)

    def evidence_fields(self) -> dict[str, Any]:
        pasted = {"text": as_typed(self.evidence), "title": self.evidence_title.strip() or "Pasted evidence"}
        return {
            "evidence": [pasted] if self.evidence.strip() else [],
            "evidence_uploads": [vars(attachment) for attachment in self.evidence_attachments],
        }

    def key_for(self, request: BaseModel) -> str:
        """A form that was changed before it was sent again asks for a new run."""
        return hashlib.sha256(ascii((self.once, request.model_dump())).encode()).hexdigest()


def as_typed(text: str) -> str:
    """Browsers send every line end as CRLF."""
    return text.replace("\r\n", "\n")


def status_and_message(error: ValidationError | FactauditError) -> tuple[int, str]:
    if isinstance(error, FactauditError):
        return status_of(error), str(error)
    field = str(next(iter(error.errors()[0]["loc"]), ""))
    return 422, _FAULTS.get(field) or f"Cannot start: {describe_invalid(error)}."
