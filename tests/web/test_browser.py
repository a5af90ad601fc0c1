from pathlib import Path

import pytest
from playwright.sync_api import expect

from factaudit.run import Event
from tests.support.browser import DESKTOP, PHONE, fits_the_screen, serious_faults, tab
from tests.support.reports import CLAIMS, TEXT, sample_report, span
from tests.support.web import running_site

pytestmark = pytest.mark.slow

TOKEN = "correct-horse-battery"
WIDE_TABLE = "|" + " Passengers |" * 8 + "\n|" + "---|" * 8 + "\n|" + " 1,200,000 |" * 8
FIGURES_FIT = "[...document.querySelectorAll('.figures')].every((one) => one.offsetWidth <= one.parentNode.offsetWidth)"


def file(name, content=b"It opened."):
    return {"name": name, "mimeType": "", "buffer": content}


@pytest.mark.parametrize("scripts", [True, False])
def test_from_pasted_text_to_mended_draft(browser, site, scripts):
    with tab(browser, java_script_enabled=scripts) as page:
        page.goto(site.url)
        page.get_by_label("Does this article’s story hold?").check()
        page.get_by_label("The text").fill(TEXT)
        page.get_by_label("Evidence files").set_input_files({"name": "a.txt", "mimeType": "", "buffer": b"It opened."})
        page.get_by_label("Thoroughness").select_option("basic")
        page.get_by_role("button", name="Start").click()
        expect(page.get_by_role("listitem")).to_contain_text("Waiting in the queue")
        run_id = page.url.split("/")[-1]
        request = site.store.runs.request(run_id)
        assert (request.case.command, request.case.text, request.case.evidence[0].text) == ("audit", TEXT, "It opened.")

        site.store.events.add(run_id, Event("stage", "research"))
        site.store.events.add(run_id, Event("claim", "", sample_report().claims[1], 1, 7))
        expect(page.locator("#progress")).to_contain_text("The line cost $240 million")
        site.store.runs.finish(run_id, sample_report())
        expect(page.locator("h1")).to_contain_text("Misleading")

        page.get_by_role("button", name="Accept correction").click()
        expect(page.get_by_text("Correction accepted.")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the mended draft").click()
        assert download.value.suggested_filename == "tram.mended.md"
        assert Path(download.value.path()).read_text(encoding="utf-8") == TEXT.replace("$240", "$310")


def test_drop_a_file_then_cancel_and_delete(browser, site):
    with tab(browser) as page:
        page.goto(site.url)
        dragged = page.evaluate_handle("new DataTransfer()")
        dragged.evaluate("(dragged) => dragged.items.add(new File(['The ferry sank.'], 'ferry.md'))")
        page.get_by_label("The text").dispatch_event("drop", {"dataTransfer": dragged})
        page.get_by_role("button", name="Start").click()
        expect(page.locator(".summary")).to_have_text("The ferry sank.")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("h1")).to_have_text("Cancelled")
        page.get_by_text("Delete", exact=True).click()
        page.get_by_role("button", name="Delete this run").click()
        expect(page.get_by_text("No run was found.")).to_be_visible()


def test_sign_in_and_waive_a_claim(browser):
    with running_site(token="correct-horse-battery") as site, tab(browser) as page:
        page.goto(f"{site.url}/runs/{site.finished(sample_report(command='check', verdict='fail'))}")
        assert serious_faults(page) == []
        page.get_by_label("Token").fill("correct-horse-battery")
        page.keyboard.press("Enter")
        page.click("mark.unverifiable")
        note = page.locator(".note[open]")
        note.get_by_text("Waive this claim").click()
        note.get_by_label("Who vouches for it").press_sequentially("Jo Kirk, jk")
        note.get_by_label("On what grounds").fill("I saw the plans.")
        page.keyboard.press("Enter")
        expect(note.locator("> summary")).to_contain_text("Waived")
        expect(note).to_contain_text("Jo Kirk, jk: I saw the plans.")
        page.get_by_role("button", name="Sign out").click()
        expect(page.locator("h1")).to_have_text("Sign in")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_every_page_fits_the_screen_and_has_no_serious_fault(browser, site, viewport, scheme):
    report = sample_report(document={"text": f"{TEXT}\n{WIDE_TABLE}"})
    earlier, waiting = site.finished(sample_report()), site.queued()
    site.end(done := site.client.post(f"/api/v1/runs/{earlier}/recheck", json={}).json()["id"], report)
    for event in (
        Event("stage", "research"),
        Event("warning", "Slow."),
        Event("claim", "", sample_report().claims[1], 1, 7),
    ):
        site.store.events.add(waiting, event)
    with tab(browser, viewport=viewport, color_scheme=scheme) as page:
        for path in ("/", "/history", f"/runs/{done}", f"/runs/{waiting}", "/nowhere"):
            page.goto(site.url + path)
            page.evaluate("document.querySelectorAll('details:not([name])').forEach((one) => (one.open = true))")
            page.evaluate("document.querySelector('.editor')?.removeAttribute('open')")
            assert fits_the_screen(page), path
            assert page.evaluate(FIGURES_FIT), path
            assert serious_faults(page) == [], path


