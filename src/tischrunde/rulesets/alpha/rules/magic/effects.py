"""What a spell or a miscast does, and casting outside a fight. § none: our ruling"""

from collections.abc import Mapping, Sequence
from itertools import product

from tischrunde.dice import Dice, Distribution, SaveGrade, Throw
from tischrunde.engine import (
    Event,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    Waivable,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulebook import Row
from tischrunde.rulebook.tables.secrets import nameless
from tischrunde.rulesets.alpha.rules.combat.wounds import heal, hurt
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic.spells import affected, check_caster, check_target
from tischrunde.rulesets.alpha.rules.saves import save
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.magic import Miscast, Spell
from tischrunde.rulesets.alpha.tables.mechanisms import Effect
from tischrunde.tabletop.combat.targets import reveal_attacker
from tischrunde.tabletop.game_master.found_rows import UnknownSpellUsed
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.mechanisms.attacks import (
    Applied,
    name_secret_traits,
    of_kind,
    traits_on_attack,
    with_bonuses,
    with_factors,
)
from tischrunde.tabletop.mechanisms.effects import Cause, after_hit, after_wound, take_effect
from tischrunde.tabletop.mechanisms.events import EffectRolled
from tischrunde.tabletop.mechanisms.traits import delivery_of
from tischrunde.tabletop.petition_texts import name_or_somebody


class SpellUsed(FigureEvent[World, Figure], kind="alpha-spell-used"):
    """One of the day's spells is gone, whether it was cast or lost."""

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, spells_cast=figure.spells_cast + 1)


class SpellReleased(Event[World], kind="alpha-spell-released"):
    figure: FigureId
    spell: Name
    target: FigureId

    def log_line(self, reader: Reader[World]) -> Line:
        name, spell, target = reader.name(self.figure), self.spell, reader.name(self.target)
        title = _("{name} casts {spell} on {target}", name=name, spell=spell, target=target)
        if self.target == self.figure:
            title = _("{name} casts {spell}", name=name, spell=spell)
        return Line(title=title)


class Miscasted(Event[World], kind="alpha-miscast"):
    figure: FigureId
    die: Dice
    throw: Throw
    result: Name

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_("{name} rolls on the miscast table", name=reader.name(self.figure)),
            throw=self.throw,
            text=Joined((self.die, self.throw.shown), ": "),
            verdict=self.result,
            tone="bad",
            pop=(self.figure, self.result),
        )


class EffectRead(Event[World], kind="alpha-effect-read"):
    """An effect that is for the table to play out."""

    figure: FigureId
    text: Name

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(text=self.text)


class EffectRoll(Roll[World]):
    backfires: bool = False
    """Whether the points are damage to the caster alone."""

    def prompt(self, view: World) -> Prompt:
        detail: Localizable = self.dice
        if self.backfires:
            detail = _("{dice} damage to {name}", dice=self.dice, name=view.figures[self.by[0]])
        return Prompt(title=_("Roll the spell’s effect"), detail=detail)


class MiscastRoll(Roll[World]):
    def prompt(self, view: World) -> Prompt:
        name = view.figures[self.by[0]]
        return Prompt(title=_("{name} rolls on the miscast table", name=name), detail=self.dice)


