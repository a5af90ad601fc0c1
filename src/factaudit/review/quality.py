"""How well a text shows where its facts come from, and how fairly it puts them. Grammar and style are left alone."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from factaudit.report import Claim, Finding, FindingKind, Source, Span, overlaps
from factaudit.review.own_words import Statement, statements_of
from factaudit.review.provenance import supporters
from factaudit.text.figures import Figure
from factaudit.text.grammar import grammar
from factaudit.text.links import links_of
from factaudit.text.prose import NOTE_MARKER, Prose

_MARKER_REACH = 3  # a note marker may follow the full stop
_LARGE = 100_000
_PENALTIES = {"vague_source": 1.0, "missing_attribution": 1.0, "cherry_picking": 1.5, "loaded_language": 0.7}
_OTHER_PENALTY = 0.4
_SHORT_TEXT = 12  # sentences; in a longer text, each finding weighs less
_PERVASIVE_SHARE, _PERVASIVE_WORDS = 0.25, 4

# By the name of its list in the language files: the kind, the message and the suggestion.
_PHRASES: dict[str, tuple[FindingKind, str, str]] = {
    "vague_sources": (
        "vague_source",
        "“{}” names no source that a reader could check.",
        "Name the person, the institution or the study, with its year, and link to it.",
    ),
    "hedges": (
        "weasel_word",
        "“{}” suggests a claim without making it.",
        "Say what the evidence shows and how strongly, or cut the claim.",
    ),
    "best_cases": (
        "weasel_word",
        "“{}” gives the best case, which promises nothing.",
        "Give the typical result, and who measured it.",
    ),
    "puffery": (
        "weasel_word",
        "“{}” ranks or praises with no measure behind it.",
        "Say by what measure and in whose judgement, or cut it.",
    ),
    "chosen_baselines": (
        "cherry_picking",
        "“{}” measures from an extreme, which flatters any change.",
        "Compare with a typical period too, or give the whole series.",
    ),
    "exclusions": (
        "cherry_picking",
        "“{}” sets aside the cases that tell against the point.",
        "Give the result with all cases, and the reason for leaving any out.",
    ),
    "anecdotes": (
        "cherry_picking",
        "“{}” draws a general conclusion from a single case.",
        "Say how many cases there were, and what the others showed.",
    ),
}


@dataclass(frozen=True)
class Framing:
    """The author's own loaded language, outside quotations."""

    findings: list[Finding]
    """A `loaded_language` note for each sentence that has any; `related` holds its further words."""
    share: float
    """Of the author's sentences, those with loaded words."""
    pervasive: bool
    """It runs through the text: a quarter of the sentences, and at least four different words."""


def review_quality(prose: Prose) -> list[Finding]:
    """`vague_source`, `weasel_word`, `missing_attribution`, `cherry_picking` and `loaded_language` findings."""
    statements = statements_of(prose)
    citations = sorted(
        [link.span[0] for link in links_of(prose) if link.url not in (None, "", "#")]
        + [marker.start() for marker in NOTE_MARKER.finditer(prose.document.text)]
    )
    findings = [
        *(finding for statement in statements for finding in _phrases(statement, citations)),
        *_unattributed(statements, citations),
        *_framing(statements).findings,
    ]
    return sorted(findings, key=lambda finding: finding.span or (0, 0))


def soften_attribution(findings: list[Finding], claims: Sequence[Claim], sources: Mapping[str, Source]) -> None:
    """A figure that the user's own evidence bears out has a known source. Naming it is the editor's choice: a note."""
    for finding in (finding for finding in findings if finding.kind == "missing_attribution"):
        claim = next((claim for claim in claims if overlaps(claim.span, finding.span)), None)
        backing = supporters(claim, sources) if claim and claim.verdict == "verified" else []
        if own := next((source for source in backing if source.service is None), None):
            finding.severity, finding.source = "note", own.id
            finding.suggestion = f"It rests on {own.label}. Name that source if your readers should know it."


def measure_framing(prose: Prose) -> Framing:
    return _framing(statements_of(prose))


def quality_score(findings: list[Finding], prose: Prose) -> float:
    """From 10, for no findings, down to 0."""
    penalty = sum(_PENALTIES.get(finding.kind, _OTHER_PENALTY) for finding in findings)
    return round(max(0.0, 10 - penalty * _SHORT_TEXT / max(_SHORT_TEXT, len(prose.sentences))), 1)


def _phrases(statement: Statement, citations: list[int]) -> Iterator[Finding]:
    rules = grammar(statement.language, "quality")
    sourced = rules.words("named_sources").search(statement.text) or _cites(statement.source(statement.span), citations)
    for name, (kind, message, suggestion) in _PHRASES.items():
        if kind == "cherry_picking" or not sourced:
            for match in rules.words(name).finditer(statement.text):
                yield statement.finding(kind, [match.span()], message.format(match[0]), suggestion)


def _unattributed(statements: list[Statement], citations: list[int]) -> Iterator[Finding]:
    """The first statistic of each paragraph that gives no source, unless the paragraph before it does."""
    settled = -1  # the start of the last block that has a source or a finding
    before: Statement | None = None
    sourced_before = False
    for statement in statements:
        block, prose = statement.block, statement.prose
        if before is None or before.block is not block:
            attribution = grammar(statement.language, "quality").words("attributions")
            sourced = bool(attribution.search(prose.text, *block.span)) or _cites(
                prose.to_source(block.span), citations
            )
            if sourced or sourced_before:
                settled = block.span[0]
            sourced_before = sourced or (sourced_before and block.kind == "item")
        before = statement
        if settled == block.span[0] or block.kind not in ("paragraph", "item"):
            continue
        if figure := _first_statistic(statement):
            settled = block.span[0]
            message = f"Nothing says where “{statement.written(figure.span)}” comes from."
            yield statement.finding(
                "missing_attribution", [figure.span], message, "Say who measured it and when, or link to the source."
            )


def _first_statistic(statement: Statement) -> Figure | None:
    """A figure that somebody must have measured, unlike a price, a discount or a rough "half"."""
    if grammar(statement.language, "quality").words("no_statistics").search(statement.text):
        return None
    for figure in statement.figures:
        share = figure.kind in ("percent", "points") and figure.value not in ((50, 100) if figure.spelled else (100,))
        if share or (figure.kind == "count" and figure.value >= _LARGE):
            return figure
    return None


def _cites(span: Span, citations: list[int]) -> bool:
    first = bisect_left(citations, span[0] - 1)
    return first < len(citations) and citations[first] < span[1] + _MARKER_REACH


def _framing(statements: list[Statement]) -> Framing:
    findings, used = [], set()
    for statement in statements:
        rules = grammar(statement.language, "quality")
        reported = rules.words("reported_speech").search(statement.text)
        end = reported.start() if reported else len(statement.text)
        found = [
            match
            for match in rules.words("loaded").finditer(statement.text, 0, end)
            if not rules.compile("<within_name>").match(statement.text, match.start())
            or statement.block.kind == "heading"
        ]
        if found:
            used |= {match[0].lower() for match in found}
            message = f"These words take a side: {', '.join(f'“{match[0]}”' for match in found)}."
            finding = statement.finding(
                "loaded_language",
                [found[0].span()],
                message,
                "Use a neutral word, or quote someone who holds this view.",
            )
            finding.related = [statement.source(match.span()) for match in found[1:]]
            findings.append(finding)
    share = len(findings) / max(1, len(statements))
    return Framing(findings, share, share >= _PERVASIVE_SHARE and len(used) >= _PERVASIVE_WORDS)