def test_attached_files_are_listed_and_removable_and_a_double_click_starts_one_run(browser, site):
    with tab(browser) as page:
        page.goto(site.url)
        page.get_by_label("The text").fill("It opened.")
        page.get_by_label("Evidence files").set_input_files([file("a.txt"), file("b.txt")])
        page.get_by_label("Evidence files").set_input_files(file("c.txt"))
        page.get_by_role("button", name="Remove b.txt").click()
        expect(page.locator(".files li span")).to_have_text(["a.txt", "c.txt"])
        # A real second click arrives only while the first is still on its way, so the form is sent here as by both.
        page.evaluate("fetch('/runs', {method: 'POST', body: new FormData(document.forms[0])})")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("h1")).to_have_text("Checking…")
    [run] = site.store.history.search()
    assert [one.id for one in site.store.runs.request(run.id).case.evidence] == ["a.txt", "c.txt"]


@pytest.mark.parametrize("scripts", [True, False])
def test_nothing_is_lost_to_a_wrong_field_or_an_ended_sign_in(browser, scripts):
    def sign_in(token):
        page.get_by_label("Token").fill(token)
        page.get_by_role("button", name="Sign in").click()

    with running_site(token=TOKEN) as site, tab(browser, java_script_enabled=scripts) as page:
        page.goto(site.url)
        sign_in(TOKEN)
        page.get_by_label("The text").fill('One "line".\n\n<Two>.')
        page.get_by_label("Evidence files").set_input_files([file("a.txt"), file("b.txt", "Straße".encode("utf-16"))])
        page.get_by_text("Set the title").click()
        page.get_by_label("Language").fill("English!")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("form [role=alert]")).to_contain_text("language must be a code")
        page.get_by_label("Language").fill("en")
        page.get_by_label("a.txt").uncheck()
        page.get_by_label("Evidence files").set_input_files(file("c.txt"))
        page.context.clear_cookies()
        page.get_by_role("button", name="Start").click()
        sign_in("a guess")
        expect(page.locator("form [role=alert]")).to_contain_text("not this server’s token")
        sign_in(TOKEN)
        expect(page.locator("h1")).to_have_text("Checking…")
        case = site.store.runs.request(page.url.split("/")[-1]).case
    assert (case.text, [one.text for one in case.evidence]) == ('One "line".\n\n<Two>.', ["Straße", "It opened."])


def test_a_decision_survives_an_ended_sign_in(browser):
    with running_site(token=TOKEN) as site, tab(browser) as page:
        page.goto(f"{site.url}/runs/{site.finished(sample_report())}")
        for ends in (True, False):
            page.get_by_label("Token").fill(TOKEN)
            page.keyboard.press("Enter")
            if ends:
                expect(page.locator(".scripted")).to_be_attached()
                page.context.clear_cookies()
                page.get_by_role("button", name="Accept correction").click()
        expect(page.get_by_text("Correction accepted.")).to_be_visible()


def test_a_stopped_server_is_told_and_the_pages_go_on_when_it_returns(browser):
    with tab(browser) as waiting, tab(browser) as deciding:
        with running_site() as site:
            waiting.goto(f"{site.url}/runs/{(run_id := site.queued())}")
            deciding.goto(f"{site.url}/runs/{site.finished(sample_report())}")
        deciding.get_by_role("button", name="Accept correction").click()
        for page in (waiting, deciding):
            expect(page.locator("#notice")).to_contain_text("The server does not answer")
        with running_site(port=int(site.url.rpartition(":")[2])) as site:
            expect(waiting.locator("#notice")).to_be_hidden()
            site.store.runs.finish(run_id, sample_report())
            expect(waiting.locator("h1")).to_contain_text("Misleading")
            expect(deciding.get_by_text("Correction accepted.")).to_be_visible()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_decision_far_down_keeps_the_place_the_selection_and_an_unsent_edit(browser, site, viewport):
    text = "The weather held.\n\n" * 60 + TEXT
    cost = CLAIMS[1] | {
        "span": span("The line cost $240 million", text),
        "edits": [{"span": span("240", text), "replacement": "310"}],
    }
    report = sample_report(command="check", verdict="fail", document={"text": text}, claims=[cost], findings=[])
    with tab(browser, viewport=viewport) as page:
        page.goto(f"{site.url}/runs/{site.finished(report)}")
        page.get_by_text("Edit the text").click()
        page.get_by_label("The draft").fill("Half done")
        page.get_by_text("Back to the marked text").click()
        mark, note = page.locator("mark[data-selected]"), page.locator(".note[open]")
        mark.click()
        height = mark.bounding_box()["y"]
        note.get_by_role("button", name="Accept correction").click()
        expect(note.get_by_role("button", name="Undo")).to_be_focused()
        assert mark.bounding_box()["y"] == pytest.approx(height, abs=2)
        note.get_by_text("Waive this claim").click()
        note.get_by_label("Who vouches for it").fill("Jo Kirk")
        note.get_by_label("On what grounds").fill("I saw the bill.")
        height = mark.bounding_box()["y"]
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_contain_text("Pass")
        assert mark.bounding_box()["y"] == pytest.approx(height, abs=2)
        expect(note).to_be_in_viewport()
        expect(page.get_by_label("The draft")).to_have_value("Half done")
