"""Random values for a character in the builder, and whole random characters. § none: table tool"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulebook import Ware
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import (
    first_hit_points,
    money_left,
    new_character,
    score_of,
)
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import Category
from tischrunde.tabletop.inventory.trade import bundle_of

NAMES = ("Ansgar", "Berit", "Detlev", "Edda", "Falk", "Gesa", "Imke", "Jost", "Runa", "Veit")
PROVISIONS = ("ration", "torch")
FAVOURITE_SKILLS = 4


def roll_attribute(tables: Tables, rng: Random) -> int:
    return score_of(tables, tables.rulings.attribute_dice.roll(rng))


def roll_hit_die(tables: Tables, figure: Figure, rng: Random) -> int:
    return derived.hit_die(tables, figure).roll(rng).shown


def roll_category(rng: Random) -> Category:
    return rng.choice(list(derived.CATEGORIES))


def roll_character(tables: Tables, rng: Random) -> tuple[Figure, list[int]]:
    """A character within all rules of creation, and what its hit die showed."""
    classes = list(tables.classes.values())
    row = rng.choice([row for row in classes if not row.retired] or classes)
    name = rng.choice(NAMES)
    figure = evolve(
        new_character(tables, Name(name, name), row.key),
        bonus_category=roll_category(rng) if row.random_bonus else None,
    )
    scores: dict[str, Any] = {name: roll_attribute(tables, rng) for name in derived.ATTRIBUTES}
    figure = evolve(figure, **scores)
    throws = [roll_hit_die(tables, figure, rng) for _roll in range(row.hit_point_rolls)]
    points = first_hit_points(throws)
    figure = evolve(figure, health=points, max_health=points, skills=_skills(tables, figure, rng))
    figure = _with_gear(tables, figure, rng)
    return evolve(figure, money=money_left(tables, figure)), throws


def _skills(tables: Tables, figure: Figure, rng: Random) -> dict[str, int]:
    keys = [key for key, skill in tables.skills.items() if not skill.retired]
    favourites = rng.sample(keys, min(len(keys), FAVOURITE_SKILLS))
    points = derived.skill_points(tables, figure) if favourites else 0
    return dict(Counter(favourites[point % len(favourites)] for point in range(points)))


def _with_gear(tables: Tables, figure: Figure, rng: Random) -> Figure:
    def buy(wares: Iterable[Ware]) -> str | None:
        nonlocal figure
        purse = money_left(tables, figure)
        choice = [w for w in wares if w.on_offer and w.price is not None and w.price <= purse]
        if not choice:
            return None
        ware = rng.choice(choice)
        figure = figure.with_items(ware.key, bundle_of(ware))
        return ware.key

    weapon, armour = buy(tables.weapons.values()), buy(tables.armour.values())
    shield = None if derived.takes_both_hands(tables, weapon) else buy(tables.shields.values())
    for key in (key for key in PROVISIONS if key in tables.goods):
        buy([tables.goods[key]])
    return evolve(figure, weapon=weapon, armour=armour, shield=shield)
