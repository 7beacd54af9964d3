"""The game master hands sides and figures to bots, and sets their pace."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from nicegui.element import Element

from tischrunde.campaign.bots.assignments import Tempo
from tischrunde.engine import Attitude, Figure
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import MORALE_EXPLAINED, MORALES, Morale
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.web.kit import Dialog, box, button, text, toast
from tischrunde.web.session import PageSession

K = TypeVar("K")

PLAYERS: Mapping[Temper | None, Localizable] = {
    None: _("no bot"),
    Temper.BOLD: Temper.BOLD,
    Temper.CAREFUL: Temper.CAREFUL,
}
TEMPOS: Mapping[Tempo | None, Localizable] = {
    None: in_context("pace", "paused"),
    Tempo.SLOW: in_context("pace", "slow"),
    Tempo.STEADY: in_context("pace", "steady"),
    Tempo.FAST: in_context("pace", "fast"),
}


def play_alone(session: PageSession) -> None:
    if session.attempt(session.campaign.bots.play_alone, session.seat.id):
        toast(session.say(_("You play the party, and bots play the others.")))


def open_bots(session: PageSession) -> None:
    """Open the dialog that assigns bots and sets their pace. Each tap is saved at once."""
    bots, seat, view, say = session.campaign.bots, session.seat.id, session.view, session.say

    def bot_of_side(side: str) -> Temper | None:
        return bots.assignments.sides.get(side)

    def morale_of_side(side: str) -> Morale:
        return bots.assignments.morale_of(side)

    with Dialog(say(_("Bots")), say):
        note = _(
            "A side’s bot plays all on it whom no player has taken. "
            "It knows only what that side can see."
        )
        text(say(Joined((note, MORALE_EXPLAINED), " ")), "muted")
        _draw_choice(
            session,
            in_context("bots", "Pace"),
            TEMPOS,
            lambda: None if bots.assignments.paused else bots.assignments.tempo,
            lambda tempo: bots.set_pace(seat, tempo, paused=tempo is None),
        )
        for side, name in view.sides.items():
            if view.attitude(side) is Attitude.NEUTRAL:
                continue
            assign = partial(bots.assign_side, seat, side)
            _draw_choice(session, name, PLAYERS, partial(bot_of_side, side), assign, "bot-side")
            current, choose = partial(morale_of_side, side), partial(bots.set_morale, seat, side)
            _draw_choice(session, _("Morale"), MORALES, current, choose, "bot-morale")
            for figure in (f for f in view.on_map if f.side == side):
                assign = partial(bots.assign_figure, seat, figure.id)
                temper = partial(bots.temper_of, figure.id)
                with _draw_choice(session, figure, PLAYERS, temper, assign):
                    _draw_fearless(session, figure)


def _draw_fearless(session: PageSession, figure: Figure) -> None:
    """The chip that exempts a figure from its side's morale. It shows while that is on."""
    bots = session.campaign.bots

    def toggle() -> None:
        bots.set_fearless(session.seat.id, figure.id, figure.id not in bots.assignments.fearless)

    def show() -> None:
        chip.set_pressed(figure.id in bots.assignments.fearless)
        chip.set_visibility(figure.side in bots.assignments.morale)

    chip = button(session.say(_("fearless")), partial(session.attempt, toggle), "chip")
    chip.classes("bot-fearless")
    session.watch(show)


def _draw_choice(
    session: PageSession,
    name: Localizable,
    options: Mapping[K, Localizable],
    current: Callable[[], K],
    choose: Callable[[K], object],
    classes: str = "",
) -> Element:
    """Draws a row of chips, and gives the box that holds them."""
    say = session.say

    def show() -> None:
        for key, chip in chips.items():
            chip.set_pressed(key == current())

    with box(f"bot-choice {classes}", label=say(name)).props("role=group"):
        text(say(name), "bot-name")
        with box("cluster") as cluster:
            chips = {
                key: button(say(label), partial(session.attempt, choose, key), "chip")
                for key, label in options.items()
            }
        session.watch(show)
    return cluster
