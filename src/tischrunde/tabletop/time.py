"""Letting time pass: lights burn down, and each midnight takes a day's food."""

from collections.abc import Iterator, Mapping
from typing import Any

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    Waivable,
    World,
)
from tischrunde.engine.world import W
from tischrunde.rulebook import BaseTables, Good
from tischrunde.tabletop.clock import DAY, Moment, Span, midnights
from tischrunde.tabletop.conditions import age_conditions
from tischrunde.tabletop.light import LightPutOut, burned
from tischrunde.tabletop.lots import listed, losing
from tischrunde.wording import Joined, Refusal, _

LONGEST = 999 * DAY


class TimePassed(Event, kind="time-passed"):
    minutes: int
    clock: int
    resting: bool

    def apply(self, world: World) -> World:
        return world.but(clock=self.clock)

    def tell(self, reader: Reader) -> Line:
        span = Span(self.minutes)
        title = (
            _("Rest: {span}", span=span) if self.resting else _("Time passes: {span}", span=span)
        )
        return Line(title=title, text=Moment(self.clock))


class Ate(Event, kind="ate"):
    figure: FigureId
    items: Mapping[str, int]
    hungry_days: int

    def apply(self, world: World) -> World:
        return world.with_figure(losing(world.figures[self.figure], self.items))

    def tell(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        eaten = _("uses up {lot}", lot=listed(reader, self.items)) if self.items else None
        hunger = _("no food for {span}", span=Span(self.hungry_days * DAY))
        told = Joined((eaten, hunger if self.hungry_days else None))
        return Line(
            text=Joined((reader.name(self.figure), told), ": "),
            tone="bad" if self.hungry_days else "",
        )


def food_of(tables: BaseTables, figure: Figure) -> dict[str, int]:
    return {
        key: count
        for key, count in figure.items.items()
        if isinstance(ware := tables.wares.get(key), Good) and ware.food
    }


def meals(tables: BaseTables, figure: Figure, days: int) -> Ate:
    eaten = {}
    for key, count in food_of(tables, figure).items():
        if days:
            eaten[key] = min(count, days)
            days -= eaten[key]
    return Ate(figure.id, eaten, days)


class PassTime(Command[W]):
    """A rule set gives it a `kind` in a subclass, which says who lives and what rest does."""

    sender = "game master"
    minutes: int
    resting: bool = False
    lights_out: bool = False

    def lives(self, world: W, figure: FigureId) -> bool:
        raise NotImplementedError

    def recovery(self, world: W, figure: FigureId, days: int) -> Iterator[Event[Any]]:
        """What so many days of rest do for a living figure."""
        raise NotImplementedError

    def check(self, world: W) -> None:
        if not 0 < self.minutes <= LONGEST:
            raise Refusal("bad-span", "Let between 1 minute and {most} pass.", most=Span(LONGEST))
        if world.fight and not self.overrule:
            raise Waivable("fighting", "That has to wait until the fight is over.")

    def effects(self, world: W) -> Iterator[Event[Any]]:
        """All that will happen, so that a preview can tell it beforehand."""
        yield TimePassed(self.minutes, world.clock + self.minutes, self.resting)
        days = midnights(world.clock, self.minutes)
        for figure in world.figures.values():
            if figure.lit and self.lights_out:
                yield LightPutOut(figure.id)
            elif light := burned(world.tables, figure, self.minutes):
                yield light
            if days and self.lives(world, figure.id):
                if not figure.creature and figure.approved:
                    yield meals(world.tables, figure, days)
                if self.resting and figure.side == PARTY:
                    yield from self.recovery(world, figure.id, days)

    async def run(self, game: Game[W]) -> None:
        await age_conditions(game, for_good=True)  # They last for turns, which are seconds.
        for event in list(self.effects(game.world)):
            await event
