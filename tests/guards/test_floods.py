"""Guessing, floods and oversized requests, and that real use stays clear of the limits."""

import asyncio
import json
from contextlib import ExitStack, suppress
from socket import create_connection

import httpx2
import pytest
from fastapi import Response
from websockets.exceptions import ConnectionClosed

from tests.guards.seated import Seated
from tests.guards.served import (
    POLLING,
    bearer,
    elements,
    live,
    new_device,
    page_id,
    socket,
    wait_for,
)
from tischrunde.campaign.journal.journal import MAX_POSTS_PER_MINUTE
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.campaign.seats import seating
from tischrunde.i18n import Refusal
from tischrunde.web.guard import rate_limits
from tischrunde.web.guard.pages import MAX_MESSAGES, MAX_PAGES
from tischrunde.web.guard.polling import WholePollsMiddleware
from tischrunde.web.lobby.codes import MAX_WRONG_TRIES, short_code
from tischrunde.web.lobby.join import MAX_NEW_SEATS


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr(RateLimiter.__init__, "__defaults__", (lambda: 0,))


def test_an_allowance_pauses_only_that_key_and_only_for_a_while():
    now = 0
    allowance = RateLimiter(2, 60, lambda: now)
    assert [allowance.spend("one") for _ in range(3)] == [True, True, False]
    assert allowance.allows("other")
    now = 60
    assert allowance.spend("one")


def test_a_guesser_is_stopped_and_locks_out_no_seat_at_the_same_address(served):
    device, token = new_device(), served.tokens["owner"]

    def status(path, token=""):
        return served.http.get(path, headers=device | bearer(token)).status_code

    assert {status("/api/view", f"wrong{n}") for n in range(MAX_WRONG_TRIES)} == {401}
    assert (status("/api/view", "wrong"), status("/t/wrong"), status("/host/wrong")) == (429,) * 3
    assert (status("/api/pending", token), status(f"/t/{token}")) == (200, 200)
    assert status(f"/join/{served.tokens['invited']}?sit=1") == 303


def test_after_many_wrong_codes_even_the_right_one_waits(served):
    device, right = new_device(), f"/j/{short_code(served.tokens['invited'])}"
    for number in range(MAX_WRONG_TRIES):
        assert served.http.get(f"/j/{number}", headers=device).status_code == 404
    assert served.http.get(right, headers=device).status_code == 429
    assert served.http.get(right, headers=new_device()).status_code == 303


def test_one_device_cannot_take_all_seats(served):
    def join(device):
        served.http.cookies.clear()
        return served.http.get(
            f"/join/{served.tokens['invited']}?sit=1", headers=device
        ).status_code

    device = new_device()
    assert [join(device) for _ in range(MAX_NEW_SEATS + 1)] == [303] * MAX_NEW_SEATS + [429]
    assert join(new_device()) == 303


def test_a_full_table_has_room_again_after_a_withdrawal(library, monkeypatch):
    table = Seated(library)
    monkeypatch.setattr(seating, "MAX_PLAYERS", 2)
    with pytest.raises(Refusal, match="seats are taken"):
        table.campaign.seating.join()
    table.campaign.seating.withdraw(table.ids["master"], table.ids["owner"])
    assert table.campaign.seating.join().is_player


def test_a_flood_of_chat_silences_only_its_seat(library, stopped_clock):
    table = Seated(library)
    for _ in range(MAX_POSTS_PER_MINUTE):
        table.campaign.journal.say(table.ids["owner"], "Hello")
    with pytest.raises(Refusal, match="too much at once"):
        table.campaign.journal.whisper(table.ids["owner"], table.ids["master"], "Hello")
    assert table.campaign.journal.say(table.ids["other player"], "Quiet!").id


@pytest.mark.parametrize(
    ("device", "path", "most"),
    [
        ("192.0.2.1", "/api/commands", rate_limits.MAX_REQUESTS),
        ("127.0.0.1", "/api/commands", rate_limits.MAX_LOCAL_REQUESTS),
        ("127.0.0.1", "/t/{}", rate_limits.MAX_PAGE_LOADS_A_MINUTE),
    ],
)
def test_a_flood_of_requests_stops_only_its_seat(library, stopped_clock, device, path, most):
    table, guard = Seated(library), rate_limits.RateLimitMiddleware(Response(), library)

    async def status(who):
        token, sent = table.tokens[who], asyncio.Queue()
        headers = [(b"authorization", f"Bearer {token}".encode())]
        scope = {"type": "http", "path": path.format(token), "headers": headers}
        await guard({**scope, "client": (device, 1)}, None, sent.put)
        return sent.get_nowait()["status"]

    async def flood():
        return [await status(who) for who in ["owner"] * (most + 1) + ["other player"]]

    assert asyncio.run(flood()) == [200] * most + [429, 200]


