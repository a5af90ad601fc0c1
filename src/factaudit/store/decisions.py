"""What editors decided about a run. The report itself never changes."""

from typing import Literal

import sqlalchemy as sa

from factaudit.report import Model, Waiver
from factaudit.store.database import Database, storable, upsert
from factaudit.store.runs import NAME_LENGTH, dump, parse, read_summary
from factaudit.store.tables import decisions, now

Choice = Literal["accepted", "rejected"]


class Decisions(Model):
    corrections: dict[str, Choice] = {}
    """By the claim or finding whose correction it is."""
    waivers: dict[str, Waiver] = {}
    """By claim id."""


class DecisionBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, run_id: str) -> Decisions:
        with self._database.reading() as connection:
            read_summary(connection, run_id)
            rows = connection.execute(sa.select(decisions).where(decisions.c.run_id == run_id)).all()
        return Decisions(
            corrections={row.target: row.decision for row in rows if row.kind == "correction"},
            waivers={row.target: parse(Waiver, row.decision) for row in rows if row.kind == "waiver"},
        )

    def decide(self, run_id: str, target: str, choice: Choice | None) -> None:
        """Accept or reject a correction. None takes the decision back."""
        self._set(run_id, "correction", target, choice)

    def waive(self, run_id: str, claim_id: str, waiver: Waiver | None) -> None:
        self._set(run_id, "waiver", claim_id, dump(waiver) if waiver else None)

    def _set(self, run_id: str, kind: str, target: str, decision: str | None) -> None:
        key = {"run_id": run_id, "kind": kind, "target": storable(target)[:NAME_LENGTH]}
        with self._database.writing() as connection:
            read_summary(connection, run_id, lock=True)
            if decision is None:
                connection.execute(sa.delete(decisions).filter_by(**key))
            else:
                upsert(connection, decisions, [key | {"decision": decision, "decided_at": now()}])
