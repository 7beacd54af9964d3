"""A laptop with the table and a phone, on a link of their own. Each has its own Chromium."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.browser.conftest import DESKTOP, LOCALES, PHONE, QUIET, Server, find_browser
from tests.browser.hosting.namespaces import laptop_and_phone
from tests.browser.steps import (
    connected,
    skirmish,
)


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def room(browser, tmp_path, language):
    """The laptop also has an address that looks more like home, but leads nowhere."""
    errors = []

    def page_on(host, device):
        program = host.wrap(find_browser(), tmp_path)
        own = browser.browser_type.launch(executable_path=program, args=QUIET)
        cleanup.callback(own.close)
        page = own.new_page(**device, locale=LOCALES[language])
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    def open_on_laptop(url, _language):
        master.goto(url)
        return connected(master)

    with laptop_and_phone() as (laptop, phone), ExitStack() as cleanup:
        laptop.join("10.7.0.2", router="10.7.0.3")
        phone.join("10.7.0.3", router="10.7.0.2")
        laptop.ip("link add eth0 type veth peer name eth1")
        laptop.ip("address add 192.168.56.1/24 dev eth0")
        server = Server(tmp_path, launcher=laptop.launcher)
        server.port = 8470
        server.start()
        cleanup.callback(server.kill)
        master, player = page_on(laptop, DESKTOP), page_on(phone, PHONE)
        skirmish(server, open_on_laptop)
        yield SimpleNamespace(
            laptop=laptop, phone=phone, server=server, master=master, player=player
        )
    assert not errors
    assert "Traceback" not in server.output, server.output
