"""What a released spell does, one effect after another. § Anwendungen von Feldmagie"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tischrunde.dice import Grade, Throw
from tischrunde.engine import (
    Condition,
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    evolve,
    roll,
)
from tischrunde.hexes import direction, distance
from tischrunde.i18n import Joined, Localizable, Name, Signed, _
from tischrunde.rulebook.tables.secrets import UNKNOWN_ITEM, nameless
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.combat.damage import (
    Blow,
    Factor,
    coming_from,
    roll_damage,
)
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.outside_fights import pick_bystanders, pick_several
from tischrunde.rulesets.kerr.rules.magic.spellbook import dice_of
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import School, Spell, Tables
from tischrunde.rulesets.kerr.tables.mechanisms import Effect
from tischrunde.tabletop.mechanisms.effects import Cause, RolledChecks, condition_from, take_effects
from tischrunde.tabletop.mechanisms.traits import Delivery

COMPASS = (_("east"), _("south-east"), _("south-west"), _("west"), _("north-west"), _("north-east"))
FLAT_TOPPED_COMPASS = (
    _("south"),
    _("south-west"),
    _("north-west"),
    _("north"),
    _("north-east"),
    _("south-east"),
)


@dataclass(frozen=True)
class SpellCast:
    """A spell about to be released, by a mage or from an item."""

    caster: FigureId
    spell: Spell
    label: Name
    """What the log calls it: the mage's own form, the item or the spell."""
    charges: int = 1
    school: School | None = None
    item: str | None = None
    """The magic item that holds the spell."""

    def as_witnessed(self, world: World) -> "SpellCast":
        """Itself, without the name of a spell or an item that the players do not know."""
        if not world.tables.unknown_rows:
            return self
        cast, caster = self, world.figures[self.caster]
        if not world.may_name(f"spells.{self.spell.key}", caster):
            spell = nameless(self.spell, "spells")
            cast = evolve(cast, spell=spell, label=spell.name)
        if self.item and not world.may_name(f"magic_items.{self.item}", caster):
            cast = evolve(cast, label=UNKNOWN_ITEM)
        return cast

    @property
    def reach(self) -> int | None:
        factor = self.charges if self.spell.range_per_charge else 1
        return self.spell.range and self.spell.range * factor

    def cause(self, target: FigureId | None = None) -> Cause:
        return Cause(self.spell.name, self.caster, target)

    def blow(self, tables: Tables, effect: Effect, material: str | None) -> Blow:
        """The dice of damage or healing, with all that changes them."""
        bonus = self.school.effect_on(material) if self.school and material else 0
        label = tables.materials[material].name if material else None
        harms = effect.kind == "damage"
        return Blow(
            dice_of(tables, effect).plus(bonus),
            factors=(Factor(self.charges, "overload"),) if self.charges > 1 else (),
            adjustments=(Modifier(bonus, "material", label=label),) if bonus else (),
            delivery=Delivery(self.caster, "spell") if tables.traits and harms else None,
        )

    def in_words(self, tables: Tables, effects: Iterable[Effect], material: str | None) -> Joined:
        """What these effects do, with the dice as `blow` has them against the material."""
        charges = self.charges if self.charges > 1 else None
        return Joined(
            effect.charged(self.charges).in_words(
                tables,
                self.spell.name,
                Joined((self.blow(tables, effect, material).dice, charges), " × "),
            )
            for effect in effects
        )


def figures_around(world: World, centre: Figure, reach: int) -> list[Figure]:
    """Everyone else on the map within reach who is not dead, and whom no wall or door shelters."""
    here = centre.hex
    return [
        figure
        for figure in world.on_map
        if distance(here, at := figure.hex) <= reach
        and figure.id != centre.id
        and not world.board.walled_off(here, at)
        and not world.is_dead(figure.id)
    ]


async def spread_damage(game: Game[World], source: FigureId, target: FigureId, blow: Blow) -> None:
    """Rolls damage that spreads from a figure without being aimed."""
    blow = coming_from(blow, game.world.figure(source), game.world.figure(target))
    await roll_damage(game, _roller(game.world, source, target), target, blow)


def _roller(world: World, mage: FigureId, target: FigureId) -> FigureId:
    """Who rolls. Being asked for dice would tell the mage's player that someone hides there."""
    return target if world.concealed(world.figures[target]) else mage


class EffectRoll(Roll[World]):
    blow: Blow

    def prompt(self, view: World) -> Prompt:
        return Prompt(title=_("Roll the spell’s effect"), detail=self.blow.explained())


class HealedByMagic(Event[World], kind="healed-by-magic"):
    target: FigureId
    blow: Blow
    throw: Throw
    points: int

    def apply(self, world: World) -> World:
        figure = world.figures[self.target]
        return world.with_figure(evolve(figure, health=figure.health + self.points))

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.target)
        if not reader.knows(self.target):
            return Line(verdict=_("{name} is healed", name=name), tone="good")
        return Line(
            throw=self.throw,
            verdict=_("{name} gets {points} ST back", name=name, points=self.points),
            tone="good",
            detail=self.blow.explained(),
            pop=(self.target, Signed(self.points)),
        )


class ThingWorked(Event[World], kind="thing-worked"):
    """A spell's dice were rolled against a thing instead of a figure."""

    figure: FigureId
    blow: Blow
    throw: Throw
    force: int

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(
            throw=self.throw,
            verdict=_("Effect {points}", points=self.force),
            detail=self.blow.explained(),
        )


