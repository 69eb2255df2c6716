"""Fixtures: one Chromium process for the package, and a separate browser context for each user."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from browser.page_helpers import PHONE_VIEWPORT
from support.chromium import launch_chromium

TIMEOUT_MILLISECONDS = 20_000


# Package scope: Playwright keeps an event loop running, which would break asyncio.run in other tests.
@pytest.fixture(scope="package")
def chromium():
    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def new_page(chromium, stack):
    """A factory of pages, each in a new context at the database's time. A script error fails the test."""
    contexts, script_errors = [], []

    def record_console_error(message):
        # Chromium also logs each API error response and each blocked frame, which tests cause on purpose.
        if message.type == "error" and not any(
            text in message.text for text in ("Failed to load resource", "frame-ancestors")
        ):
            script_errors.append(message.text)

    def create_page(**options):
        context = chromium.new_context(
            **{"viewport": PHONE_VIEWPORT, "locale": "en-US", "timezone_id": "UTC"} | options
        )
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        context.clock.install(time=stack.clock.get_time())
        context.on("weberror", lambda error: script_errors.append(str(error.error)))
        context.on("console", record_console_error)
        return context.new_page()

    yield create_page
    for context in contexts:
        context.close()
    assert script_errors == []


@pytest.fixture
def venue_site_url(tmp_path):
    """The URL of a server for `tmp_path`. Its host is localhost, which is cross-site to 127.0.0.1."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()
