import pytest

from factaudit.judge.tiers import tier_of
from factaudit.judge.truth import band, judge_truth
from factaudit.report import Claim, Document, Report, Source


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (86, 100, "true"),
        (72, 85, "mostly_true"),
        (58, 71, "leaning_true"),
        (43, 57, "unverified"),
        (29, 42, "leaning_false"),
        (15, 28, "mostly_false"),
        (0, 14, "false"),
    ],
)
def test_bands(low, high, verdict):
    assert band(low, contested=False) == band(high, contested=False) == verdict


def test_mixed_needs_evidence_on_both_sides():
    assert (band(50, contested=True), band(90, contested=True)) == ("mixed", "true")


@pytest.mark.parametrize(
    ("supporting", "opposing", "tier"),
    [
        ([0.7, 0.7, 0.7], [], "high"),
        ([0.9, 0.9, 0.9], [0.9], "medium"),
        ([0.6, 0.6], [], "medium"),
        ([0.5, 0.5, 0.5], [], "low"),
        ([0.9], [0.9], "low"),
        ([1.0], [], "insufficient"),
    ],
)
def test_tiers(supporting, opposing, tier):
    sides = ([Source(id="s", sha256="", origin="o", credibility=c) for c in side] for side in (supporting, opposing))
    assert tier_of(*sides) == tier


def weighed(**claims):
    report = Report(id="r", command="verify", document=Document(text=""))
    for name, (_, truth) in claims.items():
        verdict = "verified" if truth > 50 else "false"
        report.claims.append(Claim(id=name, text=name, truth=truth, verdict=verdict, confidence=1))
    judge_truth(report, {name: role for name, (role, _) in claims.items()})
    return report


def test_a_counter_claim_is_inverted_and_a_tangent_left_out():
    assert weighed(a=("thesis", 90), b=("counter", 20), c=("tangent", 0)).truth == 85


def test_true_details_do_not_rescue_a_false_thesis():
    report = weighed(a=("thesis", 10), b=("supporting", 99), c=("supporting", 99), d=("supporting", 99))
    assert report.verdict == "leaning_false"
