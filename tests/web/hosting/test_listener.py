"""The listener on a real loop. 127.0.0.2 stands for another of the computer's addresses."""

import asyncio
import socket
import struct
import sys
from contextlib import ExitStack

import pytest
from starlette.responses import PlainTextResponse

from tischrunde.i18n import Refusal
from tischrunde.web.hosting.listener import Listener
from tischrunde.web.hosting.ports import open_port

OWN, OTHER = "127.0.0.1", "127.0.0.2"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs a second loopback address.")


def run(scenario, **options):
    """Runs `scenario(listener, port)` on the loop that the listener asks for."""
    listener = Listener(PlainTextResponse("here"), **options)
    listener.config.lifespan = "off"

    async def main(opened):
        serving = asyncio.create_task(listener.serve([opened]))
        while not listener.started:
            await asyncio.sleep(0.01)
        try:
            await asyncio.wait_for(scenario(listener, opened.getsockname()[1]), 30)
        finally:
            listener.should_exit = True
            await serving

    factory = listener.config.get_loop_factory()
    with open_port(0, lan=False) as opened, asyncio.Runner(loop_factory=factory) as runner:
        runner.run(main(opened))


async def answers(connection):
    reader, writer = connection
    writer.write(b"GET / HTTP/1.1\r\nHost: table\r\n\r\n")
    try:
        return bool(await reader.readuntil(b"here"))
    except (OSError, asyncio.IncompleteReadError):
        return False


async def reachable(host, port):
    try:
        connection = await asyncio.open_connection(host, port)
    except OSError:
        return False
    try:
        return await answers(connection)
    finally:
        connection[1].close()


@pytest.mark.parametrize("windows", sorted({sys.platform == "win32", True}))
@pytest.mark.skipif(sys.platform == "darwin", reason="It needs a second loopback address.")
def test_others_come_in_and_go_out_while_this_computer_stays_connected(windows):
    async def scenario(listener, port):
        own = await asyncio.open_connection(OWN, port)
        for _round in range(2):
            assert (await answers(own), await reachable(OTHER, port)) == (True, False)
            await listener.listen(port, lan=True)
            guest = await asyncio.open_connection(OTHER, port)
            assert await answers(guest)
            await listener.listen(port, lan=False)
            listener.hang_up(lambda scope: scope["server"][0] == OTHER)
            assert (await answers(guest), await reachable(OWN, port)) == (False, True)

    run(scenario, windows=windows)


@on_linux
def test_a_port_that_another_program_has_elsewhere_leaves_the_table_as_it_was():
    async def scenario(listener, port):
        with socket.create_server((OTHER, port)), pytest.raises(Refusal, match="is in use"):
            await listener.listen(port, lan=True)
        assert await reachable(OWN, port)

    run(scenario)


def test_on_windows_aborted_connections_meet_a_loop_that_survives_them():
    async def scenario(_listener, port):
        assert isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        at_once = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        for _attempt in range(20):
            with socket.create_connection((OWN, port)) as aborted:
                aborted.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        assert await reachable(OWN, port)

    run(scenario, windows=True)


def test_on_windows_connections_beyond_what_select_takes_are_dropped(monkeypatch):
    monkeypatch.setattr("tischrunde.web.hosting.listener.MAX_SELECTED", 3)

    async def scenario(listener, port):
        with ExitStack() as held:
            for _idle in range(3):
                held.enter_context(socket.create_connection((OWN, port)))
            assert not await reachable(OWN, port)
        while listener.server_state.connections:
            await asyncio.sleep(0.01)
        assert await reachable(OWN, port)

    run(scenario, windows=True)
