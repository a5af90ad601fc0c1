"""Giving jobs that lost their worker to the living ones. DBOS alone recovers a job only when its worker returns."""

import logging

from dbos import DBOS
from dbos import error as dbos_errors

from factaudit.errors import StorageError
from factaudit.jobs.queue import QUEUE, WORKFLOW
from factaudit.store import Store

log = logging.getLogger(__name__)


class Recovery:
    """Every worker calls `sweep` now and then, and the first of the living does the work."""

    def __init__(self, store: Store, worker: str) -> None:
        self._store, self._worker = store, worker
        self._silent: set[str | None] = set()

    def sweep(self) -> None:
        suspects, self._silent = self._silent, set()
        try:
            with self._store.database.explaining_faults():
                if self._store.workers.alive()[:1] == [self._worker]:
                    self._take_over(suspects)
                    self._clear_away()
        except (StorageError, dbos_errors.DBOSException):
            log.warning("jobs could not be recovered this time", exc_info=True, extra={"worker": self._worker})

    def _take_over(self, suspects: set[str | None]) -> None:
        """Only from a worker that two sweeps in a row find silent: right after a database outage, all are."""
        begun = DBOS.list_workflows(name=WORKFLOW, status="PENDING", load_input=False, load_output=False)
        self._silent = {job.executor_id for job in begun}.difference(self._store.workers.alive())
        for job in begun:
            if job.executor_id in self._silent & suspects:
                about = {"run_id": job.workflow_id, "worker": job.executor_id}
                log.warning("run taken from a silent worker", extra=about)
                DBOS.resume_workflows([job.workflow_id], queue_name=QUEUE)

    def _clear_away(self) -> None:
        """Delete the jobs that have ended. One whose run has not, as after a database fault, starts again."""
        jobs = DBOS.list_workflows(
            name=WORKFLOW, status=["SUCCESS", "ERROR"], limit=500, load_input=False, load_output=False
        )
        ended = {job.workflow_id for job in jobs}
        unfinished = self._store.workers.unfinished(ended)
        for run_id in unfinished:
            DBOS.rewind_workflow(run_id, queue_name=QUEUE)
        if ended - unfinished:
            DBOS.delete_workflows(list(ended - unfinished))
