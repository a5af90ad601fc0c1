"""Giving jobs that lost their worker to the living ones. DBOS alone recovers a job only when its worker returns."""

import logging

from dbos import DBOS
from dbos import error as dbos_errors

from factaudit.errors import StorageError
from factaudit.jobs.queue import QUEUE, WORKFLOW
from factaudit.store import Store

log = logging.getLogger(__name__)


def recover_jobs(store: Store, worker: str) -> None:
    """Every worker calls this now and then, and the first of the living does the work."""
    try:
        with store.database.explaining_faults():
            if store.workers.alive()[:1] == [worker]:
                _take_over(store)
                _clear_away(store)
    except (StorageError, dbos_errors.DBOSException):
        log.warning("jobs could not be recovered this time", exc_info=True, extra={"worker": worker})


def _take_over(store: Store) -> None:
    begun = DBOS.list_workflows(name=WORKFLOW, status="PENDING", load_input=False, load_output=False)
    alive = store.workers.alive()  # after the list, so that a worker that has just started is known
    for job in begun:
        if job.executor_id not in alive:
            log.warning("run taken from a silent worker", extra={"run_id": job.workflow_id, "worker": job.executor_id})
            DBOS.resume_workflows([job.workflow_id], queue_name=QUEUE)


def _clear_away(store: Store) -> None:
    """Delete the jobs that have ended. One whose run has not, as after a database fault, starts again."""
    jobs = DBOS.list_workflows(
        name=WORKFLOW, status=["SUCCESS", "ERROR"], limit=500, load_input=False, load_output=False
    )
    ended = {job.workflow_id for job in jobs}
    unfinished = store.workers.unfinished(ended)
    for run_id in unfinished:
        DBOS.rewind_workflow(run_id, queue_name=QUEUE)
    if ended - unfinished:
        DBOS.delete_workflows(list(ended - unfinished))
