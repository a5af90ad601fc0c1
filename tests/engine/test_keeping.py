"""What a one-off run leaves behind, and that no fault of the store costs its report."""

import socket
import threading

import pytest
import sqlalchemy as sa

from factaudit.case import Case
from factaudit.engine.running import Engine
from factaudit.errors import Cancelled, InputError
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.site import Site, as_json

pytestmark = pytest.mark.slow

CASE = Case(command="check", text="The Orlen ferry carries 40 cars.")


def run(case=CASE, cancel=None, **options):
    with Engine(Settings(**options)) as engine:
        return engine.run(case, cancel=cancel)


def history():
    with Store(Settings()) as store:
        return store.history.search()


def assert_unstored(report, cause):
    assert report.verdict and report.run_id is None
    assert any("not stored" in warning and cause in warning for warning in report.warnings), report.warnings


@pytest.fixture
def search(monkeypatch):
    with Site({"/search": as_json({"results": []})}) as site:
        monkeypatch.setenv("FACTAUDIT_SEARXNG_URL", site.url)
        yield site


def test_searches_are_reused_until_they_expire_or_the_cache_is_off(search):
    assert run(cache=False).usage.searches > 0
    assert run().usage.searches > 0
    assert run().usage.searches == 0
    assert run(cache=False).usage.searches > 0
    assert run(cache_hours=1e-9).usage.searches > 0


def test_a_cancelled_run_keeps_what_it_paid_for(search):
    cancel, answer = threading.Event(), search.routes["/search"]
    search.routes["/search"] = lambda _: cancel.set() or answer
    with pytest.raises(Cancelled):
        run(cancel=cancel)
    assert [stored.status for stored in history()] == ["cancelled"]
    run()
    assert [request.query for request in search.requests].count(search.requests[0].query) == 1


def test_a_slip_in_the_input_is_not_history():
    with pytest.raises(InputError):
        run(Case(command="check", file="missing.md"))
    assert history() == []


def test_without_saving_nothing_is_written(search):
    assert run(save=False).run_id is None
    assert not Settings().home.exists()


def test_half_a_character_in_the_evidence_is_stored_too():
    report = run(CASE.model_copy(update={"evidence": [Page(text="Cut short \ud83d")]}), skip=["claims"])
    assert [stored.id for stored in history()] == [report.run_id]


def test_a_home_that_cannot_be_written_costs_a_warning(tmp_path):
    (tmp_path / "file").touch()  # permissions would not stop a test that runs as root
    assert_unstored(run(home=tmp_path / "file" / "home"), "FACTAUDIT_HOME")


def test_a_damaged_database_costs_a_warning_and_is_left_as_it_is(search):
    file = Settings().home / "runs.sqlite"
    file.parent.mkdir()
    file.write_bytes(b"not a database" * 100)
    report = run()
    assert_unstored(report, "damaged")
    assert report.usage.searches > 0 and file.read_bytes() == b"not a database" * 100


def test_a_full_disk_costs_a_warning_and_no_earlier_run():
    def fill_disk(connection, _):
        connection.execute("PRAGMA max_page_count=1")

    earlier = run().run_id
    sa.event.listen(sa.Engine, "connect", fill_disk)
    try:
        assert_unstored(run(CASE.model_copy(update={"title": "Long " * 9000})), "full")
    finally:
        sa.event.remove(sa.Engine, "connect", fill_disk)
    assert [stored.id for stored in history()] == [earlier]


def test_a_database_server_that_is_away_costs_a_warning_without_its_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        report = run(database_url=f"postgresql://ida:hunter22@127.0.0.1:{closed.getsockname()[1]}/runs")
    assert_unstored(report, "FACTAUDIT_DATABASE_URL")
    assert "hunter22" not in report.model_dump_json()
    assert_unstored(run(database_url="mysql://ida@127.0.0.1/runs"), "must look like")
