"""Input that a seat has not sent yet, kept over a reload and a restart."""

from pathlib import Path

from nicegui import ui

from tischrunde.campaign.seats.drafts import Drafts
from tischrunde.web.kit.sources import source_of
from tischrunde.web.session import PageSession

SCRIPT = Path(__file__).with_suffix(".js")
TYPING_PAUSE_MS = 300
"""The `debounce` of a field whose text is a draft, so that not each letter waits for the disk."""


def drafts_of(session: PageSession) -> Drafts:
    return Drafts(session.campaign.store, session.seat.id)


def keep_typed_text(container: ui.element, key: str) -> None:
    """Have the browser keep the container's text fields over a reload, also with the server down.

    The text is typed again into the next container with this key.
    """
    container.props["data-keep"] = key
    script = f"{source_of(SCRIPT)}\nrestoreTyped({container.id});"
    _unawaited = container.client.run_javascript(script)
