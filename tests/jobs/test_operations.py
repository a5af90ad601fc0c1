"""Logs, Sentry and metrics."""

import gzip
import json
import subprocess
import sys

from prometheus_client.parser import text_string_to_metric_families

from factaudit.jobs.metrics import Metrics
from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.site import Site, as_json
from tests.support.stored import save_run

# It runs in a process of its own, since `start_logging` changes the whole process's logging.
SERVER = """
import logging
from factaudit.jobs.logs import start_logging
from factaudit.settings import Settings

start_logging(Settings(keys={"SOME_API_KEY": "key-0123456789"}))
text = "the mayor's secret"
logging.getLogger("factaudit.jobs").info("sent %s", "key-0123456789", extra={"run_id": "r1", "text": text})
logging.getLogger("some.library").warning(f"cannot parse {text}")
try:
    int(text)
except ValueError:
    logging.getLogger("factaudit.jobs").exception("run crashed", extra={"run_id": "r1"})
"""


def test_logs_and_sentry_get_run_ids_but_no_text_and_no_key(monkeypatch):
    with Site({"*": as_json({})}) as sentry:
        monkeypatch.setenv("FACTAUDIT_SENTRY_DSN", sentry.url.replace("//", "//public@") + "/1")
        log = subprocess.run([sys.executable, "-c", SERVER], capture_output=True, text=True, check=True).stderr

    sent, foreign, crash = map(json.loads, log.splitlines())
    assert (sent["message"], sent["run_id"], sent["level"]) == ("sent [key]", "r1", "info")
    assert foreign["logger"] == "some.library"
    assert (crash["error"], len(crash["stack"])) == ("ValueError", 1)
    [envelope] = [gzip.decompress(request.body).decode() for request in sentry.requests]
    assert "run crashed: ValueError" in envelope and '"r1"' in envelope
    assert "secret" not in log + envelope


def test_metrics_cover_requests_runs_and_workers():
    def samples():
        families = text_string_to_metric_families(metrics.render().decode())
        return {(s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples}

    with Store(Settings()) as store:
        metrics = Metrics(store)
        metrics.observe_request("GET", "/runs/{id}", 200, 0.01)
        save_run(store)
        store.workers.beat("ada", 600)
        store.workers.beat("bo", -1)

        found = samples()
        assert found["factaudit_request_seconds_count", "/runs/{id}", "200", "GET"] == 1
        assert found["factaudit_runs", "check", "done"] == found["factaudit_workers",] == 1

        with store.database.writing() as connection:
            connection.exec_driver_sql("DROP TABLE workers")
        assert samples()["factaudit_database_up",] == 0
