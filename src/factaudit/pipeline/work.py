"""What the stages of one run share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from factaudit.case import Case
from factaudit.entail import Reader, Reading
from factaudit.llm import LanguageModel, open_llm
from factaudit.models import Models
from factaudit.net import Http
from factaudit.report import Document, Page, Report
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources.library import Library
from factaudit.text.prose import Prose, prose_of
from factaudit.understand.parse import ParsedText, parse


@dataclass
class Work:
    run: Run
    case: Case
    report: Report
    """The stages fill it."""
    models: Models
    http: Http
    open_libraries: Callable[[], Sequence[Library]]
    cited: dict[str, Page] = field(default_factory=dict)
    """By URL, the pages that the text links to."""
    pages: dict[str, Page] = field(default_factory=dict)
    """By source id, the pages that were found relevant."""
    readings: dict[str, list[Reading]] = field(default_factory=dict)
    """By claim id."""

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @property
    def document(self) -> Document:
        return self.report.document

    @cached_property
    def prose(self) -> Prose:
        return prose_of(self.document)

    @cached_property
    def parsed(self) -> ParsedText:
        return parse(self.prose, self.models)

    @cached_property
    def libraries(self) -> Sequence[Library]:
        return self.open_libraries()

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.models, self.settings, self.document, self.case.command)

    @cached_property
    def llm(self) -> LanguageModel | None:
        return open_llm(self.run)
