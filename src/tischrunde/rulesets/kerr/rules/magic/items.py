"""Shards, orbs and potions. Each works like one point of energy, and no school changes it.

§ Scherben-Magie § Orb-Magie § Trank-Magie
"""

from typing import Self

from tischrunde.engine import (
    Command,
    Event,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    check_known,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.attacks import DeclaredAttack, Missile
from tischrunde.rulesets.kerr.rules.combat.damage import require_conscious
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast
from tischrunde.rulesets.kerr.rules.magic.energy import let_fade
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.magic.spellbook import SHARD_MAGIC, require_known
from tischrunde.rulesets.kerr.rules.tap import Rank
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.rulesets.kerr.tables import MagicItem, Spell, Tables
from tischrunde.tabletop.petition_texts import name_or_somebody


def usable_items(tables: Tables, figure: Figure) -> list[MagicItem]:
    return [item for key, item in tables.magic_items.items() if item.spell and key in figure.items]


def blank_shards(tables: Tables, figure: Figure) -> list[MagicItem]:
    rows = tables.magic_items.items()
    return [item for key, item in rows if item.spell is None and key in figure.items]


def shard_name(spell: Spell) -> Name:
    return Name(f"Scherben ({spell.name.de})", f"Shard ({spell.name.en})")


def _require_shard(tables: Tables, figure: Figure, spell: str) -> None:
    check_known(tables.spells, spell)
    if spell not in figure.shards:
        raise _not_carried(figure, shard_name(tables.spells[spell]))


def _not_carried(figure: Figure, item: Localizable) -> Refusal:
    return Refusal("not-carried", "{name} does not have this: {item}.", name=figure, item=item)


class MagicItemSpent(FigureEvent[World, Figure], kind="magic-item-spent"):
    item: str

    def changed(self, figure: Figure) -> Figure:
        return figure.with_items(self.item, -1)


class ShardSpent(FigureEvent[World, Figure], kind="shard-spent"):
    spell: str

    def changed(self, figure: Figure) -> Figure:
        shards = list(figure.shards)
        shards.remove(self.spell)
        return evolve(figure, shards=tuple(shards))


class ItemFlies(DeclaredAttack, kind="item-flies"):
    def method(self, world: World, intent: Intent) -> Missile:
        return UseItem(self.figure, intent.item or "").missile(world)


class ShardFlies(DeclaredAttack, kind="shard-flies"):
    def method(self, world: World, intent: Intent) -> Missile:
        return UseShard(self.figure, intent.item or "").missile(world)


class ItemRelease(Release):
    def describe(self, world: World) -> Offer:
        offer = super().describe(world)
        label = Joined((offer.label, world.figures.get(self.aimed_at or "")), ": ")
        return evolve(offer, label=label, group=_("Use an item"))


class UseItem(ItemRelease, kind="use-item"):
    """Using an orb, which stays, or another item, of which one piece or portion goes."""

    declares = ItemFlies
    rank = Rank(aid=20, other=50)

    item: str
    target: FigureId | None = None

    @classmethod
    def available(cls, world: World, figure: Figure) -> list[Self]:
        return [cls(figure.id, item.key) for item in usable_items(world.tables, figure)]

    @property
    def source(self) -> str:
        return self.item

    def spell_cast(self, world: World) -> SpellCast:
        check_known(world.tables.magic_items, self.item)
        item = world.tables.magic_items[self.item]
        if item.spell is None:
            raise Refusal("blank", "A blank shard does nothing until it is charged.")
        return SpellCast(self.figure, world.tables.spells[item.spell], item.name, item=item.key)

    def check_source(self, world: World, figure: Figure) -> None:
        if self.item not in figure.items:
            raise _not_carried(figure, world.tables.magic_items[self.item])

    async def spend(self, game: Game[World]) -> None:
        if game.world.tables.magic_items[self.item].kind != "orb":
            await MagicItemSpent(self.figure, self.item)


class UseShard(ItemRelease, kind="use-shard"):
    """Using a shard that a shard mage has charged. Anyone can, once."""

    declares = ShardFlies
    rank = Rank(aid=30, other=60)

    spell: str
    target: FigureId | None = None

    @classmethod
    def available(cls, world: World, figure: Figure) -> list[Self]:
        return [cls(figure.id, spell) for spell in dict.fromkeys(figure.shards)]

    @property
    def source(self) -> str:
        return self.spell

    def spell_cast(self, world: World) -> SpellCast:
        check_known(world.tables.spells, self.spell)
        spell = world.tables.spells[self.spell]
        return SpellCast(self.figure, spell, shard_name(spell))

    def check_source(self, world: World, figure: Figure) -> None:
        _require_shard(world.tables, figure, self.spell)

    async def spend(self, game: Game[World]) -> None:
        await ShardSpent(self.figure, self.spell)


def item_uses(world: World, figure: Figure) -> list[UseItem | UseShard]:
    """A use of each orb, potion and charged shard, still without a target."""
    return [*UseItem.available(world, figure), *UseShard.available(world, figure)]


def _charging(name: Localizable, spell: Localizable) -> Localizable:
    return _("{name} charges a shard with {spell}", name=name, spell=spell)


class ShardCharged(Event[World], kind="shard-charged"):
    """A check to charge a shard was rolled. After a failure the shard is still blank."""

    figure: FigureId
    spell: str
    blank: str | None
    result: Result

    def apply(self, world: World) -> World:
        if not self.result.grade.succeeds:
            return world
        figure = world.figures[self.figure]
        figure = figure.with_items(self.blank, -1) if self.blank else figure
        return world.with_figure(evolve(figure, shards=(*figure.shards, self.spell)))

    def log_line(self, reader: Reader[World]) -> Line:
        spell = reader.world.tables.spells.get(self.spell, self.spell)
        return self.result.line(reader, self.figure, _charging(reader.name(self.figure), spell))


class ChargeShard(FigureCommand[World], kind="charge-shard"):
    spell: str

    def plan(self, world: World) -> CheckPlan:
        title = _charging(world.figure(self.figure), world.tables.spells[self.spell])
        return plan_check(world, self.figure, "iq", title=title)

    def check(self, world: World) -> None:
        tables, mage = world.tables, world.figure(self.figure)
        require_known(tables, mage, self.spell)
        mage.require_up()
        if self.overrule:
            return
        if SHARD_MAGIC not in mage.skills:
            skill = tables.skills[SHARD_MAGIC]
            raise Waivable("no-shard-mage", "Charging takes the skill {skill}.", skill=skill)
        if world.fight:
            raise Waivable("fighting", "A shard can only be charged outside a fight.")
        if not blank_shards(tables, mage):
            raise Waivable("no-shard", "{name} has no blank shard. The shop sells them.", name=mage)

    async def run(self, game: Game[World]) -> None:
        def plan() -> CheckPlan:
            self.check(game.world)
            return self.plan(game.world)

        planned, throw = await roll(plan)
        blanks = blank_shards(game.world.tables, game.world.figures[self.figure])
        blank = blanks[0].key if blanks else None
        await ShardCharged(self.figure, self.spell, blank, planned.result(throw))
        await let_fade(game, self.figure)

    def petition_text(self, view: World) -> Localizable:
        what = view.tables.spells.get(self.spell, self.spell)
        return _("{name} wants to charge a shard: {what}", name=view.figure(self.figure), what=what)


class ShardReceived(FigureEvent[World, Figure], kind="shard-received"):
    spell: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, shards=(*figure.shards, self.spell))

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        spell = reader.world.tables.spells.get(self.spell, self.spell)
        return Line(title=_("{name} gets a shard charged with {spell}", name=name, spell=spell))


class HandShard(FigureCommand[World], kind="hand-shard"):
    spell: str
    target: FigureId

    def check(self, world: World) -> None:
        _require_shard(world.tables, world.figure(self.figure), self.spell)
        world.figure(self.target)
        if self.overrule:
            return
        if world.fight:
            raise Waivable("fighting", "There is no time for that in a fight.")
        require_conscious(world, self.figure)

    async def run(self, game: Game[World]) -> None:
        await ShardSpent(self.figure, self.spell)
        await ShardReceived(self.target, self.spell)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        what = view.tables.spells.get(self.spell, self.spell)
        return _(
            "{name} wants to give {target} a shard: {what}", name=name, target=target, what=what
        )


class GrantShard(Command[World], kind="grant-shard"):
    """Gives a figure a charged shard, such as loot. § none: table tool"""

    sender = "game master"
    figure: FigureId
    spell: str

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_known(world.tables.spells, self.spell)

    async def run(self, game: Game[World]) -> None:
        await ShardReceived(self.figure, self.spell)
