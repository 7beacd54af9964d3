"""A real server, and windows of one engine. A stack trace or a script's error fails the test."""

import os
import re
import shutil
import socket
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.browser.conftest import Server
from tests.other_browsers import firefox, webkit
from tests.other_browsers.page import Page

ENGINES = {
    # How to open a window, the programs that may serve, and what to say without one.
    "webkit": (webkit.window, ["WebKitWebDriver"], "Install webkit2gtk-driver and xvfb."),
    "firefox": (firefox.window, ["firefox-esr", "firefox"], "Put Firefox on PATH."),
}


@pytest.fixture(params=ENGINES)
def engine(request):
    window, names, advice = ENGINES[request.param]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None or (request.param == "webkit" and not shutil.which("Xvfb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {request.param}. {advice}")
    return window, program


@pytest.fixture
def server(engine, tmp_path):
    running = Server(tmp_path, program="tests.other_browsers.watched_table")
    running.start()
    yield running
    running.kill()
    assert not re.search(r'File ".+", line \d+', running.output), running.output


@pytest.fixture
def open_page(engine, server, tmp_path):
    """`open_page(device, url)` starts a browser with a profile of its own.

    Whatever it sends beyond this computer goes to a proxy's port where nothing listens.
    """
    (window, program), pages = engine, []
    with ExitStack() as windows, socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))

        def opener(device, url):
            size, folder = device["viewport"], Path(tempfile.mkdtemp(dir=tmp_path))
            opened = window(program, size, folder, dead_proxy.getsockname()[1])
            pages.append(page := Page(windows.enter_context(opened)))
            page.until("(w, h) => innerWidth === w && innerHeight === h", *size.values())
            page.window.goto(url)
            return page

        yield opener
        assert not [error for page in pages for error in page.errors]