class Sensed(Event[World], kind="sensed"):
    figure: FigureId
    reach: int
    directions: tuple[int, ...]
    """One direction for each creature."""
    flat_topped: bool = False
    """Whether the map was drawn turned, which gives the directions other names."""

    def audience(self, world: World) -> tuple[FigureId, ...]:
        return (self.figure,)

    def log_line(self, reader: Reader[World]) -> Line:
        compass = FLAT_TOPPED_COMPASS if self.flat_topped else COMPASS
        found = Joined(
            Joined((compass[way], count if count > 1 else None), " × ")
            for way, count in Counter(self.directions).items()
        )
        return Line(
            verdict=_("Movement: {directions}", directions=found) if found else _("Nothing moves"),
            detail=_("range {hexes}", hexes=self.reach),
        )


class SpellRead(Event[World], kind="spell-read"):
    """A spell had an effect that the game master describes."""

    figure: FigureId
    text: Name
    charges: int

    def audience(self, world: World) -> tuple[FigureId, ...]:
        return (self.figure,)

    def log_line(self, reader: Reader[World]) -> Line:
        strength = Factor(self.charges, "overload").explained() if self.charges > 1 else None
        return Line(text=self.text, detail=strength)


async def take_effect(
    game: Game[World],
    cast: SpellCast,
    effects: Sequence[Effect],
    target: FigureId | None,
    grade: Grade = Grade.SUCCESS,
    material: str | None = None,
) -> None:
    """Applies the effects in order. A targeted spell without a target meets a `material`."""
    on_figures = any(effect.kind not in ("sense_movement", "text") for effect in effects)
    targets = await _targets(game, cast, target) if on_figures else []
    checks: RolledChecks = {}
    for effect in effects:
        if effect.kind == "sense_movement":
            await _sense(game, cast)
        elif effect.kind == "text":
            await SpellRead(cast.caster, effect.text or cast.label, cast.charges)
        elif cast.spell.targeted and target is None and effect.kind in ("damage", "healing"):
            tables = game.world.tables
            blow = cast.blow(tables, effect, material).graded(tables, grade)
            await work_thing(cast.caster, blow)
        else:
            for figure in targets:
                if effect.kind not in ("damage", "healing"):
                    charged = effect.charged(cast.charges)
                    await take_effects(game, [charged], cast.cause(figure), checks)
                elif figure in game.world.figures:
                    await _roll_for_figure(game, cast, effect, figure, grade)


async def work_thing(caster: FigureId, blow: Blow) -> int:
    """Rolls a spell's effect on a thing, and gives its force."""
    throw = await _roll(caster, blow)
    await ThingWorked(caster, blow, throw, force := blow.force(throw.shown))
    return force


async def _targets(game: Game[World], cast: SpellCast, target: FigureId | None) -> list[FigureId]:
    world, caster = game.world, game.world.figure(cast.caster)
    if cast.spell.target == "self":
        return [caster.id]
    if cast.spell.targeted:
        return [target] if target else []
    if world.fight:
        return [figure.id for figure in figures_around(world, caster, cast.reach or 0)]
    title = _("Whom does it reach? {spell}, range {hexes}", spell=cast.label, hexes=cast.reach or 0)
    return await pick_bystanders(game, caster.id, title)


async def _roll_for_figure(
    game: Game[World], cast: SpellCast, effect: Effect, target: FigureId, grade: Grade
) -> None:
    blow = cast.blow(game.world.tables, effect, game.world.figures[target].material)
    if effect.kind == "damage":
        return await spread_damage(game, cast.caster, target, blow.graded(game.world.tables, grade))
    throw = await _roll(_roller(game.world, cast.caster, target), blow)
    patient = game.world.figure(target)
    missing = 0 if game.world.is_dead(target) else patient.st - patient.health
    return await HealedByMagic(target, blow, throw, min(missing, blow.force(throw.shown)))


async def _roll(by: FigureId, blow: Blow) -> Throw:
    return (await roll(lambda: EffectRoll(by=(by,), dice=blow.dice, blow=blow)))[1]


def condition_of(tables: Tables, cast: SpellCast, effect: Effect) -> Condition:
    return condition_from(tables, effect.charged(cast.charges), cast.cause())


async def _sense(game: Game[World], cast: SpellCast) -> None:
    """Tells the mage the direction of everyone near who moved. § Bewegung erspüren"""
    world, mage, reach = game.world, game.world.figure(cast.caster), cast.reach or 0
    flat_topped = world.scene is not None and world.scene.flat_topped
    if fight := world.fight:
        intents = (*fight.intents.items(), *fight.last_intents.items())
        moved = {figure for figure, intent in intents if intent.came_from is not None}
        near = (f for f in world.on_map if f.id in moved and f.id != mage.id)
        found = [direction(mage.hex, f.hex) for f in near if 0 < distance(mage.hex, f.hex) <= reach]
    else:
        title = _(
            "Where does {name} sense movement, up to {hexes} hexes away?", name=mage, hexes=reach
        )
        compass = FLAT_TOPPED_COMPASS if flat_topped else COMPASS
        ways: dict[str, Localizable] = {str(way): word for way, word in enumerate(compass)}
        found = list(map(int, await pick_several(title, _("Nothing moves"), lambda: ways)))
    await Sensed(mage.id, reach, tuple(sorted(found)), flat_topped)
