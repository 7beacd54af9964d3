"""A real server and browser. A stack trace in one or an error in the other fails the test."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import connected

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_BROWSER = "No Chromium or Chrome found. Put one on PATH, or name it in TISCHRUNDE_BROWSER."
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1360, "height": 820}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
LOCALES = {"de": "de-DE", "en": "en-GB"}
PATIENCE_SECONDS = 30


class Server:
    """`tischrunde serve` with its own data folder. A restart keeps the folder and the port."""

    def __init__(self, folder, options=(), program="tischrunde", launcher=()):
        self._options, self._program, self._launcher = options, program, launcher
        self.data = folder / "data"
        self.port = 0
        self._log = folder / "server.log"
        self._process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        options = [
            "--data",
            str(self.data),
            "--port",
            str(self.port),
            "--no-browser",
            "--seed",
            "1",
            *self._options,
        ]
        # NiceGUI behaves differently when it believes that it runs inside pytest.
        environment = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
        with self._log.open("ab") as log:
            earlier = len(self.output)
            self._process = subprocess.Popen(
                [*self._launcher, sys.executable, "-m", self._program, "serve", *options],
                stdout=log,
                stderr=log,
                env=environment,
                cwd=Path(__file__).parents[2],
            )
        deadline = time.monotonic() + 2 * PATIENCE_SECONDS
        while not (link := re.search(r"http://[\d.]+:(\d+)/host/\S+(?=\s)", self.output[earlier:])):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                pytest.fail(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.host_link, self.port = link[0], int(link[1])

    def wait(self):
        """Its exit status, once it has ended by itself."""
        return self._process.wait(PATIENCE_SECONDS)

    def interrupt(self):
        """Like Ctrl-C."""
        self._process.send_signal(signal.SIGINT)

    def kill(self):
        """Without warning, like a power cut."""
        self._process.kill()
        self._process.wait()


def find_browser():
    named = os.environ.get("TISCHRUNDE_BROWSER")
    return next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)


@pytest.fixture(scope="package")
def browser():
    if (path := find_browser()) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def new_profile(browser, pytestconfig):
    """Makes browser profiles that last as long as the test."""
    profiles = []

    def new_profile(**options):
        profiles.append(profile := browser.new_context(**options))
        profile.set_default_timeout(PATIENCE_SECONDS * 1000)
        if lag := pytestconfig.getoption("lag"):
            script = Path(__file__).with_name("lag.js").read_text(encoding="utf-8")
            profile.add_init_script(f"({script})({lag})")
        return profile

    yield new_profile
    for profile in profiles:
        profile.close()


@pytest.fixture
def prepared():
    """A module overrides this to put a campaign into the data folder before the server starts."""


@pytest.fixture
def serve_options():
    """A test overrides this to add to the server's command line."""
    return ()


@pytest.fixture
def program():
    """A module overrides this to run the server from another module."""
    return "tischrunde"


@pytest.fixture
def server(browser, tmp_path, prepared, serve_options, program):
    running = Server(tmp_path, serve_options, program)
    running.start()
    yield running
    running.kill()
    assert not re.search(r'File ".+", line \d+', running.output), running.output


@pytest.fixture
def open_page(server, new_profile):
    errors = []

    def note_error(message):
        # Failed requests are expected while a test keeps the server down.
        offline = re.search("Failed to load resource|WebSocket", message.text)
        if message.type == "error" and not offline:
            errors.append(message.text)

    def note_request(request):
        if not request.url.startswith((server.url, "data:", "blob:")):
            errors.append(f"A request left the table: {request.url}")

    def opener(device, url, language):
        page = new_profile(**device, locale=LOCALES[language]).new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note_error)
        page.on("request", note_request)
        if url:
            page.goto(url)
            connected(page)
        return page

    yield opener
    assert not errors


@pytest.fixture
def desktop(open_page):
    """`desktop(url, language)` opens a page of 1360 px in a browser profile of its own."""
    return lambda url=None, language="de": open_page(DESKTOP, url, language)


@pytest.fixture
def phone(open_page):
    """`phone(url, language)` opens a touch screen of 390 px in a browser profile of its own."""
    return lambda url=None, language="de": open_page(PHONE, url, language)
