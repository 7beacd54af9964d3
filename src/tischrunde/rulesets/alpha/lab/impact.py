"""What to measure when one of Alpha's rows or switches changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tischrunde.dice import SaveGrade, Throw
from tischrunde.engine import evolve
from tischrunde.i18n import Localizable, _
from tischrunde.lab.exact.attack import ATTACKER, TARGET, Situation, facing_off
from tischrunde.lab.exact.impact import Gauge, Pairing, about, against, first_of
from tischrunde.rulesets.alpha.lab.charts import hit_points_by_level
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import score_of
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named
from tischrunde.rulesets.alpha.rules.combat.attacks import shoots
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest_chance
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.saves import save_name, save_of
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.ruleset import RULES
from tischrunde.rulesets.alpha.skirmish import party
from tischrunde.rulesets.alpha.tables import Tables

RANGE = 4
LATER_LEVEL = 5


def gauges(
    before: Tables, after: Tables, section: str, key: str, figures: Sequence[Any]
) -> Iterator[Gauge]:
    company = Company(after, figures)
    match section:
        case "weapons":
            yield from company.weapon(key)
        case "armour" | "shields":
            yield from company.cover(section, key)
        case "creatures":
            yield from company.creature(key)
        case "spells" | "miscasts":
            yield from company.effects(section, key)
        case "classes":
            yield from company.character_class(key)
        case "bands":
            rows = [tables.bands[key] for tables in (before, after) if key in tables.bands]
            for score in sorted({end for row in rows for end in (row.lowest, row.highest)}):
                yield from company.score(score)
        case "rulings":
            yield from company.switch(key)


class Company:
    """Whom the odds are about: the campaign's figures, or else those of the ready fight."""

    def __init__(self, tables: Tables, figures: Sequence[Figure]) -> None:
        self.tables = tables
        fresh = [figure.reset() for figure in figures]
        self.heroes = [f for f in fresh if not f.creature] + list(party(tables).values())
        self.hero = first_of(self.heroes, lambda f: f.weapon and not shoots(tables, f))
        foes = (figure for figure in fresh if figure.creature and figure.side != self.hero.side)
        self.foe = next(foes, None) or creature_named(tables, "goblin")

    def _attacking(self, hero: Figure, using: Localizable | None = None) -> Pairing:
        apart = RANGE if shoots(self.tables, hero) else 1
        title, situation = against(hero, self.foe, using), Situation(distance=apart)
        return Pairing(RULES, title, lambda t: (derived.equipped(t, hero), self.foe), situation)

    def _attacked(self, hero: Figure, name: Localizable, parry: str | None = None) -> Pairing:
        title = against(self.foe, name)
        return Pairing(RULES, title, lambda tables: (self.foe, hero), Situation(parry=parry))

    def weapon(self, key: str) -> Iterator[Gauge]:
        hero = first_of(self.heroes, lambda f: key in f.items, lambda f: f is self.hero)
        yield from self._attacking(evolve(hero, weapon=key), self.tables.weapons[key]).fight()

    def cover(self, section: str, key: str) -> Iterator[Gauge]:
        row = self.tables.wares[key]
        hero = first_of(
            self.heroes, lambda f: key in (f.armour, f.shield), lambda f: f is self.hero
        )
        hero = evolve(hero, armour=key) if section == "armour" else evolve(hero, shield=key)
        yield from self._attacked(hero, _("{name} with {gear}", name=hero, gear=row)).attack()
        yield self._attacking(hero, row).duel()

    def creature(self, key: str) -> Iterator[Gauge]:
        row = self.tables.creatures[key]

        def pair(tables: Tables) -> tuple[Figure, Figure]:
            return creature_named(tables, key), self.hero

        apart = Situation(distance=RANGE if shoots(self.tables, pair(self.tables)[0]) else 1)
        yield from Pairing(RULES, against(row, self.hero), pair, apart).fight()
        yield from Pairing(RULES, against(self.hero, row), lambda t: pair(t)[::-1]).attack()

    def effects(self, section: str, key: str) -> Iterator[Gauge]:
        row = getattr(self.tables, section)[key]
        hostile = section == "spells" and row.target == "enemy"
        target = self.foe if hostile else self.hero
        title = against(row, target) if hostile else row
        for kind, what in (("damage", _("mean damage")), ("healing", _("mean healing"))):
            points = partial(_mean_effect, section, key, kind, target)
            yield Gauge(about(title, what), points, "number")
        yield Gauge(about(title, _("chance to take effect")), partial(_lands, section, key, target))

    def character_class(self, key: str) -> Iterator[Gauge]:
        row = self.tables.classes[key]
        own = evolve(self.hero, name=row.name, character_class=key, bonus_category="melee")
        hero = first_of([own, *self.heroes], lambda f: f is not own and f.character_class == key)
        by_category = {weapon.category: weapon for weapon in reversed(self.tables.weapons.values())}
        by_category |= {w.category: w for w in derived.weapons_of(self.tables, hero)[:1]}
        for category, weapon in by_category.items():
            pairing = self._attacking(evolve(hero, weapon=weapon.key), weapon)
            yield from pairing.fight() if category == "melee" else pairing.attack()
        yield from self._attacked(hero, hero).attack()
        parrying = _("{name}, parrying out of turn", name=hero)
        yield from self._attacked(hero, parrying, "out-of-turn").attack()
        yield from _growth(hero, hero)

    def score(self, score: int) -> Iterator[Gauge]:
        scores: dict[str, Any] = dict.fromkeys(derived.ATTRIBUTES, score)
        figure = evolve(self.hero, **scores)
        title = _("Attribute {value}", value=score)
        yield from _saves(title, figure)
        yield from _growth(title, figure)

        def quicker(tables: Tables) -> Fraction | None:
            world = facing_off(World(tables=tables), figure, self.foe, 1)
            return contest_chance(world, world.figure(ATTACKER), world.figure(TARGET))

        yield Gauge(about(against(title, self.foe), _("wins a contest of reflexes")), quicker)

    def switch(self, key: str) -> Iterator[Gauge]:
        if key in ("save_sides", "save_from", "partial_save", "full_save"):
            yield from _saves(self.hero, self.hero)
        elif key in ("second_level_xp", "xp_factor"):
            for level in (2, 3, LATER_LEVEL):
                what = _("Experience for level {level}", level=level)
                yield Gauge(what, partial(derived.xp_for, level=level), "number")
        elif key in ("level_up_dice", "base_skill_points"):
            yield from _growth(self.hero, self.hero)
        elif key == "attribute_dice":
            yield Gauge(_("Mean attribute"), _mean_score, "number")
        elif key == "unarmed_damage":
            yield from self._attacking(evolve(self.hero, weapon=None), _("bare hands")).fight()
        else:
            yield from self._attacking(self.hero).fight()
            yield from self._attacked(self.hero, self.hero).attack()
            if size := {"small_armour_factor": "small", "large_armour_divisor": "large"}.get(key):
                row = next((w for w in self.tables.weapons.values() if w.size == size), None)
                armed = evolve(self.foe, weapon=row.key if row else None)
                title = against(self.foe, self.hero, row)
                yield from Pairing(RULES, title, lambda tables: (armed, self.hero)).attack()


