"""Who knows which spell, whom it may reach, and what it or a miscast does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tischrunde.dice import Dice, SaveGrade, Throw
from tischrunde.engine import (
    Command,
    Condition,
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    Waivable,
    check_known,
    evolve,
    roll,
)
from tischrunde.hexes import distance
from tischrunde.rulesets.alpha.figure import Figure
from tischrunde.rulesets.alpha.saves import save
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.magic import MODIFIED, Effect, Miscast, Spell
from tischrunde.rulesets.alpha.world import World
from tischrunde.rulesets.alpha.wounds import heal, hurt
from tischrunde.tabletop.conditions import ConditionSet
from tischrunde.tabletop.targets import come_out
from tischrunde.wording import Joined, Name, Refusal, Wordable, _


def known(tables: Tables, figure: Figure) -> list[Spell]:
    """Its own spells. A caster by class who has none listed knows all that are on offer."""
    if figure.spells:
        return [spell for spell in tables.spells.values() if spell.key in figure.spells]
    if figure.character_class and tables.classes[figure.character_class].casts:
        return [spell for spell in tables.spells.values() if not spell.retired]
    return []


def spells_a_day(tables: Tables, figure: Figure) -> int:
    return figure.level * tables.rulings.spells_per_level if known(tables, figure) else 0


def spells_left(tables: Tables, figure: Figure) -> int:
    return max(0, spells_a_day(tables, figure) - figure.spells_cast)


def check_caster(world: World, caster_id: FigureId, spell_key: str, *, overrule: bool) -> None:
    tables, caster = world.tables, world.figure(caster_id)
    check_known(tables.spells, spell_key)
    caster.require_up()
    if overrule:
        return
    if (spell := tables.spells[spell_key]) not in known(tables, caster):
        raise Waivable("unknown-spell", "{name} does not know {spell}.", name=caster, spell=spell)
    if not spells_left(tables, caster):
        raise Waivable(
            "no-spells-left", "{name} has no spell left today. They return tomorrow.", name=caster
        )


def check_target(
    world: World, caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> None:
    """Range and sight count only in a fight. A friend who is down can still be helped."""
    check_known(world.tables.spells, spell_key)
    spell, caster = world.tables.spells[spell_key], world.figure(caster_id)
    if spell.target == "self" and target_id not in (None, caster_id):
        raise Refusal("self-only", "{spell} works only on oneself.", spell=spell)
    target_id = _centre(spell, caster_id, target_id)
    if target_id is None:
        raise Refusal("no-target", "{spell} needs a target. Choose one.", spell=spell)
    target = world.figures.get(target_id)
    if target is None or not _is_there(world, caster, target):
        raise Refusal("target-gone", "The target is not here.")
    if spell.target == "enemy" and target.side == caster.side:
        raise Refusal("friend", "{name} is on the same side.", name=target)
    if spell.target == "enemy" and not target.up:
        raise Refusal("target-gone", "The target is no longer in the fight.")
    if spell.target == "friend" and target.side != caster.side:
        raise Refusal("enemy", "{spell} is for a friend or oneself.", spell=spell)
    if world.fight is None or target is caster:
        return
    if spell.range is not None and (hexes := distance(caster.hex, target.hex)) > spell.range:
        raise Refusal(
            "out-of-range",
            "{name} is {hexes} hexes away, and {spell} reaches {range}.",
            name=target,
            hexes=hexes,
            spell=spell,
            range=spell.range,
        )
    if not world.board.sees(caster.hex, target.hex):
        raise Refusal("no-sight", "A wall or the forest hides {name}.", name=target)


def targets(world: World, caster_id: FigureId, spell_key: str) -> list[Figure]:
    """Everyone at whom the spell could be cast now."""
    found = []
    for figure in world.figures.values():
        try:
            check_target(world, caster_id, spell_key, figure.id)
        except Refusal:
            continue
        found.append(figure)
    return found


def caught(
    world: World, caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> list[Figure]:
    """The target, then all in the area whom no wall shelters: friends and the caster too."""
    spell = world.tables.spells[spell_key]
    centre = world.figures.get(_centre(spell, caster_id, target_id) or "")
    if centre is None:
        return []
    if not spell.radius or centre not in world.on_map:
        return [centre]
    near = (
        figure
        for figure in world.on_map
        if figure is not centre
        and (figure.up or spell.target != "enemy")
        and distance(centre.hex, figure.hex) <= spell.radius
        and world.board.sees(centre.hex, figure.hex)
    )
    return [centre, *near]


def _centre(spell: Spell, caster: FigureId, target: FigureId | None) -> FigureId | None:
    return caster if spell.target == "self" else target


def _is_there(world: World, caster: Figure, target: Figure) -> bool:
    if target is caster:
        return True
    if not world.notices(caster, target) and target.side != caster.side:
        return False
    if world.fight:
        return target in world.on_map
    return target.side == caster.side or target.scene in (None, world.shown)


def described(tables: Tables, spell: Spell) -> Wordable:
    whom = {
        "enemy": _("at an enemy"),
        "friend": _("on a friend or oneself"),
        "self": _("on oneself"),
    }
    parts = (
        Joined(effect.in_words(spell.name) for effect in spell.effects),
        whom[spell.target],
        None if spell.range is None else _("range {hexes}", hexes=spell.range),
        _("also everyone within a radius of {hexes}", hexes=spell.radius) if spell.radius else None,
        spell.note,
    )
    return Joined(parts, " · ")


class SpellUsed(Event[World], kind="alpha-spell-used"):
    """One of the day's spells is gone, whether it was cast or lost."""

    figure: FigureId

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        return world.with_figure(evolve(figure, spells_cast=figure.spells_cast + 1))


