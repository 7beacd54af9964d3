"""How a seat comes by a character: taking a free one, building one, or bringing its file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.web.figures.files import upload_button
from tischrunde.web.kit import (
    Button,
    Dialog,
    Keyed,
    Node,
    Still,
    box,
    button,
    heading,
    node,
    stylesheet,
    text,
)
from tischrunde.web.screens import screens_for
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, _

STYLE = Path(__file__).with_name("figures.css")


def character_choice(sitting: Sitting) -> None:
    """For a player who has no figure yet."""
    stylesheet(STYLE)
    with box("choice stack"):
        heading(sitting.say(_("Who will you be?")), 1)
        _ways(sitting, lambda: None)


def another_character(sitting: Sitting) -> None:
    with Dialog(sitting.say(_("Another character")), sitting.say) as dialog:
        _ways(sitting, dialog.close)


def open_builder(sitting: Sitting, figure_id: FigureId | None = None) -> None:
    """For a new character, or to rework one that is not yet approved."""
    say, figure = sitting.say, sitting.view.figures.get(figure_id or "")
    with Dialog(say(figure or _("New character")), say, wide=True) as dialog:
        dialog.hold()
        if figure and figure.turned_down:
            text(say(Joined((_("Game master"), figure.turned_down), ": ")), "card turned-down")
        screens_for(sitting.ruleset.id).builder(
            sitting, dialog.close, figure.id if figure else None
        )


def _ways(sitting: Sitting, done: Callable[[], None]) -> None:
    say, campaign = sitting.say, sitting.campaign

    def take(figure: FigureId) -> None:
        if figure in sitting.seat.figures:
            return  # The second tap of a double tap.
        if sitting.attempt(lambda: campaign.claim(sitting.seat.id, figure)):
            done()

    def build() -> None:
        done()
        open_builder(sitting)

    def draw(free: tuple[FigureId, Node]) -> Button:
        with button("", partial(take, free[0]), classes="free-character") as made:
            Still(free[1])
        return made

    def refresh() -> None:
        free = campaign.free_characters(sitting.seat.id)
        listed.show({key: (key, _introduced(sitting, key)) for key in free})
        said = _("No character is free. Build your own: it takes about two minutes.")
        if free:
            said = _("Take a character who is waiting, or build your own.")
        elif not sitting.seat.figures and campaign.seats.playing(*sitting.view.figures):
            said = _(
                "Every character has a player. If one of them is yours, ask the game master for "
                "the link to your seat. Otherwise build a new one."
            )
        advice.set_text(say(said))
        returning.set_visibility(bool(free) and not sitting.seat.figures)

    advice = text("", "muted")
    listed = Keyed(draw, "free-characters")
    with box("choice-ways"):
        button(say(_("Build a character")), build, "primary")
        upload_button(sitting, done)
    returning = text(
        say(_("Played here before, on another device? Ask the game master for your link.")), "muted"
    )
    sitting.on_change(refresh)
    refresh()


def _introduced(sitting: Sitting, figure: FigureId) -> Node:
    say, card = sitting.say, sitting.ruleset.card(sitting.view, figure)
    name = say(sitting.view.figures[figure])
    return node(
        "free-character-face",
        node("medallion", name[:2]),
        node(
            "free-character-text",
            node("heading", name),
            node("", say(Joined((card.kind, card.health, card.state and card.doing), " · "))),
            node("muted", say(card.summary)),
        ),
        node("tone-critical", say(_("Play"))),
    )
