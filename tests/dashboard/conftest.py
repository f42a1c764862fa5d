import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import program

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


# For one module only: while Playwright runs, its event loop is in the way of any other test's.
@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A page on which no script fails, the policy blocks nothing, and nothing is fetched from elsewhere."""
    with browser.new_context(viewport={"width": 1280, "height": 1000}, ignore_https_errors=True) as context:
        page, trouble = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and trouble.append(line.text))
        local = ("http://127.0.0.1:", "https://127.0.0.1:", "file:", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(local) or trouble.append(request.url))
        yield page
    assert not trouble
