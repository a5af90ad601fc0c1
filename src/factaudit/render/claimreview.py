"""schema.org ClaimReview, as JSON-LD: of the question for `verify`, and of each decided claim otherwise."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from factaudit.render import wording
from factaudit.render.inert import to_json, web_address
from factaudit.report import DECISIVE, Claim, Report

_CONTEXT = {"@context": "https://schema.org"}
_LONGEST_CLAIM = 300


def write(reports: Sequence[Report], url: str | None = None, author: str | None = None) -> str:
    """`url` is the page that will carry the markup. `{id}` in it stands for the report's id."""
    reviews = [review | _publisher(report, url, author) for report in reports for review in _reviews(report)]
    return to_json(_CONTEXT | (reviews[0] if len(reviews) == 1 else {"@graph": reviews}))


def _publisher(report: Report, url: str | None, author: str | None) -> dict[str, object]:
    page = url and web_address(url.replace("{id}", quote(report.id, safe="", errors="replace")))
    return _thing("ClaimReview", url=page, author=_thing("Organization", name=author or "factaudit"))


def _reviews(report: Report) -> list[dict[str, object]]:
    if report.command == "verify" and report.verdict:
        truth = None if report.verdict == "unverified" else report.truth
        return [_review(report, _thesis(report), _rating(report.verdict, truth, report.summary), report.claims)]
    return [
        _review(report, claim.text, _rating(claim.verdict, claim.truth, claim.reason), [claim])
        for claim in report.claims
        if claim.verdict in DECISIVE
    ]


def _thesis(report: Report) -> str:
    """What was rated: the statement that a question became, the claim as given, or an article's main claim."""
    text = " ".join(report.document.text.split())
    if report.claims and (len(report.claims) == 1 or len(text) > _LONGEST_CLAIM):
        return max(report.claims, key=lambda claim: claim.importance).text
    return wording.shortened(text, _LONGEST_CLAIM)


def _review(report: Report, reviewed: str, rating: dict[str, object], claims: Iterable[Claim]) -> dict[str, object]:
    document = report.document
    quoted = {passage.source for claim in claims for passage in claim.evidence}
    address = web_address(document.url)
    return {
        "@type": "ClaimReview",
        "datePublished": report.checked_at.date().isoformat(),
        "inLanguage": document.language,
        "claimReviewed": reviewed,
        "itemReviewed": _thing(
            "Claim",
            datePublished=document.date and document.date.isoformat(),
            appearance=address and _thing("CreativeWork", url=address, name=document.title),
        ),
        "reviewRating": rating,
        "citation": [
            _thing("CreativeWork", name=source.label, url=web_address(source.url))
            for source in report.sources
            if source.id in quoted
        ],
    }


def _rating(verdict: str, truth: int | None, explanation: str) -> dict[str, object]:
    scale = {} if truth is None else {"ratingValue": truth, "worstRating": 0, "bestRating": 100}
    return _thing("Rating", alternateName=wording.spoken(verdict).capitalize(), ratingExplanation=explanation, **scale)


def _thing(kind: str, **properties: object) -> dict[str, object]:
    return {"@type": kind} | {name: value for name, value in properties.items() if value is not None}
