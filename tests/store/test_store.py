import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from factaudit.case import Case
from factaudit.errors import ServiceError, StorageError
from factaudit.report import Page, Scores, Waiver
from factaudit.run import Event
from factaudit.store import Request, Store, UnknownRun, schema
from factaudit.store.journal import CachingJournal, DurableJournal, Entry, ReplayJournal
from factaudit.store.shared_rates import SharedRates
from tests.support.postgres import ON_BOTH_DATABASES, settings_for
from tests.support.reports import sample_report
from tests.support.stored import save_run

TIMETABLE = Page(text="The Orlen ferry sails three times a day.", title="Timetable")
MENU = Page(text="The harbour café serves eel.")
WAIVER = Waiver(sentence="The Orlen ferry sails twice a day.", name="Ida Brenn", reason="I took it.")
HOUR = 3600


@pytest.fixture(params=ON_BOTH_DATABASES)
def settings(request):
    return settings_for(request.param)


@pytest.fixture
def store(settings):
    with Store(settings) as store:
        yield store


def reply(text, hours_old=0, shared=True):
    return Entry(text, schema.now() - dt.timedelta(hours=hours_old), shared)


def cache(store):
    return CachingJournal(lambda: store.database, pytest.fail, shared=True)


def rows(store):
    with store.database.reading() as connection:
        return {name: len(connection.execute(table.select()).all()) for name, table in schema.metadata.tables.items()}


def test_the_migrations_build_the_schema_that_the_code_expects(store):
    with store.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []


def test_a_database_of_a_newer_release_is_refused(settings, store):
    with store.database.writing() as connection:
        connection.execute(sa.text(f"UPDATE {schema.VERSION_TABLE} SET version_num = '0999'"))
    with pytest.raises(StorageError, match=r"newer factaudit.*Upgrade"):
        Store(settings)


def test_many_may_open_a_new_database_at_once(settings):
    def open_and_save(_):
        with Store(settings) as store:
            return save_run(store, pages=[TIMETABLE, MENU])

    with ThreadPoolExecutor(6) as pool:
        saved = set(pool.map(open_and_save, range(6)))
    with Store(settings) as store:
        assert {run.id for run in store.history.search()} == saved


def test_a_run_comes_back_as_it_was_saved(store):
    report, request = sample_report(), Request(case=Case(command="audit", text="x"), options={"test_mode": True})
    store.runs.save("r1", request, report, [], {})

    assert store.runs.report("r1") == report
    assert store.runs.request("r1") == request
    summary = store.runs.summary("r1")
    assert (summary.status, summary.title, summary.verdict) == ("done", report.document.title, report.verdict)
    assert dt.timedelta(0) <= schema.now() - summary.finished_at < dt.timedelta(minutes=30)


def test_pages_behind_sources_are_told_from_those_passed_over(store):
    run_id = save_run(store, pages=[TIMETABLE, MENU])
    assert [page.text for page in store.runs.pages(run_id)] == [TIMETABLE.text]
    assert {page.text for page in store.runs.pages(run_id, unlisted=True)} == {TIMETABLE.text, MENU.text}


@pytest.mark.parametrize("run_id", ["nothing", "nul\0", "\ud800"])
def test_every_call_names_an_unknown_run(store, run_id):
    runs = store.runs
    for call in (runs.summary, runs.report, runs.request, runs.pages, runs.delete, store.events.since):
        with pytest.raises(UnknownRun):
            call(run_id)
    with pytest.raises(UnknownRun):
        store.decisions.of(run_id)
    with pytest.raises(UnknownRun):
        store.decisions.change(run_id, {"c1": "accepted"}, {}, pytest.fail)


def test_deleting_leaves_nothing_but_what_other_runs_read_too(store):
    kept = save_run(store, pages=[TIMETABLE])
    before = rows(store)
    gone = save_run(store, pages=[TIMETABLE, MENU], journal={"search": reply("hits")}, names=["Orlen Line"])
    store.events.add(gone, Event("stage", "research"))
    store.decisions.change(gone, {}, {"c1": WAIVER}, lambda _: "pass")

    store.runs.delete(gone)
    assert rows(store) == before
    assert [page.text for page in store.runs.pages(kept)] == [TIMETABLE.text]
    store.runs.delete(kept)
    assert not any(rows(store).values())


def test_history_finds_by_words_verdict_and_entity(store):
    ferry = save_run(store, "Die FÄHRE nach Orlen\0fährt zu 100% mit Strom.", names=["Orlen  Line"])
    bridge = save_run(store, "The bridge at Orlen opened.", verdict="pass")

    def found(*text, **filters):
        return [run.id for run in store.history.search(*text, **filters)]

    assert found() == found("orlen") == [bridge, ferry]
    assert found("strom fähre") == found("%") == [ferry]
    assert found("bridge strom") == found("_") == found(command="audit") == found(status="nul\0") == []
    assert found(verdict="pass") == found(limit=1) == [bridge]
    assert found(entity="ORLEN line") == found(entity="Q77") == found(offset=1) == [ferry]


