"""The system's Chromium, for the tests of one file."""

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser(program):
    """The headless shell comes first: it opens a page for a quarter of the work."""
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # Repainting part of a tile leaves specks, so that equal pictures would differ.
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-partial-raster"]
        )
        yield browser
        browser.close()
