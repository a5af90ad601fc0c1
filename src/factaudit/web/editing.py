"""An editor's forms: corrections accepted or rejected, waivers, and checking again. Also the mended draft."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import ValidationError

from factaudit.engine.editions import Edition, decide
from factaudit.errors import FactauditError
from factaudit.render.outline import Outline
from factaudit.render.page.notes import notes_of
from factaudit.report import Choice
from factaudit.web.backend import Served
from factaudit.web.forms import EvidenceForm, as_typed, status_and_message
from factaudit.web.responses import page, see
from factaudit.web.rest import draft_of
from factaudit.web.submission import Recheck, submit_again

router = APIRouter(prefix="/runs/{run_id}", include_in_schema=False)

Words = Annotated[str, Form(pattern=r"\S", max_length=1_000)]


class RecheckForm(EvidenceForm):
    text: str = ""
    mended: bool = False
    adds_source: bool = False
    """The form is there only to add one."""

    def recheck(self) -> Recheck:
        text = as_typed(self.text) or None
        return Recheck.model_validate({"text": text, "mended": self.mended, **self.evidence_fields()})


@router.post("/corrections/{key}")
def choose(run_id: str, key: str, backend: Served, choice: Annotated[Choice | None, Form()] = None) -> Response:
    decide(backend.store, edition := backend.edition(run_id), {key: choice}, {})
    return _back_to(edition, key)


@router.post("/corrections")
def accept_the_rest(run_id: str, backend: Served) -> Response:
    edition = backend.edition(run_id)
    decide(backend.store, edition, {correction.keys[0]: "accepted" for correction in edition.undecided()}, {})
    return see(f"/runs/{run_id}")


@router.post("/waivers/{key}")
def waive(run_id: str, key: str, backend: Served, name: Words, reason: Words) -> Response:
    decide(backend.store, edition := backend.edition(run_id), {}, {key: (name.strip(), reason.strip())})
    return _back_to(edition, key)


@router.post("/waivers/{key}/withdraw")
def withdraw_waiver(run_id: str, key: str, backend: Served) -> Response:
    decide(backend.store, edition := backend.edition(run_id), {}, {key: None})
    return _back_to(edition, key)


@router.get("/draft")
def mended_draft(run_id: str, backend: Served) -> Response:
    return draft_of(backend, run_id)


@router.post("/recheck")
def check_again(run_id: str, request: Request, backend: Served, form: Annotated[RecheckForm, Form()]) -> Response:
    try:
        recheck = form.recheck()
        if form.adds_source and not (recheck.evidence or recheck.evidence_uploads):
            status, message = 422, "Paste the source’s text, or attach its file."
        else:
            return see(f"/runs/{submit_again(backend, run_id, recheck, form.key_for(recheck)).id}")
    except (ValidationError, FactauditError) as error:
        status, message = status_and_message(error)
    return page(request, "recheck.html", status, run_id=run_id, form=form, error=backend.outgoing_message(message))


def _back_to(edition: Edition, key: str) -> Response:
    anchor = next(note.anchor for note in notes_of(Outline(edition.report)) if note.key == key)
    return see(f"/runs/{edition.run_id}#{anchor}")
