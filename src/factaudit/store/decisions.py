"""What editors decided about a run. The report itself never changes."""

from collections.abc import Callable, Mapping

import sqlalchemy as sa

from factaudit.report import Choice, Decisions, Verdict, Waiver
from factaudit.store.database import Database, storable, upsert
from factaudit.store.runs import NAME_LENGTH, dump, parse, read_summary
from factaudit.store.schema import decisions, now, runs


class DecisionBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, run_id: str) -> Decisions:
        with self._database.reading() as connection:
            read_summary(connection, run_id)
            return _read(connection, run_id)

    def change(
        self,
        run_id: str,
        corrections: Mapping[str, Choice | None],
        waivers: Mapping[str, Waiver | None],
        verdict_after: Callable[[Decisions], Verdict | None],
    ) -> None:
        """None takes a decision back. The verdict is stored in the same step, so that lists never show another."""
        changes = [("correction", key, choice) for key, choice in corrections.items()]
        signed = [("waiver", key, dump(waiver) if waiver else None) for key, waiver in waivers.items()]
        with self._database.writing() as connection:
            read_summary(connection, run_id, lock=True)
            for kind, target, decision in (*changes, *signed):
                key = {"run_id": run_id, "kind": kind, "target": storable(target)[:NAME_LENGTH]}
                if decision is None:
                    connection.execute(sa.delete(decisions).filter_by(**key))
                else:
                    upsert(connection, decisions, [key | {"decision": decision, "decided_at": now()}])
            verdict = verdict_after(_read(connection, run_id))
            connection.execute(sa.update(runs).where(runs.c.id == run_id), {"final_verdict": verdict})

    def runs_without_their_verdict(self) -> list[str]:
        """Release 0.1.0 stored a check's waivers, but not the verdict that follows from them."""
        waived = sa.select(decisions.c.run_id).where(decisions.c.kind == "waiver")
        query = sa.select(runs.c.id).where(runs.c.id.in_(waived)).filter_by(command="check", final_verdict=None)
        with self._database.reading() as connection:
            return list(connection.scalars(query))


def _read(connection: sa.Connection, run_id: str) -> Decisions:
    query = sa.select(decisions).where(decisions.c.run_id == run_id).order_by(decisions.c.target)
    rows = connection.execute(query).all()
    return Decisions(
        corrections={row.target: row.decision for row in rows if row.kind == "correction"},
        waivers={row.target: parse(Waiver, row.decision) for row in rows if row.kind == "waiver"},
    )
