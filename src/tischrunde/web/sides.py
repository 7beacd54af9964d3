"""The game master's tool that adds or renames a side."""

from tischrunde.i18n import _
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def _name_side(session: PageSession) -> None:
    form = Form(session, _("Add or rename a side"))
    side = form.optional(_("Side"), session.view.sides, none=_("A new side"))
    name = form.text(_("Name"))
    form.note(_("Each side is the enemy of all others. A new one joins at the next initiative."))
    form.submit(_("Name the side"), lambda: NameSide(name(), side()))


SIDES = Tool(_("Add or rename a side"), "flag", _name_side)
