"""The stages of `check` that follow a text's links and citations."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from urllib.parse import quote

from factaudit.entail import Reading
from factaudit.errors import ServiceError
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Edit, Finding, Link, Page, Reference, Source
from factaudit.review import link_faults as review
from factaudit.review.citing import Citing, find_citings
from factaudit.review.provenance import supporters
from factaudit.review.references.entries import Entry, find_cited_works, find_entries
from factaudit.review.references.listing import list_references
from factaudit.review.references.lookup import Registries, citation_findings
from factaudit.review.references.markers import Marker, dangling_markers, find_markers
from factaudit.review.support import find_mismatches
from factaudit.sources.cited import Visit, visit
from factaudit.sources.registries.record import Record
from factaudit.sources.registries.wayback import Wayback
from factaudit.text.links import TextLink, links_of

FETCHES = 16
"""At once. `Http` keeps to fewer for one host."""
SUPPLIED = "It is among the supplied evidence."


class Citations:
    """All that one text links to or cites."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.links = links_of(work.prose)
        review.refuse_too_many(self.links, work.settings.max_links)
        self.confirmed: list[Record] = []
        self._wayback = Wayback(work.run, work.http)
        self._dead: dict[TextLink, Finding] = {}
        self._unread: dict[str, str] = {}
        """By URL, why a page that may well be there could not be read."""

    @cached_property
    def entries(self) -> list[Entry]:
        return find_entries(self.work.prose, self.links)

    @property
    def cites_items(self) -> bool:
        """With no reference list, the text's markers point at the case's own evidence."""
        return bool(self.work.case.evidence) and not self.entries

    @cached_property
    def markers(self) -> list[Marker]:
        return find_markers(self.work.prose, self.links, self.entries)

    @cached_property
    def citings(self) -> list[Citing]:
        """What each followed link is cited for. Use it only after judging, which may split the claims."""
        work, followed = self.work, {*self.work.cited, *self._unread, *(link.url for link in self._dead)}
        if not followed:
            return []
        found = find_citings(work.prose, self.links, self.entries, self.markers, work.report.claims, work.models)
        return [citing for citing in found if citing.link.url in followed]

    def visit_links(self) -> None:
        """Give each link its status, and keep the pages as evidence for the claims."""
        work, report = self.work, self.work.report
        with work.run.stage("links"):
            urls = {link.url for link in self.links if link.url}
            supplied = {url: page for url in urls if (page := work.supplied_at(self._address(url) or url))}
            empty = {link for link in self.links if link.url not in supplied and review.is_placeholder(link)}
            report.findings += review.placeholder_findings(work.prose, self.links, empty)
            real = [(link, str(link.url)) for link in self.links if link not in empty and review.is_for_the_web(link)]
            visits = {url: Visit(status="ok", reason=SUPPLIED, page=page) for url, page in supplied.items()}
            visits |= self._visit_all({url for _, url in real} - supplied.keys())
            for written, url in real:
                link = self._record(written, url, visits[url])
                if work.settings.only_evidence_links and url not in supplied and self._address(url):
                    report.findings.append(review.unlisted_finding(link))
            self._note_failures("link", [visits[url].reason for _, url in real if visits[url].failed])

    def look_up_references(self) -> None:
        work, report = self.work, self.work.report
        if not self.cites_items:
            report.findings += dangling_markers(self.markers, self.entries)
        if works := find_cited_works(work.prose, self.links, self.entries):
            with work.run.stage("citations"):
                outcomes = Registries(work.run, work.http).look_up(works)
            report.citations = [outcome.citation for outcome in outcomes]
            report.findings += citation_findings(outcomes)
            self.confirmed = [one.record for one in outcomes if one.record and one.citation.status == "confirmed"]
            self._note_failures("citation", [outcome.citation.reason for outcome in outcomes if outcome.failed])

    def read_cited_pages(self) -> None:
        """Judge each citing sentence by its own page, and offer a better page for a link that is dead or wrong."""
        work, report = self.work, self.work.report
        if not self.citings:
            return
        with work.run.stage("cited pages"):
            cited = [
                (one, page) for one in self.citings if one.as_support and (page := work.cited.get(one.link.url or ""))
            ]
            mismatches = list(find_mismatches(cited, self._read, work.document.language))
        report.findings += mismatches
        sources, claims = work.sources, {claim.id: claim for claim in report.claims}
        for finding in mismatches:
            if better := next(_bearing_out([claims[finding.claim or ""]], sources), None):
                finding.suggestion = f"Cite {better.url}, which does say it."
        for citing in self.citings:
            if citing.link.url in self._unread:
                self._leave_unchecked(citing.claims, self._unread[citing.link.url])
            if citing.link in self._dead and citing.span == citing.link.span:
                self._offer_replacement(citing, next(_bearing_out(citing.claims, sources), None))

    def sources_by_claim(self) -> dict[str, set[str]]:
        """The ids of the pages that are linked from each claim's sentence."""
        found: dict[str, set[str]] = {}
        for citing in self.citings:
            if page := self.work.cited.get(citing.link.url or ""):
                for claim in citing.claims:
                    found.setdefault(claim.id, set()).add(page.source_id)
        return found

    def references(self) -> list[Reference]:
        """The user's own evidence may be private, so it is named only where the text links to it or it is `public`."""
        work, linked = self.work, {page.source_id for page in self.work.cited.values()}
        nameable = linked | {id for id, page in work.pages.items() if page.public or not page.supplied}
        sources = [source for source in work.report.sources if source.id in nameable]
        return list_references(self.confirmed, work.report.claims, sources)

    def _record(self, written: TextLink, url: str, result: Visit) -> Link:
        link = Link(url=url, span=written.span, status=result.status, reason=result.reason)
        self.work.report.links.append(link)
        if result.page:
            self.work.cited[url] = result.page
        elif result.failed or result.status in ("ok", "blocked", "unreachable"):
            self._unread[url] = result.reason
        if link.status == "dead" and (address := self._address(url)):
            with suppress(ServiceError):  # the copy is only an offer, so the check is whole without it
                link.archived = self._wayback.copy_of(address)
        if finding := review.status_finding(link):
            self.work.report.findings.append(finding)
            if link.status == "dead":
                self._dead[written] = finding
        return link

    def _leave_unchecked(self, claims: list[Claim], why: str) -> None:
        """A claim whose cited page could not be read is `not_checked`, and not `unverifiable`."""
        for claim in claims:
            if claim.verdict in ("unverifiable", "not_checked") and not claim.skipped:
                self.work.court.add(claim, unchecked=f"The page that it cites could not be read. {why}".strip())

    def _offer_replacement(self, citing: Citing, source: Source | None) -> None:
        if source is None or source.url is None:
            return
        finding = self._dead[citing.link]
        finding.source = source.id
        finding.suggestion = f"Link to {source.url} instead, which supports the sentence. {finding.suggestion}"
        if place := review.place_of_address(citing.link, self.links, self.work.document):
            address = quote(source.url, safe="%/:?#&=+,;@~")  # brackets and spaces would end a Markdown link
            finding.edits = [Edit(span=place, replacement=address)]

    def _read(self, claim: Claim, page: Page) -> Reading | None:
        """Reuse an earlier reading that settled it. Else read the page alone: among others it may have been skipped."""
        for reading in self.work.court.readings(claim):
            if reading.page.source_id == page.source_id and reading.stance != "context":
                return reading
        self.work.run.check_time()
        return next(iter(self.work.reader.read(claim, [page])), None)

    def _address(self, url: str) -> str | None:
        return review.full_address(url, self.work.document.url)

    def _visit_all(self, urls: set[str]) -> dict[str, Visit]:
        addresses = {url: address.partition("#")[0] for url in urls if (address := self._address(url))}
        distinct = sorted(set(addresses.values()), key=hash)  # mixed, so that the threads do not all wait for one host
        with ThreadPoolExecutor(FETCHES) as pool:
            visits = dict(zip(distinct, pool.map(self._visit, distinct), strict=True))
        relative = Visit(status="not_checked", reason="It is relative, and the text's own address is not known.")
        return {url: visits[addresses[url]] if url in addresses else relative for url in urls}

    def _visit(self, address: str) -> Visit:
        try:
            return visit(address, self.work.run, self.work.http)
        except ServiceError as error:
            return Visit(status="not_checked", reason=str(error), failed=True)

    def _note_failures(self, noun: str, reasons: list[str]) -> None:
        if reasons:
            self.work.report.gaps.append(f"a service failed on {len(reasons)} {noun}{'s' * (len(reasons) > 1)}")
            self.work.run.warn(f"Not every {noun} could be checked. {reasons[0]}")


def _bearing_out(claims: list[Claim], sources: dict[str, Source]) -> Iterator[Source]:
    """The pages, read in full, that support all of `claims`. The best first."""
    backing = [supporters(claim, sources) if claim.verdict == "verified" else [] for claim in claims]
    for source in backing[0]:
        whole_page = review.full_address(source.url or "", None) and not source.snippet_only
        if whole_page and all(source in others for others in backing):
            yield source
