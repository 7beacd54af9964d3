"""Journeys: time passes for those in the spotlight, and they arrive in another scene.

There is one clock. A journey moves it, and leaves the rest of a split party as it is: they eat,
rest and burn nothing. They can spend the same hours on a journey of their own, made `meanwhile`.
"""

from collections.abc import Iterator
from dataclasses import field
from typing import Any

from tischrunde.engine import (
    PARTY,
    Event,
    Game,
    Line,
    Reader,
    SceneId,
    World,
    check_range,
)
from tischrunde.engine.world import W
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.tabletop.clock import HOUR, Moment, Span, midnights
from tischrunde.tabletop.map.scenes import ShowScene
from tischrunde.tabletop.passing_time import PassTime, TimePassed


class Travelled(Event, kind="travelled"):
    destination: Name
    minutes: int
    clock: int

    def apply(self, world: World) -> World:
        return world.replace(clock=self.clock)

    def log_line(self, reader: Reader) -> Line:
        title = _("Journey: {span} to {scene}", span=Span(self.minutes), scene=self.destination)
        return Line(title=title, text=_("Arrival: {moment}", moment=Moment(self.clock)))

    def recap_line(self, reader: Reader) -> Localizable:
        return _("The journey takes {span}.", span=Span(self.minutes))


class Travel(PassTime[W]):
    """Let time pass and show a scene. A rule set's subclass also inherits from its `PassTime`."""

    scene: SceneId = field(kw_only=True)
    nightly_rest: int = field(default=0, kw_only=True)
    """The hours of rest for each midnight on the way. With `resting` all of the way is rest."""
    meanwhile: bool = field(default=False, kw_only=True)
    """The journey ends now, because the clock has already run for others."""

    @property
    def _arrival(self) -> ShowScene:
        return ShowScene(self.scene, anew=True)

    def minutes_of_rest(self, world: W) -> int:
        nights = midnights(world.clock, self.minutes) * self.nightly_rest * HOUR
        return super().minutes_of_rest(world) or min(nights, self.minutes)

    def check(self, world: W) -> None:
        self._arrival.check(world)
        super().check(world)
        check_range(0, 24, self.nightly_rest)
        if self.scene == world.shown:
            raise Refusal("already-there", "The party is there already. Choose another scene.")
        if self.meanwhile and self.minutes > world.clock:
            raise Refusal("bad-span", "That would begin before the campaign’s first day.")

    def effects(self, world: W) -> Iterator[Event[Any]]:
        others = (f for f in world.figures.values() if f.creature and f.side != PARTY)
        bystanders = () if self.meanwhile else (f for f in others if not world.is_elsewhere(f))
        affected = {figure.id: figure for figure in (*world.party_with(), *bystanders)}
        start = world.clock - self.minutes if self.meanwhile else world.clock
        for event in super().effects(world.replace(figures=affected, clock=start)):
            if isinstance(event, TimePassed):
                yield Travelled(world.scenes[self.scene].name, event.minutes, event.clock)
            else:
                yield event

    async def run(self, game: Game[W]) -> None:
        await super().run(game)
        await self._arrival.run(game)
