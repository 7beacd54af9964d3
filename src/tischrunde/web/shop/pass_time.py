"""The dialog in which the game master lets time pass, with a preview of what it uses up."""

from collections.abc import Callable
from typing import Any

from tischrunde.engine import GAME_MASTER, Reader
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.clock import DAY, HOUR
from tischrunde.tabletop.passing_time import PassTime
from tischrunde.web.form import Form
from tischrunde.web.kit import box, stylesheet, text
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.shop.rows import STYLE, shop_of


def add_span(form: Form, value: int, unit: int) -> Callable[[], int]:
    """Add the fields for a number and its unit, which read as minutes."""
    number = form.amount(_("How long"), value)
    length = form.one_of(_("Unit"), {1: _("Minutes"), HOUR: _("Hours"), DAY: _("Days")}, unit)

    def read() -> int:
        minutes = number() * length()
        if minutes != minutes.to_integral_value():
            raise Refusal("bad-span", "Time passes in whole minutes. Round the number.")
        return int(minutes)

    return read


def add_preview(session: PageSession, form: Form, command: Callable[[], PassTime[Any]]) -> None:
    """Add the lines that the log would get, and a hint on how food and rest are counted."""

    def preview() -> Localizable:
        view, passing = session.view, command()
        passing.check(view)
        lines = (event.log_line(Reader(view, GAME_MASTER)) for event in passing.effects(view))
        return Joined((Joined((line.title, line.text), " → ") for line in lines if line), "\n")

    form.note(preview)
    with form.dialog, box("spread"):
        hint = _(
            "Food is counted at each midnight. Hours of rest add up, and 24 make a day of rest."
        )
        text(session.say(hint), "muted")
        rulings = dict.fromkeys(shop_of(session).rest_rulings, _("Everyone rests"))
        draw_mark(reasons_for(session.view.tables, rulings), session.say)


def open_pass_time(session: PageSession) -> None:
    stylesheet(STYLE)
    form = Form(session, _("Let time pass"))
    form.dialog.body.classes("waiting")
    minutes = add_span(form, 1, HOUR)
    split = bool(session.view.apart)
    resting = form.switch(_("Those in the spotlight rest") if split else _("Everyone rests"))
    anyone_lit = any(figure.lit for figure in session.view.figures.values())
    lights_out = form.switch(_("Put the lights out first")) if anyone_lit else lambda: False
    others = form.switch(_("So do those who are elsewhere")) if split else lambda: False

    def command() -> PassTime[Any]:
        passing = shop_of(session).pass_time
        return passing(minutes(), resting(), lights_out(), elsewhere_too=others())

    add_preview(session, form, command)
    form.submit(_("Let time pass"), command)
