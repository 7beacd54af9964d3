"""The nginx recipe of the hosting page with the table down. tests/browser plays through it."""

import socket

import httpx2

from tests.docs.nginx import NAME, needs_nginx, nginx

TOKEN = "a-seats-secret-token"


@needs_nginx
def test_no_link_reaches_a_log(tmp_path):
    client = httpx2.Client(headers={"Host": NAME}, verify=False, trust_env=False)
    with client, socket.socket() as table:  # It holds the port and accepts nothing.
        table.bind(("127.0.0.1", 0))
        with nginx(tmp_path, table.getsockname()[1]) as (plain, secure):
            assert client.get(f"https://127.0.0.1:{secure}/t/{TOKEN}").status_code == 502
            assert client.get(f"http://127.0.0.1:{plain}/t/{TOKEN}").status_code == 301
    assert TOKEN not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