async def release(
    game: Game[World], caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> None:
    """Makes a spell take effect. The caller checks the target and counts the spell."""
    spell = game.world.tables.spells[spell_key]
    if not game.world.may_name(f"spells.{spell_key}", game.world.figures[caster_id]):
        await UnknownSpellUsed(caster_id, spell.name)
        spell = nameless(spell, "spells")
    reached = [figure.id for figure in affected(game.world, caster_id, spell_key, target_id)]
    await reveal_attacker(game, caster_id)
    await SpellReleased(caster_id, spell.name, reached[0] if reached else caster_id)
    await _take_effect(game, caster_id, spell, reached)


async def miscast(game: Game[World], caster_id: FigureId) -> None:
    """Rolls on the miscast table, which falls on the caster. § Initiative und Reihenfolge"""
    rows = [row for row in game.world.tables.miscasts.values() if not row.retired]
    if not rows:
        return
    die = Dice.of(1, max(row.number for row in rows))
    throw = (await roll(lambda: MiscastRoll(by=(caster_id,), dice=die, awaited=True)))[1]
    row = min((row for row in rows if row.number >= throw.shown), key=lambda row: row.number)
    await Miscasted(caster_id, die, throw, row.name)
    await _take_effect(game, caster_id, row, [caster_id])


async def _take_effect(
    game: Game[World], caster: FigureId, row: Spell | Miscast, reached: Sequence[FigureId]
) -> None:
    """Applies the effects. Each figure saves once, and each effect's dice fall once for all."""
    grades: dict[tuple[FigureId, str, int], SaveGrade] = {}
    for effect, target in product((e for e in row.effects if e.save), reached):
        asked = target, effect.against, effect.check_modifier
        if target in game.world.figures and asked not in grades:
            grades[asked] = await _save_against(game, target, row, effect)
    for effect in row.effects:
        if effect.kind == "text":
            await EffectRead(caster, effect.text or row.name)
            continue
        rolled = grades if effect.save else {}
        saved = {i: rolled.get((i, effect.against, effect.check_modifier)) for i in reached}
        touched = {i: g or SaveGrade.NONE for i, g in saved.items() if g is not SaveGrade.FULL}
        if effect.kind not in ("damage", "healing"):
            for target, grade in touched.items():
                await take_effect(game, effect, Cause(row.name, caster, target), target, grade)
        elif touched:
            await _roll_points(game, caster, effect, touched, aimed=isinstance(row, Spell))


async def _save_against(game: Game[World], target: FigureId, row: Row, effect: Effect) -> SaveGrade:
    stake = _(
        "Against {spell}: a partial save leaves {share}%, a full one nothing.",
        spell=row.name,
        share=game.world.tables.rulings.partial_save_percent,
    )
    magic, extra = effect.against == "magic", effect.check_modifier
    return await save(game, target, magic=magic, extra=extra, stake=stake)


async def _roll_points(
    game: Game[World],
    caster: FigureId,
    effect: Effect,
    touched: Mapping[FigureId, SaveGrade],
    *,
    aimed: bool,
) -> None:
    """Rolls damage or healing. Only what is `aimed` counts as an attack for traits."""
    dice, healing = effect.dice or Dice(), effect.kind == "healing"
    # Being asked for the dice would tell the caster's player that someone is hiding there.
    seen = any(
        not game.world.concealed(figure) for i in touched if (figure := game.world.figures.get(i))
    )
    by = caster if seen else next(iter(touched))
    backfires = not healing and list(touched) == [caster]
    throw = (await roll(lambda: EffectRoll(by=(by,), dice=dice, backfires=backfires)))[1]
    for target, grade in touched.items():
        if target not in game.world.figures:
            continue
        if healing:
            await heal(game, target, max(0, dice.total(throw)), throw=throw)
        else:
            await _wound(game, caster if aimed else None, target, dice, throw, grade)


def spell_traits(world: World, caster: Figure, target: Figure) -> tuple[Applied, ...]:
    """What traits do to a spell's damage. It has no attack roll, and armour is no help."""
    applied = traits_on_attack(world, delivery_of(caster, target, "spell"), target)
    return of_kind(applied, "damage_bonus", "damage_factor")


def spell_damage(tables: Tables, total: int, traits: Sequence[Applied], grade: SaveGrade) -> Damage:
    """What comes of the `total` of a spell's dice and its traits' bonuses."""
    points = with_factors(max(0, total), traits)
    return Damage(points, saved=points - tables.rulings.after_save(points, grade))


def spell_points(world: World, caster: Figure, target: Figure, dice: Dice) -> Distribution:
    """The damage of a spell's dice with the traits of both, before a save."""
    traits = spell_traits(world, caster, target)
    totals = with_bonuses(dice, traits).distribution()
    return totals.map(lambda total: with_factors(max(0, total), traits))


async def _wound(
    game: Game[World],
    caster: FigureId | None,
    target: FigureId,
    dice: Dice,
    throw: Throw,
    grade: SaveGrade,
) -> None:
    world, points = game.world, dice.total(throw)
    mage = world.figures.get(caster or "") if world.tables.traits else None
    traits = spell_traits(world, mage, world.figures[target]) if mage else ()
    if (extra := with_bonuses(Dice(), traits)).count:
        more = (await roll(lambda: EffectRoll(by=(target,), dice=extra)))[1]
        await EffectRolled(game.world.figure(target).id, extra, more, healing=False)
        points += more.shown
    damage = spell_damage(game.world.tables, points + extra.bonus, traits, grade)
    left, lessened = damage.loss, damage if damage.saved else None
    await hurt(game, target, left, throw=throw, damage=lessened, traits=traits)
    await name_secret_traits(game, traits)
    if mage:
        await after_hit(game, delivery_of(mage, world.figures[target], "spell"), target, left)
    else:
        await after_wound(game, target, left)


class CastSpell(FigureCommand[World], kind="alpha-cast-spell"):
    """Casts a spell outside a fight. In one, spells are declared."""

    spell: str
    target: FigureId | None = None

    def check(self, world: World) -> None:
        if world.fight and not self.overrule:
            raise Waivable("fighting", "In a fight, declare the spell before the initiative.")
        check_caster(world, self.figure, self.spell, overrule=self.overrule)
        check_target(world, self.figure, self.spell, self.target)

    async def run(self, game: Game[World]) -> None:
        await SpellUsed(self.figure)
        await release(game, self.figure, self.spell, self.target)

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target or self.figure)
        what = view.tables.spells.get(self.spell, self.spell)
        return _("{name} wants to cast {what} on {target}", name=name, what=what, target=target)
