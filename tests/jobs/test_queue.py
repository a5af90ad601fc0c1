from concurrent.futures import ThreadPoolExecutor

import pytest
from dbos import DBOSClient

from factaudit.case import Case
from factaudit.errors import InputError, SettingsError
from factaudit.jobs.queue import JobQueue, KeyReused, QueueFull
from factaudit.report import Document, Report
from factaudit.store import Store
from tests.support.postgres import ON_BOTH_DATABASES, settings_for

CASE = Case(command="verify", text="The Orlen ferry sails twice a day.")
REPORT = Report(id="1", command="verify", verdict="true", document=Document(text=CASE.text))


@pytest.fixture(params=ON_BOTH_DATABASES)
def settings(request):
    return settings_for(request.param, max_queue=3)


@pytest.fixture
def store(settings):
    with Store(settings) as store:
        yield store


@pytest.fixture
def queue(settings, store):
    with JobQueue(settings, store) as queue:
        yield queue


def test_a_job_holds_only_its_runs_id(queue, store):
    run = queue.submit(CASE, options={"thoroughness": "basic"})

    assert (run.status, run.title) == ("queued", CASE.text)
    assert store.runs.request(run.id).options == {"thoroughness": "basic"}
    [job] = DBOSClient(system_database_engine=store.database.engine).list_workflows()
    assert (job.status, job.input) == ("ENQUEUED", {"args": (run.id,), "kwargs": {}})


def test_one_key_makes_one_run_and_serves_one_request(queue):
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: queue.submit(CASE, key="monday").id, range(6)))) == 1
    with pytest.raises(KeyReused):
        queue.submit(CASE, key="monday", options={"test_mode": True})
    with pytest.raises(InputError, match="printable"):
        queue.submit(CASE, key="nul\0")


def test_the_cap_holds_for_submitters_at_once_and_cancelling_makes_room(queue):
    with ThreadPoolExecutor(6) as pool:
        attempts = [pool.submit(queue.submit, CASE) for _ in range(6)]
    assert sum(isinstance(attempt.exception(), QueueFull) for attempt in attempts) == 3

    accepted = next(attempt.result() for attempt in attempts if not attempt.exception())
    assert queue.cancel(accepted.id).status == "cancelled"
    assert queue.submit(CASE).status == "queued"


def test_a_request_cannot_set_addresses_keys_or_nonsense(queue, store):
    for options in ({"urls": {"llm": "http://127.0.0.1:1"}}, {"keys": {}}, {"thoroughness": "all"}, {"speed": 9}):
        with pytest.raises(SettingsError):
            queue.submit(CASE, options=options)
    assert store.history.search() == []


def test_only_the_first_ending_of_a_run_counts(queue, store):
    done, cancelled = queue.submit(CASE).id, queue.submit(CASE).id
    assert store.runs.finish(done, REPORT)
    assert not store.runs.finish(done, REPORT.model_copy(update={"verdict": "false"}))
    assert (queue.cancel(done).status, store.runs.report(done).verdict) == ("done", "true")

    queue.cancel(cancelled)
    assert not store.workers.claim("ada", cancelled)
    assert not store.runs.finish(cancelled, REPORT)
    assert store.runs.report(cancelled) is None


def test_a_run_that_keeps_killing_workers_fails_but_clean_stops_do_not_count(queue, store):
    run_id, workers = queue.submit(CASE).id, store.workers
    for _ in range(5):
        assert workers.claim("ada", run_id)
        workers.leave("ada")
    assert workers.claim("ada", run_id) and workers.claim("bo", run_id)
    assert (workers.runs_of("ada"), workers.runs_of("bo")) == (set(), {run_id})
    assert workers.claim("cy", run_id) and not workers.claim("di", run_id)
    assert "cut off 3 times" in store.runs.summary(run_id).error
