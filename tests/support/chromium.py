"""The system's Chromium, headless, or its Firefox if ``TEST_BROWSER=firefox`` is set."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
NO_GPU = ["--disable-gpu"]  # an emulated one is slower than none


IS_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"


@contextmanager
def chromium():
    names = (
        ["firefox", "firefox-esr"]
        if IS_FIREFOX
        else ["chromium", "chromium-browser", "google-chrome"]
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and not os.environ.get("CI"):
        pytest.skip(f"{names[0]} is not installed")
    with sync_playwright() as playwright:
        if IS_FIREFOX:  # this channel drives an unpatched Firefox, by WebDriver BiDi
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=path,
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            yield playwright.chromium.launch(executable_path=path, args=QUIET + NO_GPU)
