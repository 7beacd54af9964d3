"""Talking to the test's own server the way a browser would."""

import itertools
import json
import re
from contextlib import contextmanager
from io import BytesIO

from PIL import Image
from websockets.sync.client import connect

PROXY = "https://table.example.org"
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
POLLING = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
_devices = itertools.count(1)


def new_device():
    """The header with which a proxy would name a sender that has used up nothing yet."""
    return {"X-Forwarded-For": f"2001:db8::{next(_devices):x}"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def quoted(tokens, text):
    return [token for token in tokens if token and token in text]


def picture(kind):
    file = BytesIO()
    Image.radial_gradient("L").resize((24, 16)).convert("RGB").save(file, kind)
    return file.getvalue()


def page_id(page):
    return re.search(r"client_id\W+([\da-f-]{36})", page.text)[1]


def elements(page):
    return json.JSONDecoder().raw_decode(page.text, page.text.index('{"0":'))[0]


def socket(served, query="", **options):
    return connect(f"ws://127.0.0.1:{served.server.port}{SOCKET}{query}", proxy=None, **options)


@contextmanager
def live(served, page):
    """Open the page's socket, and make the handshake."""
    name = page_id(page)
    query = f"&client_id={name}&implicit_handshake=true&tab_id={name}&document_id={name}"
    with socket(served, query, max_size=None, max_queue=None) as opened:
        opened.recv(30)
        opened.send("40")
        wait_for(opened, '40{"sid"')
        yield opened


def wait_for(opened, text):
    while text not in (message := opened.recv(30)):
        if message == "2":
            opened.send("3")
