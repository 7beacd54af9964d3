"""How a player gets a character: taking a free one, building or uploading one, or asking back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, _
from tischrunde.web.figures.faces import character_face
from tischrunde.web.figures.files import upload_button
from tischrunde.web.figures.reclaiming import taken_characters
from tischrunde.web.kit import (
    Button,
    Dialog,
    Keyed,
    Node,
    box,
    button,
    heading,
    node,
    stylesheet,
    text,
)
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("figures.css")


def character_choice(session: PageSession) -> None:
    """Draw the Figures tab of a player who has no figure yet."""
    stylesheet(STYLE)
    with box("choice stack"):
        heading(session.say(_("Who will you be?")), 1)
        shortcut = box()
        _draw_options(session, lambda: None)
        taken_characters(session, shortcut)


def open_character_choice(session: PageSession) -> None:
    with Dialog(session.say(_("Another character")), session.say) as dialog:
        _draw_options(session, dialog.close)
        advice = _(
            "Lost the character that you played before? Hand this one back, then ask for it."
        )
        text(session.say(advice), "muted")


def open_builder(session: PageSession, figure_id: FigureId | None = None) -> None:
    """Open the builder for a new character, or to rework one that is not yet approved."""
    say, figure = session.say, session.view.figures.get(figure_id or "")
    with Dialog(say(figure or _("New character")), say, wide=True) as dialog:
        dialog.make_persistent()
        if figure and figure.turned_down:
            text(say(Joined((_("Game master"), figure.turned_down), ": ")), "card turned-down")
        if builder := screens_of(session).builder:
            builder(session, dialog.close, figure.id if figure else None)


def _draw_options(session: PageSession, done: Callable[[], None]) -> None:
    say, campaign = session.say, session.campaign

    def take(figure: FigureId) -> None:
        if figure in session.seat.figures:
            return  # The second tap of a double tap.
        if session.attempt(campaign.seating.claim, session.seat.id, figure):
            done()

    def build() -> None:
        done()
        open_builder(session)

    def draw(free: tuple[FigureId, Node]) -> Button:
        return button(free[1], partial(take, free[0]), classes="free-character")

    def refresh() -> None:
        free = campaign.seating.free_characters(session.seat.id)
        listed.show({key: (key, _character_summary(session, key)) for key in free})
        hint = _("No character is free. Build your own: it takes about two minutes.")
        if free:
            hint = _("Take a character who is waiting, or build your own.")
        elif not session.seat.figures and campaign.reclaims.taken_characters(session.seat.id):
            hint = _("Every character has a player. Ask for yours below, or build a new one.")
        advice.set_text(say(hint))

    advice = text("", "muted")
    listed = Keyed(draw, "free-characters")
    with box("choice-ways"):
        if screens_of(session).builder:
            button(say(_("Build a character")), build, "primary")
        upload_button(session, done)
    session.watch(refresh)


def _character_summary(session: PageSession, figure: FigureId) -> Node:
    say, card = session.say, session.ruleset.card(session.view, figure)
    return character_face(
        say(session.view.figures[figure]),
        say(_("Play")),
        node("", say(Joined((card.kind, card.health, card.state and card.doing), " · "))),
        node("muted", say(card.summary)),
    )
