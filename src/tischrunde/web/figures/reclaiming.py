"""The characters that have a player, for somebody who has lost their seat to ask for theirs."""

from functools import partial

from nicegui.element import Element

from tischrunde.campaign.seats.reclaims import OwnReclaim
from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.web.figures.faces import character_face
from tischrunde.web.kit import Button, Keyed, Panel, box, button, heading, text
from tischrunde.web.session import PageSession


def taken_characters(session: PageSession, shortcut: Element) -> None:
    """Draw the list, and in `shortcut`, higher up on the page, a button that scrolls to it."""
    say, reclaims = session.say, session.campaign.reclaims

    def draw(taken: tuple[FigureId, str]) -> Button:
        figure, name = taken
        face = character_face(name, say(_("That is mine")))
        ask = partial(session.attempt, reclaims.ask, session.seat.id, figure)
        return button(face, ask, classes="taken-character")

    def draw_own(own: OwnReclaim) -> None:
        with box("card stack"):
            if own.standing == "waiting":
                text(say(_("The game master has been asked for {name}.", name=own.name)))
                heading(say(_("Your number is {number}.", number=own.number)), 3, "tone-critical")
                cancel = partial(session.attempt, reclaims.cancel, session.seat.id)
                button(say(_("Take the request back")), cancel)
            elif own.standing == "declined":
                declined = _("The game master has not given you {name}.", name=own.name)
                text(say(declined), "tone-bad")
            else:
                lapsed = _("Your request for {name} no longer stands.", name=own.name)
                text(say(lapsed), "tone-bad")

    def refresh() -> None:
        own = reclaims.own(session.seat.id)
        waiting = own is not None and own.standing == "waiting"
        taken = [] if waiting else reclaims.taken_characters(session.seat.id)
        status.show(own)
        listed.show({key: (key, say(session.view.figures[key])) for key in taken})
        advice.set_visibility(bool(taken))
        shortcut.set_visibility(bool(taken))
        elsewhere.set_visibility(not waiting)
        section.set_visibility(bool(own) or any(seat.figures for seat in session.campaign.seats))

    with box("stack reclaiming", "section") as section:
        heading(say(_("Played here before?")))
        advice = text(say(_("Tap your character, and the game master gives it back.")), "muted")
        status: Panel[OwnReclaim] = Panel(draw_own, "reclaim-status")
        status.props["aria-live"] = "polite"
        listed = Keyed(draw, "free-characters")
        elsewhere = text(
            say(_("If your character is not listed, ask the game master for your seat’s link.")),
            "muted",
        )
    with shortcut:
        jump = button(say(_("I already have a character")), lambda: None, "chip")
    jump.on("click", js_handler=f"() => getHtmlElement({section.id}).scrollIntoView()")
    session.watch(refresh)
