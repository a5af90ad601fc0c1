"""Claims with two sides: a negation has its positive form, a comparison its two subjects, a dispute its matters."""

from collections.abc import Sequence
from functools import partial

from factaudit.entail import Reading, SetAside
from factaudit.judge.comparison import compare, measurements
from factaudit.judge.docket import Docket
from factaudit.judge.ruling import decide
from factaudit.pipeline.work import Work
from factaudit.report import Claim, DateMention, Entity, Scope
from factaudit.text.dates import find_dates
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import word_set
from factaudit.text.words import terms
from factaudit.understand.claims import assign_ids, split_claims
from factaudit.understand.comparisons import Comparison, find_comparison
from factaudit.understand.negation import positive_form
from factaudit.understand.parallels import Parallel, ways_to_divide
from factaudit.understand.scope_words import KINDS, Marker, markers_in, same_matter
from factaudit.understand.scopes import find_scopes, own_markers, scope_id, subject_of, time_of

_CLASH = 0.8


class Sides:
    """A claim about several matters is divided at once. `probes` are researched too, and appear in no report."""

    def __init__(self, work: Work, claims: Sequence[Claim]) -> None:
        self._work, language = work, work.document.language
        self._negated: list[tuple[Claim, Claim]] = []
        self._compared: list[tuple[Claim, Comparison, list[Claim]]] = []
        self._claims = [part for claim in claims for part in _divide(work, claim)]
        for claim in self._claims:
            if positive := positive_form(claim.text, language, work.models):
                self._negated.append((claim, _probe(claim, "positive", positive)))
            elif found := find_comparison(claim.text, language):
                sides = enumerate((found.greater, found.lesser))
                self._compared.append(
                    (claim, found, [_probe(claim, str(n), f"{side} {found.quality}") for n, side in sides])
                )
        self.probes = [probe for _, probe in self._negated] + [probe for *_, two in self._compared for probe in two]

    def settle(self) -> None:
        """After research: judge each claim by what was found for its probes."""
        work, language = self._work, self._work.document.language
        court = work.court
        for claim, probe in self._negated:
            court.add(claim, of_positive_form=tuple(court.readings(probe)))
        for claim, found, (one, other) in self._compared:
            greater = measurements(found.greater, found.lesser, found.quality, court.readings(one), language)
            lesser = measurements(found.lesser, found.greater, found.quality, court.readings(other), language)
            court.add(claim, by_comparison=compare(greater, lesser))
        _keep_apart(work, self._scoped(), self.scopes())
        probed = {probe.id for probe in self.probes}
        work.report.findings = [finding for finding in work.report.findings if finding.claim not in probed]

    def scopes(self) -> list[Scope]:
        work = self._work
        if not self._compared:
            return find_scopes(self._scoped(), work.document.language, partial(_clash, work))
        return [
            Scope(
                id=scope_id(Marker("subject", side), found.quality, time_of([claim]), work.document.language),
                name=side,
                kind="subject",
                claims=[claim.id],
                sources=[reading.page.source_id for reading in work.court.readings(probe)[:1]],
            )
            for claim, found, probes in self._compared
            for side, probe in zip((found.greater, found.lesser), probes, strict=True)
        ]

    def _scoped(self) -> list[Claim]:
        return [part for claim in self._claims for part in self._work.parts.get(claim.id, [claim])]


def scopes_of_evidence(work: Work, claims: Sequence[Claim]) -> list[Scope]:
    """Where one claim's sources disagree because each speaks of another matter: an answer for each matter."""
    language, sources = work.document.language, work.sources
    for claim in claims:
        readings = [reading for reading in work.court.readings(claim) if reading.stance != "context" and reading.quotes]
        if len({reading.stance for reading in readings}) < 2:
            continue
        quoted = [(reading.quotes[0], _names_in(reading.quotes[0], work)) for reading in readings]
        for kind in KINDS:
            found = [_telling(markers_in(quote, kind, names, language), claim, language) for quote, names in quoted]
            matters: dict[Marker, list[Reading]] = {}
            for marker, reading in zip(own_markers(found, language), readings, strict=True):
                if marker:
                    known = next((known for known in matters if same_matter(known, marker, language)), marker)
                    matters.setdefault(known, []).append(reading)
            sides = [{reading.stance for reading in own} for own in matters.values()]
            if {"supports"} in sides and {"refutes"} in sides:
                return [
                    Scope(
                        id=scope_id(matter, subject_of([claim]), time_of([claim]), language),
                        name=matter.name,
                        kind=kind,
                        truth=decide(claim, Docket(tuple(own), sources), work.prose).truth,
                        claims=[claim.id],
                        sources=[reading.page.source_id for reading in own],
                    )
                    for matter, own in matters.items()
                ]
    return [scope for claim in claims if claim.verdict == "verified" for scope in _contrasted_subjects(work, claim)]


