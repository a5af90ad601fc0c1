import json
from pathlib import Path
from typing import get_args

import pytest

from factaudit.cli.commands.eval import _Factor
from factaudit.report import FactorName
from tests.support.chat import ChatServer
from tests.support.command import factaudit


def cases(*lines):
    Path("cases.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return "cases.jsonl"


def scored(toxicity, gold):
    """German, so that no local model is loaded."""
    text = "Der Rat hat am Dienstag getagt."
    return {"command": "score", "text": text, "language": "de", "probabilities": {"toxicity": toxicity}, "gold": gold}


CIVIL, ABUSIVE = scored(0.1, {"factors": {"toxicity": False}}), scored(0.9, {"factors": {"toxicity": True}})


def test_configurations_stand_side_by_side_and_no_reply_is_reused(monkeypatch):
    script = {
        "FactorJudgement": {"score": 1, "explanation": "Calm."},
        "Combination": {"combined_veracity": 1, "overall_assessment": "Calm."},
    }
    with ChatServer(script) as chat:
        monkeypatch.setenv("FACTAUDIT_LLM_URL", chat.url)
        other = "name=brief model=openai:scripted strategy=simple_prompt"
        done = factaudit("eval", cases(CIVIL, ABUSIVE), "--compare", "default", "--compare", other, "--repeat", 2)
    rows = [" ".join(line.split()) for line in done.out.splitlines()]
    assert done.status == 0
    assert rows[:3] == ["Cases: 2 × 2 default brief", "Accuracy 100.0% 50.0%", "AUC, toxicity 1.000 0.500"]
    assert {"Scopes lost - -", "Veracity spread 0.00 0.00"} <= set(rows)
    assert len(chat.requests) == 2 * 2 * 5


def test_json_holds_every_run_and_a_file_names_the_configurations():
    Path("setups.toml").write_text('[plain]\n[thinking]\nstrategy = "cot"\n')
    path = cases(scored(0.9, {"label": 1}), scored(0.8, {"label": 0}), CIVIL)
    done = factaudit("eval", path, "--compare", "setups.toml", "--factor", "toxicity", "--limit", 2, "--json")
    plain, thinking = json.loads(done.out)["configurations"]
    assert [(run["id"], run["right"]) for run in plain["runs"]] == [("line-1", True), ("line-2", False)]
    assert (plain["name"], plain["runs_with_warnings"], thinking["runs_with_warnings"]) == ("plain", 0, 2)
    assert "Warning: thinking: The strategy `cot` needs a language model" in done.err


def test_a_case_that_fails_is_wrong_and_the_rest_go_on():
    missing = {"id": "gone", "command": "verify", "file": "gone.md", "gold": {"label": "supported"}}
    done = factaudit("eval", cases(missing, CIVIL), "--json")
    [result] = json.loads(done.out)["configurations"]
    assert (done.status, result["accuracy"], result["errors"]) == (1, 0.5, 1)
    assert "case gone" in done.err


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        (scored(0.1, None), [], "Line 2, in `gold`: give an object"),
        (scored(0.1, {}), [], "give `verdict`"),
        (scored(0.1, {"verdikt": "true"}), [], "`verdikt`"),
        (scored(0.1, {"verdict": "pass"}), [], "`score` never gives the verdict `pass`"),
        (scored(0.1, {"label": 1}), [], "needs --factor"),
        (scored(0.1, {"expect": [3]}), [], "list of objects"),
        ({"command": "score", "gold": {}}, [], "Line 2"),
        (CIVIL, ["--compare", "agent"], "Cannot read a --compare"),
        (CIVIL, ["--compare", "pipeline=magic"], "In the configuration `pipeline=magic`"),
        (CIVIL, ["--compare", "colour=red"], "Unknown setting `colour`"),
        (CIVIL, ["--compare", "absent.toml"], "Cannot read the configurations"),
        (CIVIL, ["--compare", "default", "--compare", "default"], "Two configurations"),
    ],
)
def test_a_mistake_is_one_line_before_anything_runs(line, options, message):
    done = factaudit("eval", cases(CIVIL, line), *options)
    assert (done.status, done.out) == (1, "")
    [error] = done.err.splitlines()
    assert message in error


def test_the_option_knows_every_factor():
    assert get_args(_Factor) == get_args(FactorName)


@pytest.mark.slow
def test_a_claim_in_two_forms_gives_a_gap():
    evidence = [{"text": "The Orlen bridge opened to traffic in June, two months late."}]
    forms = {"statement": "The Orlen bridge opened in June.", "question": "Did the Orlen bridge open in June?"}
    lines = [
        {
            "command": "verify",
            "text": text,
            "evidence": evidence,
            "gold": {"label": "supported", "group": 1, "form": form},
        }
        for form, text in forms.items()
    ]
    [result] = json.loads(factaudit("eval", cases(*lines), "--repeat", 2, "--json").out)["configurations"]
    assert (result["accuracy"], result["truth_spread"], result["dollars"]) == (1, 0, 0)
    assert result["question_gap_mean"] <= 3
    assert result["seconds_p95"] >= result["seconds_p50"] > 0