class SpellReleased(Event[World], kind="alpha-spell-released"):
    figure: FigureId
    spell: Name
    target: FigureId

    def tell(self, reader: Reader[World]) -> Line:
        name, target = reader.name(self.figure), reader.name(self.target)
        if self.target == self.figure:
            return Line(title=_("{name} casts {spell}", name=name, spell=self.spell))
        return Line(
            title=_("{name} casts {spell} on {target}", name=name, spell=self.spell, target=target)
        )


class Miscasted(Event[World], kind="alpha-miscast"):
    figure: FigureId
    die: Dice
    throw: Throw
    result: Name

    def tell(self, reader: Reader[World]) -> Line:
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

    def tell(self, reader: Reader[World]) -> Line:
        return Line(text=self.text)


@dataclass(frozen=True, kw_only=True)
class EffectRoll(Roll[World]):
    def prompt(self, view: World) -> Prompt:
        return Prompt(title=_("Roll the spell’s effect"), detail=self.dice)


@dataclass(frozen=True, kw_only=True)
class MiscastRoll(Roll[World]):
    def prompt(self, view: World) -> Prompt:
        name = view.figures[self.by[0]]
        return Prompt(title=_("{name} rolls on the miscast table", name=name), detail=self.dice)


async def release(
    game: Game[World], caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> None:
    """The spell happens. Checking the target and counting the spell are the caller's."""
    spell = game.world.tables.spells[spell_key]
    reached = [figure.id for figure in caught(game.world, caster_id, spell_key, target_id)]
    await come_out(game, caster_id)
    await SpellReleased(caster_id, spell.name, reached[0] if reached else caster_id)
    await _take_effect(game, caster_id, spell, reached)


async def miscast(game: Game[World], caster_id: FigureId) -> None:
    # Reversed, so that a row from a house rule wins over an older one of the same number.
    rows = [row for row in reversed(game.world.tables.miscasts.values()) if not row.retired]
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
    """Each figure saves once for the whole spell, and each effect's dice fall once for all."""
    grades = dict.fromkeys(reached, SaveGrade.NONE)
    if any(effect.save for effect in row.effects):
        for target in reached:
            if target in game.world.figures:
                grades[target] = await save(game, target, magic=True)
    for effect in row.effects:
        if effect.kind == "text":
            await EffectRead(caster, effect.text or row.name)
            continue
        saved = {i: grade if effect.save else SaveGrade.NONE for i, grade in grades.items()}
        touched = {i: grade for i, grade in saved.items() if grade is not SaveGrade.FULL}
        if effect.kind in ("modifier", "condition"):
            for target, grade in touched.items():
                if target in game.world.figures:
                    await ConditionSet(target, _condition(game.world.tables, row, effect, grade))
        elif effect.dice and touched:
            await _roll_points(game, caster, effect.dice, touched, healing=effect.kind == "healing")


async def _roll_points(
    game: Game[World],
    caster: FigureId,
    dice: Dice,
    touched: Mapping[FigureId, SaveGrade],
    *,
    healing: bool,
) -> None:
    # Being asked for the dice would tell the caster's player that someone is hiding there.
    seen = any(
        not game.world.concealed(figure) for i in touched if (figure := game.world.figures.get(i))
    )
    by = caster if seen else next(iter(touched))
    throw = (await roll(lambda: EffectRoll(by=(by,), dice=dice)))[1]
    points = max(0, dice.total(throw))
    for target, grade in touched.items():
        if target not in game.world.figures:
            continue
        if healing:
            await heal(game, target, points, throw=throw)
        else:
            await hurt(
                game, target, game.world.tables.rulings.after_save(points, grade), throw=throw
            )


def _condition(tables: Tables, row: Spell | Miscast, effect: Effect, grade: SaveGrade) -> Condition:
    name = effect.text or row.name
    rounds = tables.rulings.after_save(effect.rounds, grade) if effect.rounds else None
    if effect.kind == "condition":
        return Condition(name, turns=rounds)
    # A condition replaces one of its name, and a spell may bear on several things.
    what = MODIFIED[effect.applies_to]
    name = Name(f"{name.de}: {what.de}", f"{name.en}: {what.en}")
    return Condition(name, effect.modifier, effect.applies_to, rounds)


class CastSpell(Command[World], kind="alpha-cast-spell"):
    """Outside a fight. In one, spells are declared."""

    figure: FigureId
    spell: str
    target: FigureId | None = None

    @property
    def occupies(self) -> str:
        return self.figure

    def check(self, world: World) -> None:
        if world.fight and not self.overrule:
            raise Waivable("fighting", "In a fight, declare the spell before the initiative.")
        check_caster(world, self.figure, self.spell, overrule=self.overrule)
        check_target(world, self.figure, self.spell, self.target)

    async def run(self, game: Game[World]) -> None:
        await SpellUsed(self.figure)
        await release(game, self.figure, self.spell, self.target)
