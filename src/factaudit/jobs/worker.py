"""A worker: it takes jobs from the queue, tells the others that it is alive, and stops cleanly when asked."""

import logging
import os
import signal
import socket
import threading
import uuid

from dbos import DBOS, DBOSConfig

from factaudit.errors import StorageError
from factaudit.jobs.job import Job
from factaudit.jobs.queue import APPLICATION, QUEUE, VERSION, WORKFLOW, database_url, prepare_database
from factaudit.jobs.recovery import Recovery
from factaudit.settings import Settings
from factaudit.store import Store

log = logging.getLogger(__name__)

JOBS_AT_ONCE = 2
"""One can use the cores while the other waits for the network."""
POLL_SECONDS = 0.25
GRACE_SECONDS = 5
"""How long a job may go on once the worker is told to stop. Container managers kill after 10."""


def work(settings: Settings, stop: threading.Event | None = None) -> None:
    """Make this process a worker until SIGTERM, Ctrl-C or `stop`."""
    stop = stop or threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())  # `set` is not safe in a handler
    with Store(settings) as store:
        worker = Worker(settings, store)
        worker.serve(stop)
    if worker.jobs:
        # They are back in the queue, and Python would wait for their threads, which may be deep in a model or a call.
        logging.shutdown()
        os._exit(0)


class Worker:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.id = f"{socket.gethostname()}-{uuid.uuid4().hex[:8]}"
        self.jobs: set[Job] = set()
        self._settings, self._store = settings, store
        self._beat_seconds = settings.takeover_seconds / 6

    def serve(self, stop: threading.Event) -> None:
        prepare_database(self._store)
        # The first beat comes before the first job, or the others would take that job for an orphan.
        self._store.workers.beat(self.id, self._settings.takeover_seconds)
        gone = threading.Event()
        pulse = threading.Thread(target=self._pulse, args=(gone,), name="pulse", daemon=True)
        pulse.start()
        try:
            self._launch()
            log.info("worker started", extra={"worker": self.id})
            recovery = Recovery(self._store, self.id)
            while not stop.is_set():
                recovery.sweep()
                stop.wait(self._beat_seconds)
        finally:
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=GRACE_SECONDS if self.jobs else 0)
            gone.set()
            pulse.join()
            self._store.workers.leave(self.id)
            log.info("worker stopped", extra={"worker": self.id})

    def _launch(self) -> None:
        @DBOS.workflow(name=WORKFLOW)
        def carry_out(run_id: str) -> None:
            # It has no steps: the run's journal, not DBOS's, is what spares a second attempt from paying again.
            if self._store.workers.claim(self.id, run_id):
                self.jobs.add(job := Job(run_id, self._settings, self._store))
                try:
                    job.carry_out()
                finally:
                    self.jobs.discard(job)

        config = DBOSConfig(
            name=APPLICATION,
            system_database_url=database_url(self._store),
            application_version=VERSION,
            executor_id=self.id,
            sys_db_pool_size=JOBS_AT_ONCE + 4,
            run_migrations=False,
            log_level="WARNING",
        )
        with self._store.database.explaining_faults():
            DBOS(config=config)
            DBOS.launch()
            DBOS.register_queue(QUEUE, worker_concurrency=JOBS_AT_ONCE, polling_interval_sec=POLL_SECONDS)

    def _pulse(self, gone: threading.Event) -> None:
        """Beat, and stop the jobs that have been cancelled, deleted or taken over."""
        while not gone.wait(min(1.0, self._beat_seconds)):
            jobs = list(self.jobs)  # before the query, so that a job claimed meanwhile is not among them
            try:
                self._store.workers.beat(self.id, self._settings.takeover_seconds)
                held = self._store.workers.runs_of(self.id)
            except StorageError as error:
                log.warning("no heartbeat: %s", error, extra={"worker": self.id})
                continue
            for job in jobs:
                if job.run_id not in held:
                    job.cancel.set()
