"""What to measure when one of Alpha's rows or switches changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tischrunde.dice import Dice, SaveGrade, Throw
from tischrunde.engine import RuleSet, evolve
from tischrunde.i18n import Localizable, _
from tischrunde.lab.exact.impact import Matchup, MetricSource
from tischrunde.lab.exact.mechanism_impact import mechanism_metrics
from tischrunde.lab.exact.metrics import Metric, against, caption, first_of, with_gear
from tischrunde.lab.exact.situation import ATTACKER, TARGET, Situation, facing_off
from tischrunde.rulesets.alpha.lab.charts import hit_points_by_level
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import score_of
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named
from tischrunde.rulesets.alpha.rules.combat.attack_plan import shoots
from tischrunde.rulesets.alpha.rules.combat.phases import hexes_a_round
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest_chance
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic.effects import spell_points
from tischrunde.rulesets.alpha.rules.saves import grade_chances, save_name, save_of
from tischrunde.rulesets.alpha.rules.world import Fight, World
from tischrunde.rulesets.alpha.skirmish import party
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.mechanisms.mechanics import Hits
from tischrunde.tabletop.mechanisms.traits import delivery_of

RANGE = 4
LATER_LEVEL = 5


def metrics(
    ruleset: RuleSet[Any],
    before: Tables,
    after: Tables,
    section: str,
    key: str,
    figures: Sequence[Figure],
) -> Iterator[Metric]:
    source = AlphaMetrics(ruleset, after, figures)
    yield from mechanism_metrics(source, before, after, section, key)
    match section:
        case "weapons":
            yield from source.weapon(key)
        case "armour" | "shields":
            yield from source.protection(section, key)
        case "creatures":
            apart = RANGE if shoots(after, creature_named(after, key)) else 1
            yield from source.creature(after.creatures[key], apart)
        case "spells" | "miscasts":
            yield from source.effects(section, key)
        case "classes":
            yield from source.character_class(key)
        case "bands":
            rows = [tables.bands[key] for tables in (before, after) if key in tables.bands]
            for score in sorted({end for row in rows for end in (row.lowest, row.highest)}):
                yield from source.score(score)
        case "rulings":
            yield from source.switch(key)


class AlphaMetrics(MetricSource[Figure]):
    """The metrics for each of Alpha's tables, by a row's key."""

    def __init__(self, ruleset: RuleSet[Any], tables: Tables, figures: Sequence[Figure]) -> None:
        fresh = [figure.reset() for figure in figures]
        stand_ins = party(tables).values(), creature_named(tables, "goblin")
        super().__init__(ruleset, fresh, stand_ins, lambda f: f.weapon and not shoots(tables, f))
        self.tables = tables

    def _attacking(self, hero: Figure, using: Localizable | None = None) -> Matchup:
        apart = RANGE if shoots(self.tables, hero) else 1
        title, situation = against(hero, self.foe, using), Situation(distance=apart)
        return Matchup(
            self.ruleset, title, lambda t: (derived.equipped(t, hero), self.foe), situation
        )

    def _attacked(self, hero: Figure, name: Localizable, parry: str | None = None) -> Matchup:
        title = against(self.foe, name)
        return Matchup(self.ruleset, title, lambda tables: (self.foe, hero), Situation(parry=parry))

    def world(self, tables: Tables) -> World:
        return World(tables=tables, fight=Fight())

    def hexes_moved(self, world: World, figure: Figure) -> int:
        return hexes_a_round(world, figure)

    def skilled(self, figure: Figure, skill: str) -> Figure:
        return evolve(figure, skills={**figure.skills, skill: figure.skills.get(skill) or 1})

    def armed(self, figure: Figure, weapon: str) -> Figure:
        return derived.equipped(self.tables, evolve(figure, weapon=weapon))

    def attacker_for(self, manner: str | None) -> tuple[Figure, Situation]:
        if manner == "spell":
            spells = (s for s in self.tables.spells.values() if s.target == "enemy" and s.on_offer)
            key = next((s.key for s in spells if any(e.kind == "damage" for e in s.effects)), "")
            return first_of(self.heroes, lambda f: f.spells), Situation(spell=key, distance=2)
        missiles = (row.key for row in self.tables.weapons.values() if row.category != "melee")
        if manner == "missile" and (missile := next(missiles, None)):
            archer = first_of(self.heroes, partial(shoots, self.tables))
            armed = archer if shoots(self.tables, archer) else self.armed(archer, missile)
            return armed, Situation(distance=RANGE)
        return self.hero, Situation()

    def hits(self, tables: Tables, attacker: Figure, target: Figure, situation: Situation) -> Hits:
        """For a spell, those of its first damage. It hits unless the save is full."""
        if situation.spell is None:
            return super().hits(tables, attacker, target, situation)
        world = facing_off(self.world(tables), attacker, target, situation.distance, situation)
        caster, struck = world.figures[ATTACKER], world.figures[TARGET]
        effect = {e.kind: e for e in reversed(tables.spells[situation.spell].effects)}["damage"]
        points = spell_points(world, caster, struck, effect.dice or Dice()).chances()
        losses = defaultdict[int, Fraction](Fraction)
        for grade, share in grade_chances(tables, struck, effect).items():
            for total, chance in points.items() if grade is not SaveGrade.FULL else ():
                losses[tables.rulings.after_save(total, grade)] += share * chance
        return Hits(delivery_of(caster, struck, "spell"), losses)

    def weapon(self, key: str) -> Iterator[Metric]:
        hero = self.owner(key)
        yield from self._attacking(evolve(hero, weapon=key), self.tables.weapons[key]).fight()

    def protection(self, section: str, key: str) -> Iterator[Metric]:
        row = self.tables.wares[key]
        hero = self.wearer(section, key)
        yield from self._attacked(hero, with_gear(hero, row)).attack()
        yield self._attacking(hero, row).duel()

    def effects(self, section: str, key: str) -> Iterator[Metric]:
        row = getattr(self.tables, section)[key]
        hostile = section == "spells" and row.target == "enemy"
        target = self.foe if hostile else self.hero
        title = against(row, target) if hostile else row
        for kind, what in (("damage", _("mean damage")), ("healing", _("mean healing"))):
            points = partial(_mean_effect, section, key, kind, target)
            yield Metric(caption(title, what), points, "number")
        yield Metric(
            caption(title, _("chance to take effect")),
            partial(_effect_chance, section, key, target),
        )

    def character_class(self, key: str) -> Iterator[Metric]:
        row = self.tables.classes[key]
        own = evolve(self.hero, name=row.name, character_class=key, bonus_category="melee")
        hero = first_of([own, *self.heroes], lambda f: f is not own and f.character_class == key)
        by_category = {weapon.category: weapon for weapon in reversed(self.tables.weapons.values())}
        by_category |= {w.category: w for w in derived.weapons_of(self.tables, hero)[:1]}
        for category, weapon in by_category.items():
            matchup = self._attacking(evolve(hero, weapon=weapon.key), weapon)
            yield from matchup.fight() if category == "melee" else matchup.attack()
        yield from self._attacked(hero, hero).attack()
        parrying = _("{name}, parrying out of turn", name=hero)
        yield from self._attacked(hero, parrying, "out-of-turn").attack()
        yield from _level_metrics(hero, hero)

    def score(self, score: int) -> Iterator[Metric]:
        scores: dict[str, Any] = dict.fromkeys(derived.ATTRIBUTES, score)
        figure = evolve(self.hero, **scores)
        title = _("Attribute {value}", value=score)
        yield from _saves(title, figure)
        yield from _level_metrics(title, figure)

        def quicker(tables: Tables) -> Fraction | None:
            world = facing_off(World(tables=tables), figure, self.foe, 1)
            return contest_chance(world, world.figure(ATTACKER), world.figure(TARGET))

        yield Metric(caption(against(title, self.foe), _("wins a contest of reflexes")), quicker)

    def switch(self, key: str) -> Iterator[Metric]:
        if key in ("save_sides", "save_from", "partial_save", "full_save"):
            yield from _saves(self.hero, self.hero)
        elif key in ("second_level_xp", "xp_factor"):
            for level in (2, 3, LATER_LEVEL):
                what = _("Experience for level {level}", level=level)
                yield Metric(what, partial(derived.xp_for, level=level), "number")
        elif key in ("level_up_dice", "base_skill_points"):
            yield from _level_metrics(self.hero, self.hero)
        elif key == "attribute_dice":
            yield Metric(_("Mean attribute"), _mean_score, "number")
        elif key == "unarmed_damage":
            yield from self._attacking(evolve(self.hero, weapon=None), _("bare hands")).fight()
        else:
            yield from self._attacking(self.hero).fight()
            yield from self._attacked(self.hero, self.hero).attack()
            if size := {"small_armour_factor": "small", "large_armour_divisor": "large"}.get(key):
                row = next((w for w in self.tables.weapons.values() if w.size == size), None)
                armed = evolve(self.foe, weapon=row.key if row else None)
                title = against(self.foe, self.hero, row)
                yield from Matchup(self.ruleset, title, lambda tables: (armed, self.hero)).attack()


def _saves(title: Localizable, figure: Figure) -> Iterator[Metric]:
    def chance(magic: bool, grades: set[SaveGrade], tables: Tables) -> Fraction:
        chances = save_of(tables, figure, magic).chances()
        return sum((chances[grade] for grade in grades), Fraction(0))

    for magic in (True, False):
        at_least = partial(chance, magic, {SaveGrade.PARTIAL, SaveGrade.FULL})
        yield Metric(caption(title, _("{save}, at least partial", save=save_name(magic))), at_least)
        full = partial(chance, magic, {SaveGrade.FULL})
        yield Metric(caption(title, _("{save}, full", save=save_name(magic))), full)


def _level_metrics(title: Localizable, figure: Figure) -> Iterator[Metric]:
    def mean(level: int) -> Callable[[Tables], float]:
        return lambda tables: hit_points_by_level(tables, figure, level)[level]

    for level in (1, 3):
        what = _("mean hit points at level {level}", level=level)
        yield Metric(caption(title, what), mean(level), "number")
    points = partial(derived.skill_points, figure=figure)
    yield Metric(caption(title, _("Skill points")), points, "number")


def _mean_score(tables: Tables) -> Fraction:
    chances = tables.rulings.attribute_dice.shown_distribution().chances()
    return sum((score_of(tables, Throw(shown)) * p for shown, p in chances.items()), Fraction(0))


def _effect_chance(section: str, key: str, target: Figure, tables: Tables) -> Fraction:
    """The chance of the effect that is hardest to avoid."""
    grades = (grade_chances(tables, target, e) for e in getattr(tables, section)[key].effects)
    return 1 - min((each.get(SaveGrade.FULL, Fraction(0)) for each in grades), default=Fraction(0))


def _mean_effect(
    section: str, key: str, kind: str, target: Figure, tables: Tables
) -> Fraction | None:
    effects = [effect for effect in getattr(tables, section)[key].effects if effect.kind == kind]
    points = (
        tables.rulings.after_save(max(0, total), grade) * chance * share
        for effect in effects
        for grade, share in grade_chances(tables, target, effect).items()
        for total, chance in effect.dice.distribution().chances().items()
    )
    return sum(points, Fraction(0)) if effects else None
