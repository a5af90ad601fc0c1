"""The form that starts a run."""

from functools import cached_property
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import ValidationError

from factaudit.errors import FactauditError
from factaudit.web.attachments import Attachment, attachments
from factaudit.web.backend import Backend, Served
from factaudit.web.forms import EvidenceForm, as_typed, status_and_message
from factaudit.web.responses import page, see
from factaudit.web.submission import Submission, submit

router = APIRouter(include_in_schema=False)


class RunForm(EvidenceForm):
    command: str = "check"
    text: str = ""
    url: str = ""
    file: UploadFile | None = None
    kept_file: list[str] = []
    thoroughness: str = ""
    title: str = ""
    date: str = ""
    language: str = ""

    @cached_property
    def draft_attachments(self) -> list[Attachment]:
        """One at most: a newly chosen file takes the place of a kept one."""
        return attachments(self.kept_file, [self.file])[-1:]

    def submission(self) -> Submission:
        typed = self.model_dump(include={"command", "url", "thoroughness", "title", "date", "language"})
        fields: dict[str, object] = {name: value.strip() for name, value in typed.items() if value.strip()}
        if self.text.strip():
            fields["text"] = as_typed(self.text)
        if self.draft_attachments:
            fields["upload"] = vars(self.draft_attachments[0])
        return Submission.model_validate(fields | self.evidence_fields())


@router.get("/")
def show_form(request: Request, backend: Served) -> Response:
    return _form_page(request, backend, RunForm())


@router.post("/runs")
def start_run(request: Request, backend: Served, form: Annotated[RunForm, Form()]) -> Response:
    try:
        submission = form.submission()
        return see(f"/runs/{submit(backend, submission, form.key_for(submission)).id}")
    except (ValidationError, FactauditError) as error:
        return _form_page(request, backend, form, *status_and_message(error))


def _form_page(request: Request, backend: Backend, form: RunForm, status: int = 200, error: str = "") -> Response:
    settings = backend.settings
    return page(
        request,
        "home.html",
        status,
        form=form,
        error=backend.outgoing_message(error),
        searches=not settings.offline and settings.sources not in ([], ["none"]),
        llm=settings.llm,
        has_library=bool(settings.evidence or settings.libraries),
        recent=[] if error else backend.store.history.search(limit=5),  # the error may be the database's
    )
