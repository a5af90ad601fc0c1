"""A run that checks an earlier one's text again: the decisions that it keeps, and what changed between the two."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from factaudit.engine.editions import Edition, decide, open_edition
from factaudit.judge.waivers import Subject, can_be_waived, waiver_for
from factaudit.report import DECISIVE, Choice, Claim, Finding, Model, Report, Verdict, Waiver
from factaudit.settings import Settings
from factaudit.store import Store, UnknownRun


class Result(Model):
    key: str
    """Of the claim or finding, in its own run."""
    standing: str
    """A claim's verdict, a finding's severity, or `waived`."""
    finding: str | None = None
    """The finding's kind."""


class ChangedPassage(Model):
    """Sentences that were edited, or whose claims or findings came out differently."""

    before: str
    after: str
    was: list[Result]
    now: list[Result]


class Changes(Model):
    previous_id: str
    verdict_before: Verdict | None
    verdict_after: Verdict | None
    passages: list[ChangedPassage]
    new_sources: list[str]
    """Ids in the report's `sources`."""
    lapsed_waivers: list[Waiver]
    """The earlier run's that do not hold here."""


def carry_over(store: Store, run_id: str, report: Report, settings: Settings) -> None:
    """Give a run that is about to finish those decisions of the run before it that still apply."""
    if previous := previous_edition(store, run_id, settings):
        edition = Edition(run_id, report, settings.fail_on)
        waivers = {key: (waiver.name, waiver.reason) for _, key, waiver in _waivers_that_hold(previous, edition)}
        decide(store, edition, _choices_that_hold(previous, edition), waivers)


def previous_edition(store: Store, run_id: str, settings: Settings) -> Edition | None:
    if previous_id := store.runs.summary(run_id).previous_id:
        with suppress(UnknownRun):  # it was deleted just now
            return open_edition(store, previous_id, settings)
    return None


def changes_between(previous: Edition, edition: Edition) -> Changes:
    (old, was), (new, now) = _sentences_and_results(previous), _sentences_and_results(edition)
    passages = []
    for olds, news in _paired(old, new):
        passage = ChangedPassage(
            before=" ".join(old[number] for number in olds),
            after=" ".join(new[number] for number in news),
            was=[result for number in olds for result in was[number]],
            now=[result for number in news for result in now[number]],
        )
        if passage.before != passage.after or _outcomes(passage.was) != _outcomes(passage.now):
            passages.append(passage)
    kept = {key for key, _, _ in _waivers_that_hold(previous, edition)}
    known = {source.sha256 for source in previous.report.sources}
    return Changes(
        previous_id=previous.run_id,
        verdict_before=previous.report.final_verdict,
        verdict_after=edition.report.final_verdict,
        passages=passages,
        new_sources=[source.id for source in edition.report.sources if source.sha256 not in known],
        lapsed_waivers=[waiver for key, waiver in previous.report.decisions.waivers.items() if key not in kept],
    )


def _waivers_that_hold(previous: Edition, edition: Edition) -> Iterator[tuple[str, str, Waiver]]:
    """Each with its old key and its new one. A waiver lapses if new evidence has decided against its claim."""
    before, after = previous.report.by_key(), edition.report.by_key()
    for old_key, given in previous.report.decisions.waivers.items():
        waiver = waiver_for(old_key, previous.subjects, given.name, given.reason)
        for key, subject in edition.subjects.items():
            covered = subject.is_covered_by(waiver) or _joins_settled_clauses(subject, old_key, previous)
            if covered and can_be_waived(after[key]) and not _is_graver(after[key], before[old_key]):
                yield old_key, key, waiver


def _joins_settled_clauses(subject: Subject, old_key: str, previous: Edition) -> bool:
    """Whether a new claim stands for clauses that were all waived or verified. Release 0.1.0 cut more of them."""
    sentence, _, finding = previous.subjects[old_key]
    if subject.finding or finding or subject.sentence != sentence:
        return False
    clauses = {key: one for key, one in previous.subjects.items() if one.sentence == sentence and not one.finding}
    claims = previous.report.as_decided().by_key()
    return subject not in clauses.values() and not any(can_be_waived(claims[key]) for key in clauses)


def _is_graver(now: Claim | Finding, before: Claim | Finding) -> bool:
    return isinstance(now, Claim) and isinstance(before, Claim) and now.verdict in DECISIVE - {before.verdict}


def _choices_that_hold(previous: Edition, edition: Edition) -> dict[str, Choice]:
    """A choice holds where the same words get the same correction."""

    def proposals(of: Edition) -> Iterator[tuple[str, object, Choice | None]]:
        for correction in of.corrections:
            edits = tuple((of.report.document.text[slice(*edit.span)], edit.replacement) for edit in correction.edits)
            yield correction.keys[0], (of.subjects[correction.keys[0]].sentence, edits), correction.choice

    chosen = {proposal: choice for _, proposal, choice in proposals(previous) if choice}
    return {key: chosen[proposal] for key, proposal, _ in proposals(edition) if proposal in chosen}


def _sentences_and_results(edition: Edition) -> tuple[list[str], dict[int, list[Result]]]:
    """The results by the number of their sentence. What has no place in the text is added as a sentence."""
    prose, results = edition.prose, defaultdict(list)
    sentences = [" ".join(prose.text[slice(*span)].split()) for span in prose.sentences]
    for key, one in edition.report.as_decided().by_key().items():
        if one.span and prose.sentences:
            number = prose.sentence_at(one.span)
        else:
            number = len(sentences)
            sentences.append(edition.subjects[key].words)
        standing, kind = (one.verdict, None) if isinstance(one, Claim) else (one.severity, one.kind)
        results[number].append(Result(key=key, standing="waived" if one.waiver else standing, finding=kind))
    return sentences, results


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Sentence with sentence, where a stretch has as many as it had."""
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        olds, news = range(old_start, old_end), range(new_start, new_end)
        if len(olds) == len(news):
            yield from ((olds[step : step + 1], news[step : step + 1]) for step in range(len(olds)))
        else:
            yield olds, news


def _outcomes(results: list[Result]) -> set[tuple[str, str | None]]:
    return {(result.standing, result.finding) for result in results}
