"""Real workers. Their jobs are light, and wait for a page, so that a test decides when each may end."""

import multiprocessing
import threading
from contextlib import contextmanager

import pytest
from dbos import DBOSClient

from factaudit.case import Case
from factaudit.engine.replay import differences, replay
from factaudit.jobs.queue import JobQueue
from factaudit.jobs.spawn import local_worker
from factaudit.settings import Settings
from factaudit.store import Store
from factaudit.store.journal import read_entries
from tests.support.postgres import settings_for
from tests.support.site import Site, as_json, html
from tests.support.workers import WorkerProcess, wait_until

pytestmark = pytest.mark.slow

LINKS_ONLY = {"skip": ["claims", "consistency", "quality"], "timeout": 600}
FIRST_REPORT_IS_REFUSED = """
    CREATE TRIGGER fault BEFORE UPDATE ON runs WHEN new.id = '{}' AND new.status = 'done' AND new.crashes = 0
    BEGIN SELECT RAISE(ABORT, 'disk I/O error'); END
"""


class GatedSite(Site):
    """Pages under /slow answer only while the gate is open."""

    def __init__(self):
        self.gate = threading.Event()
        super().__init__({"*": self._answer})

    def _answer(self, request):
        if request.path.startswith("/slow"):
            self.gate.wait()
        return html("Gone", status=410)

    def draft(self, name):
        return Case(id=name, command="check", text=f"See [the harbour notes]({self.url}/slow/{name}).")

    def __exit__(self, *_):
        self.gate.set()
        super().__exit__()


@pytest.fixture
def site():
    with GatedSite() as site:
        yield site


@contextmanager
def open_queue(settings):
    with Store(settings) as store, JobQueue(settings, store) as queue:
        yield store, queue


def ending(store, run_id):
    wait_until(lambda: store.runs.summary(run_id).finished)
    return store.runs.summary(run_id)


def test_forty_jobs_on_postgresql_survive_the_death_of_one_of_two_workers(site):
    settings = settings_for("postgres")
    with open_queue(settings) as (store, queue), WorkerProcess(settings) as doomed, WorkerProcess(settings) as other:
        site.gate.set()
        ids = [queue.submit(site.draft(f"{number}"), options=LINKS_ONLY).id for number in range(10)]
        wait_until(lambda: len(store.history.search(status="done")) == 10)
        site.gate.clear()
        ids += [queue.submit(site.draft(f"{number}"), options=LINKS_ONLY).id for number in range(10, 40)]
        wait_until(lambda: len(site.requests) >= 14)  # both workers have their hands full
        doomed.kill()
        orphans = set(doomed.runs("run started")) - set(doomed.runs("run done"))
        site.gate.set()

        assert [ending(store, run_id).status for run_id in ids] == ["done"] * 40
        reports = [store.runs.report(run_id) for run_id in ids]
        assert [(report.id, report.links[0].status) for report in reports] == [(f"{n}", "dead") for n in range(40)]
        assert len(store.history.search(limit=100)) == 40
        jobs = DBOSClient(system_database_engine=store.database.engine)
        wait_until(lambda: not jobs.list_workflows())
        assert sorted(doomed.runs("run done") + other.runs("run done")) == sorted(ids)
        assert len(orphans) == 2 and orphans <= set(other.runs("run taken from a silent worker"))
        assert "harbour" not in str(other.log)


def test_a_job_resumed_after_a_kill_does_not_pay_for_its_searches_again(site):
    site.routes["/search"] = as_json({"results": [{"url": f"{site.url}/slow/story", "title": "", "content": ""}]})
    settings, service = Settings(), {"FACTAUDIT_SEARXNG_URL": site.url}
    options = {"sources": "searxng", "test_mode": True, "cache": False, "timeout": 600}
    with open_queue(settings) as (store, queue):
        run_id = queue.submit(Case(command="verify", text="The Orlen ferry carries 40 cars."), options=options).id
        with WorkerProcess(settings, **service):
            wait_until(lambda: "/slow/story" in site.paths and len(read_entries(store.database, run_id)) == 2)
        site.gate.set()
        with WorkerProcess(settings, **service):
            assert ending(store, run_id).status == "done"

        assert site.paths.count("/search") == 2  # the confirming one and the adversarial one, from before the kill
        assert [event.message for event in store.events.since(run_id)].count("intake") == 2
        assert differences(store.runs.report(run_id), replay(store, run_id, settings)) == []


def test_a_worker_outlasts_bad_jobs_and_hands_back_its_work_when_told_to_stop(site):
    settings = Settings()
    with open_queue(settings) as (store, queue):
        never_begun, deleted = queue.submit(site.draft("a")).id, queue.submit(site.draft("b")).id
        queue.cancel(never_begun)
        queue.delete(deleted)
        bad = queue.submit(Case(command="score", url=f"{site.url}/gone")).id
        cancelled = queue.submit(site.draft("c"), options=LINKS_ONLY).id
        unlucky = queue.submit(Case(command="check", text=f"See {site.url}/notes"), options=LINKS_ONLY).id
        with store.database.writing() as connection:
            connection.exec_driver_sql(FIRST_REPORT_IS_REFUSED.format(unlucky))
        with WorkerProcess(settings) as worker:
            assert (ending(store, unlucky).status, worker.runs("run started").count(unlucky)) == ("done", 2)
            assert "answered 410" in ending(store, bad).error
            wait_until(lambda: "/slow/c" in site.paths)
            queue.cancel(cancelled)
            unfinished = queue.submit(site.draft("d"), options=LINKS_ONLY).id
            wait_until(lambda: "/slow/d" in site.paths)
            worker.process.terminate()
            assert worker.process.wait() == 0

        assert (store.runs.summary(unfinished).status, queue.live_workers()) == ("queued", 0)
        site.gate.set()
        with local_worker(settings.replace(allow_private=True)):
            assert ending(store, unfinished).status == "done"
        assert (queue.live_workers(), multiprocessing.active_children()) == (0, [])
        assert [store.runs.summary(run_id).status for run_id in (never_begun, cancelled)] == ["cancelled"] * 2
        assert sorted(site.paths) == ["/gone", "/notes", "/slow/c", "/slow/d", "/slow/d"]
