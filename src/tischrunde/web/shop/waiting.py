"""The game master lets time pass, and sees first what it will use up."""

from typing import Any

from tischrunde.engine import GAME_MASTER, Reader
from tischrunde.tabletop.clock import DAY, HOUR
from tischrunde.tabletop.time import PassTime
from tischrunde.web.form import Form
from tischrunde.web.kit import box, stylesheet, text
from tischrunde.web.marks import mark, reasons
from tischrunde.web.shop.rows import STYLE, life_of
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Refusal, Wordable, _


def open_waiting(sitting: Sitting) -> None:
    stylesheet(STYLE)
    life, form = life_of(sitting), Form(sitting, _("Let time pass"))
    form.dialog.body.classes("waiting")
    number = form.amount(_("How long"), 1)
    unit = form.one_of(_("Unit"), {1: _("Minutes"), HOUR: _("Hours"), DAY: _("Days")}, HOUR)
    resting = form.switch(_("Everyone rests"))
    anyone_lit = any(figure.lit for figure in sitting.view.figures.values())
    lights_out = form.switch(_("Put the lights out first")) if anyone_lit else lambda: False

    def command() -> PassTime[Any]:
        minutes = number() * unit()
        if minutes != minutes.to_integral_value():
            raise Refusal("bad-span", "Time passes in whole minutes. Round the number.")
        return life.pass_time(int(minutes), resting(), lights_out())

    def preview() -> Wordable:
        view, passing = sitting.view, command()
        passing.check(view)
        lines = (event.tell(Reader(view, GAME_MASTER)) for event in passing.effects(view))
        return Joined((Joined((line.title, line.text), " → ") for line in lines if line), "\n")

    form.note(preview)
    with form.dialog, box("spread"):
        hint = _(
            "Food is counted at each midnight. Hours of rest add up, and 24 make a day of rest."
        )
        text(sitting.say(hint), "muted")
        rulings = dict.fromkeys(life.rest_rulings, _("Everyone rests"))
        mark(reasons(sitting.view.tables, rulings), sitting.say)
    form.submit(_("Let time pass"), command)
