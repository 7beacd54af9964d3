"""Breaking a door or container open. A rule set supplies the damage."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from tischrunde.board import Lockable, Material
from tischrunde.dice import Dice, Throw
from tischrunde.engine import Figure, FigureId, Game, Line, Offer, Prompt, Reader, Roll, World, roll
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook.tables.objects import ObjectRulings
from tischrunde.tabletop.objects.events import ObjectEvent, store, witness
from tischrunde.tabletop.objects.handling import Handling
from tischrunde.tabletop.objects.opening import has_key, knows_it_locked, lockable, require_shut
from tischrunde.tabletop.objects.wording import MATERIALS, Mention


def hardness(world: World, material: Material) -> int:
    rulings = dict(world.tables)["rulings"]
    assert isinstance(rulings, ObjectRulings)
    return {
        Material.WOOD: rulings.wood_hardness,
        Material.STONE: rulings.stone_hardness,
        Material.METAL: rulings.metal_hardness,
    }[material]


def needs_force(figure: Figure, thing: Lockable) -> bool:
    """Whether breaking it is worth a button of its own: it is locked, and the key is missing."""
    return knows_it_locked(figure, thing) and not has_key(figure, thing)


class ObjectDamaged(ObjectEvent, kind="object-damaged"):
    points: int
    breaks: bool

    def log_line(self, reader: Reader) -> Line:
        name = self.what.label
        if self.breaks:
            return Line(verdict=_("{object} gives way.", object=name), tone="critical")
        if self.points:
            return Line(text=_("{object} is damaged, but holds.", object=name))
        return Line(text=_("{object} shows no scratch.", object=name))

    def recap_line(self, reader: Reader) -> Localizable | None:
        if not self.breaks:
            return None
        name, what = reader.name(self.figure), self.what.in_sentence
        return _("{name} breaks {what} open.", name=name, what=what)


async def damage_object(game: Game[World], figure: FigureId, thing: AnyObject, points: int) -> None:
    """Take so much from its strength. With none left it stands open for good."""
    shut = require_shut(thing)
    left = replace(shut, strength=max(0, shut.strength - points))
    left = replace(left, open=True, locked=False) if left.broken else left
    await store(game, None, left)
    await ObjectDamaged(*witness(game.world, figure, left), points, left.broken)


def _striking(name: Localizable, what: Localizable) -> Localizable:
    return _("{name} strikes at {what}", name=name, what=what)


def _against(dice: Dice, material: Material, stops: int) -> Localizable:
    held = _("{material} stops {points}", material=MATERIALS[material], points=stops)
    return Joined((_("damage {blow}", blow=dice), held if stops else None), " · ")


class BlowAtObject(Roll):
    """The damage. It takes no roll to hit a door."""

    dice: Dice
    what: Mention
    material: Material
    stops: int

    def damage(self, shown: int) -> int:
        return max(0, shown + self.dice.bonus - self.stops)

    @property
    def explained(self) -> Localizable:
        return _against(self.dice, self.material, self.stops)

    def prompt(self, view: World) -> Prompt:
        title = _("Roll the damage to {name}", name=self.what.label)
        return Prompt(title=title, detail=self.explained)


class ObjectStruck(ObjectEvent, kind="object-struck"):
    dice: Dice
    material: Material
    stops: int
    throw: Throw
    points: int

    def log_line(self, reader: Reader) -> Line:
        title = _striking(reader.name(self.figure), self.what.in_sentence)
        verdict = _("{points} damage", points=self.points) if self.points else _("no damage")
        if not reader.knows(self.figure):
            return Line(title=title, verdict=verdict)
        detail = _against(self.dice, self.material, self.stops)
        return Line(title=title, throw=self.throw, verdict=verdict, detail=detail)


class BreakOpen(Handling[W]):
    """One blow at a shut door or container, with the weapon in hand."""

    order = 40

    def blow(self, world: W) -> Dice:
        """The damage that the figure deals in close combat."""
        raise NotImplementedError

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Lockable) and not thing.open:
            yield cls(figure.id, thing.id)

    def plan(self, world: W) -> BlowAtObject:
        thing = lockable(self.thing(world))
        return BlowAtObject(
            by=(self.figure,),
            dice=self.blow(world),
            what=Mention.of(thing),
            material=thing.material,
            stops=hardness(world, thing.material),
        )

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        require_shut(thing)
        plan = self.plan(world)
        if not plan.damage(plan.dice.outcomes[-1]):
            raise Refusal(
                "too-hard",
                "{dice} damage does nothing to {material}. That takes a heavier weapon.",
                dice=plan.dice,
                material=MATERIALS[plan.material],
            )

    async def handle(self, game: Game[W]) -> None:
        def plan() -> BlowAtObject:
            self.check_again(game.world)
            return self.plan(game.world)

        blow, throw = await roll(plan)
        thing, points = self.thing(game.world), blow.damage(throw.shown)
        seen = witness(game.world, self.figure, thing)
        await ObjectStruck(*seen, blow.dice, blow.material, blow.stops, throw, points)
        await damage_object(game, self.figure, thing, points)

    def words(self, world: W) -> Offer:
        figure, thing = world.figure(self.figure), lockable(self.thing(world))
        return Offer(
            label=_("Break open"),
            command=self,
            title=_striking(figure, self.what(world)),
            detail=self.plan(world).explained,
            minor=not needs_force(figure, thing),
        )
