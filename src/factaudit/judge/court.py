"""The dockets of a run's claims. To change a verdict, add what you know here."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from factaudit.entail import Reading, SetAside
from factaudit.judge.docket import Docket
from factaudit.judge.ruling import decide
from factaudit.report import Claim
from factaudit.text.prose import Prose


class Court:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self._dockets: dict[str, Docket] = {}

    def docket(self, claim: Claim) -> Docket:
        return self._dockets.get(claim.id) or Docket(opinion=claim.reason if claim.verdict == "opinion" else None)

    def readings(self, claim: Claim) -> list[Reading]:
        return self.docket(claim).standing

    def has_answer(self, claim_id: str) -> bool:
        """From a language model."""
        return claim_id in self._dockets and self._dockets[claim_id].by_language_model is not None

    def add(self, claim: Claim, **knowledge: Any) -> None:
        """Put `knowledge`, which is fields of `Docket`, on the claim's docket. Rule again, and show the ruling."""
        known = self.docket(claim)
        sources = {**known.sources, **knowledge.pop("sources", {})}
        docket = self._dockets[claim.id] = replace(known, sources=sources, **knowledge)
        ruling = decide(claim, docket, self.prose)
        for field in fields(ruling):
            value = getattr(ruling, field.name)
            setattr(claim, field.name, list(value) if isinstance(value, tuple) else value)

    def open_for_part(self, part: Claim, whole: Claim) -> None:
        """A clause is waived, or was put forward, if its sentence is."""
        docket = self.docket(whole)
        self.add(part, waiver=docket.waiver, put_forward=docket.put_forward)

    def set_aside(self, claim: Claim, readings: Iterable[Reading], why: SetAside) -> None:
        more = {reading.page.source_id: why for reading in readings}
        self.add(claim, set_aside={**self.docket(claim).set_aside, **more})
