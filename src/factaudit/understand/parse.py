"""The prose with each sentence parsed, which the rest of this package reads."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from factaudit.models import Models
from factaudit.report import Span
from factaudit.text.lexicon import word_set
from factaudit.text.prose import Block, Prose
from factaudit.text.quotations import quoted_spans
from factaudit.text.spans import overlapping

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True, eq=False)
class ParsedSentence:
    span: Span
    """In the prose."""
    block: Block
    doc: "Doc"
    language: str
    quoted: list[Span]
    """Its parts that stand in quotation marks, also in those that an earlier sentence opened."""

    def is_quoted(self, token: "Token") -> bool:
        return any(start <= self.span[0] + token.idx < end for start, end in self.quoted)

    def place(self, first: "Token", last: "Token") -> Span:
        """The span in the prose from one of its tokens to another."""
        return self.span[0] + first.idx, self.span[0] + last.idx + len(last)

    @property
    def root(self) -> "Token | None":
        """The head of its longest tree. None in a language that has no parser."""
        roots = [token for token in self.doc if token.dep_ == "ROOT"]
        return max(roots, key=lambda root: root.right_edge.i - root.left_edge.i, default=None)

    def children(self, head: "Token", role: str) -> list["Token"]:
        """The dependents of `head` in a role, such as "subject", which each language's parser labels in its own way."""
        labels = word_set(self.language, "grammar", role)
        return [child for child in head.children if child.dep_ in labels]


@dataclass(frozen=True)
class ParsedText:
    prose: Prose
    sentences: list[ParsedSentence]


def parse(prose: Prose, models: Models) -> ParsedText:
    docs = models.parse_all((prose.text[start:end] for start, end in prose.sentences), prose.language)
    sentences, quotations = [], quoted_spans(prose.text, prose.language)
    for span, doc in zip(prose.sentences, docs, strict=True):
        block, quoted = prose.blocks[prose.block_at(span[0])], list(overlapping(quotations, span))
        sentences.append(ParsedSentence(span, block, doc, prose.language, quoted))
    return ParsedText(prose, sentences)
