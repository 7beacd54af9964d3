"""The server's log, which people paste into bug reports: no tokens, and no false alarms."""

import asyncio
import logging
import re

from tischrunde.campaign import Library
from tischrunde.i18n.terminal import without_controls

HIDDEN = "[token]"
LINK = re.compile(r"(/(?:t|tv|host|join|seat|pictures|files)/)[\w-]{16,}|(/[jJ]/)\w{4}-?\w{4}\b")
LAPSED = re.compile("Invalid session|Session is disconnected|Unexpected HTTP request")


class TokenHidingFormatter(logging.Formatter):
    """Hides tokens, also in tracebacks and in links that are mistyped or no longer valid."""

    def __init__(self, library: Library) -> None:
        super().__init__("%(levelname)s: %(message)s")
        self._library = library

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._library.host_token, HIDDEN)
        for campaign in tuple(self._library.campaigns.values()):
            for token in (campaign.seating.invitation, *(seat.token for seat in campaign.seats)):
                text = text.replace(token, HIDDEN)
        return without_controls(LINK.sub(rf"\1\2{HIDDEN}", text))


def hide_tokens(library: Library) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TokenHidingFormatter(library))
    logging.basicConfig(handlers=[handler], force=True)


def drop_false_alarms() -> None:
    """Keep the libraries from reporting as errors what happens on any evening."""
    # It reports as an error each poll of a page that was away for a while.
    logging.getLogger("engineio.server").addFilter(
        lambda record: not LAPSED.search(str(record.msg))
    )
    # It says in one line that it cuts requests off at the end, and then adds each one's traceback.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)
    )
    # It says this of a task that ends at the second asking, as a busy page's may.
    logging.getLogger("nicegui").addFilter(
        lambda record: not str(record.msg).startswith("Could not cancel")
    )
