"""Claims with two sides: a negation has its positive form, a comparison its two subjects, a dispute its matters."""

from collections.abc import Sequence

from factaudit.judge.comparison import compare, measurements
from factaudit.judge.docket import Docket
from factaudit.judge.ruling import decide
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Entity, Scope
from factaudit.understand.comparisons import Comparison, find_comparison
from factaudit.understand.negation import positive_form
from factaudit.understand.scopes import KINDS, Marker, marker_of, same_matter, scope_id, subject_of, time_of


class Sides:
    """`probes` are researched beside the claims, and appear in no report."""

    def __init__(self, work: Work, claims: Sequence[Claim]) -> None:
        self._work, language = work, work.document.language
        self._negated: list[tuple[Claim, Claim]] = []
        self._compared: list[tuple[Claim, Comparison, list[Claim]]] = []
        for claim in claims:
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
        probed = {probe.id for probe in self.probes}
        work.report.findings = [finding for finding in work.report.findings if finding.claim not in probed]

    def scopes(self) -> list[Scope]:
        work = self._work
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


def scopes_of_evidence(work: Work, claims: Sequence[Claim]) -> list[Scope]:
    """Where one claim's sources disagree because each speaks of another matter: an answer for each matter."""
    language, sources = work.document.language, work.sources
    for claim in (claim for claim in claims if claim.verdict == "disputed"):
        readings = [reading for reading in work.court.readings(claim) if reading.stance != "context"]
        names = [_names_in(reading.quotes[0], work) for reading in readings]
        for kind in KINDS:
            markers = [
                marker_of(kind, reading.quotes[0], own, language) for reading, own in zip(readings, names, strict=True)
            ]
            matters = [
                m
                for n, m in enumerate(markers)
                if m and not any(o and same_matter(o, m, language) for o in markers[:n])
            ]
            if len(matters) < 2:
                continue
            scopes = []
            for matter in matters:
                own = [
                    r
                    for r, marker in zip(readings, markers, strict=True)
                    if marker and same_matter(marker, matter, language)
                ]
                within = decide(claim, Docket(tuple(own), sources), work.prose)
                identity = scope_id(matter, subject_of([claim]), time_of([claim]), language)
                cited = [reading.page.source_id for reading in own]
                scopes.append(
                    Scope(
                        id=identity, name=matter.name, kind=kind, truth=within.truth, claims=[claim.id], sources=cited
                    )
                )
            return scopes
    return []


def _names_in(text: str, work: Work) -> list[Entity]:
    return [Entity(text=name.text, type=name.label_) for name in work.models.parse(text, work.document.language).ents]


def _probe(claim: Claim, name: str, text: str) -> Claim:
    entities = [entity for entity in claim.entities if entity.text in text]
    return claim.model_copy(update={"id": f"{claim.id}/{name}", "text": text, "entities": entities})
