"""Whatever can say if a premise bears out a claim, and the cache of what it said."""

from dataclasses import dataclass
from typing import Protocol

from pydantic import RootModel

from factaudit.models import Models, StanceScores
from factaudit.run import Run


class Verifier(Protocol):
    @property
    def name(self) -> str:
        """With its revision. Two verifiers of one name give the same scores."""

    def read(self, premise: str, claim: str) -> StanceScores: ...


@dataclass(frozen=True)
class StanceModel:
    """A local model of three labels, or of two."""

    models: Models
    role: str

    @property
    def name(self) -> str:
        return self.models.identify(self.role)

    def read(self, premise: str, claim: str) -> StanceScores:
        return self.models.stance_by(self.role, [(premise, claim)])[0]


@dataclass(frozen=True)
class Remembering:
    """Keeps its readings in the run's journal, so they are stored, shared and deleted as its other results are."""

    verifier: Verifier
    run: Run

    @property
    def name(self) -> str:
        return self.verifier.name

    def read(self, premise: str, claim: str) -> StanceScores:
        request = {"verifier": self.name, "premise": premise, "claim": claim}
        return self.run.remember(request, _Stored, lambda: _Stored(self.verifier.read(premise, claim))).root


class _Stored(RootModel[StanceScores]):
    pass
