"""What a request may ask for. It has no field for a path on the server, or for a service's address."""

import base64
import datetime as dt
import logging
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from factaudit import intake
from factaudit.case import Case
from factaudit.engine.rechecking import request_again
from factaudit.intake.metadata import with_headline
from factaudit.report import Command, Document, FactorName, Page, Share
from factaudit.settings import Settings, Thoroughness
from factaudit.store import RunSummary
from factaudit.web.backend import Backend

log = logging.getLogger(__name__)

Line = Annotated[str, Field(max_length=2_000)]


def _from_base64(content: object) -> object:
    try:
        return base64.b64decode(content, validate=True) if isinstance(content, str) else content
    except ValueError:
        raise ValueError("not valid base64") from None


class _Strict(BaseModel):
    # A length rule also makes pydantic refuse halves of characters, which JSON can spell and nothing can store.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, str_min_length=1)


class Upload(_Strict):
    """A file's content: plain text, Markdown, HTML, PDF or DOCX; as evidence, also a table, e-mail or transcript."""

    name: Line
    """Shown in the report, and a hint of the format. It is never opened."""
    content: Annotated[bytes, BeforeValidator(_from_base64), WithJsonSchema({"type": "string", "format": "byte"})]
    """Base64."""

    @property
    def base_name(self) -> str:
        return self.name.replace("\\", "/").rpartition("/")[2] or "upload"

    def is_copy_of(self, draft: "Upload") -> bool:
        """The same file, or one of the two is the other's mended copy."""
        names = {self.base_name, draft.base_name}
        is_mended = len(names) > len({name.replace(".fixed", "") for name in names})
        return is_mended or (self.content == draft.content and len(names) == 1)


class EvidenceText(_Strict):
    text: str
    title: Line | None = None
    url: Line | None = None
    """Never fetched."""
    date: dt.date | None = None
    id: Line | None = None
    public: bool = False
    """A mended draft may name it among its references."""


class Submission(_Strict):
    """Give one of `text`, `upload` and `url`. Beside either of the others, `url` only says where it was published."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"command": "verify", "text": "The bridge is closed."}]})

    command: Command
    text: str | None = None
    """Taken as Markdown, and kept character for character."""
    upload: Upload | None = None
    url: Annotated[Line, Field(pattern=r"^[hH][tT][tT][pP][sS]?://\S+$")] | None = None
    title: Line | None = None
    date: dt.date | None = None
    language: Annotated[str, Field(pattern=r"^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$", max_length=35)] | None = None
    question: Line | None = None
    """The text is an answer to this."""
    evidence: list[EvidenceText] = []
    evidence_uploads: Annotated[list[Upload], Field(max_length=200)] = []
    thoroughness: Thoroughness | None = None
    """How much to search the web. Default: the server's."""
    probabilities: dict[FactorName, Share] = {}
    """For `score`: your own probabilities, in place of the local models'."""

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if self.text and self.upload:
            raise ValueError("give a text or a file, not both")
        if not (self.text or self.upload or self.url):
            raise ValueError("give a text, a file or a URL")
        return self


class Recheck(_Strict):
    """With no field at all, the same text is checked against the same evidence."""

    text: str | None = None
    """The edited text, in place of the run's `document.text`."""
    mended: bool = False
    """Check the run's text with its accepted corrections. `text` goes before it."""
    evidence: list[EvidenceText] = []
    """Added to the run's own, as `evidence_uploads` are."""
    evidence_uploads: Annotated[list[Upload], Field(max_length=200)] = []


def submit(backend: Backend, submission: Submission, key: str | None = None) -> RunSummary:
    """Files are read before the run is queued, so that a bad one is refused at once."""
    settings = backend.settings
    warnings: list[str] = []
    document = _read(submission, settings, warnings.append)
    evidence = _evidence(submission, submission.upload, settings, warnings.append)
    fields = submission.model_dump(include={"command", "url", "title", "question", "date", "language", "probabilities"})
    case = Case(**fields, text=document.text if document else None, evidence=evidence)
    options = submission.model_dump(include={"thoroughness"}, exclude_none=True)
    upload = submission.upload.content if submission.upload else None
    run = backend.queue.submit(case, options=options, document=document, key=key, warnings=warnings, upload=upload)
    log.info("submitted", extra={"run_id": run.id, "command": run.command})
    return run


def submit_again(backend: Backend, run_id: str, recheck: Recheck, key: str | None = None) -> RunSummary:
    store, settings = backend.store, backend.settings
    edition = backend.edition(run_id)
    document, content = edition.report.document, store.runs.upload(run_id)
    draft = Upload(name=document.path, content=content) if document.path and content else None
    warnings: list[str] = []
    more = _evidence(recheck, draft, settings, warnings.append)
    text = recheck.text or (edition.mended_text() if recheck.mended else None)
    request = request_again(store, run_id, text, more, settings)
    run = backend.queue.submit(
        request.case,
        options=request.options,
        document=request.document,
        key=key,
        warnings=warnings,
        previous_id=run_id,
        upload=content if request.case.text == document.text else None,
    )
    log.info("submitted", extra={"run_id": run.id, "command": run.command})
    return run


def _evidence(given: Submission | Recheck, draft: Upload | None, settings: Settings, warn: intake.Warn) -> list[Page]:
    pages = [Page(**text.model_dump()) for text in given.evidence]
    for upload in given.evidence_uploads:
        if draft and upload.is_copy_of(draft):
            warn(f"{upload.base_name} was left out of the evidence, since it is the text under check.")
        else:
            pages += intake.parse_pages(upload.content, settings, name=upload.base_name, warn=warn)
    return pages


def _read(submission: Submission, settings: Settings, warn: intake.Warn) -> Document | None:
    if upload := submission.upload:
        document = intake.read_bytes(upload.content, settings, name=upload.base_name, warn=warn)
        return document.model_copy(update={"path": upload.base_name})
    if not submission.text:
        return None
    document = intake.read_text(submission.text, settings)
    return document if submission.command == "verify" or submission.question else with_headline(document)
