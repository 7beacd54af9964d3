"""Hurting and healing chosen figures by any dice."""

from collections.abc import Callable
from typing import Any

from tischrunde.dice import Dice
from tischrunde.engine import FigureId
from tischrunde.tabletop.harming import Harm, Heal
from tischrunde.web.form import Form
from tischrunde.web.improvising.present import present
from tischrunde.web.screens import screens_for
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Wordable, _, in_context

USUAL_DICE = Dice.of(1, 6)


def _whom_and_how_much(
    sitting: Sitting, form: Form
) -> tuple[Callable[[], tuple[FigureId, ...]], Callable[[], Dice]]:
    who = form.some_of(_("Whom?"), present(sitting.view))
    typed = form.text(_("Dice or a number, once for all"), sitting.say(USUAL_DICE))
    return who, lambda: Dice.parse(typed())


def harm(sitting: Sitting) -> None:
    def command() -> Harm[Any]:
        return kind(who(), dice(), armour(), save())

    def stopped() -> Wordable:
        if not armour() or not who():
            return ""
        view, asked = sitting.view, command()
        each = (Joined((view.figure(key), asked.protection(view, key)), "\u00a0") for key in who())
        return _("Armour takes off: {points}", points=Joined(each))

    kind = screens_for(sitting.ruleset.id).harm
    saves: dict[str | None, Wordable] = {None: _("No saving roll")}
    saves.update(kind.saves.items())
    form = Form(sitting, in_context("tool", "Hurt"))
    who, dice = _whom_and_how_much(sitting, form)
    save = form.one_of(_("A roll to lessen it"), saves)
    armour = form.switch(_("Armour counts"))
    form.note(stopped)
    form.submit(_("Deal the damage"), command)


def heal(sitting: Sitting) -> None:
    form = Form(sitting, in_context("tool", "Heal"))
    who, dice = _whom_and_how_much(sitting, form)
    form.submit(_("Heal them"), lambda: Heal(who(), dice()))
