"""The table ends without a traceback, whatever is still being asked of it."""

import asyncio
import json
import logging
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from nicegui import background_tasks

from tests.browser.conftest import Server
from tests.guards.served import POLLING
from tischrunde.web.guard.logs import drop_false_alarms

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl-C as a signal.")


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    running.start()
    yield running
    running.kill()


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=30))


def get(server, path):
    with connect(server) as connection:
        connection.request("GET", path)
        return connection.getresponse().read()


def end(server):
    get(server, "/favicon.ico")  # What was sent before this has arrived.
    server.interrupt()
    assert server.wait() == 0
    assert "Traceback" not in server.output
    assert server.output.endswith("Everything is saved.\n")


def test_a_waiting_poll_is_answered(server):
    poll = f"{POLLING}&sid={json.loads(get(server, POLLING)[1:])['sid']}"
    ping, goodbye = b"2", b"1"
    assert get(server, poll) == ping  # Without an answer to it, the next poll gets nothing.
    with connect(server) as waiting:
        waiting.request("GET", poll)
        end(server)
        assert waiting.getresponse().read() == goodbye
    assert "ERROR" not in server.output


def test_a_request_that_stalls_halfway_is_cut_off(server):
    with connect(server) as stalled:
        stalled.request("POST", POLLING, b"4", {"Content-Length": "100"})
        end(server)


def test_a_task_that_ends_at_the_second_asking_is_no_error(caplog, monkeypatch):
    async def busy():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def shut_down():
        task = asyncio.create_task(busy())
        monkeypatch.setattr(background_tasks, "running_tasks", running := {task})
        task.add_done_callback(running.discard)
        await asyncio.sleep(0)
        await background_tasks.teardown()
        return task

    monkeypatch.setattr(logging.getLogger("nicegui"), "filters", [])
    drop_false_alarms()
    assert asyncio.run(shut_down()).cancelled()
    assert not caplog.records
