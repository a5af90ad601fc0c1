"""Small runs to fill a store with."""

from factaudit.case import Case
from factaudit.report import Claim, Document, Entity, Report, Scores, Source
from factaudit.run import new_run_id
from factaudit.store import Request


def save_run(store, text="The Orlen ferry sails twice a day.", *, pages=(), journal=None, names=(), **fields):
    """Store a `check` of `text` whose one source is the first of `pages`, and return its id."""
    run_id = new_run_id()
    entities = [Entity(text=name, type="ORG", wikidata_id="Q77") for name in names]
    report = Report(
        id=run_id,
        run_id=run_id,
        command="check",
        document=Document(text=text),
        claims=[Claim(id="c1", text=text, verdict="false", entities=entities)],
        sources=[Source(id=page.source_id, sha256=page.sha256, origin="one") for page in pages[:1]],
        **{"verdict": "fail", "scores": Scores(quality=4.0), **fields},
    )
    store.runs.save(run_id, Request(case=Case(command="check", text=text)), report, pages, journal or {})
    return run_id
