"""Submitting runs to the workers. DBOS keeps the queue, in the store's database; a job holds only a run's id."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, EnqueueOptions
from dbos import error as dbos_errors

from factaudit.case import Case
from factaudit.engine.deleting import delete_run
from factaudit.errors import FactauditError, InputError, SettingsError, StorageError
from factaudit.report import Document
from factaudit.run import new_run_id
from factaudit.settings import Settings
from factaudit.store import Request, RunSummary, Store
from factaudit.store.request import as_options
from factaudit.store.runs import count_queued, find_by_key, insert_run, read_summary
from factaudit.store.schema import uploads

APPLICATION = "factaudit"
QUEUE = "runs"
WORKFLOW = "carry_out"
VERSION = "1"
"""DBOS gives a job only to workers of its version. All releases share this one, so an upgrade strands no job."""

LONGEST_KEY = 255


class QueueFull(FactauditError):
    """As many jobs are waiting as `max_queue` allows."""


class KeyReused(InputError):
    """An idempotency key came again with another request."""


class JobQueue:
    def __init__(self, settings: Settings, store: Store) -> None:
        if not settings.save:
            raise SettingsError("A queued run has to be stored. Leave out --no-save, or unset FACTAUDIT_SAVE.")
        self._settings = settings
        self._store = store
        prepare_database(store)
        self._client = DBOSClient(
            system_database_engine=store.database.engine,
            application_name=APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )

    def submit(
        self,
        case: Case,
        *,
        options: Mapping[str, Any] | None = None,
        document: Document | None = None,
        warnings: Sequence[str] = (),
        key: str | None = None,
        previous_id: str | None = None,
        upload: bytes | None = None,
    ) -> RunSummary:
        """Queue a run, with `options` over the workers' settings. With a known `key`, return that key's run.

        `upload` is the file that `document` was read from.
        """
        if key is not None and not (0 < len(key) <= LONGEST_KEY and key.isprintable()):
            raise InputError(f"An idempotency key must have 1 to {LONGEST_KEY} printable characters.")
        request = Request(
            case=case, options=as_options(options or {}), document=document, warnings=warnings, previous_id=previous_id
        )
        self._settings.replace(**request.options)  # refuses now what a worker would refuse later

        # The run and its job are written in one transaction, so that a crash leaves both or neither.
        with self._store.database.writing(alone_at="queue") as connection:
            if key and (known := find_by_key(connection, key)):
                run_id, first_request = known
                if first_request != request:
                    raise KeyReused("This idempotency key was used for another request. Send a new key.")
            else:
                run_id = self._enqueue(connection, request, key)
                if upload:
                    connection.execute(sa.insert(uploads), {"run_id": run_id, "content": upload})
            return read_summary(connection, run_id)

    def cancel(self, run_id: str) -> RunSummary:
        """A waiting job is passed over when its turn comes. A running one stops at its next stage, claim or call."""
        self._store.runs.cancel(run_id)
        return self._store.runs.summary(run_id)

    def delete(self, run_id: str) -> None:
        """A job whose run is gone stops like a cancelled one."""
        delete_run(self._store, run_id, self._settings)

    def live_workers(self) -> int:
        return len(self._store.workers.alive())

    def close(self) -> None:
        self._client.destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _enqueue(self, connection: sa.Connection, request: Request, key: str | None) -> str:
        if count_queued(connection) >= self._settings.max_queue:
            raise QueueFull(
                f"The queue is full: {self._settings.max_queue:,} jobs are waiting. "
                "Try again later, start more workers, or raise `max_queue`."
            )
        run_id = new_run_id()
        insert_run(connection, run_id, request, idempotency_key=key)
        job = EnqueueOptions(workflow_name=WORKFLOW, queue_name=QUEUE, workflow_id=run_id, app_version=VERSION)
        self._client.enqueue_in_transaction(connection, job, run_id)
        return run_id


def database_url(store: Store) -> str:
    return store.database.engine.url.render_as_string(hide_password=False)


def prepare_database(store: Store) -> None:
    """Create or upgrade DBOS's own tables."""
    try:
        with store.database.explaining_faults():
            DBOS.migrate(database_url(store))
    except dbos_errors.DBOSException as error:
        raise StorageError(
            "Cannot prepare the job queue's tables. Check that the database user may create a schema."
        ) from error
