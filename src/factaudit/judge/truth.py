"""How true is it? `truth` from 0 to 100, its bands, and the arithmetic that leads there."""

from collections.abc import Mapping, Sequence

from factaudit.judge.ruling import MOST_LEAN
from factaudit.report import ACCUSING, DECISIVE, Arithmetic, Claim, Report, Role, TruthTerm, VerifyVerdict, overlaps

_BANDS: tuple[tuple[int, VerifyVerdict], ...] = (
    (86, "true"),
    (72, "mostly_true"),
    (58, "leaning_true"),
    (43, "unverified"),
    (29, "leaning_false"),
    (15, "mostly_false"),
    (0, "false"),
)
_UNSETTLED_WEIGHT = 0.3  # in place of its confidence, which is the chance that the evidence is silent
_AT_BEST_LEANING_FALSE = 42
_LOWEST_MIXED = 43
_SURELY = 0.8


def band(truth: int, contested: bool) -> VerifyVerdict:
    """`contested`: there is real evidence on both sides."""
    verdict = next(name for floor, name in _BANDS if truth >= floor)
    return "mixed" if verdict == "unverified" and contested else verdict


def truth_of(claim: Claim) -> int:
    return 50 if claim.truth is None else claim.truth


def judge_truth(report: Report, roles: Mapping[str, Role]) -> None:
    """Set `truth` with its arithmetic, each scope's truth, and the verdict, its confidence and the summary."""
    counted = [claim for claim in report.claims if claim.verdict != "opinion" and not claim.skipped]
    theses = [claim for claim in counted if roles[claim.id] == "thesis"]
    report.arithmetic = Arithmetic(terms=[_term(claim, roles[claim.id], report) for claim in counted])
    weighed = [claim for claim in counted if roles[claim.id] != "tangent"]
    if not weighed:
        report.verdict, report.truth, report.confidence = "unverified", 50, None
        report.summary = "There is no statement of fact here that evidence could settle. Put it as a claim."
        return
    for scope in report.scopes:
        own = [term for term in report.arithmetic.terms if term.claim in scope.claims and term.weight]
        if own and scope.truth is None:
            scope.truth = min(term.truth for term in own) if weighed == theses else _mean(own)
    if weighed == theses:
        _as_conjunction(report, theses)
    else:
        _as_argument(report, theses, weighed)


def _term(claim: Claim, role: Role, report: Report) -> TruthTerm:
    sureness = claim.confidence if claim.verdict in DECISIVE else _UNSETTLED_WEIGHT
    return TruthTerm(
        claim=claim.id,
        scope=next((scope.id for scope in report.scopes if claim.id in scope.claims), None),
        role=role,
        truth=100 - truth_of(claim) if role == "counter" else truth_of(claim),
        weight=0 if role == "tangent" else round(claim.importance * sureness, 2),
    )


def _mean(terms: Sequence[TruthTerm]) -> int:
    return round(sum(term.truth * term.weight for term in terms) / sum(term.weight for term in terms))


def _steps(report: Report) -> list[str]:
    return report.arithmetic.steps if report.arithmetic else []


def _as_conjunction(report: Report, parts: list[Claim]) -> None:
    weakest = min(parts, key=lambda claim: (truth_of(claim), claim.verdict != "disputed"))
    report.truth = truth_of(weakest)
    report.verdict = band(report.truth, contested=weakest.verdict in ("disputed", "verified"))
    only_leans = weakest.verdict == "unverifiable" and report.verdict != "unverified"
    report.confidence = round(max(0.3, 1 - weakest.confidence), 2) if only_leans else weakest.confidence
    report.summary = weakest.reason
    if weakest.verdict == "not_checked":
        report.confidence, report.summary = None, f"It could not be checked. {weakest.reason}"
    if len(parts) > 1:
        truths = ", ".join(str(truth_of(claim)) for claim in parts)
        _steps(report).append(f"All parts must hold, so the lowest counts: min({truths}) = {report.truth}.")
        if _is_half_right(parts):
            report.truth, report.verdict = _LOWEST_MIXED, "mixed"
            _steps(report).append(f"One statement holds and another fails, so the result is {report.truth}: mixed.")
        held = sum(claim.verdict == "verified" for claim in parts)
        report.summary = f"{held} of its {len(parts)} parts are verified."
        if held < len(parts):
            report.summary += f" The weakest is “{weakest.text}” {weakest.reason}"


def _is_half_right(parts: list[Claim]) -> bool:
    """One statement is surely true and another false. A true aside within a false sentence does not count."""
    return any(
        held.span and failed.span and not overlaps(held.span, failed.span)
        for held in parts
        if held.verdict == "verified" and held.confidence >= _SURELY
        for failed in parts
        if failed.verdict == "false"
    )


def _as_argument(report: Report, theses: list[Claim], weighed: list[Claim]) -> None:
    terms = [term for term in (report.arithmetic.terms if report.arithmetic else []) if term.weight]
    importance = {claim.id: claim.importance for claim in weighed}
    names = {scope.id: scope.name for scope in report.scopes}
    groups = []
    for scope in dict.fromkeys(term.scope for term in terms):
        own = [term for term in terms if term.scope == scope]
        groups.append((_mean(own), sum(importance[term.claim] for term in own)))
        products = " + ".join(f"{term.truth}×{term.weight:g}" for term in own)
        total = sum(term.weight for term in own)
        _steps(report).append(f"{names.get(scope or '', 'The claims')}: ({products}) / {total:g} = {groups[-1][0]}.")
    truth = round(sum(mean * relevance for mean, relevance in groups) / sum(relevance for _, relevance in groups))
    if len(groups) > 1:
        products = " + ".join(f"{mean}×{relevance}" for mean, relevance in groups)
        _steps(report).append(f"By relevance: ({products}) / {sum(relevance for _, relevance in groups)} = {truth}.")
    if truth > _AT_BEST_LEANING_FALSE and any(claim.verdict in ACCUSING for claim in theses):
        truth = _AT_BEST_LEANING_FALSE
        _steps(report).append(f"The thesis itself has a false part, so the result is at most {truth}.")

    settled = [term for term in terms if abs(term.truth - 50) > MOST_LEAN]
    contested = len({term.truth > 50 for term in settled}) > 1 or any(claim.verdict == "disputed" for claim in weighed)
    report.truth, report.verdict = truth, band(truth, contested)
    report.confidence = round(sum(term.weight for term in terms) / sum(importance.values()), 2)
    held, wrong = (sum(claim.verdict in kinds for claim in weighed) for kinds in ({"verified"}, ACCUSING))
    report.summary = (
        f"Of the {len(weighed)} claims that bear on the thesis, {held} are verified, {wrong} are wrong "
        f"and {len(weighed) - held - wrong} are not settled."
    )
