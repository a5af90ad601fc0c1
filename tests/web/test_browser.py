from pathlib import Path

import pytest
from playwright.sync_api import expect

from factaudit.run import Event
from tests.support.browser import DESKTOP, PHONE, chromium, fits_the_screen, serious_faults, tab
from tests.support.reports import TEXT, sample_report
from tests.support.web import running_site

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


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
        page.goto(f"{site.url}/runs/{site.finished(sample_report())}")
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
    site.finished(sample_report())
    done, waiting = site.finished(sample_report()), site.queued()
    for event in (
        Event("stage", "research"),
        Event("warning", "Slow."),
        Event("claim", "", sample_report().claims[1], 1, 7),
    ):
        site.store.events.add(waiting, event)
    with tab(browser, viewport=viewport, color_scheme=scheme) as page:
        for path in ("/", "/history", f"/runs/{done}", f"/runs/{waiting}", "/nowhere"):
            page.goto(site.url + path)
            assert fits_the_screen(page), path
            assert serious_faults(page) == [], path
