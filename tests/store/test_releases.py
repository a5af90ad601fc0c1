"""What any release stored opens in this one. Each release adds a dump of the same small run to releases/."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from factaudit.engine.replay import replay
from factaudit.settings import Settings
from factaudit.store import Store


@pytest.fixture(params=sorted(Path(__file__).with_name("releases").glob("*.sql")), ids=lambda dump: dump.stem)
def store(request):
    Settings().home.mkdir()
    with closing(sqlite3.connect(Settings().home / "runs.sqlite")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    with Store(Settings()) as store:
        yield store


def test_all_parts_of_a_stored_run_can_be_read(store):
    [run] = store.history.search("ferry")
    report = store.runs.report(run.id)
    assert [claim.verdict for claim in report.claims] == ["verified", "unverifiable"]
    assert [page.source_id for page in store.runs.pages(run.id)] == [source.id for source in report.sources]
    assert store.runs.request(run.id).apply(Settings(offline=False)).offline
    assert store.events.since(run.id)[0].claim == report.claims[0]
    decisions = store.decisions.of(run.id)
    assert decisions.corrections == {report.claims[0].id: "rejected"}
    assert decisions.waivers[report.claims[1].id].name == "Ida Brenn"


@pytest.mark.slow
def test_a_stored_run_can_be_replayed(store):
    [run] = store.history.search()
    assert replay(store, run.id, Settings()).claims[0].verdict == "verified"
