"""The dialog in which one tap moves a figure to another side, or turns its whole side."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tischrunde.engine import PARTY, Attitude, Command, Figure, FigureId, World
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.game_master.sides import (
    ATTITUDE_WORDS,
    USUAL_NAMES,
    ChangeSide,
    NameSide,
    side_with,
)
from tischrunde.web.kit import Dialog, box, button, text
from tischrunde.web.session import PageSession


def side_choices(view: World, figure: Figure) -> Iterator[tuple[Localizable, ChangeSide]]:
    """The party, and for each attitude the sides in the figure's scene, or else the usual one."""
    here = dict.fromkeys(f.side for f in view.figures.values() if f.scene == figure.scene)
    yield view.sides[PARTY], ChangeSide(figure.id, side=PARTY)
    for attitude, word in ATTITUDE_WORDS.items():
        usual = side_with(view, attitude, figure.scene)
        if usual is None:
            yield USUAL_NAMES[attitude], ChangeSide(figure.id, attitude)
        for side in dict.fromkeys((usual, *here)):
            if side and side != PARTY and view.attitude(side) is attitude:
                name = view.sides[side]
                label = name if name == USUAL_NAMES[attitude] else Joined((name, word), " · ")
                yield label, ChangeSide(figure.id, side=side)


def change_sides(session: PageSession, figure_id: FigureId) -> None:
    view, say = session.view, session.say
    figure = view.figures[figure_id]

    def choice(label: Localizable, command: Command[Any], *, current: bool) -> None:
        send = dialog.close if current else partial(session.send, command, then=dialog.close)
        button(say(label), send, "chip", pressed=current)

    with Dialog(say(_("The side of {name}", name=figure)), say) as dialog:
        with box("cluster", label=say(_("On which side?"))).props("role=group"):
            for label, change in side_choices(view, figure):
                choice(label, change, current=change.side == figure.side)
        members = sum(other.side == figure.side for other in view.figures.values())
        if figure.side == PARTY or members < 2:
            return
        name, now = say(view.sides[figure.side]), view.attitude(figure.side)
        title = say(_("Or all {count} of “{side}”", count=members, side=name))
        text(title, "eyebrow")
        with box("cluster", label=title).props("role=group"):
            for attitude in Attitude:
                turn = NameSide(name, figure.side, attitude)
                choice(ATTITUDE_WORDS[attitude], turn, current=attitude is now)
