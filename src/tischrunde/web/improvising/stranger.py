"""The dialog that makes a stranger from a name and three numbers."""

from typing import Any

from tischrunde.engine import FOES
from tischrunde.i18n import _
from tischrunde.tabletop.figures.bestiary import AddStranger
from tischrunde.web.form import Form
from tischrunde.web.people.adding import scene_field
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered


def add_stranger(kind: type[AddStranger[Any]], session: PageSession) -> None:
    def command() -> AddStranger[Any]:
        values: dict[str, Any] = {key: read() for key, read in numbers.items()}
        values |= {"hidden": hidden(), "secret": secret(), "unaware": unaware()}
        return kind(name(), **values, weapon=weapon(), side=side(), scene=scene())

    weapons = offered(session.view.tables.by_table()["weapons"])
    form = Form(session, _("Quick stranger"))
    name = form.text(_("Name"))
    numbers = {
        key: form.stepper(number.label, number.usual, least=number.least, most=number.most)
        for key, number in kind.numbers.items()
    }
    weapon = form.optional(_("Weapon"), weapons, none=_("bare hands"))
    side = form.one_of(_("On which side?"), session.view.sides, FOES)
    scene = scene_field(form, session)
    hidden, secret = form.switch(_("Hidden")), form.switch(_("Secret values"))
    unaware = form.switch(_("Unaware"))
    form.submit(_("Bring to the table"), command)
