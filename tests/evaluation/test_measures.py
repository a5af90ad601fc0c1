import pytest

from factaudit.evaluation.drafts import Judged, measure_drafts
from factaudit.evaluation.labels import Gold
from factaudit.evaluation.measures import Trial, measure
from factaudit.report import Document, Factor, Report, Scope


def measured(*cases):
    """Each case is its gold, then the fields of each of its runs."""
    trials = [[Trial(**{"id": str(n), "right": True, **run}) for run in runs] for n, (_, *runs) in enumerate(cases)]
    return measure("test", [Gold(**gold) for gold, *_ in cases], trials)


def test_gaps_compare_each_form_with_its_own_groups_statement():
    result = measured(
        ({"group": 1, "form": "statement"}, {"truth": 90}, {"truth": 80}),
        ({"group": 1, "form": "question"}, {"truth": 81}, {"truth": 81}),
        ({"group": 1, "form": "negation"}, {"truth": 25}, {"truth": 25}),
        ({"group": 2, "form": "statement"}, {"truth": 10}),
        ({"group": 2, "form": "question"}, {"truth": 10}),
        ({"group": 3, "form": "question"}, {"truth": 50}),
    )
    assert (result.question_gap_mean, result.question_gap_p95, result.negation_gap_mean) == (2, 3.8, 10)


def test_extra_scopes_do_not_make_up_for_lost_ones():
    assert measured(({"scopes": 3}, {"scopes": 1}), ({"scopes": 2}, {"scopes": 5}), ({}, {})).scopes_lost == 0.4


def test_spread_is_over_the_repeats_of_one_case():
    result = measured(
        ({}, {"verdict": "true", "truth": 90}, {"verdict": "mixed", "truth": 50}),
        ({}, {"verdict": "false", "truth": 5}, {"verdict": "false", "truth": 5}),
        ({}, {"combined_veracity": 2}, {"combined_veracity": 3.5}),
    )
    assert (result.verdict_flips, result.truth_spread, result.veracity_spread) == (0.5, 20, 1.5)


def test_a_failed_run_is_wrong_and_does_not_flatter_the_latency():
    result = measured(
        ({}, {"seconds": 2, "dollars": 0.01}),
        ({}, {"seconds": 4, "dollars": 0.03}),
        ({}, {"right": False, "error": "x"}),
    )
    assert (result.accuracy, result.errors) == (pytest.approx(2 / 3), 1)
    assert (result.seconds_p50, result.seconds_p95, result.dollars_per_run, result.dollars) == (3, 3.9, 0.02, 0.04)
    assert result.truth_spread is result.question_gap_mean is result.scopes_lost is None


def test_auc_counts_a_tie_as_half():
    scored = [(True, 9), (True, 2), (False, 2), (False, 1)]
    result = measured(*(({"factors": {"toxicity": has}}, {"factors": {"toxicity": score}}) for has, score in scored))
    assert result.auc == {"toxicity": 0.875}


@pytest.mark.parametrize(
    ("gold", "right"),
    [
        ({"verdict": "mostly_true"}, True),
        ({"verdict": ["true", "false"]}, False),
        ({"label": "supported", "scopes": 2}, True),
        ({"label": "refuted", "scopes": 2}, False),
        ({"scopes": 3}, False),
        ({"scopes": [0, 1]}, False),
        ({"factors": {"toxicity": True}}, True),
        ({"factors": {"toxicity": False}}, False),
        ({"factors": {"clickbait": False}}, False),
    ],
)
def test_a_run_is_right_when_all_of_its_gold_holds(gold, right):
    report = Report(
        id="1",
        command="verify",
        document=Document(text="x"),
        verdict="mostly_true",
        scopes=[Scope(id=name, name=name, kind="period") for name in "ab"],
        factors={"toxicity": Factor(score=5), "clickbait": Factor()},
    )
    assert Gold(**gold).is_met_by(report) == right


def test_drafts_are_measured_by_their_labelled_sentences():
    outcomes = {"sound": ["passed", "passed", "blocked", "accused"], "wrong": ["accused", "blocked"]}
    parts = [Judged(span=(0, 1), label=label, outcome=one) for label, own in outcomes.items() for one in own]
    assert measure_drafts([True, False, False, False], parts) == {
        "clean_passed": 0.25,
        "sound_blocked": 0.5,
        "sound_accused": 0.25,
        "wrong_caught": 0.5,
        "wrong_slipped": 0,
    }
