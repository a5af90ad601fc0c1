"""A real Chromium that contacts no other host."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP = {"width": 1360, "height": 900}
PHONE = {"width": 375, "height": 740}


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@contextmanager
def tab(browser, **options):
    """A page on which a script's error, or anything that the content security policy blocks, fails the test."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(**{"viewport": DESKTOP, **options}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", note)
        yield page
    assert faults == []


def serious_faults(page):
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [
        (violation["id"], [node["html"][:150] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