def _contrasted_subjects(work: Work, claim: Claim) -> list[Scope]:
    """For matters that no word list knows: two clauses set against each other, each with its own subject and source."""
    language = work.document.language
    if not pattern(language, "grammar", "contrast").search(claim.text):
        return []
    clauses = [clause.text for clause in split_claims([claim], work.parsed, work.models)[0]]
    labels, matters = word_set(language, "grammar", "subject"), dict[str, str]()
    for clause in clauses:
        subject = next((token for token in work.models.parse(clause, language) if token.dep_ in labels), None)
        wanted = set(terms(clause, language))
        shared = {item.source: len(wanted.intersection(terms(item.quote, language))) for item in claim.evidence}
        if subject is not None and subject.pos_ != "PRON" and shared:
            matters[subject.doc[subject.left_edge.i : subject.i + 1].text] = max(shared, key=shared.__getitem__)
    if len(set(matters.values())) < max(2, len(clauses)):
        return []
    return [
        Scope(
            id=scope_id(Marker("subject", name), subject_of([claim]), time_of([claim]), language),
            name=name,
            kind="subject",
            claims=[claim.id],
            sources=[source],
        )
        for name, source in matters.items()
    ]


def _telling(markers: Sequence[Marker], claim: Claim, language: str) -> list[Marker]:
    """Those that can explain a disagreement. Two years for one event, or two birthplaces, are the disagreement."""
    if not markers or markers[0].kind in ("proceeding", "method"):
        return [marker for marker in markers if marker.is_specific]
    if markers[0].kind == "period":
        return [] if claim.dates else list(markers)
    is_law = pattern(language, "scopes", "regulated").search(claim.text)
    names_a_place = any(
        marker.is_specific for marker in markers_in(claim.text, "jurisdiction", claim.entities, language)
    )
    return [marker for marker in markers if marker.name not in claim.text and (is_law or not names_a_place)]


def _divide(work: Work, claim: Claim) -> list[Claim]:
    """A claim for each matter that `claim` speaks of, in its place in the report. Else the claim itself."""
    language = work.document.language
    ways = [(split_claims([claim], work.parsed, work.models)[0], False)]
    for division in ways_to_divide(work.models.parse(claim.text, language), claim.entities, language):
        ways.append(([_part(work, claim, parallel) for parallel in division.parts], division.is_explicit))
    # Of two ways that both work, the one with more parts has found the whole of a list.
    for parts, is_explicit in sorted(ways, key=lambda way: -len(way[0])):
        assign_ids(parts, taken=[other.id for other in work.report.claims])
        if is_explicit or len(find_scopes(parts, language, partial(_clash, work))) == len(parts) > 1:
            for part in parts:
                part.importance, part.pillar = claim.importance, claim.pillar
                work.court.open_for_part(part, claim)
            work.parts[claim.id] = parts
            work.report.claims = [new for old in work.report.claims for new in (parts if old is claim else [old])]
            return parts
    return [claim]


def _part(work: Work, whole: Claim, parallel: Parallel) -> Claim:
    prose, language = work.prose, work.document.language
    own = whole.text[slice(*parallel.span)]
    start = prose.text.find(own, *prose.from_source(whole.span)) if whole.span else -1
    dates = find_dates(parallel.text, language, work.document.date)
    return Claim(
        id="",
        text=parallel.text,
        span=prose.to_source((start, start + len(own))) if start >= 0 else whole.span,
        kind=whole.kind,
        entities=[entity.model_copy() for entity in whole.entities if entity.text in parallel.text],
        dates=[DateMention(text=parallel.text[slice(*date.span)], resolved=date.resolved) for date in dates],
    )


def _keep_apart(work: Work, claims: Sequence[Claim], scopes: Sequence[Scope]) -> None:
    """A passage on one of the matters neither bears out nor contradicts what is claimed of another."""

    def names(reading: Reading, scope: Scope) -> bool:
        wanted, language = set(terms(scope.name, work.document.language)), work.document.language
        return bool(wanted) and wanted <= set(terms(" ".join([reading.page.title or "", *reading.quotes]), language))

    for claim in claims:
        own = [scope for scope in scopes if claim.id in scope.claims]
        for other in (scope for scope in scopes if own and scope not in own):
            astray = [one for one in work.court.readings(claim) if names(one, other) and not names(one, own[0])]
            if astray:
                work.court.set_aside(claim, astray, SetAside(f"The source speaks of another matter: {other.name}."))


def _clash(work: Work, one: str, other: str) -> bool:
    return work.models.clash(one, other, work.document.language) >= _CLASH


def _names_in(text: str, work: Work) -> list[Entity]:
    return [Entity(text=name.text, type=name.label_) for name in work.models.parse(text, work.document.language).ents]


def _probe(claim: Claim, name: str, text: str) -> Claim:
    entities = [entity for entity in claim.entities if entity.text in text]
    return claim.model_copy(update={"id": f"{claim.id}/{name}", "text": text, "entities": entities})
