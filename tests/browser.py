"""Real Chromium for the tests of both pages. A test module takes what it needs:

    from tests.browser import browser, open_page, page  # noqa: F401

Without Chromium these tests are skipped, unless GM_ASSISTANT_REQUIRE_BROWSER is set, as `.ci/run` sets it.
"""

import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

REQUIRED = "GM_ASSISTANT_REQUIRE_BROWSER"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Only a failing test waits this long, and a busy machine may need it.
_PATIENCE_MS = 60_000
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Chromium calls its maker's hosts unless told not to; no name but loopback's resolves.
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


class Missing(Exception):
    """Something that browser tests need is not on this machine."""


def unavailable(reason):
    """Skips the test, or fails it where browser tests are demanded."""
    if os.environ.get(REQUIRED):
        pytest.fail(f"{reason} ({REQUIRED} is set)", pytrace=False)
    pytest.skip(reason)


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own."""
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        raise Missing('Playwright is not installed: pip install ".[test]"') from None
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, _NAMES)), None)
        if program is None and not Path(playwright.chromium.executable_path).exists():
            raise Missing("no Chromium: put one on PATH, or run `playwright install chromium`")
        with playwright.chromium.launch(executable_path=program, args=_FLAGS) as launched:
            yield launched


# One module at a time: Playwright can't be started twice in a thread, and each importer gets a fixture of its own.
@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except Missing as missing:
            unavailable(str(missing))
        yield launched


@contextmanager
def watched_page(browser, **options):
    """A page in a fresh profile. A script's error, a breach of the page's policy or a call to another site fails."""
    faults = []

    def note_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in _LOOPBACK:
            faults.append(f"asked another site for {request.url}")

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    settings = {"locale": "ru-RU", "permissions": ["clipboard-read", "clipboard-write"], **DESKTOP, **options}
    with browser.new_context(**settings) as context:
        context.set_default_timeout(_PATIENCE_MS)
        context.on("request", note_request)
        context.on("console", note_message)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        yield context.new_page()
    assert not faults


@pytest.fixture
def open_page(browser):
    """`open_page(**PHONE, color_scheme="dark")` takes the options of Playwright's `new_context`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, **options))


@pytest.fixture
def page(open_page):
    return open_page()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")
