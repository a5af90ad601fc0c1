"""What is measured of one run, and of one configuration's runs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from factaudit.evaluation.drafts import Judged, judge_parts, measure_drafts
from factaudit.evaluation.labels import PRESENT, Gold
from factaudit.report import FactorName, Model, Report, Verdict


class Trial(Model):
    """One run of one case."""

    id: str
    right: bool | None
    """Null where the case has no right answer, and only belongs to a group."""
    verdict: Verdict | None = None
    truth: int | None = None
    combined_veracity: float | None = None
    factors: dict[FactorName, float | None] = {}
    scopes: int = 0
    parts: list[Judged] = []
    seconds: float = 0.0
    dollars: float = 0.0
    warnings: list[str] = []
    error: str | None = None


class Result(Model):
    """One configuration's measures. Each is null where no case allows it."""

    name: str
    accuracy: float | None
    auc: dict[FactorName, float]
    drafts: dict[str, float] = {}
    question_gap_mean: float | None
    question_gap_p95: float | None
    negation_gap_mean: float | None
    scopes_lost: float | None
    verdict_flips: float | None
    truth_spread: float | None
    veracity_spread: float | None
    seconds_p50: float | None
    seconds_p95: float | None
    dollars_per_run: float | None
    dollars: float
    errors: int
    runs_with_warnings: int
    runs: list[Trial]


class Evaluation(Model):
    cases: int
    repeats: int
    configurations: list[Result]


def trial_of(report: Report, gold: Gold) -> Trial:
    return Trial(
        id=report.id,
        right=gold.is_met_by(report) if gold.has_answer else None,
        verdict=report.verdict,
        truth=report.truth,
        combined_veracity=report.scores.combined_veracity,
        factors={name: factor.score for name, factor in report.factors.items()},
        scopes=len(report.scopes),
        parts=judge_parts(gold.parts, report),
        seconds=report.usage.seconds,
        dollars=report.usage.dollars,
        warnings=report.warnings,
    )


def measure(name: str, golds: Sequence[Gold], trials: Sequence[Sequence[Trial]]) -> Result:
    """`trials` holds each case's repeated runs. A run that failed is wrong, and is left out of all other measures."""
    every = [trial for runs in trials for trial in runs]
    by_case = [[trial for trial in runs if not trial.error] for runs in trials]
    done = [(gold, trial) for gold, runs in zip(golds, by_case, strict=True) for trial in runs]
    repeated = [runs for runs in by_case if len(runs) > 1]
    gaps = [abs(statement - question) for statement, question in _paired_truths(done, "question")]
    seconds = [trial.seconds for _, trial in done]
    return Result(
        name=name,
        accuracy=_mean(trial.right for trial in every),
        auc=_aucs(done),
        drafts=measure_drafts(
            [trial.verdict == "pass" for gold, trial in done if gold.label == "clean"],
            (part for gold, trial in done if gold.label != "clean" for part in trial.parts),
        ),
        question_gap_mean=_mean(gaps),
        question_gap_p95=_percentile(gaps, 95),
        negation_gap_mean=_mean(abs(one + other - 100) for one, other in _paired_truths(done, "negation")),
        scopes_lost=_mean(n >= trial.scopes for gold, trial in done if gold.scopes for n in range(gold.scopes[0])),
        verdict_flips=_mean(len({trial.verdict for trial in runs}) > 1 for runs in repeated if runs[0].verdict),
        truth_spread=_mean(_range(trial.truth for trial in runs) for runs in repeated),
        veracity_spread=_mean(_range(trial.combined_veracity for trial in runs) for runs in repeated),
        seconds_p50=_percentile(seconds, 50),
        seconds_p95=_percentile(seconds, 95),
        dollars_per_run=_mean(trial.dollars for _, trial in done),
        dollars=round(sum(trial.dollars for trial in every), 6),
        errors=len(every) - len(done),
        runs_with_warnings=sum(bool(trial.warnings) for trial in every),
        runs=every,
    )


def _paired_truths(done: Sequence[tuple[Gold, Trial]], form: str) -> list[tuple[float, float]]:
    """For each case of `form`, the truth of its group's statement and its own, as means over the repeats."""
    truths: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for gold, trial in done:
        if gold.group and gold.form and trial.truth is not None:
            truths[gold.group, gold.form][trial.id].append(trial.truth)
    return [
        (fmean(statement), fmean(other))
        for (group, its_form), cases in truths.items()
        if its_form == form
        for other in cases.values()
        for statement in truths.get((group, "statement"), {}).values()
    ]


def _aucs(done: Sequence[tuple[Gold, Trial]]) -> dict[FactorName, float]:
    """By factor, the chance that a text that has it scores above one that does not. No score counts as undecided."""
    scores: dict[FactorName, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for gold, trial in done:
        for name, present in gold.factors.items():
            score = trial.factors.get(name)
            scores[name][present].append(PRESENT if score is None else score)
    return {name: _auc(absent, present) for name, (absent, present) in scores.items() if absent and present}


def _auc(absent: list[float], present: list[float]) -> float:
    ordered = np.sort(absent)
    beaten = (np.searchsorted(ordered, present, "left") + np.searchsorted(ordered, present, "right")) / 2
    return round(float(beaten.mean()) / len(absent), 6)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 6) if known else None


def _range(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return max(known) - min(known) if known else None


def _percentile(values: Sequence[float], percent: int) -> float | None:
    return round(float(np.percentile(values, percent)), 6) if values else None
