"""Which workers are alive, and which of them has which run."""

from collections.abc import Collection

import sqlalchemy as sa

from factaudit.store.database import Database, upsert
from factaudit.store.runs import UNFINISHED, end_run
from factaudit.store.schema import now, runs, workers

MOST_CRASHES = 3


class Workers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, worker: str, seconds: float) -> None:
        """Record that `worker` counts as alive for the next `seconds`."""
        with self._database.writing(alone_at="workers") as connection:
            clock = self._database.clock(connection)
            connection.execute(sa.delete(workers).where(workers.c.alive_until < clock))
            upsert(connection, workers, [{"id": worker, "alive_until": clock + seconds}])

    def alive(self) -> list[str]:
        with self._database.reading() as connection:
            living = workers.c.alive_until >= self._database.clock(connection)
            return sorted(connection.scalars(sa.select(workers.c.id).where(living)))

    def leave(self, worker: str) -> None:
        """Sign off, and put back the runs that `worker` did not finish."""
        with self._database.writing(alone_at="workers") as connection:
            connection.execute(sa.update(runs).where(_held_by(worker)).values(status="queued", worker=None))
            connection.execute(sa.delete(workers).where(workers.c.id == worker))

    def claim(self, worker: str, run_id: str) -> bool:
        """Give the run to `worker`, taking it from any other. False if it has ended, or is gone."""
        this_run = runs.c.id == run_id
        with self._database.writing() as connection:
            run = connection.execute(sa.select(runs).where(this_run).with_for_update()).first()
            if run is None or run.status not in UNFINISHED:
                return False
            crashes = run.crashes + (run.status == "running")
            if crashes >= MOST_CRASHES:
                error = f"The run was cut off {crashes} times. Check the workers' memory and logs, and the database."
                end_run(connection, run_id, "failed", error, crashes=crashes)
                return False
            start = {"status": "running", "worker": worker, "crashes": crashes, "started_at": run.started_at or now()}
            connection.execute(sa.update(runs).where(this_run), start)
            return True

    def runs_of(self, worker: str) -> set[str]:
        """Its runs that nobody has cancelled, deleted or taken over."""
        with self._database.reading() as connection:
            return set(connection.scalars(sa.select(runs.c.id).where(_held_by(worker))))

    def unfinished(self, run_ids: Collection[str]) -> set[str]:
        """Those of `run_ids` that still need a worker."""
        query = sa.select(runs.c.id).where(runs.c.id.in_(run_ids), runs.c.status.in_(UNFINISHED))
        with self._database.reading() as connection:
            return set(connection.scalars(query))


def _held_by(worker: str) -> sa.ColumnElement[bool]:
    return sa.and_(runs.c.status == "running", runs.c.worker == worker)
