from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from isinglass.scripts.dashboard import WINDOW, chromium, serving

# Generous, since a first run also compiles the kernels. No test measures time.
PATIENCE = 90_000
REPORT_SERVER_FAULTS = """setInterval(() => {
  if (document.body?.textContent.includes("Something went wrong")) console.error("The server reported a fault");
}, 500)"""
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. Any console error, failed request or request off the machine fails the test."""
    contexts, problems = [], []

    def check_request(request):
        if urlsplit(request.url).scheme in ("http", "https") and urlsplit(request.url).hostname != "127.0.0.1":
            problems.append(f"left the machine: {request.url}")

    def open_page(url, window=WINDOW):
        contexts.append(browser.new_context(viewport=window))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", check_request)
        page.add_init_script(REPORT_SERVER_FAULTS)
        page.goto(url)
        return page

    yield open_page
    found = list(problems)
    for context in contexts:
        context.close()
    assert found == []
