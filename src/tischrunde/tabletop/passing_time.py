"""Letting time pass: lights burn down, each midnight takes a day's food, and rest heals."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Viewer,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Good
from tischrunde.tabletop.clock import DAY, Moment, Span, midnights
from tischrunde.tabletop.figures.conditions import age_conditions, run_down_conditions
from tischrunde.tabletop.inventory.amounts import items_text, remove_items
from tischrunde.tabletop.inventory.light import LightPutOut, burned

MAX_MINUTES = 999 * DAY


class TimePassed(Event, kind="time-passed"):
    everywhere = True
    minutes: int
    clock: int
    resting: bool
    awake: tuple[FigureId, ...] = ()
    """Those of a split party who are elsewhere, and neither rest nor learn of the rest."""

    def _is_rest_for(self, viewer: Viewer) -> bool:
        elsewhere = viewer.figures and viewer.figures.issubset(self.awake)
        return self.resting and (viewer.game_master or not elsewhere)

    def apply(self, world: World) -> World:
        return world.replace(clock=self.clock)

    def log_line(self, reader: Reader) -> Line:
        span = Span(self.minutes)
        title = _("Time passes: {span}", span=span)
        if self._is_rest_for(reader.viewer):
            title = _("Rest: {span}", span=span)
        return Line(title=title, text=Moment(self.clock))

    def recap_line(self, reader: Reader) -> Localizable | None:
        """The rest of only a part of the party is not told."""
        together = self.resting and not self.awake
        return _("The party rests for {span}.", span=Span(self.minutes)) if together else None


class Ate(PrivateFigureEvent, kind="ate"):
    items: Mapping[str, int]
    hungry_days: int

    def changed(self, figure: Figure) -> Figure:
        return remove_items(figure, self.items)

    def private_line(self, reader: Reader) -> Line:
        eaten = _("uses up {lot}", lot=items_text(reader, self.items)) if self.items else None
        hunger = _("no food for {span}", span=Span(self.hungry_days * DAY))
        summary = Joined((eaten, hunger if self.hungry_days else None))
        return Line(
            text=Joined((reader.name(self.figure), summary), ": "),
            tone="bad" if self.hungry_days else "",
        )


class Rested(FigureEvent, kind="rested"):
    """How far a figure has come in a day of rest, and how many minutes its next point takes."""

    minutes: int
    to_next_point: int | None = None

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, minutes_rested=self.minutes)

    def log_line(self, reader: Reader) -> Line | None:
        if self.to_next_point is None or not reader.knows(self.figure):
            return None
        name, span = reader.name(self.figure), Span(self.to_next_point)
        return Line(text=_("{name}: {span} more rest until the next point", name=name, span=span))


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


def _waits_in_the_dark(world: World, figure: Figure) -> bool:
    """A guard in a dark scene that is being prepared still has its torch when the party comes."""
    scene = world.scenes.get(world.scene_of(figure) or "")
    return scene is not None and scene.dark and scene.id not in world.scenes_in_play


class PassTime(Command[W]):
    """Let time pass. A rule set's subclass has a `kind`, and says who lives and what rest does."""

    sender = "game master"
    minutes: int
    resting: bool = False
    lights_out: bool = False
    elsewhere_too: bool = field(default=False, kw_only=True)
    """Whether `resting` and `lights_out` also hold for a split party outside the spotlight."""

    def lives(self, world: W, figure: FigureId) -> bool:
        raise NotImplementedError

    def points_a_day(self, world: W) -> int:
        """The points that a whole day of rest heals."""
        raise NotImplementedError

    def recovery(self, world: W, figure: FigureId, points: int) -> Iterator[Event[Any]]:
        """The events that heal a living figure by up to so many points."""
        raise NotImplementedError

    def minutes_of_rest(self, world: W) -> int:
        return self.minutes if self.resting else 0

    def check(self, world: W) -> None:
        if not 0 < self.minutes <= MAX_MINUTES:
            raise Refusal(
                "bad-span", "Let between 1 minute and {most} pass.", most=Span(MAX_MINUTES)
            )
        if world.fight and not self.overrule:
            raise Waivable("fighting", "That has to wait until the fight is over.")

    def effects(self, world: W) -> Iterator[Event[Any]]:
        """All events that will follow. The preview shows them too."""
        elsewhere = filter(world.is_elsewhere, world.figures.values())
        awake = () if self.elsewhere_too else tuple(figure.id for figure in elsewhere)
        yield TimePassed(self.minutes, world.clock + self.minutes, self.resting, awake)
        days, rest = midnights(world.clock, self.minutes), self.minutes_of_rest(world)
        for figure in world.figures.values():
            if figure.lit and not _waits_in_the_dark(world, figure):
                if self.lights_out and figure.id not in awake:
                    yield LightPutOut(figure.id)
                elif light := burned(world.tables, figure, self.minutes):
                    yield light
            if not self.lives(world, figure.id):
                continue
            if days and not figure.creature and figure.approved:
                yield meals(world.tables, figure, days)
            if rest and figure.side == PARTY and figure.id not in awake:
                yield from self._rest(world, figure, rest)

    def _rest(self, world: W, figure: Figure, rest: int) -> Iterator[Event[Any]]:
        """The events of a rest. Short rests add up, but a healthy figure saves none for later."""
        rate, minutes = self.points_a_day(world), figure.minutes_rested + rest
        points = minutes * rate // DAY - figure.minutes_rested * rate // DAY
        if points:
            yield from self.recovery(world, figure.id, points)
        if not rate or figure.health + points >= figure.max_health:
            if figure.minutes_rested:
                yield Rested(figure.id, 0)
        elif (begun := minutes % DAY) or figure.minutes_rested:
            lacking = DAY - begun * rate % DAY
            yield Rested(figure.id, begun, math.ceil(lacking / rate) if lacking < DAY else None)

    async def run(self, game: Game[W]) -> None:
        # They last for turns, which are seconds.
        await age_conditions(game, for_good=True, everywhere=True)
        for event in list(self.effects(game.world)):
            await event
        await run_down_conditions(game, self.minutes)
