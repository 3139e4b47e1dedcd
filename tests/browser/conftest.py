import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import DASHBOARD, QUIET, chromium_path, serving
from tests.support import ROOT

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    path = chromium_path()
    if not path:
        reason = "no Chromium on PATH: install it, or set CHROMIUM to its program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def server(browser):
    with serving(DASHBOARD, ROOT) as running:
        yield running.address


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context.new_page()
