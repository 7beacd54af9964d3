"""The game master's tool for sides."""

from tischrunde.tabletop.sides import NameSide
from tischrunde.web.form import Form
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool
from tischrunde.wording import Wordable, _


def _name_side(sitting: Sitting) -> None:
    form = Form(sitting, _("Add or rename a side"))
    options: dict[str | None, Wordable] = {None: _("A new side")}
    options.update(sitting.view.sides.items())
    side, name = form.one_of(_("Side"), options), form.text(_("Name"))
    form.note(_("Each side is the enemy of all others. A new one joins at the next initiative."))
    form.submit(_("Name the side"), lambda: NameSide(name(), side()))


SIDES = Tool(_("Add or rename a side"), "flag", _name_side)
