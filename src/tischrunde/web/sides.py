"""The game master's tool that adds or renames a side."""

from tischrunde.i18n import _
from tischrunde.tabletop.game_master.sides import ATTITUDE_WORDS, NameSide
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def _name_side(session: PageSession) -> None:
    def command() -> NameSide:
        old = session.view.sides.get(side() or "")
        return NameSide(name() or session.say(old or ""), side(), attitude())

    form = Form(session, _("Add or rename a side"))
    side = form.optional(_("Side"), session.view.sides, none=_("A new side"))
    name = form.text(_("Name"))
    attitude = form.optional(_("Towards the party"), ATTITUDE_WORDS, none=_("as it is"))
    form.note(
        _("A new side is hostile unless you say otherwise, and joins at the next initiative.")
    )
    form.submit(_("Name the side"), command)


SIDES = Tool(_("Add or rename a side"), "flag", _name_side)
