import base64
import re

import pytest
from lxml import html

from factaudit.case import Case
from factaudit.report import Claim, Report
from factaudit.run import Event
from tests.support.reports import CLAIMS, report_full_of, sample_report, source
from tests.support.web import BROWSER, running_site

SVG = b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"><text>Sales</text></svg>'


def started(site, response):
    return site.store.runs.request(response.headers["location"].split("/")[-1])


def test_a_refused_form_keeps_what_was_typed(site):
    response = site.client.post("/runs", data={"command": "audit", "text": "My <draft>.", "url": "nowhere"})
    page = html.fromstring(response.text)
    assert response.status_code == 422
    assert "address" in page.xpath("string(//*[@role='alert'])")
    assert (page.forms[0].fields["text"].strip(), page.forms[0].fields["command"]) == ("My <draft>.", "audit")


def test_a_text_as_long_as_the_limit_fits_the_form(site):
    text = "电车开通了。\r\n" * 70_000
    response = site.client.post("/runs", data={"command": "score", "text": text}, files={"file": ("", b"")})
    assert site.store.runs.request(response.headers["location"].split("/")[-1]).case.text == text.replace("\r", "")


def test_a_report_leads_to_other_runs_that_mention_its_entities(site):
    earlier, later = site.finished(sample_report()), site.finished(sample_report())
    site.queued()
    (band,) = site.shown(f"/runs/{later}").xpath("//section[header/h2='Mentioned elsewhere']")
    everything, other = band.xpath(".//a/@href")
    assert other == f"/runs/{earlier}"
    assert len(site.shown(everything).xpath("//ul[@class='runs']/li")) == 2


def test_history_pages_keep_the_search(site):
    for number in range(27):
        site.queued(f"Tram {number}." if number else "Ferry.")
    first = site.shown("/history?q=tram")
    second = site.shown(first.xpath("string(//a[@rel='next']/@href)"))
    assert [len(page.xpath("//ul[@class='runs']/li")) for page in (first, second)] == [25, 1]


def test_a_failed_run_and_an_unknown_one_say_why(site):
    run_id = site.queued()
    site.store.runs.fail(run_id, "The page answered 404.")
    assert "The page answered 404." in site.shown(f"/runs/{run_id}").text_content()
    assert "There is no run" in site.shown("/runs/nothing").text_content()


def test_markup_stays_text_on_every_page(site):
    planted = '" data-planted="1"></title></textarea><b data-planted>'
    runs = [site.finished(report_full_of(planted)), site.queued(planted)]
    for path in ("/", "/history", f"/history?q={planted}&entity={planted}", *(f"/runs/{run}" for run in runs)):
        page = site.shown(path)
        assert not page.xpath("//*[@data-planted]")
        assert "data-planted" in page.text_content()


def test_a_refused_form_gives_its_files_back_and_one_can_be_left_out(site):
    files = [("file", ("a.md", b"It opened.")), *(("evidence_files", (f"{n}.txt", b"Note %d." % n)) for n in (1, 2))]
    form = html.fromstring(site.client.post("/runs", data={"language": "?"}, files=files).text).forms[0]
    assert [label.text_content().strip() for label in form.xpath(".//li/label")] == ["a.md", "1.txt", "2.txt"]
    again = {"kept_file": form.xpath(".//input[@name='kept_file']/@value")}
    again["kept_evidence_files"] = form.xpath(".//input[@name='kept_evidence_files']/@value")[1]
    request = started(site, site.client.post("/runs", data=again))
    assert (request.case.text, [page.text for page in request.case.evidence]) == ("It opened.", ["Note 2."])


def test_kept_files_may_be_as_large_as_new_ones():
    with running_site(max_megabytes=0.1) as site:
        kept = base64.b64encode(b"It opened. " * 9_000).decode() + ":long.txt"
        response = site.client.post(
            "/runs", data={"text": "Hm.", "kept_evidence_files": kept}, files={"file": ("", b"")}
        )
        assert response.status_code == 303
        assert site.client.post("/runs", data={"text": "Hm.", "kept_file": "a:damaged.txt"}).status_code == 422


def test_a_form_sent_twice_starts_one_run_unless_it_was_changed(site):
    once = site.shown("/").forms[0].fields["once"]
    for text in ("It opened.", "It opened.", "It shut."):
        assert site.client.post("/runs", data={"once": once, "text": text}).status_code == 303
    site.client.post("/runs", data={"once": site.shown("/").forms[0].fields["once"], "text": "It opened."})
    assert [run.title for run in site.store.history.search()] == ["It opened.", "It shut.", "It opened."]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Tram line opens early\r\n\r\nIt opened in May.", "Tram line opens early"),
        (
            "Tram line opens early\r\nThe line opened in May, three months ahead of its schedule.",
            "Tram line opens early",
        ),
        ("Is the tram too dear?\n\nIt cost a lot.", "Is the tram too dear?"),
        ("The tram opened.\n\nIt cost a lot.", None),
        ("The tram opened three months ahead of its schedule, and it cost\nless than was planned.", None),
        ("4 May 2025\n\nIt opened.", None),
        ("Tram line opens early", None),
    ],
)
def test_a_pasted_headline_is_the_title(site, text, title):
    assert started(site, site.client.post("/runs", data={"text": text})).document.title == title


