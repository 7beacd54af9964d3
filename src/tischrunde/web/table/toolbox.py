"""The list of the game master's tools."""

from functools import partial

from tischrunde.i18n import _
from tischrunde.web.bots import TOOLS as BOTS
from tischrunde.web.improvising import TOOLS as IMPROVISING
from tischrunde.web.kit import Dialog, box, button, text
from tischrunde.web.lab.dialogs import DANGER
from tischrunde.web.screens import screens_for
from tischrunde.web.seats import TOOLS as SEATS
from tischrunde.web.session import PageSession
from tischrunde.web.shop import TOOLS as SHOP_TOOLS
from tischrunde.web.table.history.correction_dialog import CORRECT
from tischrunde.web.tools import Tool


def open_toolbox(session: PageSession) -> None:
    def use(tool: Tool) -> None:
        dialog.close()
        tool.open(session)

    say = session.say
    groups = (
        (_("Rules and figures"), (DANGER, *screens_for(session.ruleset.id).tools)),
        (_("Bots"), BOTS),
        (_("Improvising"), IMPROVISING),
        (_("Time and goods"), SHOP_TOOLS),
        (_("Around the table"), (*SEATS, CORRECT)),
    )
    with Dialog(say(_("Run the game")), say) as dialog, box("toolbox"):
        for title, tools in groups:
            text(say(title), "eyebrow", "h3")
            for tool in tools:
                with button("", partial(use, tool), name=say(tool.label)):
                    text(tool.icon, "material-icons", "span")
                    text(say(tool.label), "", "span")