def test_the_trend_sums_up_each_day(store):
    save_run(store, scores=Scores(quality=8.0))
    save_run(store, scores=Scores(quality=None))
    earlier = [save_run(store), save_run(store)]
    with store.database.writing() as connection:
        for run_id, days in zip(earlier, (3, 100), strict=True):
            moved = schema.runs.update().where(schema.runs.c.id == run_id)
            connection.execute(moved, {"created_at": schema.now() - dt.timedelta(days=days)})

    assert [(day.runs, day.quality, day.flagged) for day in store.history.trend()] == [(1, 4.0, 1), (2, 8.0, 2)]


def test_decisions_can_be_changed_and_taken_back(store):
    run_id = save_run(store)
    for target, choice in [("c1", "rejected"), ("c1", "accepted"), ("f2", "rejected"), ("f2", None)]:
        store.decisions.change(run_id, {target: choice}, {}, lambda _: "fail")
    store.decisions.change(run_id, {}, {"c1": WAIVER}, lambda decisions: "pass" if decisions.waivers else "fail")

    decisions = store.decisions.of(run_id)
    assert (decisions.corrections, decisions.waivers) == ({"c1": "accepted"}, {"c1": WAIVER})
    [run] = store.history.search(verdict="pass")
    assert (run.verdict, run.final_verdict, store.history.search(verdict="fail")) == ("fail", "pass", [])


def test_history_takes_quotation_marks_for_a_phrase(store):
    ferry = save_run(store, "The Orlen ferry sails twice a day.")
    for query in ('"orlen ferry"', "“Orlen  ferry” day", "'ferry'", '"ferry', '""'):
        assert [run.id for run in store.history.search(query)] == [ferry], query
    assert store.history.search('"ferry orlen"') == []


def test_a_session_ends_when_told_or_when_its_time_is_up(store):
    for session_id, seconds in (("open", HOUR), ("ended", HOUR), ("lapsed", -1)):
        store.sessions.begin(session_id, seconds)
    store.sessions.end("ended")
    assert [store.sessions.is_open(one) for one in ("open", "ended", "lapsed", "other")] == [True, False, False, False]


def test_events_from_many_threads_are_numbered_without_gaps(store):
    run_id = save_run(store)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda done: store.events.add(run_id, Event("claim", "read", done=done)), range(12)))
    assert [event.number for event in store.events.since(run_id, after=2)] == list(range(3, 13))
    assert store.events.since(run_id, after=10**30) == []


def test_the_cache_gives_fresh_shared_replies_only(store):
    save_run(store, journal={"new": reply("a", 1), "old": reply("b", 30), "private": reply("c", shared=False)})
    assert [cache(store).find(key, 24 * HOUR) for key in ("new", "old", "private", "other")] == ["a", None, None, None]
    assert cache(store).find("new", 0) is None


def test_a_cached_reply_keeps_its_age_and_outlives_the_run_that_fetched_it(store):
    first = save_run(store, journal={"search": reply("hits", 20)})
    journal = cache(store)
    journal.find("search", 24 * HOUR)
    second = save_run(store, journal=journal.entries)
    store.runs.delete(first)

    assert cache(store).find("search", 10 * HOUR) is None
    replay = ReplayJournal(store.database, second)
    assert replay.find("search", 0) == "hits"
    with pytest.raises(ServiceError, match="no reply"):
        replay.find("another search", 24 * HOUR)


def test_a_job_finds_what_its_earlier_attempt_received_even_without_the_cache(store):
    run_id = save_run(store)
    DurableJournal(store.database, run_id, pytest.fail, shared=False).record("search", "hits")
    assert DurableJournal(store.database, run_id, pytest.fail, shared=False).find("search", 0) == "hits"
    assert cache(store).find("search", HOUR) is None


def test_a_job_stores_what_it_took_from_the_cache_with_its_next_reply(store):
    first, second = save_run(store, journal={"search": reply("hits")}), save_run(store)
    journal = DurableJournal(store.database, second, pytest.fail, shared=True)
    journal.find("search", HOUR)
    store.runs.delete(first)
    journal.record("page", "text")
    assert ReplayJournal(store.database, second).find("search", 0) == "hits"


def test_workers_keep_one_rate_between_them(settings, store):
    with Store(settings) as other, ThreadPoolExecutor(4) as pool:
        workers = [SharedRates(store.database), SharedRates(other.database)]
        waits = list(pool.map(lambda rates: rates.take("search", 3, HOUR), workers * 4))
        assert sorted(wait > HOUR / 2 for wait in waits) == [False] * 3 + [True] * 5

        workers[0].hold("registry", HOUR)
        assert workers[1].take("registry", 3, 1) > HOUR / 2
