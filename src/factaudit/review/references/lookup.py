"""Looking cited works up. Wrongly cited, invented, retracted and "could not ask" are different results."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from factaudit.errors import ServiceError
from factaudit.net import Http, Refused
from factaudit.report import Citation, Finding
from factaudit.review.references import compare
from factaudit.review.references.entries import CitedWork
from factaudit.review.references.identifiers import Identifier
from factaudit.review.references.styles import AUTHOR_YEAR, title_of
from factaudit.run import Run
from factaudit.sources.registries.arxiv import Arxiv
from factaudit.sources.registries.crossref import Crossref
from factaudit.sources.registries.doi import Handles
from factaudit.sources.registries.openalex import OpenAlex
from factaudit.sources.registries.record import Record

_ARXIV_BATCH = 50
_OWNS_UP = re.compile(r"retract|withdrawn|zurückgezogen|撤稿|撤回", re.IGNORECASE)


@dataclass(frozen=True)
class Outcome:
    citation: Citation
    record: Record | None = None
    failed: bool = False
    """It is `not_checked` because a registry failed, not because of `offline` or for want of details."""


@dataclass
class _Inquiry:
    """The questions about one work, and which of them went unanswered."""

    work: CitedWork
    failures: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    def ask(self, question: Callable[[str], list[Record]], about: str) -> list[Record] | None:
        try:
            return question(about)
        except ServiceError as error:
            (self.refusals if isinstance(error, Refused) else self.failures).append(str(error))
            return None

    def result(self, status: str, reason: str, record: Record | None = None) -> Outcome:
        return Outcome(Citation(text=self.work.text, span=self.work.span, status=status, reason=reason), record)

    def unanswered(self) -> Outcome:
        reason = [*self.failures, *self.refusals][0]
        return Outcome(self.result("not_checked", reason).citation, failed=bool(self.failures))


class Registries:
    def __init__(self, run: Run, http: Http) -> None:
        self.crossref, self.handles = Crossref(run, http), Handles(run, http)
        self.openalex, self.arxiv = OpenAlex(run, http), Arxiv(run, http)
        self._preprints: dict[str, Record] = {}

    def look_up(self, works: Sequence[CitedWork]) -> list[Outcome]:
        ids = sorted({one.value for work in works if (one := work.identifier) and one.scheme == "arxiv"})
        for first in range(0, len(ids), _ARXIV_BATCH):
            with suppress(ServiceError):  # each that is missing is asked for alone, and a failure is reported then
                self._preprints |= self.arxiv.by_ids(ids[first : first + _ARXIV_BATCH])
        with ThreadPoolExecutor(3) as pool:
            return list(pool.map(self._look_up, map(_Inquiry, works)))

    def _look_up(self, inquiry: _Inquiry) -> Outcome:
        identifier, reference = inquiry.work.identifier, inquiry.work.reference
        if identifier is None:
            return self._by_search(inquiry, reference or "")
        found = self._by_identifier(inquiry, identifier)
        if found is None:
            return inquiry.unanswered()
        if found:
            return _judge(inquiry, found[0])
        if not identifier.certain:
            unknown = inquiry.result("not_checked", "The address holds no DOI that the registries know.")
            return self._by_search(inquiry, reference) if reference else unknown
        if reference and (real := self._by_search(_Inquiry(inquiry.work), reference)).record:
            reason = f"The {identifier} does not exist, but the work does, at {real.record.url}."
            return inquiry.result("retracted" if real.record.retracted else "mismatch", reason, real.record)
        return inquiry.result("not_found", f"The {identifier} does not exist.")

    def _by_identifier(self, inquiry: _Inquiry, identifier: Identifier) -> list[Record] | None:
        """Empty only if doi.org or arXiv itself says that it does not exist. None if nobody answered."""
        if identifier.scheme == "arxiv":
            return inquiry.ask(self._preprint, identifier.value)
        if found := inquiry.ask(self.crossref.by_doi, identifier.value):
            return found
        if (handle := inquiry.ask(self.handles.by_doi, identifier.value)) == []:
            return []
        indexed = inquiry.ask(self.openalex.by_doi, identifier.value)
        if indexed and _judge(inquiry, indexed[0]).citation.status == "mismatch":
            # An index may have merged two works, so the DOI's own agency is asked before anyone is accused.
            return inquiry.ask(self.handles.describe, identifier.value) or indexed
        return indexed or handle

    def _preprint(self, arxiv_id: str) -> list[Record]:
        known = self._preprints.get(arxiv_id)
        return [known] if known else list(self.arxiv.by_ids([arxiv_id]).values())

    def _by_search(self, inquiry: _Inquiry, reference: str) -> Outcome:
        scholarly, answered = inquiry.work.should_be_known, False
        candidates: list[compare.Comparison] = []
        for search, query in ((self.crossref.search, reference), (self.openalex.search, title_of(reference))):
            found = inquiry.ask(search, query)
            answered |= found is not None
            candidates += filter(_is_same_work, (compare.compare(reference, record) for record in found or ()))
            if exact := [one.record for one in candidates if not one.differences and one.same_authors]:
                return _judge(inquiry, exact[0])
        if not scholarly and answered:
            # A book's other editions and its reviews share its title, so a near miss proves nothing either.
            return inquiry.result("not_checked", "It was not found, but the registries list few works of its kind.")
        best = max(candidates, key=lambda one: (one.same_authors, -len(one.differences)), default=None)
        if best and (best.same_authors or not inquiry.failures):
            return _judge(inquiry, best.record)
        if inquiry.failures or not answered:
            return inquiry.unanswered()
        return inquiry.result("not_found", "No registry knows a work of this title.")


def citation_findings(outcomes: Sequence[Outcome]) -> list[Finding]:
    findings = []
    for outcome in outcomes:
        citation, record = outcome.citation, outcome.record
        if citation.status in ("confirmed", "not_checked"):
            continue
        finding = Finding(kind="bad_citation", span=citation.span, message=citation.reason)
        if record and citation.status == "mismatch":
            finding.suggestion = f"The registry has: {record.citation} {record.url}"
        else:
            finding.suggestion = "Cite another work for this, or remove what rests on it."
        if citation.status == "retracted" and _OWNS_UP.search(citation.text):
            finding.severity, finding.suggestion = "note", "The reference says so. Make sure that the text does too."
        findings.append(finding)
    return findings


def _is_same_work(comparison: compare.Comparison) -> bool:
    """A search always returns something. By other authors, only the same long title makes it the same work."""
    if comparison.same_authors:
        return comparison.title_score >= (compare.NEAR_TITLE if comparison.record.authors else compare.SAME_TITLE)
    return comparison.title_score >= 97 and len(comparison.record.titles[0].split()) >= 4


def _judge(inquiry: _Inquiry, record: Record) -> Outcome:
    work = inquiry.work
    if not record.titles:
        if inquiry.failures:
            return inquiry.unanswered()
        return inquiry.result("not_checked", "The DOI exists, but no registry gave its authors and title to compare.")
    differences = compare.compare(work.reference, record).differences if work.reference else _in_passing(work, record)
    fault = f"Wrongly cited: according to {record.registry}, {'; '.join(differences)}." if differences else ""
    if record.retracted:
        return inquiry.result("retracted", f"“{record.titles[0]}” was retracted. {fault}".strip(), record)
    if fault:
        return inquiry.result("mismatch", fault, record)
    return inquiry.result("confirmed", f"{record.registry} has it: {record.citation}", record)


def _in_passing(work: CitedWork, record: Record) -> list[str]:
    """How an author and a year in a sentence differ from the record. A single wrong name passes: it may be a place."""
    mentions = list(AUTHOR_YEAR.finditer(work.context))
    if not mentions:
        return []
    mention = mentions[-1]
    if compare.names_first_author(mention[0], record):
        return compare.other_year([int(mention["year"])], record)
    return [compare.other_authors(record)] if mention["others"] else []