def _saves(title: Localizable, figure: Figure) -> Iterator[Gauge]:
    def chance(magic: bool, grades: set[SaveGrade], tables: Tables) -> Fraction:
        chances = save_of(tables, figure, magic).chances()
        return sum((chances[grade] for grade in grades), Fraction(0))

    for magic in (True, False):
        at_least = partial(chance, magic, {SaveGrade.PARTIAL, SaveGrade.FULL})
        yield Gauge(about(title, _("{save}, at least partial", save=save_name(magic))), at_least)
        full = partial(chance, magic, {SaveGrade.FULL})
        yield Gauge(about(title, _("{save}, full", save=save_name(magic))), full)


def _growth(title: Localizable, figure: Figure) -> Iterator[Gauge]:
    def mean(level: int) -> Callable[[Tables], float]:
        return lambda tables: hit_points_by_level(tables, figure, level)[level]

    for level in (1, 3):
        what = _("mean hit points at level {level}", level=level)
        yield Gauge(about(title, what), mean(level), "number")
    points = partial(derived.skill_points, figure=figure)
    yield Gauge(about(title, _("Skill points")), points, "number")


def _mean_score(tables: Tables) -> Fraction:
    chances = tables.rulings.attribute_dice.shown_distribution().chances()
    return sum((score_of(tables, Throw(shown)) * p for shown, p in chances.items()), Fraction(0))


def _grades(tables: Tables, target: Figure, saves: bool) -> Mapping[SaveGrade, Fraction]:
    return save_of(tables, target, True).chances() if saves else {SaveGrade.NONE: Fraction(1)}


def _lands(section: str, key: str, target: Figure, tables: Tables) -> Fraction:
    saves = all(effect.save for effect in getattr(tables, section)[key].effects)
    return 1 - _grades(tables, target, saves).get(SaveGrade.FULL, Fraction(0))


def _mean_effect(
    section: str, key: str, kind: str, target: Figure, tables: Tables
) -> Fraction | None:
    effects = [effect for effect in getattr(tables, section)[key].effects if effect.kind == kind]
    points = (
        tables.rulings.after_save(max(0, total), grade) * chance * share
        for effect in effects
        for grade, share in _grades(tables, target, effect.save).items()
        for total, chance in effect.dice.distribution().chances().items()
    )
    return sum(points, Fraction(0)) if effects else None
