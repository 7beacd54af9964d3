"""A page's link to the server, and what the page says while it has none."""

import asyncio
import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from nicegui import Client, background_tasks, ui

from tischrunde.i18n import Language, _

HERE = Path(__file__).parent
SCRIPT = (HERE / "connection.js").read_text(encoding="utf-8")
LOADING = Template((HERE / "loading.html").read_text(encoding="utf-8"))
SETTLING_SECONDS = 0.15


def keep_connected(say: Language) -> None:
    """Take over the page's socket, and NiceGUI's notices, which have one language for all."""
    words = {
        "connecting": say(_("Connecting to the table …")),
        "silent": say(_("The table is not answering. One moment …")),
        "lost": say(_("The connection is lost. Trying again …")),
        "advice": say(
            _(
                "Is Tischrunde still running, and is this device in the same Wi-Fi? The table may "
                "have a new address: then scan the game master’s QR code again."
            )
        ),
        "dropped": say(_("Your last taps did not reach the table. Check what is missing.")),
        "tooLong": say(_("That is too much text to send at once.")),
    }
    too_old = _(
        "This browser is too old for Tischrunde. Update it, or use another device. "
        "An iPhone or iPad needs iOS 16.4 or later."
    )
    ui.add_body_html(
        LOADING.substitute(
            no_script=escape(say(_("Tischrunde needs JavaScript. Allow it for this page."))),
            connecting=json.dumps(words["connecting"]),
            too_old=json.dumps(say(too_old)),
        )
    )
    # A module runs after the socket's library has loaded, and before NiceGUI uses it.
    ui.add_body_html(f'<script type="module">({SCRIPT})({json.dumps(words)})</script>')
    _mend_after_reconnects(ui.context.client)


def _mend_after_reconnects(client: Client) -> None:
    """Send once more, as they are now, the elements whose updates a page may have missed.

    NiceGUI repeats missed updates only after the newer ones, which they thus overwrite, and it
    misses one that is just leaving.
    """
    outbox, connected_before = client.outbox, False

    async def mend(missed: set[int]) -> None:
        await asyncio.sleep(SETTLING_SECONDS)
        while outbox.messages and client.has_socket_connection:
            await asyncio.sleep(SETTLING_SECONDS)
        missed |= _updated(message for _id, _time, message in outbox.message_history)
        for key in missed & client.elements.keys():
            outbox.enqueue_update(client.elements[key])

    def connected() -> None:
        nonlocal connected_before
        if connected_before:
            _unawaited = background_tasks.create(mend(_updated(outbox.messages)), name="mend")
        connected_before = True

    client.on_connect(connected)


def _updated(messages: Iterable[tuple[str, str, Any]]) -> set[int]:
    updates = (data for _client, kind, data in messages if kind == "update")
    return {key for update in updates for key in update if isinstance(key, int)}
