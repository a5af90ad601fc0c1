from itertools import accumulate

from factaudit.intake import parse_pages
from factaudit.report import Page, PlaceMark, Report
from factaudit.settings import Settings
from factaudit.sources.locating import locate_evidence
from tests.support.reports import source


def viewer(site, page, quote, claim="The North sold 412 sacks."):
    """The run's id, and the address that the report's page gives for the quote."""
    evidence = [{"source": page.source_id, "quote": quote, "stance": "supports"}]
    claims = [{"id": "c1", "text": claim, "verdict": "verified", "evidence": evidence, "working": "400 + 12 = 412"}]
    sources = [source(page.source_id, page.title)]
    report = Report(id="1", command="check", document={"text": claim}, claims=claims, sources=sources)
    locate_evidence(report, {page.source_id: page})
    run_id = site.finished(report, [page])
    [link] = site.shown(f"/runs/{run_id}").xpath("//figcaption/a/@href")
    return run_id, link


def test_a_quote_is_marked_in_its_context_with_its_place_and_the_way_back(site):
    [page] = parse_pages(b"# Mill\n\nIt rained. The North sold\n412 sacks. It shut.\n", Settings(), name="a.md")
    run_id, link = viewer(site, page, quote := "It shut.")
    shown = site.shown(link)
    [mark] = shown.xpath("//mark[@id='passage']")
    assert (mark.text, "412 sacks. " in mark.getparent().text_content()) == (quote, True)
    assert shown.xpath("string(//*[@class='source-bar']/b)") == "line 4"
    assert shown.xpath("//*[@class='source-bar']/a/@href") == [f"/runs/{run_id}#note-1"]
    assert "400 + 12 = 412" in shown.text_content()

    [passage] = site.client.get(f"/api/v1/runs/{run_id}/report").json()["claims"][0]["evidence"]
    text = site.client.get(f"/api/v1/runs/{run_id}/sources/{passage['source']}").json()["text"]
    assert text[slice(*passage["span"])] == quote


def test_a_long_table_opens_at_the_cell_under_its_header_and_leads_on(site):
    rows = ["Region | Sacks", *(f"Farm {number} | {number}" for number in range(6_000))]
    rows[3_000] = "North | 412"
    starts = [0, *accumulate(len(row) + 2 for row in rows)]
    marks = [PlaceMark(start, "Sales", number, "A C") for number, start in enumerate(starts[:-1], 1)]
    _, link = viewer(site, Page(text="\n\n".join(rows), place_marks=marks), "North | 412")
    shown = site.shown(link)
    assert shown.xpath("string(//*[@class='source-bar']/b)") == "Sales!C3001"
    assert (shown.xpath("string(//*[@id='passage'])"), shown.xpath("//th/text()")) == ("412", ["Region", "Sacks"])
    seen = [shown]
    for way in ("prev", "next"):
        page = shown
        while further := page.xpath(f"string(//a[@rel='{way}']/@href)"):
            seen.append(page := site.shown(link.partition("?")[0] + further))
    assert len(seen) > 3
    assert len({row.text_content().strip() for page in seen for row in page.xpath("//tr[not(@class)]")}) == len(rows)


def test_a_sources_text_stays_text(site):
    planted = '</mark></title><b data-planted="1">x</b> <script>1</script>'
    _, link = viewer(site, Page(text=f"{planted}\n\n{planted} | {planted}", title=planted), planted, claim=planted)
    shown = site.shown(link)
    assert not shown.xpath("//*[@data-planted] | //script[not(@src)]")
    assert shown.xpath("string(//*[@id='passage'])") == planted


def test_only_a_runs_own_sources_are_shown(site):
    run_id, link = viewer(site, Page(text="It shut."), "It shut.")
    assert (
        site.client.get(
            link.replace(run_id, site.finished(Report(id="2", command="check", document={"text": "A."})))
        ).status_code
        == 404
    )
    assert site.client.get(f"/api/v1/runs/{run_id}/sources/nothing").status_code == 404
    assert "It shut." in site.shown(link.partition("?")[0] + "?quote=stale&note=gone&at=999999").text_content()
