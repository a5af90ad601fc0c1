import json

import pytest

from factaudit.render import render
from factaudit.report import KINDS, Finding, Report, Waiver
from tests.support.reports import TEXT, sample_report


def run_of(*reports):
    (run,) = json.loads(render(reports, "sarif"))["runs"]
    return run


def region_of(result):
    return result["locations"][0]["physicalLocation"]["region"]


def draft(text, *words, path="draft.md", **document):
    """Each of `words` is marked as a weasel word where it next stands."""
    findings, end = [], 0
    for word in words:
        start = text.index(word, end)
        findings.append(Finding(kind="weasel_word", span=(start, end := start + len(word)), message="It is vague."))
    return Report(id="1", command="check", document={"text": text, "path": path, **document}, findings=findings)


def fingerprints(*reports):
    return [result["partialFingerprints"]["primaryLocationLineHash"] for result in run_of(*reports)["results"]]


def test_sarif_holds_several_files_with_places_and_fixes():
    other = sample_report(document={"text": TEXT, "path": "my drafts/b.md"}, claims=[])
    run = run_of(sample_report(command="check"), other)
    assert [artifact["location"]["uri"] for artifact in run["artifacts"]] == ["drafts/tram.md", "my%20drafts/b.md"]
    results = {result["ruleId"]: result for result in run["results"]}
    assert results.keys() == {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert "verified_claim" not in results
    assert (results["unverifiable_claim"]["level"], results["vague_source"]["level"]) == ("error", "warning")
    (replacement,) = results["inaccurate_claim"]["fixes"][0]["artifactChanges"][0]["replacements"]
    region = replacement["deletedRegion"]
    assert TEXT.splitlines()[region["startLine"] - 1][region["startColumn"] - 1 : region["endColumn"] - 1] == "240"
    assert "\\[the fare plan\\]" in results["dead_link"]["message"]["text"]


def test_a_waived_claim_is_no_sarif_result():
    report = sample_report()
    report.claims[4].waiver = Waiver(sentence="", name="Ana", reason="I saw the plans.")
    assert "unverifiable_claim" not in render(report, "sarif")


def test_every_rule_has_the_texts_that_github_requires():
    findings = [Finding(kind=kind, message="Look here.") for kind in KINDS]
    rules = {rule["id"]: rule for rule in run_of(sample_report(findings=findings))["tool"]["driver"]["rules"]}
    assert len(rules.keys() - KINDS.keys()) == 5
    for rule in rules.values():
        assert all(0 < len(rule[part]["text"]) <= 1024 for part in ("shortDescription", "fullDescription", "help"))
    assert rules["misquote"]["fullDescription"]["text"] == KINDS["misquote"].help
    assert "[severity]" in rules["disputed_claim"]["help"]["text"]
    assert "[severity]" not in rules["false_claim"]["help"]["text"]


@pytest.mark.parametrize(("format", "span"), [("markdown", None), ("docx", (7, 15))])
def test_a_result_with_no_line_of_its_own_stands_at_the_start_of_the_file(format, span):
    report = draft("Title\n\nArguably so.", "Arguably", format=format)
    report.findings[0].span = span
    (result,) = run_of(report)["results"]
    assert region_of(result) == {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}


def test_a_finding_with_no_span_stands_at_its_claim():
    report = sample_report(findings=[Finding(kind="outdated", claim="c2", message="A newer source differs.")])
    results = {result["ruleId"]: result for result in run_of(report)["results"]}
    assert region_of(results["outdated"]) == region_of(results["inaccurate_claim"])


def test_a_fingerprint_survives_moved_and_rewrapped_lines_but_not_other_words():
    before = fingerprints(draft("Some say it is late.", "Some say"))
    assert fingerprints(draft("A new opening.\n\nWell. Some\nsay it is late.", "Some\nsay")) == before
    assert fingerprints(draft("Many say it is late.", "Many say")) != before


def test_equal_words_get_a_fingerprint_each_and_another_file_does_not_shift_them():
    twice, other = draft("Arguably so. Arguably not.", "Arguably", "Arguably"), draft("Arguably", "Arguably", path="b")
    assert len(set(fingerprints(other, twice))) == 3
    assert fingerprints(other, twice)[1:] == fingerprints(twice)


def test_the_message_links_to_the_other_half_of_a_contradiction():
    report = draft("It is open.\nIt is shut.")
    report.findings = [Finding(kind="contradiction", span=(0, 11), related=[(12, 23)], message="Both cannot hold.")]
    (result,) = run_of(report)["results"]
    (related,) = result["relatedLocations"]
    assert related["physicalLocation"]["region"]["startLine"] == 2
    assert f"]({related['id']})" in result["message"]["text"]


def test_a_claim_that_house_policy_lets_through_is_no_error():
    run = run_of(sample_report(command="check", claim_severity={"unverifiable": "warning"}))
    levels = {result["ruleId"]: result["level"] for result in run["results"]}
    assert (levels["unverifiable_claim"], levels["disputed_claim"]) == ("warning", "error")
