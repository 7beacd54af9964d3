"""Hurting and healing chosen figures by any dice."""

from collections.abc import Callable
from typing import Any

from tischrunde.dice import Dice
from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.game_master.harm import Harm, Heal
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import present_figures
from tischrunde.web.session import PageSession

DEFAULT_DICE = Dice.of(1, 6)


def _target_and_dice_fields(
    session: PageSession, form: Form
) -> tuple[Callable[[], tuple[FigureId, ...]], Callable[[], Dice]]:
    who = form.some_of(_("Whom?"), present_figures(session.view))
    typed = form.text(_("Dice or a number, once for all"), session.say(DEFAULT_DICE))
    return who, lambda: Dice.parse(typed())


def open_harm(kind: type[Harm[Any]], session: PageSession) -> None:
    def command() -> Harm[Any]:
        return kind(who(), dice(), armour(), save())

    def armour_note() -> Localizable:
        if not armour() or not who():
            return ""
        view, asked = session.view, command()
        each = (Joined((view.figure(key), asked.protection(view, key)), "\u00a0") for key in who())
        return _("Armour takes off: {points}", points=Joined(each))

    form = Form(session, in_context("tool", "Hurt"))
    who, dice = _target_and_dice_fields(session, form)
    save = form.optional(_("A roll to lessen it"), kind.saves, none=_("No saving roll"))
    armour = form.switch(_("Armour counts"))
    form.note(armour_note)
    form.submit(_("Deal the damage"), command)


def open_heal(session: PageSession) -> None:
    form = Form(session, in_context("tool", "Heal"))
    who, dice = _target_and_dice_fields(session, form)
    form.submit(_("Heal them"), lambda: Heal(who(), dice()))
