"""What a report says to a person, as sections of entries. The terminal, Markdown and the page each lay it out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from factaudit.render import wording
from factaudit.render.positions import Places
from factaudit.render.wording import Badge, badge, spoken, standing, tally
from factaudit.report import DECISIVE, Claim, Evidence, Factor, Finding, Report, Source, Span
from factaudit.report.assessments import factor_level

_SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class Detail:
    label: str
    text: str
    source: Source | None = None
    """Where `text` is quoted from."""
    url: str | None = None
    where: str | None = None
    """The quote's place in its source."""


@dataclass(frozen=True)
class Entry:
    text: str
    badge: Badge | None = None
    place: str | None = None
    facts: list[str] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    url: str | None = None
    """Where `text` leads."""


@dataclass(frozen=True)
class Section:
    title: str
    entries: list[Entry]
    note: str = ""


def _details(**texts: str | None) -> list[Detail]:
    return [Detail(label, text) for label, text in texts.items() if text]


class Outline:
    SOUND_CLAIMS = "Claims that need no action"

    def __init__(self, report: Report, *, brief: bool = False) -> None:
        """`brief` leaves out what needs no action: working links, and all but one passage on each side of a claim."""
        self.report, self.brief = report, brief
        self.places = Places(report.document)
        self.sources = {source.id: source for source in report.sources}
        self.claims = {claim.id: claim for claim in report.claims}
        self._keys = {id(one): key for key, one in report.by_key().items()}

    def sections(self) -> list[Section]:
        claims = self.report.claims
        sound = [claim for claim in claims if standing(claim) in ("verified", "opinion", "waived")]
        return filled(
            Section(self.SOUND_CLAIMS, [self.claim(claim) for claim in sound]),
            Section("Claims to look at", [self.claim(claim) for claim in claims if wording.is_problem(claim)]),
            self.findings(),
            *self.background(),
            self.factors(),
            self.panel(),
            self.unchecked(),
        )

    def background(self) -> list[Section]:
        return filled(
            self.conflicts(),
            self.omissions(),
            self.quotations(),
            self.links(),
            self.citations(),
            self.scopes(),
            self.arithmetic(),
        )

    def claim(self, claim: Claim) -> Entry:
        facts = ["pillar"] if claim.pillar else []
        if claim.verdict in DECISIVE and claim.confidence and not claim.waiver:
            facts.append(f"confidence {claim.confidence:.0%}")
        evidence = claim.evidence
        if self.brief:
            firsts = {passage.stance: passage for passage in reversed(evidence)}
            evidence = [firsts[side] for side in ("refutes", "supports") if side in firsts] or evidence[:1]
            if claim.working:  # a sum can be followed only with all its figures in sight
                evidence = claim.evidence
            if more := len(claim.evidence) - len(evidence):
                facts.append(wording.counted(more, "more passage"))
        obvious = self.brief and claim.verdict == "verified"
        details = [
            *_details(why=None if obvious else claim.reason),
            *self.passages(evidence),
            *_details(
                working=claim.working,
                correction=claim.correction,
                caveat=None if self.brief and self._rests_on_own_sources(claim) else wording.caveat(claim),
            ),
            *self.decisions(claim),
        ]
        return Entry(claim.text, badge(standing(claim)), self.places.name(claim.span), facts, details)

    def _rests_on_own_sources(self, claim: Claim) -> bool:
        """A writer who checks a draft against its one source needs no reminder that there is only one."""
        found = {source.id for source in self.report.sources if source.service}
        return self.report.command == "check" and not any(passage.source in found for passage in claim.evidence)

    def decisions(self, one: Claim | Finding) -> list[Detail]:
        key, decisions = self._keys[id(one)], self.report.decisions
        waiver, choice = one.waiver or decisions.waivers.get(key), decisions.corrections.get(key)
        signed = f"{waiver.name}: {waiver.reason}" if waiver else None
        if signed and not one.waiver:
            signed += " (A waiver changes only the verdict of a check.)"
        return _details(decision=f"The correction was {choice}." if choice and not one.waiver else None, waiver=signed)

    def passages(self, evidence: Iterable[Evidence], label: str = "") -> list[Detail]:
        return [
            Detail(label or wording.STANCES[one.stance], one.quote, self.sources.get(one.source), where=one.where)
            for one in evidence
        ]

    def findings(self) -> Section:
        ordered = sorted(self.report.findings, key=lambda found: (_SEVERITIES.index(found.severity), found.span or ()))
        return Section("Findings", [self.finding(finding) for finding in ordered])

    def finding(self, finding: Finding) -> Entry:
        details = _details(text=self._excerpt(finding.span))
        for span in finding.related[:3]:
            place = self.places.name(span)
            details.append(Detail("compare", f"{self._excerpt(span)} ({place})" if place else self._excerpt(span)))
        details += self._named("source", [finding.source or ""]) + _details(suggestion=finding.suggestion)
        details += self.decisions(finding)
        shown = badge("waived" if finding.waiver else finding.severity)
        return Entry(finding.message, shown, self.places.name(finding.span), [spoken(finding.kind)], details)

    def conflicts(self) -> Section:
        entries = []
        for conflict in self.report.conflicts:
            details = _details(claim=self._claim_text(conflict.claim))
            if not self.brief:
                details += self._named("for", conflict.supporting) + self._named("against", conflict.opposing)
            entries.append(Entry(conflict.reason, badge(conflict.kind), details=details))
        return Section("Conflicts", entries)

    def omissions(self) -> Section:
        omission = self.report.omission
        if not omission or not omission.missing:
            return Section("Left out", [])
        shown = 1 if self.brief else None
        entries = [
            Entry(fact.text, details=self.passages(fact.evidence[:shown], "source")) for fact in omission.missing
        ]
        note = f"The text lacks {omission.score:.0%} of the facts that independent sources agree on."
        return Section("Left out", entries, note)

    def quotations(self) -> Section:
        entries = []
        for quote in self.report.quotes:
            if not self._is_trivial(quote.status):
                source = self.sources.get(quote.source or "")
                original = [Detail("original", quote.original, source)] if quote.original else []
                speaker = [quote.speaker] if quote.speaker else []
                entries.append(Entry(quote.text, badge(quote.status), self.places.name(quote.span), speaker, original))
        return Section("Quotations", entries, tally(quote.status for quote in self.report.quotes))

    def links(self) -> Section:
        entries = []
        for link in self.report.links:
            if not self._is_trivial(link.status):
                details = _details(why=link.reason)
                if link.archived:
                    details.append(Detail("archived", link.archived, url=link.archived))
                place = self.places.name(link.span)
                entries.append(Entry(link.url, badge(link.status), place, details=details, url=link.url))
        return Section("Links", entries, tally(link.status for link in self.report.links))

    def citations(self) -> Section:
        entries = [
            Entry(cited.text, badge(cited.status), self.places.name(cited.span), details=_details(why=cited.reason))
            for cited in self.report.citations
            if not self._is_trivial(cited.status)
        ]
        return Section("Citations", entries, tally(cited.status for cited in self.report.citations))

    def scopes(self) -> Section:
        entries = []
        for scope in self.report.scopes:
            truth = "truth not judged" if scope.truth is None else f"truth {scope.truth}/100"
            claims = [Detail("claim", self._claim_text(claim)) for claim in scope.claims]
            entries.append(Entry(scope.name, facts=[spoken(scope.kind), truth], details=claims))
        return Section("Scopes", entries)

    def arithmetic(self) -> Section:
        entries = []
        if arithmetic := self.report.arithmetic:
            for term in arithmetic.terms:
                facts = [f"truth {term.truth} × weight {term.weight:.2f}", term.role]
                entries.append(Entry(self._claim_text(term.claim), facts=facts))
            entries += map(Entry, arithmetic.steps)
        return Section("How the truth score was reached", entries)

    def factors(self) -> Section:
        entries = []
        for name, factor in self.report.factors.items():
            score = factor.score
            level = "not judged" if score is None else f"{score:.1f}, {factor_level(score)}"
            details = self.factor_details(factor)
            entries.append(Entry(factor.explanation, facts=[f"{wording.FACTORS[name]}: {level}"], details=details))
        note = wording.FACTORS_NOTE if entries else ""
        return Section("How it is written", entries + self.scores(), note)

    def factor_details(self, factor: Factor) -> list[Detail]:
        excerpts = [Detail("text", self._excerpt(span)) for span in factor.spans[:3]]
        return excerpts + self.passages(factor.evidence, "source")

    def scores(self) -> list[Entry]:
        scores, entries = self.report.scores, []
        if scores.combined_veracity is not None:
            entries.append(Entry(scores.overall_assessment or "", facts=[f"Combined: {scores.combined_veracity:.1f}"]))
        if scores.consistency is not None:
            entries.append(Entry(f"Agreement of the text with itself: {scores.consistency:.0%}."))
        if scores.quality is not None:
            entries.append(Entry(f"Careful wording: {scores.quality:.1f} of 10. {wording.QUALITY_NOTE}"))
        return entries

    def rounds(self) -> list[Section]:
        """The panel's votes, a section for each round."""
        votes = sorted(self.report.panel.votes if self.report.panel else [], key=lambda vote: vote.turn)
        rounds = []
        for turn, cast in groupby(votes, lambda vote: vote.turn):
            entries = []
            for vote in cast:
                facts = [vote.agent, f"confidence {vote.confidence:.0%}", *["changed its vote"] * vote.changed]
                entries.append(Entry(vote.reasoning, badge(vote.verdict), None, facts, self.passages(vote.evidence)))
            rounds.append(Section(f"Debate, round {turn}" if turn else "Independent votes", entries))
        return rounds

    def panel(self) -> Section:
        if not self.report.panel or not (rounds := self.rounds()):
            return Section("Panel", [])
        note = f"Last votes, after {wording.counted(len(rounds) - 1, 'round')} of debate."
        return Section("Panel", rounds[-1].entries, f"{note} Agreement {self.report.panel.agreement:.0%}.")

    def unchecked(self) -> Section:
        """Everything that was not checked, grouped by the reason, and what was degraded."""
        by_reason: dict[str, list[Detail]] = defaultdict(list)
        for claim in self.report.claims:
            if standing(claim) in ("not_checked", "skipped"):
                by_reason[claim.reason].append(Detail("claim", self._placed(claim.text, claim.span)))
        for link in self.report.links:
            if link.status == "not_checked":
                by_reason[link.reason].append(Detail("link", self._placed(link.url, link.span)))
        for cited in self.report.citations:
            if cited.status == "not_checked":
                by_reason[cited.reason].append(Detail("citation", self._placed(cited.text, cited.span)))
        entries = [Entry(reason, badge("not_checked"), details=details) for reason, details in by_reason.items()]
        entries += [Entry(warning, badge("warning")) for warning in self.report.warnings if warning not in by_reason]
        return Section("What could not be checked", entries)

    def _is_trivial(self, status: str) -> bool:
        return self.brief and badge(status).tone in ("good", "quiet")

    def _excerpt(self, span: Span | None) -> str:
        return wording.shortened(self.report.document.text[span[0] : span[1]][:1000], 200) if span else ""

    def _placed(self, text: str, span: Span | None) -> str:
        place = self.places.name(span)
        return f"{place}: {text}" if place else text

    def _claim_text(self, claim_id: str) -> str:
        return self.claims[claim_id].text if claim_id in self.claims else claim_id

    def _named(self, label: str, source_ids: Iterable[str]) -> list[Detail]:
        sources = (self.sources[source_id] for source_id in source_ids if source_id in self.sources)
        return [Detail(label, wording.source_label(source), url=source.url) for source in sources]


def filled(*sections: Section) -> list[Section]:
    return [section for section in sections if section.entries or section.note]
