import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.web import running_site

expect.set_options(timeout=30_000)


@pytest.fixture
def site():
    with running_site() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started
