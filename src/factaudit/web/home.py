"""The form that starts a run."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, ValidationError

from factaudit.errors import FactauditError, describe_invalid
from factaudit.web.backend import Backend, Served
from factaudit.web.responses import page, see, status_of
from factaudit.web.submission import Submission, submit

router = APIRouter(include_in_schema=False)


class RunForm(BaseModel):
    """The fields as typed, so that they can be shown again beside an error."""

    command: str = "check"
    text: str = ""
    url: str = ""
    file: UploadFile | None = None
    evidence: str = ""
    evidence_files: list[UploadFile] = []
    thoroughness: str = ""
    title: str = ""
    date: str = ""
    language: str = ""

    def submission(self) -> Submission:
        typed = self.model_dump(include={"command", "url", "thoroughness", "title", "date", "language"})
        fields: dict[str, object] = {name: value.strip() for name, value in typed.items() if value.strip()}
        if self.text.strip():
            fields["text"] = self.text.replace("\r\n", "\n")  # browsers send every line end as CRLF
        if self.evidence.strip():
            fields["evidence"] = [{"text": self.evidence.replace("\r\n", "\n"), "title": "Pasted evidence"}]
        if self.file and self.file.filename:
            fields["upload"] = _upload(self.file)
        fields["evidence_uploads"] = [_upload(file) for file in self.evidence_files if file.filename]
        return Submission.model_validate(fields)


@router.get("/")
def show_form(request: Request, backend: Served) -> Response:
    return _form_page(request, backend, RunForm())


@router.post("/runs")
def start_run(request: Request, backend: Served, form: Annotated[RunForm, Form()]) -> Response:
    try:
        return see(f"/runs/{submit(backend, form.submission()).id}")
    except ValidationError as error:
        return _form_page(request, backend, form, 422, f"Cannot start: {describe_invalid(error)}.")
    except FactauditError as error:
        return _form_page(request, backend, form, status_of(error), str(error))


def _form_page(request: Request, backend: Backend, form: RunForm, status: int = 200, error: str = "") -> Response:
    settings = backend.settings
    return page(
        request,
        "home.html",
        status,
        form=form,
        error=error,
        searches=not settings.offline and settings.sources not in ([], ["none"]),
        llm=settings.llm,
        has_library=bool(settings.evidence or settings.libraries),
        recent=backend.store.history.search(limit=5),
    )


def _upload(file: UploadFile) -> dict[str, object]:
    return {"name": file.filename, "content": file.file.read()}
