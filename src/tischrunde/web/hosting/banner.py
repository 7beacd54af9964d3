"""A strip that tells the game master when the players' phones cannot reach the table."""

from functools import partial

from tischrunde.i18n import _
from tischrunde.web.hosting.actions import TROUBLES, let_phones_in, watch
from tischrunde.web.hosting.control import Trouble
from tischrunde.web.kit import Panel, button, icon_button, text
from tischrunde.web.lobby.invitation import invitation_dialog
from tischrunde.web.session import PageSession


def hosting_banner(session: PageSession) -> None:
    say, hosting = session.say, session.hosting

    def draw(trouble: Trouble) -> None:
        text(say(TROUBLES[trouble]))
        if trouble == Trouble.NOT_LET_IN:
            button(say(_("Let phones in")), partial(let_phones_in, session), "primary")
        elif trouble == Trouble.MOVED:
            button(say(_("Show the code")), partial(invitation_dialog, session), "primary")
        icon_button("close", say(_("Close")), hosting.acknowledge_trouble, "bare")

    strip = Panel(draw, "banner hosting-banner")
    strip.props["aria-live"] = "polite"
    watch(session, lambda: strip.show(hosting.trouble))
