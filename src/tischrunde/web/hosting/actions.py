"""What the game master's buttons do to the hosting, wherever they are drawn."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from tischrunde.i18n import Refusal, _
from tischrunde.web.hosting.control import Trouble
from tischrunde.web.kit import confirm
from tischrunde.web.session import PageSession

TROUBLES = {
    Trouble.NOT_LET_IN: _("Your players’ phones cannot reach the table yet."),
    Trouble.NO_NETWORK: _("This computer has lost its network. Phones return once it is back."),
    Trouble.MOVED: _("The table has a new address. Your players scan the QR code again."),
}


def watch(session: PageSession, draw: Callable[[], None]) -> None:
    """Call `draw` now and whenever the hosting changes, until the open container is gone."""
    owner = ui.context.slot.parent
    stop: list[Callable[[], None]] = []

    def unsubscribe() -> None:
        if stop:
            stop.pop()()

    def redraw() -> None:
        if owner.is_deleted:
            unsubscribe()
        else:
            draw()

    stop.append(session.hosting.subscribers.add(redraw))
    owner.client.on_delete(unsubscribe)
    draw()


def let_phones_in(session: PageSession) -> None:
    _start(session, session.hosting.let_phones_in)


def narrow(session: PageSession, change: Callable[[], Awaitable[None]], **fields: Any) -> None:
    """Make a change to these `fields` of the address. It asks first if it shuts this page out."""
    if replace(session.hosting.address, **fields).admits(ui.context.client.request.scope):
        _start(session, change)
    else:
        loss = _("That shuts out this device too. Only the table’s computer can let it in again.")
        confirm(
            session.say,
            loss,
            _("Shut it out"),
            partial(_start, session, change),
            rather=_("Leave it"),
        )


def _start(session: PageSession, change: Callable[[], Awaitable[None]]) -> None:
    async def run() -> None:
        try:
            await change()
        except Refusal as refusal:
            session.refuse(refusal)

    if session.attempt(session.seat.require_game_master):
        _unawaited = background_tasks.create(run(), name="change the hosting")
