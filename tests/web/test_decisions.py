import json
import tomllib
from pathlib import Path

import pytest

from factaudit.judge.waivers import apply_late_waivers, find_waivers
from factaudit.report import Waiver
from factaudit.text.prose import prose_of
from tests.support.command import factaudit
from tests.support.reports import CLAIMS, FINDINGS, TEXT, claim, sample_report, span

RUNS = "/api/v1/runs"
VOUCHED = {"name": "Ana Brook", "reason": 'I saw the "Gull Point" plans.'}
QUOTED = "the quietest in the country"
MISQUOTE = {
    "kind": "misquote",
    "span": span(QUOTED),
    "message": "The source has other words.",
    "edits": [{"span": span(QUOTED), "replacement": "the quietest in the county"}],
}


def draft(claims, findings=(), **changes):
    return sample_report(command="check", verdict="fail", claims=claims, findings=findings, **changes)


def one_claim_short_of_passing(**changes):
    return draft([CLAIMS[0], CLAIMS[4]], **changes)


def offered_waiver(site, run):
    (waiver,) = tomllib.loads(site.shown(run).findtext(".//pre"))["waivers"]
    return Waiver(**waiver)


def test_the_draft_holds_only_accepted_corrections(site):
    run = f"/runs/{site.finished(sample_report())}"
    assert site.client.get(f"{run}/draft").text == TEXT
    site.client.post(f"{run}/corrections/c2", data={"choice": "rejected"})
    site.client.post(f"{run}/corrections")
    assert site.client.get(f"{run}/draft").text == TEXT
    site.client.post(f"{run}/corrections/c2")
    site.client.post(f"{run}/corrections")
    assert site.client.get(f"{run}/draft").text == TEXT.replace("$240", "$310")
    assert site.client.post(f"{run}/corrections/c99", data={"choice": "accepted"}).status_code == 404


def test_a_waiver_lets_a_draft_pass_until_it_is_withdrawn(site):
    run_id = site.finished(one_claim_short_of_passing())
    run = f"/runs/{run_id}"
    assert site.client.post(f"{run}/waivers/c5", data={"name": " ", "reason": "x"}).status_code == 422
    assert site.client.post(f"{run}/waivers/c1", data=VOUCHED).status_code == 409
    site.client.post(f"{run}/waivers/c5", data=VOUCHED)
    assert "Pass" in site.shown(run).xpath("string(//h1)")
    assert site.client.get(f"{run}/export/fact-check").json()["pass"] is True
    assert site.store.runs.report(run_id).verdict == "fail"
    site.client.post(f"{run}/waivers/c5/withdraw")
    assert "Fail" in site.shown(run).xpath("string(//h1)")


def test_a_waiver_does_not_cover_for_a_service_that_failed(site):
    run = f"/runs/{site.finished(one_claim_short_of_passing(gaps=['1 citation could not be checked']))}"
    site.client.post(f"{run}/waivers/c5", data=VOUCHED)
    assert "Incomplete" in site.shown(run).xpath("string(//h1)")


def test_the_offered_setting_waives_the_claim_in_a_later_run(site):
    later = one_claim_short_of_passing()
    run = f"/runs/{site.finished(later)}"
    site.client.post(f"{run}/waivers/c5", data=VOUCHED)
    (waiver,) = tomllib.loads(site.shown(run).findtext(".//pre"))["waivers"]
    found = find_waivers(later.claims, prose_of(later.document), [Waiver(**waiver)], print)
    assert {id: one.reason for id, one in found.items()} == {"c5": VOUCHED["reason"]}


def test_one_run_has_one_verdict(site):
    run_id = site.finished(one_claim_short_of_passing())
    decided = site.client.patch(f"{RUNS}/{run_id}/decisions", json={"waivers": {"c5": VOUCHED}}).json()
    assert (decided["final_verdict"], decided["decisions"]["waivers"]["c5"]["name"]) == ("pass", "Ana Brook")
    programs = [site.client.get(path).json() for path in (f"{RUNS}/{run_id}/report", f"/runs/{run_id}/export/json")]
    programs.append(json.loads(factaudit("show", run_id, "--json").out))
    assert [report["decisions"] for report in programs] == [decided["decisions"]] * 3
    assert [report["claims"][1]["waiver"] for report in programs] == [None] * 3
    programs += [site.client.get(f"{RUNS}/{run_id}").json(), *site.client.get(f"{RUNS}?verdict=pass").json()]
    assert [(one["verdict"], one["final_verdict"]) for one in programs] == [("fail", "pass")] * 5

    assert "Pass" in site.shown("/history").xpath("string(//ul[@class='runs'])")
    assert factaudit("history").out.split()[4] == "pass"
    assert factaudit("show", run_id).out.splitlines()[-1] == "Verdict: ✓ pass"
    for format, says in {"markdown": "✓ pass", "html": "Ana Brook", "csv": ",pass,", "sarif": '"results": []'}.items():
        assert says in site.client.get(f"{RUNS}/{run_id}/report", params={"format": format}).text


