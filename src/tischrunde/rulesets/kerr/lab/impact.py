"""What to measure when one of KERR's rows or switches changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from tischrunde.dice import Grade
from tischrunde.engine import RuleSet, evolve
from tischrunde.i18n import Localizable, _
from tischrunde.lab.exact.impact import Matchup, MetricSource
from tischrunde.lab.exact.mechanism_impact import mechanism_metrics
from tischrunde.lab.exact.metrics import Metric, against, caption, first_of, with_gear
from tischrunde.lab.exact.situation import Situation
from tischrunde.rulesets.kerr.lab.charts import attempts_to_learn, check_at
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.rules.character.gear import (
    Modifier,
    adjusted_ma,
    equipped,
    melee_weapon,
)
from tischrunde.rulesets.kerr.rules.combat.actions import movement
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast
from tischrunde.rulesets.kerr.rules.magic.gathering import plan_gathering
from tischrunde.rulesets.kerr.rules.magic.items import UseItem
from tischrunde.rulesets.kerr.rules.magic.spellbook import FIELD_MAGIC, is_field_mage, school_of
from tischrunde.rulesets.kerr.rules.world import Fight, World
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import Tables

VALUES = (9, 12, 15)
RANGE = 6
GRADES = {
    Grade.TRIPLE: _("triple effect"),
    Grade.DOUBLE: _("double effect"),
    Grade.FUMBLE: _("fumble"),
    Grade.DISASTER: _("disaster"),
}

FigureFactory = Callable[[Tables], Figure]


def metrics(
    ruleset: RuleSet[Any],
    before: Tables,
    after: Tables,
    section: str,
    key: str,
    figures: Sequence[Figure],
) -> Iterator[Metric]:
    source = KerrMetrics(ruleset, after, figures)
    yield from mechanism_metrics(source, before, after, section, key)
    match section:
        case "weapons":
            yield from source.weapon(key)
        case "armour" | "shields":
            yield from source.protection(section, key)
        case "creatures":
            yield from source.creature(after.creatures[key])
        case "spells":
            yield from source.spell(key)
        case "magic_items" if after.magic_items[key].spell:
            yield from source.item(key)
        case "schools":
            yield from source.school(key)
        case "species":
            yield from source.species(key)
        case "rulings":
            yield from source.switch(key)


class KerrMetrics(MetricSource[Figure]):
    """The metrics for each of KERR's tables, by a row's key."""

    def __init__(self, ruleset: RuleSet[Any], tables: Tables, figures: Sequence[Figure]) -> None:
        fresh = [evolve(figure.reset(), master=None) for figure in figures]
        stand_ins = party(tables).values(), creature_named(tables, "ghoul")
        super().__init__(ruleset, fresh, stand_ins, partial(melee_weapon, tables))
        self.tables, self.mage = tables, first_of(self.heroes, is_field_mage)

    def _attacking(
        self,
        hero: Figure,
        using: Localizable | None = None,
        made: FigureFactory | None = None,
        **how: Any,
    ) -> Matchup:
        def pair(tables: Tables) -> tuple[Figure, Figure]:
            return _equipped(tables, made(tables) if made else hero), self.foe

        title = against(hero, self.foe, using)
        if how.get("distance", 1) > 1:
            title = _("{what}, at {hexes} hexes", what=title, hexes=how["distance"])
        return Matchup(self.ruleset, title, pair, Situation(**how))

    def world(self, tables: Tables) -> World:
        return World(tables=tables, fight=Fight())

    def hexes_moved(self, world: World, figure: Figure) -> int:
        return movement(world, figure)

    def skilled(self, figure: Figure, skill: str) -> Figure:
        return evolve(figure, skills=tuple(dict.fromkeys((*figure.skills, skill))))

    def armed(self, figure: Figure, weapon: str) -> Figure:
        """With the weapon in hand, and the ST, the skill and the ammunition for it."""
        row = self.tables.weapons[weapon]
        strength, shots = max(figure.st, row.min_st), {row.ammunition: 1} if row.ammunition else {}
        figure = evolve(figure, health=strength, max_health=strength, weapon=weapon)
        figure = evolve(figure, items={**figure.items, **shots})
        return equipped(self.tables, self.skilled(figure, row.skill))

    def attacker_for(self, manner: str | None) -> tuple[Figure, Situation]:
        if manner == "spell":
            harming = (s for s in self.tables.spells.values() if s.target == "enemy" and s.on_offer)
            key = next((s.key for s in harming if any(e.kind == "damage" for e in s.effects)), "")
            caster = self.skilled(evolve(self.mage, spells=(key,)), FIELD_MAGIC)
            return caster, Situation(spell=key, distance=2)
        if manner in ("missile", "throw"):
            throw, rows = manner == "throw", self.tables.weapons.values()
            if row := next((w for w in rows if (w.throwable if throw else w.missile)), None):
                hero = self.armed(self.owner(row.key), row.key)
                return hero, Situation(distance=RANGE // 2, throw=throw)
        return self.hero, Situation(charge=manner == "charge")

    def weapon(self, key: str, distance: int = RANGE, *, throw: bool = False) -> Iterator[Metric]:
        row = self.tables.weapons[key]
        hero = first_of(
            self.heroes,
            lambda f: key in f.items,
            lambda f: f.st >= row.min_st and row.skill in f.skills,
            lambda f: f.st >= row.min_st,
        )
        if key not in hero.items:
            strength = max(hero.st, row.min_st)
            hero = evolve(hero, health=strength, max_health=strength)
            hero = evolve(hero, skills=(*hero.skills, row.skill))

        def armed(tables: Tables) -> Figure:
            shots = tables.weapons[key].ammunition
            return evolve(hero, weapon=key, items={**hero.items, **({shots: 1} if shots else {})})

        if row.missile or throw:
            yield from self._attacking(hero, row, armed, distance=distance, throw=throw).attack()
            return
        plain = self._attacking(hero, row, armed)
        yield from plain.fight()
        if row.charge_factor > 1:
            title = _("{what}, charging", what=plain.title)
            yield from replace(plain, title=title, situation=Situation(charge=True)).attack()

    def protection(self, section: str, key: str) -> Iterator[Metric]:
        row = self.tables.wares[key]
        hero = self.wearer(section, key)
        yield from self._attacking(hero, row).fight()
        wearer = with_gear(hero, row)
        title = against(self.foe, wearer)
        yield from Matchup(self.ruleset, title, lambda t: (self.foe, _equipped(t, hero))).attack()
        yield Metric(caption(wearer, "MA"), lambda t: adjusted_ma(t, _equipped(t, hero)), "number")

    def species(self, key: str) -> Iterator[Metric]:
        def made(tables: Tables) -> Figure:
            row, points = tables.species[key], tables.rulings.creation_points
            st, dx = row.st + points // 2, row.dx + points - points // 2
            return evolve(self.hero, health=st, max_health=st, dx=dx)

        named = evolve(self.hero, name=self.tables.species[key].name)
        yield from self._attacking(named, made=made).fight()

    def spell(self, key: str, mage: Figure | None = None) -> Iterator[Metric]:
        row, caster = self.tables.spells[key], mage or self.mage
        caster = evolve(caster, spells=(key,), skills=(*caster.skills, FIELD_MAGIC))
        title = with_gear(caster, row)
        if row.release == "aimed" and row.target != "friend":
            apart = max(1, min(RANGE // 2, RANGE if row.range is None else row.range))
            yield from self._attacking(caster, row, spell=key, distance=apart).attack()
        else:
            yield Metric(
                caption(title, _("chance to succeed")), partial(_release_chance, key, caster)
            )

        def spell_cast(tables: Tables) -> SpellCast:
            spell = tables.spells[key]
            return SpellCast(caster.id, spell, spell.name, school=school_of(tables, caster))

        yield from self._effects(title, caster, spell_cast)

    def item(self, key: str) -> Iterator[Metric]:
        user = self.owner(key)
        use = UseItem(user.id, key)

        def world(tables: Tables) -> World:
            return World(tables=tables).with_figure(_equipped(tables, user))

        def chance(tables: Tables) -> Fraction:
            found = use.plain_chance(world(tables))
            return Fraction(1) if found is None else found

        title = with_gear(user, self.tables.magic_items[key])
        yield Metric(caption(title, _("chance to succeed")), chance)
        yield from self._effects(title, user, lambda tables: use.spell_cast(world(tables)))

    def _effects(
        self, title: Localizable, user: Figure, working: Callable[[Tables], SpellCast]
    ) -> Iterator[Metric]:
        for kind, what in (("damage", _("mean damage")), ("healing", _("mean healing"))):
            material = (self.foe if kind == "damage" else user).material
            points = partial(_mean_effect, working, kind, material)
            yield Metric(caption(title, what), points, "number")

    def school(self, key: str) -> Iterator[Metric]:
        row, mage = self.tables.schools[key], evolve(self.mage, school=key)
        title = with_gear(mage, row)
        places: list[tuple[Localizable, str | None]] = [
            (self.tables.ambiences[at], at) for at in row.ambiences[:1]
        ]
        for name, at in (*places, (_("other ambience"), None)):
            what = caption(title, _("gathering energy, {ambience}", ambience=name))
            yield Metric(what, partial(_gathering, mage, at))
        for spell in self.tables.spells.values():
            if spell.common and spell.on_offer and spell.target == "enemy":
                yield from self.spell(spell.key, mage)

    def switch(self, key: str) -> Iterator[Metric]:
        if key.startswith("phase_"):
            for value in VALUES:
                what = _("Expected attempts to learn a skill at {value}", value=value)
                yield Metric(what, partial(attempts_to_learn, value=value), "number")
        elif key in ("check_dice", "check_sides", "three_dice"):
            yield from _checks(_("Plain check"), lambda tables: (0, 0))
        elif key in ("dodge_dice", "four_dice", "four_dice_criticals"):
            yield from _checks(
                _("Against a dodge"), lambda t: (0, t.rulings.dodge_dice - t.rulings.check_dice)
            )
        elif key == "missing_skill":
            yield from _checks(_("Without the skill"), lambda t: (t.rulings.missing_skill, 0))
        elif key in ("range_step", "throw_step"):
            throw = key == "throw_step"
            rows = self.tables.weapons.values()
            if row := next(
                (row for row in rows if (row.throwable if throw else row.missile)), None
            ):
                for apart in (3, 6) if throw else (4, 8, 12):
                    yield from self.weapon(row.key, apart, throw=throw)
        elif key == "unarmed_damage":
            yield from self._attacking(evolve(self.hero, weapon=None), _("bare hands")).fight()
        elif key == "energy_ball_damage":
            yield from self.spell("energy_ball")
        elif key == "creation_points":
            yield from self.species(self.hero.species or next(iter(self.tables.species)))


def _equipped(tables: Tables, figure: Figure) -> Figure:
    """The equipped figure. Raises a `KeyError` for gear or a school that these tables lack."""
    school_of(tables, figure)
    return equipped(tables, figure)


def _checks(title: Localizable, terms: Callable[[Tables], tuple[int, int]]) -> Iterator[Metric]:
    def chance(value: int, grade: Grade | None, tables: Tables) -> Fraction:
        modifier, dice = terms(tables)
        check = check_at(tables, value, Modifier(modifier, "skill"), extra_dice=dice)
        return check.success if grade is None else check.chances()[grade]

    def at(value: int, what: Localizable) -> Localizable:
        return caption(_("{check} at {value}", check=title, value=value), what)

    for value in VALUES:
        yield Metric(at(value, _("chance to succeed")), partial(chance, value, None))
    for grade, word in GRADES.items():
        yield Metric(at(VALUES[1], word), partial(chance, VALUES[1], grade))
    for value in (3, 20):
        yield Metric(at(value, _("chance to succeed")), partial(chance, value, None))


def _release_chance(key: str, mage: Figure, tables: Tables) -> Fraction:
    world = World(tables=tables).with_figure(_equipped(tables, mage))
    chance = Cast(mage.id, tables.spells[key].key).plain_chance(world)
    return Fraction(1) if chance is None else chance


def _gathering(mage: Figure, ambience: str | None, tables: Tables) -> Fraction:
    return plan_gathering(World(tables=tables).with_figure(mage), mage, ambience).check.success


def _mean_effect(
    made: Callable[[Tables], SpellCast], kind: str, material: str, tables: Tables
) -> Fraction | None:
    """The mean points of this kind of effect, with one charge and before protection."""
    working = made(tables)
    blows = [working.blow(tables, e, material) for e in working.spell.effects if e.kind == kind]
    forces = (
        blow.force(shown) * chance
        for blow in blows
        for shown, chance in blow.dice.shown_distribution().chances().items()
    )
    return sum(forces, Fraction(0)) if blows else None
