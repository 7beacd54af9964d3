"""Between fights: rest, the return of spells, shopping, and what a figure holds and carries.

§ none: our ruling
"""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from tischrunde.engine import (
    Command,
    Event,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    check_name,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _
from tischrunde.rulebook.files.fields import too_many
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop import journeys, passing_time
from tischrunde.tabletop.clock import midnights
from tischrunde.tabletop.inventory import piles, trade
from tischrunde.tabletop.inventory.amounts import check_can_trade, check_owned
from tischrunde.tabletop.petition_texts import wearing_text

Slot: TypeAlias = Literal["weapon", "armour", "shield"]

MAX_ODDMENTS = 200


class Recovered(PrivateFigureEvent[World, Figure], kind="recovered"):
    points: int
    health: int

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, health=self.health)

    def private_line(self, reader: Reader[World]) -> Line:
        gain = Signed(self.points)
        change = _("Hit points: {gain}, now {points}", gain=gain, points=self.health)
        text = Joined((reader.name(self.figure), change), " · ")
        return Line(text=text, tone="good", pop=(self.figure, gain))


class SpellsReturned(PrivateFigureEvent[World, Figure], kind="spells-returned"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, spells_cast=0)

    def private_line(self, reader: Reader[World]) -> Line:
        return Line(text=_("{name} has all spells back", name=reader.name(self.figure)))


class PassTime(passing_time.PassTime[World], kind="pass-time"):
    """Lets time pass. Spells come back at midnight, with or without rest."""

    def effects(self, world: World) -> Iterator[Event[Any]]:
        yield from super().effects(world)
        if midnights(world.clock, self.minutes):
            yield from (SpellsReturned(f.id) for f in world.figures.values() if f.spells_cast)

    def lives(self, world: World, figure: FigureId) -> bool:
        """Always true: only the game master declares a figure dead."""
        return True

    def points_a_day(self, world: World) -> int:
        return world.tables.rulings.rest_per_day

    def recovery(self, world: World, figure: FigureId, points: int) -> Iterator[Recovered]:
        own = world.figures[figure]
        before = max(0, own.health)
        health = min(own.max_health, before + points)
        if health > before:
            yield Recovered(figure, health - before, health)


class Travel(journeys.Travel[World], PassTime, kind="travel"):
    pass


def slot_of(tables: Tables, item: str) -> Slot | None:
    if item in tables.weapons:
        return "weapon"
    return "armour" if item in tables.armour else "shield" if item in tables.shields else None


class Dressed(FigureEvent[World, Figure], kind="dressed"):
    slot: Slot
    item: str
    on: bool

    def changed(self, figure: Figure) -> Figure:
        change: dict[str, Any] = {self.slot: self.item if self.on else None}
        return evolve(figure, **change)

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        if self.slot == "weapon":
            on, off = _("{name} takes in hand", name=name), _("{name} stows", name=name)
        else:
            on, off = _("{name} puts on", name=name), _("{name} takes off", name=name)
        return Line(title=on if self.on else off, text=reader.ware(self.item))


class Wear(FigureCommand[World], kind="wear"):
    """Put armour, a shield or a weapon to use in place of the present one, or put it away."""

    item: str
    on: bool = True

    def _slot(self, world: World) -> Slot:
        if slot := slot_of(world.tables, self.item):
            return slot
        raise Refusal("not-wearable", "That is no weapon, armour or shield.")

    def check(self, world: World) -> None:
        figure, slot = world.figure(self.figure), self._slot(world)
        check_owned(world, figure, self.item, 1)
        if (getattr(figure, slot) == self.item) == self.on:
            raise Refusal("no-change", "That would change nothing.")
        # Choosing what to wear is part of making a character.
        if figure.approved and not self.overrule:
            check_can_trade(world, figure)

    async def run(self, game: Game[World]) -> None:
        await Dressed(self.figure, self._slot(game.world), self.item, self.on)

    def petition_text(self, view: World) -> Localizable:
        return wearing_text(view, view.figure(self.figure), self.item, on=self.on)


class Buy(trade.Buy[World], kind="buy"):
    """Buys a ware, and puts it to use at once if its slot is empty."""

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        world = game.world
        slot = slot_of(world.tables, self.item)
        if slot and world.fight is None and getattr(world.figures[self.figure], slot) is None:
            await Dressed(self.figure, slot, self.item, on=True)


class OddmentsListed(PrivateFigureEvent[World, Figure], kind="oddments-listed"):
    oddments: tuple[str, ...]

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, oddments=self.oddments)

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return piles.audience_of_things(world, self.figure)

    def private_line(self, reader: Reader[World]) -> Line:
        title = _("Oddments of {name}", name=reader.name(self.figure))
        return Line(title=title, text=Joined(self.oddments) or "–")


def check_oddments(oddments: tuple[str, ...]) -> None:
    check_name(*oddments)
    if len(oddments) > MAX_ODDMENTS:
        raise too_many(MAX_ODDMENTS)


class ListOddments(Command[World], kind="list-oddments"):
    """Replaces a figure's list of things that no table has."""

    figure: FigureId
    oddments: tuple[str, ...]

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_oddments(self.oddments)

    async def run(self, game: Game[World]) -> None:
        await OddmentsListed(self.figure, tuple(words.strip() for words in self.oddments))