def test_decisions_through_the_api_are_made_all_or_none(site):
    run = f"{RUNS}/{site.finished(draft(CLAIMS))}"
    refused = [
        (404, {"waivers": {"c99": VOUCHED}}),
        (409, {"waivers": {"c1": VOUCHED}}),
        (422, {"waivers": {"c5": VOUCHED | {"name": " "}}}),
        (409, {"corrections": {"c2": "accepted", "c5": "accepted"}}),
    ]
    for status, changes in refused:
        response = site.client.patch(f"{run}/decisions", json={"corrections": {"c2": "accepted"}} | changes)
        assert (response.status_code, site.client.get(f"{run}/draft").text) == (status, TEXT)
    site.client.patch(f"{run}/decisions", json={"corrections": {"c2": "accepted"}})
    assert site.client.get(f"{run}/draft").text == TEXT.replace("$240", "$310")


def test_a_finding_can_be_waived_and_the_offered_lines_waive_it_alone(site):
    run = f"/runs/{site.finished(draft([CLAIMS[0]], FINDINGS[:2]))}"
    site.client.post(f"{run}/waivers/finding-0", data=VOUCHED)
    page = site.shown(run)
    assert "Pass" in page.xpath("string(//h1)")
    assert "1 waived finding" in page.xpath("string(//*[@class='summary'])")
    later = draft([CLAIMS[0]], FINDINGS[:2])
    apply_late_waivers(later, prose_of(later.document), [offered_waiver(site, run)])
    assert [bool(finding.waiver) for finding in later.findings] == [True, False]


def test_the_offered_lines_do_not_cover_the_sentences_other_claim(site):
    later = draft([CLAIMS[1], CLAIMS[6]])
    run = f"/runs/{site.finished(later)}"
    site.client.post(f"{run}/waivers/c7", data=VOUCHED)
    prose, waivers = prose_of(later.document), [offered_waiver(site, run)]
    assert find_waivers(later.claims, prose, waivers, pytest.fail) == {}
    apply_late_waivers(later, prose, waivers)
    assert [bool(one.waiver) for one in later.claims] == [False, True]


@pytest.mark.slow
def test_the_offered_lines_hold_on_the_command_line(site):
    text, evidence = (
        "The Orlen ferry carries 45 cars, and the mayor bought a yacht.",
        "The Orlen ferry carries 60 cars.",
    )
    run_id = site.client.post(RUNS, json={"command": "check", "text": text, "evidence": [{"text": evidence}]}).json()[
        "id"
    ]
    site.work(run_id)
    yacht = site.store.runs.report(run_id).claims[1]
    site.client.post(f"/runs/{run_id}/waivers/{yacht.id}", data=VOUCHED)
    Path("factaudit.toml").write_text(site.shown(f"/runs/{run_id}").findtext(".//pre"))
    Path("notes.txt").write_text(evidence)
    report = json.loads(factaudit("check", text, "--evidence", "notes.txt", "--json").out)
    assert (report["final_verdict"], [bool(one["waiver"]) for one in report["claims"]]) == ("fail", [False, True])
    assert "1 waived claim" in report["summary"]


@pytest.mark.parametrize("edits", [[{"span": span("country"), "replacement": "county"}], []])
def test_rejecting_a_claims_correction_rejects_its_misquote_findings_too(site, edits):
    said = claim(8, f'Transport director Imke Varga said the trams are "{QUOTED}".', "inaccurate", "Hm.", edits=edits)
    run = f"/runs/{site.finished(draft([said], [MISQUOTE]))}"
    site.client.post(f"{run}/corrections")
    assert site.client.get(f"{run}/draft").text == TEXT.replace("country", "county")
    site.client.post(f"{run}/corrections/c8", data={"choice": "rejected"})
    site.client.post(f"{run}/corrections")
    assert site.client.get(f"{run}/draft").text == TEXT
    assert site.shown(run).text_content().count("Correction rejected.") == 2
    assert "fixes" not in site.client.get(f"{run}/export/sarif").text


def test_waiving_a_claim_says_what_becomes_of_its_accepted_correction(site):
    run = f"/runs/{site.finished(draft([CLAIMS[1]]))}"
    site.client.post(f"{run}/corrections/c2", data={"choice": "accepted"})
    site.client.post(f"{run}/waivers/c2", data=VOUCHED)
    assert "The correction that you accepted is not applied while the waiver holds" in site.shown(run).text_content()
    assert site.client.get(f"{run}/draft").text == TEXT
    site.client.post(f"{run}/waivers/c2/withdraw")
    assert site.client.get(f"{run}/draft").text == TEXT.replace("$240", "$310")


def test_in_an_audit_a_waiver_is_noted_and_the_page_agrees_with_its_verdict(site):
    run = f"/runs/{site.finished(sample_report())}"
    site.client.post(f"{run}/waivers/c3", data=VOUCHED)
    page = site.shown(run)
    assert "Misleading" in page.xpath("string(//h1)")
    assert "The verdict stands" in page.xpath("string(//*[@class='advice'])")
    assert ("False" in page.xpath("string(//*[@class='overview'])"), "Waived" in page.text_content()) == (True, False)
    assert "Ana Brook" in site.client.get(f"{run}/export/markdown").text
