"""Hurting and healing chosen figures by any dice, for whatever the rules did not foresee."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    ONLOOKER,
    Command,
    Each,
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    World,
    check_known,
    evolve,
    roll,
)
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _
from tischrunde.tabletop.free_rolls import arithmetic


def check_chosen(world: World, figures: tuple[FigureId, ...]) -> None:
    if not figures:
        raise Refusal("nobody", "Choose at least one figure.")
    for figure in figures:
        world.figure(figure)


def check_damage(dice: Dice) -> None:
    if dice.outcomes[-1] + dice.bonus < 0:
        raise Refusal("negative-points", "{dice} is below 0. Leave out the minus.", dice=dice)


def points_title(dice: Dice, healing: bool) -> Localizable:
    return _("Healing: {dice}", dice=dice) if healing else _("Damage: {dice}", dice=dice)


class PointsRoll(Roll):
    title: Localizable

    def prompt(self, view: World) -> Prompt:
        return Prompt(title=self.title)


class PointsRolled(Event, kind="points-rolled"):
    """The points of harm or healing were settled. A plain number has no throw."""

    figures: tuple[FigureId, ...]
    dice: Dice
    healing: bool
    throw: Throw | None
    points: int

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        present = [world.figures[key] for key in self.figures if key in world.figures]
        return None if any(world.sees(ONLOOKER, f) for f in present) else self.figures

    def log_line(self, reader: Reader) -> Line:
        total = arithmetic(self.throw, self.dice.total(self.throw)) if self.throw else None
        return Line(title=points_title(self.dice, self.healing), throw=self.throw, text=total)


async def roll_points(figures: tuple[FigureId, ...], dice: Dice, healing: bool) -> int:
    throw = None
    if dice.count:
        _request, throw = await roll(
            lambda: PointsRoll(by=(), dice=dice, title=points_title(dice, healing))
        )
    points = max(0, dice.total(throw) if throw else dice.bonus)
    await PointsRolled(figures, dice, healing, throw, points)
    return points


@dataclass(frozen=True)
class Damage:
    """Points of damage, and what a saving roll and then the armour took off."""

    points: int
    saved: int = 0
    stopped: int = 0

    @property
    def loss(self) -> int:
        return self.points - self.saved - self.stopped

    def arithmetic(self) -> Localizable | None:
        if self.loss == self.points:
            return None
        saved = _("− {points} (save)", points=self.saved) if self.saved else None
        stopped = _("− {points} (armour)", points=self.stopped) if self.stopped else None
        return Joined((self.points, saved, stopped, "=", self.loss), " ")


class Harm(Command[W]):
    """Hurt figures with one roll for all. A save comes first, then the armour.

    A rule set's subclass has a `kind`, and knows its saves, armour and wounds.
    """

    sender = "game master"
    saves: ClassVar[Mapping[str, Localizable]]

    figures: tuple[FigureId, ...]
    dice: Dice
    armour: bool = False
    save: str | None = None

    def protection(self, world: W, figure: FigureId) -> int:
        raise NotImplementedError

    async def after_save(self, game: Game[W], figure: FigureId, points: int) -> int:
        raise NotImplementedError

    def lessened(self, world: W, points: int) -> int:
        """What is left of damage after a save that helps but does not avert it."""
        raise NotImplementedError

    async def lose(self, game: Game[W], figure: FigureId, damage: Damage) -> None:
        raise NotImplementedError

    def stake(self, world: W, figure: FigureId, outcomes: Localizable) -> Localizable:
        """The text for a saving roll's prompt: its `outcomes`, and what armour does after it."""
        stopped = self.protection(world, figure) if self.armour else 0
        armour = _("Armour then takes off {points}.", points=stopped) if stopped else None
        return Joined((outcomes, armour), " ")

    def check(self, world: W) -> None:
        check_chosen(world, self.figures)
        check_damage(self.dice)
        check_known(self.saves, self.save)

    async def run(self, game: Game[W]) -> None:
        points = await roll_points(self.figures, self.dice, healing=False)
        await Each(*(self._hit(game, figure, points) for figure in dict.fromkeys(self.figures)))

    async def _hit(self, game: Game[W], figure: FigureId, points: int) -> None:
        left = await self.after_save(game, figure, points) if self.save else points
        await self.wound(game, figure, points, left)

    async def wound(self, game: Game[W], figure: FigureId, points: int, left: int) -> int:
        """Deal what a save has `left` of the points, less the armour, and give that loss."""
        stopped = min(left, self.protection(game.world, figure)) if self.armour else 0
        await self.lose(game, figure, Damage(points, points - left, stopped))
        return left - stopped


class Restored(Event, kind="restored"):
    target: FigureId
    points: int

    def apply(self, world: World) -> World:
        figure = world.figures[self.target]
        return world.with_figure(evolve(figure, health=figure.health + self.points))

    def log_line(self, reader: Reader) -> Line:
        known, gain = reader.knows(self.target), Signed(self.points)
        return Line(
            text=_("{name} is healed", name=reader.name(self.target)),
            verdict=gain if known else None,
            tone="good",
            pop=(self.target, gain) if known else None,
        )


class Heal(Command, kind="heal"):
    """Heal figures with one roll for all, up to their maximum."""

    sender = "game master"
    figures: tuple[FigureId, ...]
    dice: Dice

    def check(self, world: World) -> None:
        check_chosen(world, self.figures)
        check_damage(self.dice)

    async def run(self, game: Game[World]) -> None:
        points = await roll_points(self.figures, self.dice, healing=True)
        for figure in map(game.world.figure, dict.fromkeys(self.figures)):
            await Restored(figure.id, max(0, min(points, figure.max_health - figure.health)))
