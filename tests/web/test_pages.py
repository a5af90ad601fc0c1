import tomllib

from lxml import html

from factaudit.judge.waivers import find_waivers
from factaudit.report import Waiver
from factaudit.text.prose import prose_of
from tests.support.reports import CLAIMS, TEXT, report_full_of, sample_report

BROWSER = {"Accept": "text/html"}
VOUCHED = {"name": "Ana Brook", "reason": 'I saw the "Gull Point" plans.'}


def shown(site, path):
    return html.fromstring(site.client.get(path, headers=BROWSER).text)


def one_claim_short_of_passing(**changes):
    return sample_report(command="check", verdict="fail", claims=[CLAIMS[0], CLAIMS[4]], findings=[], **changes)


def test_a_refused_form_keeps_what_was_typed(site):
    response = site.client.post("/runs", data={"command": "audit", "text": "My <draft>.", "url": "nowhere"})
    page = html.fromstring(response.text)
    assert response.status_code == 422
    assert "url" in page.xpath("string(//*[@role='alert'])")
    assert (page.forms[0].fields["text"].strip(), page.forms[0].fields["command"]) == ("My <draft>.", "audit")


def test_a_text_as_long_as_the_limit_fits_the_form(site):
    text = "电车开通了。\r\n" * 70_000
    response = site.client.post("/runs", data={"command": "score", "text": text}, files={"file": ("", b"")})
    assert site.store.runs.request(response.headers["location"].split("/")[-1]).case.text == text.replace("\r", "")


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
    assert "Pass" in shown(site, run).xpath("string(//h1)")
    assert site.client.get(f"{run}/export/fact-check").json()["pass"] is True
    assert site.store.runs.report(run_id).verdict == "fail"
    site.client.post(f"{run}/waivers/c5/withdraw")
    assert "Fail" in shown(site, run).xpath("string(//h1)")


def test_a_waiver_does_not_cover_for_a_service_that_failed(site):
    run = f"/runs/{site.finished(one_claim_short_of_passing(gaps=['1 citation could not be checked']))}"
    site.client.post(f"{run}/waivers/c5", data=VOUCHED)
    assert "Incomplete" in shown(site, run).xpath("string(//h1)")


def test_the_offered_setting_waives_the_claim_in_a_later_run(site):
    later = one_claim_short_of_passing()
    run = f"/runs/{site.finished(later)}"
    site.client.post(f"{run}/waivers/c5", data=VOUCHED)
    (waiver,) = tomllib.loads(shown(site, run).findtext(".//pre"))["waivers"]
    found = find_waivers(later.claims, prose_of(later.document), [Waiver(**waiver)], print)
    assert {id: one.reason for id, one in found.items()} == {"c5": VOUCHED["reason"]}


def test_a_report_leads_to_other_runs_that_mention_its_entities(site):
    earlier, later = site.finished(sample_report()), site.finished(sample_report())
    site.queued()
    (band,) = shown(site, f"/runs/{later}").xpath("//section[header/h2='Mentioned elsewhere']")
    everything, other = band.xpath(".//a/@href")
    assert other == f"/runs/{earlier}"
    assert len(shown(site, everything).xpath("//ul[@class='runs']/li")) == 2


def test_history_pages_keep_the_search(site):
    for number in range(27):
        site.queued(f"Tram {number}." if number else "Ferry.")
    first = shown(site, "/history?q=tram")
    second = shown(site, first.xpath("string(//a[@rel='next']/@href)"))
    assert [len(page.xpath("//ul[@class='runs']/li")) for page in (first, second)] == [25, 1]


def test_a_failed_run_and_an_unknown_one_say_why(site):
    run_id = site.queued()
    site.store.runs.fail(run_id, "The page answered 404.")
    assert "The page answered 404." in shown(site, f"/runs/{run_id}").text_content()
    assert "There is no run" in shown(site, "/runs/nothing").text_content()


def test_markup_stays_text_on_every_page(site):
    planted = '" data-planted="1"></title></textarea><b data-planted>'
    runs = [site.finished(report_full_of(planted)), site.queued(planted)]
    for path in ("/", "/history", f"/history?q={planted}&entity={planted}", *(f"/runs/{run}" for run in runs)):
        page = shown(site, path)
        assert not page.xpath("//*[@data-planted]")
        assert "data-planted" in page.text_content()
