import base64
import json
from pathlib import Path

import pytest
from lxml import html

from factaudit.case import Case
from factaudit.report import Report
from tests.support.command import factaudit

RUNS = "/api/v1/runs"
VOUCHED = {"name": "Ana Brook", "reason": "I saw it."}
YACHT, FERRY, PIER = "The mayor bought a yacht.", "The ferry carries 60 cars.", "The pier is new."


def report_on(verdicts):
    """A check of the sentences given, in which the ferry's figure is corrected where it is inaccurate."""
    text, claims = " ".join(verdicts), []
    for sentence, verdict in verdicts.items():
        start = text.index(sentence)
        edits = [{"span": (start + 18, start + 20), "replacement": "45"}] * (verdict == "inaccurate")
        span = (start, start + len(sentence))
        claims.append({"id": f"c{start}", "text": sentence, "span": span, "verdict": verdict, "edits": edits})
    return Report(id="1", command="check", verdict="fail", document={"text": text}, claims=claims)


def again(site, run_id, **body):
    response = site.client.post(f"{RUNS}/{run_id}/recheck", json=body)
    assert (response.status_code, response.json()["previous_id"]) == (202, run_id)
    return response.json()["id"]


def submitted(site, **body):
    run_id = site.client.post(RUNS, json={"command": "check", **body}).json()["id"]
    request = site.store.runs.request(run_id)
    document = request.document.model_copy(update={"title": body.get("title") or request.document.title})
    site.end(run_id, Report(id=run_id, command="check", verdict="fail", document=document))
    return run_id


@pytest.fixture
def first(site):
    run_id = site.finished(report_on({YACHT: "unverifiable", FERRY: "inaccurate"}))
    decisions = {"waivers": {"c0": VOUCHED}, "corrections": {"c26": "rejected"}}
    assert site.client.patch(f"{RUNS}/{run_id}/decisions", json=decisions).status_code == 200
    return run_id


def test_decisions_follow_their_sentences_and_the_changes_are_listed(site, first):
    report = report_on({PIER: "verified", YACHT: "unverifiable", FERRY: "inaccurate"})
    site.end(second := again(site, first, text=report.document.text), report)
    decisions = site.store.decisions.of(second)
    assert (list(decisions.waivers), decisions.corrections) == (["c17"], {"c43": "rejected"})
    changes = site.client.get(f"{RUNS}/{second}/changes").json()
    added = {"before": "", "after": PIER, "was": [], "now": [{"key": "c0", "standing": "verified", "finding": None}]}
    assert (changes["passages"], changes["lapsed_waivers"]) == ([added], [])
    assert site.shown(f"/runs/{first}").xpath("//a[.='Go to the newer check']/@href") == [f"/runs/{second}"]


@pytest.mark.parametrize("now", [{"The mayor bought a jet.": "unverifiable"}, {YACHT: "false"}])
def test_a_waiver_lapses_when_its_sentence_changes_or_a_source_now_refutes_it(site, first, now):
    report = report_on(now)
    site.end(second := again(site, first, text=report.document.text), report)
    assert site.client.get(f"{RUNS}/{second}").json()["final_verdict"] == "fail"
    assert "Ana Brook’s waiver was not kept" in site.shown(f"/runs/{second}").text_content()


def test_a_kept_waiver_counts_in_the_new_runs_verdict_and_outlives_the_old_run(site, first):
    report = report_on({YACHT: "unverifiable", "The ferry carries 45 cars.": "verified"})
    site.end(second := again(site, first, text=report.document.text), report)
    assert [word.text for word in site.shown(f"/runs/{second}").xpath("//*[@class='changes']//ins")] == ["45"]
    site.client.delete(f"{RUNS}/{first}")
    run = site.client.get(f"{RUNS}/{second}").json()
    assert (run["verdict"], run["final_verdict"], run["previous_id"]) == ("fail", "pass", None)
    assert [site.client.get(path).status_code for path in (f"/runs/{second}", f"{RUNS}/{second}/changes")] == [200, 404]


