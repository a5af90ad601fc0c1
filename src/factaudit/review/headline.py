"""A headline that its own article does not support."""

from factaudit.entail import Reader
from factaudit.report import Claim, Factor, Finding, Page
from factaudit.text.figures import comparable, find_figures, missing_from
from factaudit.text.prose import Prose

_AT_ODDS = 7  # the factor's "strong"
_SURE = 0.7


def find_headline_mismatch(headline: Claim, prose: Prose, reader: Reader, alignment: Factor | None) -> Finding | None:
    """`alignment` is the factor `title_body_alignment`."""
    body = prose.text[prose.from_source(headline.span)[1] :] if headline.span else prose.text
    if not body.strip():
        return None
    readings = reader.read(headline, [Page(text=body)])
    if any(reading.stance == "supports" for reading in readings):
        return None
    refuting = next((r for r in readings if r.stance == "refutes" and r.probability >= _SURE), None)
    if refuting:
        start = prose.text.find(refuting.quotes[0])
        finding = _finding(headline, f"The body says otherwise: “{refuting.quotes[0]}”")
        finding.related = [prose.to_source((start, start + len(refuting.quotes[0])))]
        return finding
    if figure := _figure_not_in(body, headline.text, prose.language):
        return _finding(headline, f"The headline has {figure}, but the body gives other figures.")
    if alignment and (alignment.score or 0) >= _AT_ODDS:
        return _finding(headline, alignment.explanation)
    return None


def _figure_not_in(body: str, headline: str, language: str) -> str | None:
    """A headline's amount, share or measure that the body gives otherwise. Not a count: the body may list the items."""
    stated = find_figures(body, language)
    for figure in missing_from(stated, find_figures(headline, language)):
        if figure.kind in ("money", "percent", "measure") and any(comparable(figure, other) for other in stated):
            return headline[figure.span[0] : figure.span[1]]
    return None


def _finding(headline: Claim, why: str) -> Finding:
    return Finding(
        kind="headline_mismatch",
        span=headline.span,
        claim=headline.id,
        message=f"The article does not support its headline. {why}",
        suggestion="Let the headline say what the body shows.",
    )
