"""The words and signs that all formats share."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from factaudit.report import DECISIVE, Claim, Command, FactorName, Report, Source, Stance, Usage

Tone = Literal["good", "bad", "doubt", "quiet"]


@dataclass(frozen=True)
class Badge:
    """A verdict, status or severity as it is shown: by word and sign, never by colour alone."""

    label: str
    sign: str
    tone: Tone


_SIGNS: dict[tuple[str, Tone], str] = {
    ("✓", "good"): "verified accurate pass true mostly_true ok confirmed verbatim",
    ("✗", "bad"): "false misleading fail mostly_false dead retracted not_found error failed factual_contradiction",
    ("≠", "bad"): "inaccurate mismatch altered",
    ("✓", "doubt"): "leaning_true",
    ("✗", "doubt"): "leaning_false",
    ("±", "doubt"): "disputed mixed source_disagreement",
    ("?", "doubt"): "unverifiable unverified inconclusive incomplete blocked unreachable",
    ("!", "doubt"): "biased warning",
    ("~", "quiet"): "opinion",
    ("→", "quiet"): "position_evolution",
    ("✓", "quiet"): "waived done",
    ("i", "quiet"): "note",
}
_LOOKS = {name: look for look, names in _SIGNS.items() for name in names.split()}

NOTHING_CHECKED = Badge("nothing was checked", "–", "quiet")
QUESTIONS: dict[Command, str] = {
    "audit": "Does this article’s story hold?",
    "check": "May this draft be published?",
    "verify": "Is this claim true?",
    "score": "How is it written?",
}
STANCES: dict[Stance, str] = {"supports": "for", "refutes": "against", "context": "context"}
FACTORS: dict[FactorName, str] = {
    "political_affiliation": "Partisan wording",
    "clickbait": "Clickbait",
    "sensationalism": "Sensationalism",
    "title_body_alignment": "Headline at odds with body",
    "sentiment": "Emotional slant",
    "toxicity": "Hostility",
}
FACTORS_NOTE = "From 0 to 10; higher is worse. These scores describe the writing, and do not show whether it is true."
QUALITY_NOTE = "Vague sources, weasel words and loaded language lower it. Wrong facts do not."
_OPEN_VERDICTS = ("inconclusive", "unverified")
_CAVEATS = {
    "insufficient": "Rests on fewer than two independent sources.",
    "low": "Its sources are of low credibility, or do not agree well.",
}


def spoken(name: str) -> str:
    return name.replace("_", " ")


def badge(name: str) -> Badge:
    sign, tone = _LOOKS.get(name, ("–", "quiet"))
    return Badge(spoken(name), sign, tone)


def verdict_badge(report: Report) -> Badge:
    """A text with nothing to check passes, but has not earned a green tick."""
    return NOTHING_CHECKED if report.checked_nothing else badge(report.verdict or "")


def standing(claim: Claim) -> str:
    """The claim's verdict, unless the user set it aside."""
    return "waived" if claim.waiver else "skipped" if claim.skipped else claim.verdict


def is_problem(claim: Claim) -> bool:
    return badge(standing(claim)).tone in ("bad", "doubt")


def caveat(claim: Claim) -> str | None:
    return _CAVEATS.get(claim.tier or "") if claim.verdict in DECISIVE else None


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {spoken(name)}" for name, count in Counter(names).most_common())


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def title_of(report: Report) -> str:
    document = report.document
    return document.title or document.path or shortened(document.text, 90)


def source_label(source: Source) -> str:
    """Its title, with the user's own name for it where that differs."""
    return f"{source.label} ({source.name})" if source.name and source.name != source.label else source.label


def verdict_facts(report: Report) -> list[str]:
    facts = [] if report.truth is None else [f"truth {report.truth}/100"]
    # No confidence is shown for `check`, which follows a rule, or for an open verdict, where it would mislead.
    if report.confidence is not None and report.command != "check" and report.verdict not in _OPEN_VERDICTS:
        facts.append(f"confidence {report.confidence:.0%}")
    if report.decided_by == "panel":
        facts.append("decided by the panel")
    return facts


def spending(usage: Usage) -> str:
    calls = (
        (usage.searches, "search", "searches"),
        (usage.pages, "page", "pages"),
        (usage.llm_calls, "language-model call", "language-model calls"),
    )
    parts = [f"{usage.seconds:.1f} s", *(counted(*call) for call in calls if call[0])]
    return ", ".join([*parts, f"${usage.dollars:.4f}"] if usage.dollars else parts)


def disclosure(usage: Usage) -> str:
    if not usage.services:
        return "No part of the text was sent to an outside service."
    return f"Parts of the text were sent to: {', '.join(usage.services)}."
