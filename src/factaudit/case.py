"""One request: a line of a batch, a submitted job, or a call of a command."""

import datetime as dt
from typing import Self

from pydantic import ConfigDict, field_validator, model_validator

from factaudit.report import Command, FactorName, Model, Page, Share


class Case(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    command: Command
    text: str | None = None
    """Taken as Markdown and kept character for character."""
    file: str | None = None
    url: str | None = None
    title: str | None = None
    date: dt.date | None = None
    language: str | None = None
    question: str | None = None
    """The text is an answer to this."""
    evidence: list[Page] = []
    """Serves this case alone. An item may be a plain string."""
    probabilities: dict[FactorName, Share] = {}
    """For `score`: the caller's own probabilities, in place of the local models'."""

    @field_validator("evidence", mode="before")
    @classmethod
    def _as_records(cls, items: object) -> object:
        return [{"text": one} if isinstance(one, str) else one for one in items] if isinstance(items, list) else items

    @model_validator(mode="after")
    def _has_input(self) -> Self:
        # A URL beside a text or a file only says where that text was published.
        if self.text is not None and self.file is not None:
            raise ValueError("give `text` or `file`, not both")
        if self.text is None and self.file is None and self.url is None:
            raise ValueError("give one of `text`, `file` and `url`")
        return self
