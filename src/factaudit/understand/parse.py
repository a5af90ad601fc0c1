"""The prose with each sentence parsed, which the rest of this package reads."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from factaudit.models import Models
from factaudit.report import Span
from factaudit.text.lexicon import word_set
from factaudit.text.prose import Block, Prose

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True, eq=False)
class ParsedSentence:
    span: Span
    """In the prose."""
    block: Block
    doc: "Doc"
    language: str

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
    blocks, sentences = iter(prose.blocks), []
    block = None
    for span, doc in zip(prose.sentences, docs, strict=True):
        while block is None or block.span[1] <= span[0]:
            block = next(blocks)
        sentences.append(ParsedSentence(span, block, doc, prose.language))
    return ParsedText(prose, sentences)
