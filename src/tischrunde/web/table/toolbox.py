"""The list of the game master's tools."""

from functools import partial

from tischrunde.i18n import _
from tischrunde.web import improvising
from tischrunde.web.bots import TOOLS as BOTS
from tischrunde.web.checks import ASK_FOR_A_CHECK
from tischrunde.web.kit import Dialog, box, button, text
from tischrunde.web.lab.dialogs import DANGER
from tischrunde.web.screens import screens_of
from tischrunde.web.seats import TOOLS as SEATS
from tischrunde.web.session import PageSession
from tischrunde.web.shop import TOOLS as SHOP_TOOLS
from tischrunde.web.table.history.correction_dialog import CORRECT
from tischrunde.web.talk.side_panel import general_tools


def open_toolbox(session: PageSession) -> None:
    say, screens = session.say, screens_of(session)
    checks = (ASK_FOR_A_CHECK,) if screens.checks else ()
    groups = (
        (_("Rules and figures"), (DANGER, *checks, *screens.tools)),
        (_("Notes and tables"), tuple(general_tools(session))),
        (_("Bots"), BOTS),
        (_("Improvising"), improvising.tools(screens)),
        (_("Time and goods"), SHOP_TOOLS if screens.shop else ()),
        (_("Around the table"), (*SEATS, CORRECT)),
    )
    with Dialog(say(_("Run the game")), say) as dialog, box("toolbox"):
        for title, tools in (group for group in groups if group[1]):
            text(say(title), "eyebrow", "h3")
            for tool in tools:
                use = partial(dialog.close_and, tool.open, session)
                with button("", use, name=say(tool.label)):
                    text(tool.icon, "material-icons", "span")
                    text(say(tool.label), "", "span")
