"""What any release stored opens in this one. Each release adds a dump of the same small run to releases/."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from factaudit.engine.editions import open_edition
from factaudit.engine.replay import replay
from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.command import factaudit
from tests.support.web import running_site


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


def test_an_old_waiver_gives_one_verdict_everywhere(store):
    assert factaudit("history").out.split()[4] == "pass"
    [run] = store.history.search()
    assert (run.verdict, run.final_verdict) == ("fail", "pass")
    assert open_edition(store, run.id, Settings()).report.final_verdict == "pass"


def test_an_old_quote_opens_its_source_though_it_has_no_span(store):
    [run] = store.history.search()
    [quote] = {passage.quote for passage in store.runs.report(run.id).claims[0].evidence}
    with running_site() as site:
        link = site.shown(f"/runs/{run.id}").xpath("//figcaption/a/@href")[0]
        assert site.shown(link).xpath("string(//*[@id='passage'])") == quote


@pytest.mark.slow
def test_a_stored_run_can_be_replayed(store):
    [run] = store.history.search()
    assert [claim.verdict for claim in replay(store, run.id, Settings()).claims] == ["verified", "unverifiable"]