def test_a_picture_is_refused_in_plain_words(site):
    response = site.client.post("/runs", files={"file": ("chart.svg", SVG)})
    assert "nothing in it can be checked" in html.fromstring(response.text).xpath("string(//*[@role='alert'])")
    assert site.store.history.search() == []


@pytest.mark.slow
def test_a_bare_question_is_no_green_pass(site):
    run = site.client.post("/runs", data={"text": "Did the tram open in May?"}).headers["location"]
    site.work(run.split("/")[-1])
    for page in (site.shown(run), site.shown("/history")):
        assert "Nothing was checked" in page.text_content()
        assert not page.xpath("//*[@class='badge good']")
    assert "choose Verify" in site.shown(run).xpath("string(//*[@class='summary'])")


def test_the_top_of_the_page_says_what_to_do_without_the_command_line(site):
    nowhere = "There was nowhere to look. Give --evidence, or let a web source be searched."
    claims = [*CLAIMS[:6], CLAIMS[6] | {"reason": nowhere}]
    page = site.shown(f"/runs/{site.finished(sample_report(command='check', claims=claims, summary=nowhere))}")
    assert [step.text for step in page.xpath("//*[@class='steps']//b")] == [
        "1 correction is ready.",
        "1 claim differs from its source.",
        "2 faults were found.",
        "1 claim is disputed.",
        "1 claim lacks support.",
        "1 claim was not checked.",
        "1 warning.",
    ]
    assert "--evidence" not in page.text_content()


def test_progress_and_errors_name_files_without_their_folders(tmp_path):
    folder = tmp_path / "our desk" / "private"
    claim = Claim(**CLAIMS[1] | {"text": "Run /usr/bin/tram.", "reason": f"{folder}/a.xlsx:Costs lacks /usr/bin/tram."})
    error = "Cannot read /srv/front desk/private/c.pdf: it is gone. See docs/files.md."
    with running_site(evidence=[folder]) as site:
        run_id = site.backend.queue.submit(Case(command="check", file=str(folder / "tram.md"))).id
        site.store.events.add(run_id, Event("warning", f"Cannot read {folder}/b.pdf."))
        site.store.events.add(run_id, Event("claim", claim.text, claim, 1, 1))
        get, run = site.client.get, f"/api/v1/runs/{run_id}"
        answers = [get(f"/runs/{run_id}/progress")]
        site.store.runs.fail(run_id, error)
        answers += [get(path) for path in ("/api/v1/runs", run, f"{run}/events", f"{run}/report", f"{run}/draft")]
        answers += [get(path, headers=BROWSER) for path in ("/history", f"/runs/{run_id}", f"/runs/{run_id}/draft")]
        answers += [get(f"{run}/events", headers={"Accept": "text/event-stream"}), site.client.post(f"{run}/cancel")]
        answers += [site.client.post(f"/runs/{run_id}/recheck", data={"text": "Again."})]
        for answer in answers:
            assert re.search(r"[bc]\.pdf|tram\.md", answer.text), answer.url
            assert not {"private", "desk", tmp_path.name} & set(re.findall(r"[\w-]+", answer.text)), answer.url
        assert get(run).json()["error"] == "Cannot read c.pdf: it is gone. See docs/files.md."
        assert get(f"{run}/events").json()[1]["claim"]["reason"] == "a.xlsx:Costs lacks /usr/bin/tram."
        assert site.store.runs.summary(run_id).error == error


def test_no_path_of_the_server_leaves_it(tmp_path):
    folder = tmp_path / "our desk" / "private"
    report = sample_report(
        document={"text": "Run /usr/bin/tram first.", "path": str(folder / "tram.md")},
        claims=[CLAIMS[1] | {"span": None, "edits": [], "reason": f"{folder}/2025/a.xlsx:Costs lacks /usr/bin/tram."}],
        sources=[source("minutes", None, name=f"{folder}/2025/a.xlsx:Costs"), source("faq", None, name="faq/returns")],
        warnings=[f"Cannot read {folder}/b.pdf.", "Cannot use /srv/private/cache/x.", "It lacks private/c.pdf."],
        versions={"models": {"stance": "/srv/private/nli@1", "style": "intfloat/e5-small-v2"}},
    )
    with running_site(evidence=[folder, "private"]) as site:
        run_id = site.finished(report)
        exports = site.shown(f"/runs/{run_id}").xpath("//a[contains(@href, '/export/')]/@href")
        for path in (*exports, f"/runs/{run_id}", f"/api/v1/runs/{run_id}/report"):
            assert not {"private", "desk", tmp_path.name} & set(re.findall(r"[\w-]+", site.client.get(path).text)), path
        given = Report.model_validate(site.client.get(f"/runs/{run_id}/export/json").json())
    assert [one.name for one in given.sources] == ["a.xlsx:Costs", "faq/returns"]
    assert (given.claims[0].reason, given.document.text) == ("a.xlsx:Costs lacks /usr/bin/tram.", report.document.text)
    assert given.versions.models["style"] == "intfloat/e5-small-v2"
