"""Alpha's melee fighters at level 1, and weapon size against armour by class and level."""

from collections.abc import Iterator
from decimal import Decimal

from tischrunde.engine import evolve
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.lab.exact.builds import Build, Grid, affordable_gear
from tischrunde.rulesets.alpha.lab.charts import hit_points_by_level
from tischrunde.rulesets.alpha.lab.duel import plan_blow
from tischrunde.rulesets.alpha.rules.character.creation import new_character
from tischrunde.rulesets.alpha.rules.character.derived import CATEGORIES, equipped
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables, Weapon

BUILD_RULINGS = ("rulings.starting_money",)
LEVELS = (1, 5, 10)
SIZES = {
    "small": in_context("weapon size", "small"),
    "normal": in_context("weapon size", "normal"),
    "large": in_context("weapon size", "large"),
}


def starting_money(tables: Tables) -> Decimal:
    return tables.rulings.starting_money


def _melee_weapons(tables: Tables) -> list[Weapon]:
    return [row for row in tables.weapons.values() if row.category == "melee" and row.on_offer]


def _bare_characters(tables: Tables) -> Iterator[Figure]:
    """One character of each class, with average attributes and hit points, as these are rolled."""
    for row in (row for row in tables.classes.values() if not row.retired):
        figure = new_character(tables, row.name, row.key)
        points = round(hit_points_by_level(tables, figure, 1)[1])
        yield evolve(figure, health=points, max_health=points)


def legal_builds(tables: Tables, budget: Decimal) -> Iterator[Build]:
    for bare in _bare_characters(tables):
        row = tables.classes[bare.character_class or ""]
        for category in CATEGORIES if row.random_bonus else (None,):
            drawn = category and _("bonus in {category}", category=CATEGORIES[category])
            person = Joined((row, _("hit points {points}", points=bare.health), drawn))
            values: dict[str, str | int] = {
                "class": row.key,
                "hit_points": bare.health,
                "bonus_category": category or "",
            }
            for weapon, armour, shield in affordable_gear(tables, _melee_weapons(tables), budget):
                figure = evolve(
                    bare,
                    bonus_category=category,
                    weapon=weapon.key,
                    armour=armour and armour.key,
                    shield=shield and shield.key,
                )
                yield Build(equipped(tables, figure), person, values, (weapon, armour, shield))


def grids(tables: Tables) -> Iterator[Grid]:
    """A heat map per class, without its random bonus. The hardest weapon stands for its size."""
    by_damage = sorted(_melee_weapons(tables), key=lambda row: -row.damage.distribution().mean)
    of_size = (next((row for row in by_damage if row.size == size), None) for size in SIZES)
    weapons = [row for row in of_size if row]
    worn = [row for row in tables.armour.values() if row.on_offer]
    for bare in _bare_characters(tables):
        targets = [bare, *(evolve(bare, armour=row.key) for row in worn)]
        rows: list[Localizable] = []
        values = []
        for level in LEVELS:
            for weapon in weapons:
                size = SIZES[weapon.size]
                rows.append(
                    _("Level {level}, {size}: {weapon}", level=level, size=size, weapon=weapon)
                )
                own = evolve(bare, level=level, weapon=weapon.key)
                losses = (plan_blow(tables, own, target)[1].losses() for target in targets)
                values.append([float(sum(n * p for n, p in loss.items())) for loss in losses])
        title = _("{name}: mean damage per blow, by weapon size and armour", name=bare.name)
        yield Grid(title, rows, [_("No armour"), *worn], values, "points")
