from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from playwright.sync_api import expect

from factaudit.render import render
from factaudit.report import Report
from factaudit.text.prose import prose_of
from tests.support.browser import PHONE, chromium, fits_the_screen, serious_faults, tab
from tests.support.reports import TEXT, report_full_of, sample_report


def tree(report):
    return html.fromstring(render(report, "html"))


def words_of(element):
    for tag in element.xpath(".//a[contains(@class, 'tag')]"):
        tag.drop_tree()
    return element.text_content().replace("\u2060", "")


def test_the_text_reads_as_a_document():
    (document,) = tree(sample_report()).find_class("document")
    assert [child.tag for child in document] == ["h2", "p", "p", "h3", "ul", "blockquote", "p"]
    assert "fares will obviously fall, according to the fare plan." in words_of(document)
    assert [mark.text for mark in document.find_class("inaccurate")] == ["The line cost $240 million"]


def test_a_table_and_a_separate_headline():
    text = "| Stop | Riders |\n|---|---|\n| Gull Point | 300 |\n"
    claims = [{"id": "h", "text": "Trams are full", "verdict": "false"}]
    page = tree(Report(id="1", command="audit", document={"text": text, "title": "Trams are full"}, claims=claims))
    assert [cell.text for cell in page.xpath("//article//th | //article//td")] == [
        "Stop",
        "Riders",
        "Gull Point",
        "300",
    ]
    assert page.xpath("//article/h2/mark/text()") == ["Trams are full"]


def outline_of(text, format="markdown"):
    (document,) = tree(Report(id="1", command="check", document={"text": text, "format": format})).find_class(
        "document"
    )
    return " ".join(element.tag + element.get("start", "") for element in document.iter() if element.tag != "div")


def test_headings_keep_their_levels_and_lists_their_numbers_and_depth():
    text = "## One\n\n### Two\n\n3. Rye\n   - Dark\n     - Black\n   - Light\n4. Oats\n\n- Mill\n"
    assert outline_of(text) == "article h3 h4 ol3 li ul li ul li li li ul li"


def test_two_tables_stay_two_and_each_has_its_header():
    table = "| Stop | Riders |\n|---|---|\n| Gull Point | 300 |\n"
    assert outline_of(f"{table}\n{table}") == "article" + " table tr th th tr td td" * 2


def test_extracted_text_keeps_a_heading_above_a_list_or_a_table():
    text = "Grains\n\n- Rye\n\n- Oats\n\nSales\n\nGrain | Sacks\n\nRye | 40"
    assert outline_of(text, "docx") == "article h3 ul li li h3 table tr th th tr td td"


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, len(TEXT))).map(sorted), max_size=8))
def test_marks_lose_no_word_and_every_note_gets_its_number_however_spans_overlap(spans):
    claims = [{"id": str(number), "text": "x", "span": span} for number, span in enumerate(spans)]
    report = Report(id="1", command="check", document={"text": TEXT}, claims=claims)
    (document,) = tree(report).find_class("document")
    assert len(document.find_class("tag")) == len(spans)
    assert "".join(words_of(document).split()) == "".join(prose_of(report.document).text.split())


def test_a_correction_is_a_diff_of_whole_figures():
    (mend,) = tree(sample_report()).find_class("mend")
    assert (mend.findtext(".//del"), mend.findtext(".//ins")) == ("240", "310")


def test_copies_of_one_report_bear_a_pillar_once():
    report = sample_report()
    report.claims[0].evidence.append(report.claims[0].evidence[1].model_copy(update={"source": "copy"}))
    (picture,) = tree(report).find_class("pillars")
    assert len(picture.xpath("ul/li")) == 3
    assert sorted(picture.xpath(".//path/@class")) == ["refutes"] * 3 + ["supports"] * 3


def test_score_marks_the_words_that_drove_a_factor():
    page = tree(sample_report(command="score", verdict=None, claims=[], findings=[]))
    assert page.xpath("//article//mark/text()") == ["the finest thing"]
    assert "do not show whether it is true" in page.text_content()


@pytest.mark.parametrize("planted", ['" data-planted="1"></title></script></style><b data-planted>', "javascript:1//"])
def test_markup_stays_text_and_links_lead_only_to_the_web(planted):
    page = tree(report_full_of(planted))
    assert not page.xpath("//*[@data-planted]")
    assert len(page.xpath("//script")) == 1
    assert all(target.startswith("#") for target in page.xpath("//a/@href"))
    assert planted in page.findtext(".//title")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def address(tmp_path):
    (tmp_path / "report.html").write_text(render(sample_report(truth=34), "html"), encoding="utf-8")
    return (tmp_path / "report.html").as_uri()


@pytest.mark.slow
def test_the_file_loads_nothing_and_a_click_shows_the_evidence(browser, address):
    with tab(browser) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        expect(page.locator(".note[open]")).to_contain_text("The final cost of the line")
        page.click("mark.disputed")
        expect(page.locator(".note[open]")).to_contain_text("ten minutes apart")
        expect(page.get_by_text("Peak trams are ten minutes apart.")).to_be_in_viewport()
        assert requests == [address]


@pytest.mark.slow
def test_by_keyboard(browser, address):
    with tab(browser) as page:
        page.goto(address)
        page.get_by_label("Problems only").check()
        page.keyboard.press("j")
        expect(page.locator(".note[open] summary")).to_contain_text("scrap the night bus")
        expect(page.locator(".note[open] summary")).to_be_focused()
        page.keyboard.press("Escape")
        expect(page.get_by_label("Note 5: false")).to_be_focused()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".note[open] summary")).to_contain_text("every six minutes")


@pytest.mark.slow
def test_without_javascript(browser, address):
    with tab(browser, java_script_enabled=False) as page:
        page.goto(address)
        page.get_by_label("Note 5: false").click()
        expect(page.get_by_text("Members voted 9 to 2")).to_be_in_viewport()


@pytest.mark.slow
def test_on_a_phone_the_note_rises_over_the_text(browser, address):
    with tab(browser, viewport=PHONE, color_scheme="dark") as page:
        page.goto(address)
        assert fits_the_screen(page)
        assert serious_faults(page) == []
        page.click("mark.false")
        expect(page.get_by_text("Members voted 9 to 2")).to_be_in_viewport()
        expect(page.get_by_label("Note 5: false")).to_be_in_viewport()


@pytest.mark.slow
def test_print_shows_every_note(browser, address):
    with tab(browser) as page:
        page.goto(address)
        assert serious_faults(page) == []
        page.get_by_label("Problems only").check()
        page.emulate_media(media="print")
        boxes = [note.bounding_box() for note in page.locator(".note > div").all()]
        assert len(boxes) == 10
        assert all(0 < upper["height"] < lower["y"] - upper["y"] for upper, lower in pairwise(boxes))
