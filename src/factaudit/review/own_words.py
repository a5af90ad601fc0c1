"""The sentences for which the author answers: what a quoted person says is not held against the text."""

from dataclasses import dataclass
from functools import cached_property

from factaudit.report import Finding, FindingKind, Span
from factaudit.text.dates import Date, find_dates
from factaudit.text.figures import Figure, find_figures
from factaudit.text.prose import Block, Prose
from factaudit.text.quotations import without_quotations


@dataclass(frozen=True)
class Statement:
    prose: Prose
    block: Block
    start: int
    """In the prose. All other spans here are offsets in `text`."""
    text: str
    """With quotations blanked."""

    @property
    def language(self) -> str:
        return self.prose.language

    @property
    def span(self) -> Span:
        return 0, len(self.text)

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.text, self.language)

    @cached_property
    def dates(self) -> list[Date]:
        return find_dates(self.text, self.language, self.prose.document.date)

    def written(self, span: Span) -> str:
        return self.prose.text[self.start + span[0] : self.start + span[1]]

    def source(self, *spans: Span) -> Span:
        """The stretch of `document.text` that covers all of `spans`."""
        start, end = min(span[0] for span in spans), max(span[1] for span in spans)
        return self.prose.to_source((self.start + start, self.start + end))

    def finding(self, kind: FindingKind, spans: list[Span], message: str, suggestion: str) -> Finding:
        return Finding(kind=kind, span=self.source(*spans), message=message, suggestion=suggestion)

    def joined(self, following: "Statement") -> "Statement":
        """This and the next sentence as one."""
        text = self.text.ljust(following.start - self.start) + following.text
        return Statement(self.prose, self.block, self.start, text)


def statements_of(prose: Prose) -> list[Statement]:
    """Every sentence outside block quotations and reference lists."""
    own_words = without_quotations(prose.text, prose.language)
    statements = []
    for start, end in prose.sentences:
        block = prose.blocks[prose.block_at(start)]
        if block.kind != "quote" and not block.in_references and own_words[start:end].strip():
            statements.append(Statement(prose, block, start, own_words[start:end]))
    return statements


def as_warning(finding: Finding) -> Finding:
    """For what is probably wrong but not proven so. It does not fail a draft."""
    return finding.model_copy(update={"severity": "warning"})
