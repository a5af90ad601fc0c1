"""The form of the model's reply. Nothing in it has been checked."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict

from factaudit.entail.reading import AnswerKind
from factaudit.llm import at_most, label

_SAME_AS = {"supports": "supported", "refuted": "contradicted", "unsupported": "not_settled", "opinion": "no_claim"}


class Said(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    quotes: Annotated[list[str], at_most(8)] = []
    against: Annotated[list[str], at_most(8)] = []
    sums: Annotated[list[str], at_most(6)] = []
    reason: str = ""
    verdict: Annotated[AnswerKind, label(_SAME_AS)]
    old: str | None = None
    new: str | None = None


class Answers(BaseModel):
    answers: list[Said]


class Unproven(ValueError):
    """Its message tells the model what to mend."""
