"""Foreign sites and names. Every request goes to loopback; only its headers say otherwise."""

import socket as sockets

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.guards.served import POLLING, PROXY, SOCKET, bearer, socket

OWN = sockets.gethostname().partition(".")[0]
PATHS = ("/", "/api/pending", POLLING)


def statuses(served, headers):
    headers = headers | bearer(served.tokens["owner"])
    return {served.http.get(path, headers=headers).status_code for path in PATHS}


@pytest.mark.parametrize(
    "host", ["localhost:8470", "192.168.1.20:8470", "[::1]:80", OWN.upper(), f"{OWN}.local:8470"]
)
def test_the_tables_own_names_work(served, host):
    assert statuses(served, {"Host": host, "Origin": f"http://{host.lower()}"}) == {200}


@pytest.mark.parametrize("host", ["table.example.org", "127.0.0.1:8470"])
def test_the_proxy_works_whether_or_not_it_passes_the_name_on(served, host):
    assert statuses(served, {"Host": host, "Origin": PROXY}) == {200}


@pytest.mark.parametrize(
    "host", ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test", f"{OWN}.test", "a@[", ""]
)
def test_foreign_names_are_refused(served, host):
    assert statuses(served, {"Host": host}) == {403}


@pytest.mark.parametrize(("language", "words"), [("en", "does not answer"), ("de", "hört nicht")])
def test_a_refused_name_says_how_to_allow_it(served, language, words):
    page = served.http.get("/", headers={"Host": "den.test:8470", "Accept-Language": language})
    assert words in page.text
    assert "http://den.test:8470" in page.text


@pytest.mark.parametrize(
    "origin", ["https://evil.test", "null", "http://127.0.0.1:1", f"{PROXY}.a"]
)
def test_foreign_origins_are_refused(served, origin):
    assert statuses(served, {"Origin": origin}) == {403}
    with pytest.raises(InvalidStatus, match="403"), socket(served, origin=origin):
        pass


def test_a_socket_opens_for_the_tables_own_pages_but_not_under_a_foreign_name(served):
    for origin in (served.server.url, PROXY):
        with socket(served, origin=origin) as opened:
            assert opened.recv(30).startswith("0{")
    with (
        sockets.create_connection(("127.0.0.1", served.server.port)) as loopback,
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://evil.test{SOCKET}", sock=loopback, origin="http://evil.test", proxy=None),
    ):
        pass


def test_another_site_may_link_to_the_table_but_not_embed_it(served):
    for use, status in {"document": 200, "iframe": 403, "image": 403, "empty": 403}.items():
        assert statuses(served, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}) == {status}


@pytest.mark.parametrize("path", [*PATHS, "/nowhere", "/favicon.ico", "/t/wrong"])
def test_every_answer_forbids_framing_sniffing_and_referrers(served, path):
    headers = served.http.get(path).headers
    assert headers["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"
