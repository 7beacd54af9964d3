"""What the game master is told about the phones, from one start and one network to the next."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from tischrunde.i18n import Refusal
from tischrunde.web.address import Address, Way
from tischrunde.web.hosting.control import Hosting, Trouble
from tischrunde.web.hosting.memory import FILE_NAME
from tischrunde.web.hosting.networks import Network

HOME, CAFE, VPN = (Network(host, "wlan0") for host in ("10.0.0.7", "10.9.9.9", "100.64.0.7"))
TUNNEL = "https://table.example.org"


@pytest.fixture
def found(monkeypatch):
    """The computer's networks, for the test to change."""
    networks = [HOME]
    monkeypatch.setattr("tischrunde.web.hosting.control.find_networks", lambda: tuple(networks))
    monkeypatch.setattr("tischrunde.web.hosting.control.WATCH_SECONDS", 0)
    monkeypatch.setattr("tischrunde.web.hosting.control.bid_farewell", AsyncMock())
    return networks


@pytest.fixture
def start(tmp_path, found):
    def start(port=8470):
        hosting = Hosting(Address(port), tmp_path)
        hosting.listener = Mock(listen=AsyncMock())
        return hosting

    return start


def notice_change(hosting):
    async def watch():
        watching = asyncio.create_task(hosting.watch_networks())
        stop = hosting.subscribers.add(watching.cancel)
        await asyncio.wait([watching], timeout=30)
        stop()

    asyncio.run(watch())


def test_each_start_is_this_computer_alone_and_recalls_the_phones(start):
    first = start()
    assert first.trouble is None
    asyncio.run(first.let_phones_in())
    asyncio.run(first.set_proxy_url(TUNNEL))
    assert first.trouble is None

    second = start()
    assert second.address == Address(8470)
    assert (second.trouble, second.remembered.proxy_url) == (Trouble.NOT_LET_IN, TUNNEL)
    asyncio.run(second.let_phones_in())
    assert second.trouble is None
    asyncio.run(second.shut_phones_out())
    assert (second.trouble, start().trouble) == (None, None)


@pytest.mark.parametrize(("network", "port"), [(CAFE, 8470), (HOME, 8471)])
def test_another_address_than_last_time_is_pointed_out_once(start, found, network, port):
    asyncio.run(start().let_phones_in())
    found[:] = [network]
    asyncio.run((hosting := start(port)).let_phones_in())
    assert hosting.trouble == Trouble.MOVED
    hosting.acknowledge_trouble()
    assert hosting.trouble is None


def test_the_address_follows_the_network(start, found):
    asyncio.run((hosting := start()).let_phones_in())
    for networks, trouble, host in [
        ([], Trouble.NO_NETWORK, "127.0.0.1"),
        ([HOME], None, HOME.host),
        ([HOME, VPN], None, HOME.host),
        ([CAFE], Trouble.MOVED, CAFE.host),
    ]:
        found[:] = networks
        notice_change(hosting)
        assert (hosting.trouble, hosting.address.public_url) == (trouble, f"http://{host}:8470")


def test_a_chosen_address_holds_while_it_is_there_also_at_the_next_start(start, found):
    found.append(VPN)
    asyncio.run((hosting := start()).let_phones_in())
    hosting.choose(chosen := f"http://{VPN.host}:8470")
    assert hosting.address.public_url == chosen

    asyncio.run((hosting := start()).let_phones_in())
    assert hosting.address.public_url == chosen
    found.remove(VPN)
    notice_change(hosting)
    assert hosting.trouble == Trouble.MOVED
    assert hosting.address.public_url == f"http://{HOME.host}:8470"


def test_a_port_that_cannot_be_opened_leaves_phones_out(start):
    hosting = start()
    hosting.listener.listen.side_effect = Refusal("port-in-use", "Taken.")
    with pytest.raises(Refusal):
        asyncio.run(hosting.let_phones_in())
    assert (hosting.address, hosting.trouble) == (Address(8470), None)


@pytest.mark.parametrize("content", [b"", b"\xff{", b'{"lan_url": 7}', b"[]"])
def test_a_damaged_memory_counts_as_none(start, tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    assert start().trouble is None


@pytest.mark.parametrize(
    ("client", "server", "host", "way", "stays"),
    [
        ("127.0.0.1", "127.0.0.1", "localhost:8470", Way.THIS_COMPUTER, True),
        ("10.0.0.7", "10.0.0.7", "10.0.0.7:8470", Way.THIS_COMPUTER, False),
        ("10.0.0.8", "10.0.0.7", "10.0.0.7:8470", Way.LAN, False),
        ("10.0.0.8", "10.0.0.7", "localhost", Way.LAN, False),
        ("127.0.0.1", "127.0.0.1", "table.example.org", Way.PROXY, False),
    ],
)
def test_which_way_a_request_came_and_whether_it_outlasts_closing(client, server, host, way, stays):
    scope = {"client": (client, 1), "server": (server, 8470), "headers": [(b"host", host.encode())]}
    wide_open = Address(8470, lan=True, proxy_url=TUNNEL)
    assert (wide_open.way_of(scope), wide_open.admits(scope)) == (way, True)
    assert Address(8470).admits(scope) == stays
