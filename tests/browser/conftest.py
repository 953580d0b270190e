import pytest
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.browser.party import QUIET_FLAGS, Party

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=programs.chromium(), args=QUIET_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def party(browser, server):
    """Browsers around a server. A script error or a breach of the content policy fails the test."""
    with Party(browser, server) as friends:
        yield friends
