"""The log entry for an action that the game master has allowed against a rule."""

from dataclasses import replace
from typing import Any

from tischrunde.engine.display import Line, Reader
from tischrunde.engine.figure import FigureId
from tischrunde.engine.records import Command, Event, Waivable
from tischrunde.engine.world import World
from tischrunde.i18n import _


class Overruled(Event, kind="overruled"):
    figure: FigureId | None
    code: str
    """The code of the refusal that was waived."""
    involved: tuple[FigureId, ...] = ()
    """All whom the command named. The mark is as secret as they are."""

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(*self.involved)

    def log_line(self, reader: Reader) -> Line | None:
        if self.figure is None:
            return Line(text=_("The game master makes an exception."))
        # That a rule stood in its way says something about a figure's values.
        if not reader.knows(self.figure):
            return None
        name = reader.name(self.figure)
        return Line(text=_("The game master makes an exception for {name}.", name=name))


def waiver(command: Command[Any], world: World) -> Overruled | None:
    """The event for an overruling command, if the rules would otherwise have refused it."""
    refusal = replace(command, overrule=False).refusal(world)
    if not isinstance(refusal, Waivable):
        return None
    involved = tuple(figure.id for figure in command.named_figures(world))
    return Overruled(command.actor, refusal.code, involved)
