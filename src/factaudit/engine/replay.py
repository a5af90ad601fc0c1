"""Judging a stored run again from its record alone, and saying what changed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import SecretStr

from factaudit.engine.keeping import Circumstances
from factaudit.engine.libraries import RecordedLibrary
from factaudit.engine.running import Engine, Listener
from factaudit.report import Report
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.store import Store
from factaudit.store.journal import CIRCUMSTANCES, ReplayJournal
from factaudit.store.request import OF_THE_INSTALLATION
from factaudit.store.runs import parse

JUDGING = frozenset(
    {"profile", "models", "trusted", "blocked", "ratings", "rounding_tolerance", "glossary", "exempt_terms"}
    | {"skip", "severity", "fail_on", "require_primary", "only_evidence_links", "waivers"}
)
"""Where the user sets one of these today, it holds for the replay. All others are as they were in the run."""


@dataclass(frozen=True)
class Difference:
    subject: str
    before: str | None
    after: str | None
    """None where the report does not have it."""


def replay(store: Store, run_id: str, settings: Settings, listener: Listener | None = None) -> Report:
    """Nothing is fetched, read from the user's files or stored."""
    document = store.runs.finished_report(run_id).document
    journal = ReplayJournal(store.database, run_id)
    then = parse(Circumstances, journal.find(CIRCUMSTANCES, 0))
    pages = {page.source_id: page for page in store.runs.pages(run_id, unlisted=True)}
    libraries = [RecordedLibrary(answers, pages) for answers in then.libraries]
    with Engine(_as_they_were(then, settings)) as engine:
        run = Run(engine.settings, id=run_id, journal=journal, listener=listener)
        return engine.carry_out(run, store.runs.request(run_id).case, document, libraries).report


def differences(before: Report, after: Report) -> list[Difference]:
    old, new = _standing(before), _standing(after)
    return [Difference(key[0], old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def _as_they_were(then: Circumstances, now: Settings) -> Settings:
    kept = OF_THE_INSTALLATION | (JUDGING & now.model_fields_set)
    options = {
        name: then.options.get(name, field.get_default(call_default_factory=True))
        for name, field in Settings.model_fields.items()
        if name not in kept
    }
    # Keys decide which services are asked, and addresses are part of each request. The journal answers for them all.
    services = {"keys": dict.fromkeys(then.key_names, SecretStr("replay")), "urls": now.urls | then.urls}
    return now.replace(**options, save=False).model_copy(update=services)


def _standing(report: Report) -> dict[tuple[str, int], str]:
    """Each result under its subject, and a count that tells equal subjects apart."""
    seen: Counter[str] = Counter()
    standing = {}
    for subject, value in _results(report):
        seen[subject] += 1
        if value is not None:
            standing[subject, seen[subject]] = f"{value:.1f}" if isinstance(value, float) else str(value)
    return standing


def _results(report: Report) -> Iterator[tuple[str, object]]:
    yield "Verdict", report.verdict
    yield "Truth", report.truth
    for claim in report.claims:
        yield f"Claim “{claim.text}”", claim.verdict
        yield f"Correction of “{claim.text}”", claim.correction
    for finding in report.findings:
        yield f"Finding {finding.kind}: {finding.message}", finding.severity
    yield from ((f"Link {link.url}", link.status) for link in report.links)
    yield from ((f"Citation “{citation.text}”", citation.status) for citation in report.citations)
    yield from ((f"Quotation “{quote.text}”", quote.status) for quote in report.quotes)
    yield from ((f"Factor {name}", factor.score) for name, factor in report.factors.items())
