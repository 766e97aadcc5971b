"""A real browser for the tests of the web pages. Run as a module, it says whether there is one."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
MISSING = "no Chromium was found; run scripts/setup-browser, or name one in CASEPUNCT_BROWSER"


def find_chromium(playwright):
    """The one that the user has named, or one on the path, or Playwright's own."""
    named = os.environ.get("CASEPUNCT_BROWSER")
    names = [named] if named else [*_NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    """A headless browser. Without one, a test fails: it is never skipped."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        assert path, MISSING
        with playwright.chromium.launch(executable_path=Path(path)) as browser:
            yield browser


@contextmanager
def tab(browser):
    """A page with an empty profile. Any error in its scripts fails the test."""
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda event: errors.append(str(event.error)))
        yield context.new_page()
    assert not errors


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        sys.exit(0 if find_chromium(playwright) else 1)
