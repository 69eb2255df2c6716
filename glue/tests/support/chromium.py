"""Launches a Chromium that resolves only loopback hosts: SLOTKEEPER_TEST_BROWSER, or the one on PATH."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def launch_chromium():
    # The headless shell renders no browser window, which halves the tests' run time.
    default_executable = shutil.which("chromium-headless-shell") or "chromium"
    path = shutil.which(os.environ.get("SLOTKEEPER_TEST_BROWSER", default_executable))
    assert path, "Chromium is missing. scripts/install_browser.sh installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()