def test_accepted_corrections_are_checked_only_when_asked_for(site, first):
    site.client.patch(f"{RUNS}/{first}/decisions", json={"corrections": {"c26": "accepted"}})
    texts = [site.store.runs.request(again(site, first, mended=mended)).case.text for mended in (False, True)]
    assert [text[-8:] for text in texts] == ["60 cars.", "45 cars."]


def test_evidence_and_options_stay_and_new_evidence_comes_last(site):
    run_id = submitted(site, text=YACHT, evidence=[{"text": "One."}], thoroughness="basic")
    request = site.store.runs.request(again(site, run_id, evidence=[{"text": "Two."}, {"text": "One."}]))
    assert [page.text for page in request.case.evidence] == ["One.", "Two."]
    assert request.options == {"thoroughness": "basic"}


def test_an_edited_text_does_not_inherit_leave_to_fetch_private_addresses(site):
    run = site.backend.queue.submit(Case(command="check", text=YACHT), options={"allow_private": True})
    site.end(run.id, report_on({YACHT: "unverifiable"}))
    assert site.store.runs.request(again(site, run.id, text=PIER)).options == {}


@pytest.mark.parametrize(("given", "title"), [({}, "Jet bought"), ({"title": "Mine"}, "Mine")])
def test_an_edit_keeps_the_line_ends_and_changes_a_title_that_came_from_the_text(site, given, title):
    run_id = submitted(site, text=f"Yacht bought\r\n\r\n{YACHT}", **given)
    document = site.store.runs.request(again(site, run_id, text=f"Jet bought\n\n{YACHT}")).document
    assert (document.title, document.text) == (title, f"Jet bought\r\n\r\n{YACHT}")


def test_an_uploaded_file_stays_with_its_text_and_its_links_follow_an_edit(site):
    page = b"<html><body><p>The plan is old.</p><p>See <a href='https://a.example/'>plan</a> two.</p></body></html>"
    run_id = submitted(site, upload={"name": "a.html", "content": base64.b64encode(page).decode()})
    text = site.store.runs.report(run_id).document.text
    same, edited = again(site, run_id, text=text), again(site, run_id, text=text.replace("old", "very much older"))
    assert [site.store.runs.upload(one) for one in (run_id, same, edited)] == [page, page, None]
    document = site.store.runs.request(edited).document
    assert [document.text[anchor.span[0] :] for anchor in document.anchors] == ["plan two."]


def test_a_refused_recheck_keeps_the_edit_and_the_files(site, first):
    files = {"evidence_files": ("cut.pdf", b"%PDF-1.7 cut short")}
    response = site.client.post(f"/runs/{first}/recheck", data={"text": "My <edit>."}, files=files)
    page = html.fromstring(response.text)
    assert (response.status_code, page.forms[0].fields["text"].strip()) == (422, "My <edit>.")
    assert page.xpath("normalize-space(//li[@class='kept'])") == "cut.pdf"
    assert site.client.post(f"/runs/{first}/recheck", data={"adds_source": "true"}).status_code == 422
    assert site.client.post(f"{RUNS}/{first}/recheck", json={"text": " "}).status_code == 422
    assert site.client.post(f"{RUNS}/{site.queued()}/recheck", json={}).status_code == 409


@pytest.mark.slow
def test_a_run_of_the_command_line_is_checked_again_without_its_files(site):
    Path("desk").mkdir()
    Path("desk/notes.txt").write_text("The Orlen ferry carries 45 cars.")
    Path("desk/draft.md").write_text(f"The Orlen ferry carries 60 cars. {YACHT}")
    run_id = json.loads(factaudit("check", "desk/draft.md", "--evidence", "desk", "--json").out)["run_id"]
    Path("desk/notes.txt").unlink()
    site.work(second := again(site, run_id, text=f"The Orlen ferry carries 45 cars. {YACHT}"))
    assert [claim.verdict for claim in site.store.runs.report(second).claims] == ["verified", "unverifiable"]
