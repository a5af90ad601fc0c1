"""The editor's whole loop in Chromium, with the real models."""

import io
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, fits_the_screen, serious_faults, tab

pytestmark = pytest.mark.slow

DRAFT = """\
Orlen ferry

The Orlen ferry carries 60 cars. The harbour café opened in 2019.

- The mayor bought a yacht in May.
- The pier is made of glass.
"""
NOTES = b"# Notes\n\nThe Orlen ferry carries 45 cars.\n\nThe pier is made of oak.\n"


def workbook():
    book = openpyxl.Workbook()
    book.active.title = "Fleet"
    for row in (["Ship", "Crew", "Cabins"], ["Skerry", 12, 30], ["Tern", 9, 18]):
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("viewport", "scripts"), [(DESKTOP, True), (PHONE, True), (DESKTOP, False)], ids=["desktop", "phone", "no scripts"]
)
def test_see_the_source_mend_add_a_source_waive_and_check_again(browser, site, viewport, scripts):
    def check_by(button):
        button.click()
        expect(page.locator("h1")).to_have_text("Checking…")
        site.work(page.url.split("/")[-1])
        if not scripts:
            page.reload()  # as the page would by itself, after some seconds
        expect(page.locator(".reading")).to_be_visible()

    def select(words):
        if scripts:
            page.keyboard.press("Escape")
            page.locator(".document").get_by_text(words).click()
        elif words not in note.inner_text():
            page.locator(".note > summary", has_text=words).first.click()

    with tab(browser, viewport=viewport, java_script_enabled=scripts) as page:
        note, changes = page.locator(".note[open]"), page.locator(".changes")
        page.goto(site.url)
        page.get_by_label("The text").fill(DRAFT + "- The Tern has 18 cabins.\n")
        files = {"notes.md": NOTES, "fleet.xlsx": workbook()}
        page.get_by_label("Evidence files").set_input_files(
            [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
        )
        check_by(page.get_by_role("button", name="Start"))
        expect(page.locator("h1")).to_contain_text("Fail")

        for words, place, marked in (("18 cabins", "Fleet!C3", "18"), ("60 cars", "line 3", "carries 45 cars")):
            select(words)
            note.get_by_role("link", name=place).click()
            expect(page.locator("#passage")).to_contain_text(marked)
            expect(page.locator("#passage")).to_be_in_viewport()
            assert not scripts or (fits_the_screen(page), serious_faults(page)) == (True, [])
            page.get_by_role("link", name="Back to the report").click()
            expect(note).to_contain_text(words)
        note.get_by_role("button", name="Accept correction").click()
        expect(note).to_contain_text("Correction accepted")

        select("bought a yacht")
        note.get_by_text("Waive this claim").click()
        note.get_by_label("Who vouches for it").fill("Ada Brack")
        note.get_by_label("On what grounds").fill("I saw the bill of sale.")
        note.get_by_role("button", name="Waive", exact=True).click()
        expect(note).to_contain_text("Ada Brack: I saw the bill of sale.")

        select("café opened")
        note.get_by_text("Add a source").click()
        note.get_by_label("The source’s text").fill("The harbour café opened its doors in 2019.")
        check_by(note.get_by_role("button", name="Add it and check again"))
        expect(changes.get_by_role("listitem").filter(has_text="café")).to_contain_text("Verified")

        select("made of glass")
        if scripts:
            note.get_by_role("button", name="Edit these words").click()
            page.keyboard.insert_text("The pier is made of oak.")
        else:
            page.get_by_text("Edit the text").click()
            editor = page.get_by_label("The draft")
            editor.fill(editor.input_value().replace("glass", "oak"))
        check_by(page.get_by_role("button", name="Check again", exact=True))
        expect(page.locator("h1")).to_contain_text("Pass")
        expect(changes.locator("ins")).to_have_text(["45", "oak"])

        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        mended = DRAFT.replace("60", "45").replace("glass", "oak")
        assert Path(download.value.path()).read_text(encoding="utf-8").startswith(mended)
        page.get_by_role("link", name="History").click()
        expect(page.locator(".runs .badge")).to_contain_text(["Pass", "Fail", "Fail"])