@pytest.mark.parametrize("kind", ["websocket", "http"])
def test_one_device_holds_only_so_many_sockets_at_once(library, kind):
    async def crowd():
        hang_up, turned_away = asyncio.Event(), asyncio.Queue()
        guard = rate_limits.RateLimitMiddleware(lambda *_socket: hang_up.wait(), library)

        async def opens(device):
            scope = {"type": kind, "path": "/_nicegui_ws/", "headers": [], "client": (device, 1)}
            held.append(asyncio.create_task(guard(scope, None, turned_away.put)))
            await asyncio.sleep(0)
            return not [turned_away.get_nowait() for _ in range(turned_away.qsize())]

        held = []
        opened = [await opens("192.0.2.1") for _ in range(rate_limits.MAX_SOCKETS + 1)]
        assert opened == [True] * rate_limits.MAX_SOCKETS + [False]
        assert await opens("192.0.2.2")
        hang_up.set()
        await asyncio.gather(*held)
        assert await opens("192.0.2.1")

    asyncio.run(crowd())


def test_closed_tabs_give_way_and_open_ones_do_not(served):
    device = new_device()

    def load():
        return served.http.get("/", headers=device)

    with ExitStack() as tabs:
        closed = load()
        with live(served, closed):
            pass
        for _ in range(MAX_PAGES):
            tabs.enter_context(live(served, load()))
        assert load().status_code == 429
        assert served.http.get(f"/t/{served.tokens['owner']}", headers=device).status_code == 200


def test_a_flood_of_taps_is_dropped_with_a_notice(served):
    page = served.http.get("/", headers=new_device())
    tap = "42" + json.dumps(["event", {"client_id": page_id(page), "id": -1}])
    with live(served, page) as opened:
        for _ in range(2 * MAX_MESSAGES + 1):
            opened.send(tap)
        wait_for(opened, "too much at once")


def test_a_poll_whose_sender_has_left_never_reaches_the_socket():
    async def poll(*messages):
        arriving, sent = asyncio.Queue(), asyncio.Queue()
        for message in messages:
            arriving.put_nowait(message)

        async def echo(_scope, receive, send):
            await send(await receive())

        scope = {"type": "http", "path": "/_nicegui_ws/socket.io/"}
        await WholePollsMiddleware(echo)(scope, arriving.get, sent.put)
        return sent.get_nowait()

    half = {"type": "http.request", "body": b"4", "more_body": True}
    assert asyncio.run(poll(half, {"type": "http.request", "body": b"0"}))["body"] == b"40"
    assert asyncio.run(poll(half, {"type": "http.disconnect"}))["status"] == 400


def test_a_browser_that_leaves_while_a_file_is_opened_causes_no_traceback(served):
    request = b"GET /favicon.ico HTTP/1.1\r\nHost: localhost\r\n\r\n"
    for _attempt in range(30):
        with create_connection(("127.0.0.1", served.server.port)) as leaving:
            leaving.sendall(request)
        assert served.http.get("/favicon.ico").status_code == 200
    assert "Traceback" not in served.server.output


def test_a_slow_phone_is_given_ten_seconds_to_answer_a_ping(served):
    with socket(served) as opened:
        assert json.loads(opened.recv(30)[1:])["pingTimeout"] == 10_000


def test_an_oversized_socket_message_ends_the_connection(served):
    with socket(served) as opened, pytest.raises(ConnectionClosed, match="1009"):
        opened.send("4" * 1_000_001)
        wait_for(opened, "no such message")


@pytest.mark.parametrize("chunked", [False, True])
def test_oversized_bodies_are_refused(served, chunked):
    def post(path, size, **headers):
        head = b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'
        body = head + b"#" * size + b"\r\n--x--\r\n"
        headers["Content-Type"] = "multipart/form-data; boundary=x"
        content = iter([body[:500_000], body[500_000:]]) if chunked else body
        return served.http.post(path, content=content, headers=headers).status_code

    def picker(path):
        page = served.http.get(path)
        found = (k for k, e in elements(page).items() if "max-file-size" in e.get("props", ()))
        return f"/_nicegui/client/{page_id(page)}/upload/{next(found)}"

    assert post("/api/commands", 1_100_000, **bearer(served.tokens["owner"])) == 413
    sid = json.loads(served.http.get(POLLING).text[1:])["sid"]
    if not chunked:  # The socket's fallback reads no body of unknown length.
        assert post(f"{POLLING}&sid={sid}", 1_100_000) == 413
    served.http.cookies.clear()
    guest = served.http.get(f"/join/{served.tokens['invited']}?sit=1").headers["location"]
    assert post(picker(guest), 1_100_000) == 413
    assert post(picker(guest), 1_000_000) == 200
    assert post(picker(f"/host/{served.tokens['host']}"), 1_100_000) == 200


def test_endless_headers_are_refused(served):
    # The server may hang up before the client has read its answer.
    with suppress(httpx2.ReadError, httpx2.WriteError):
        assert served.http.get("/", headers={"X-Long": "x" * 1_000_000}).status_code in (400, 431)
    assert served.http.get("/", headers={"X-Long": "x" * 30_000}).status_code == 200
