"""The values that follow from a figure's attributes, class, level and gear. § Attribute"""

import math
from collections.abc import Mapping

from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import Localizable, _, in_context
from tischrunde.rulebook import Ware
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.tables import CharacterClass, Tables, Weapon
from tischrunde.rulesets.alpha.tables.field_types import Category, Size
from tischrunde.tabletop.inventory.light import items_with_begun_lights
from tischrunde.tabletop.inventory.trade import bundle_of

ATTRIBUTES: Mapping[Attribute, Localizable] = {
    "essence": _("Essence"),
    "intuition": _("Intuition"),
    "might": _("Might"),
    "reflexes": _("Reflexes"),
    "constitution": _("Constitution"),
    "wits": _("Wits"),
}
CATEGORIES: Mapping[Category, Localizable] = {
    "melee": in_context("combat bonus", "Mêlée"),
    "firearms": in_context("combat bonus", "Firearms"),
    "ranged": in_context("combat bonus", "Ranged"),
    "defence": in_context("combat bonus", "Defence"),
}
SIZES: Mapping[Size, Localizable] = {
    "small": _("small weapon"),
    "normal": _("normal weapon"),
    "large": _("large weapon"),
}


def class_of(tables: Tables, figure: Figure) -> CharacterClass | None:
    return None if figure.character_class is None else tables.classes[figure.character_class]


def bonus(tables: Tables, figure: Figure, category: Category) -> int:
    """The combat bonus in one category. § Kampf Boni"""
    row = class_of(tables, figure)
    if row is None:
        return figure.natural_bonus
    first: int = getattr(row, category)
    drawn = row.random_bonus if category == figure.bonus_category else 0
    return figure.natural_bonus + first + drawn + row.bonus_per_level * (figure.level - 1)


def parry_value(tables: Tables, figure: Figure, out_of_turn: bool) -> int:
    """What a parry adds to the armour value. § Parade"""
    row = class_of(tables, figure)
    halved = out_of_turn and (row is None or row.parry_halved)
    percent = tables.rulings.parry_level_percent if halved else 100
    return bonus(tables, figure, "defence") + figure.level * percent // 100


def reflex_die(tables: Tables, figure: Figure) -> Dice:
    """The die for reflex contests. § Reflexe → Entscheidet wer zuerst zuschlägt"""
    return Dice.of(1, tables.band(figure.reflexes).reflex_die)


def hit_die(tables: Tables, figure: Figure) -> Dice:
    """The die for hit points. § Konstitution → Wie viele TP du bekommst"""
    return Dice.of(1, tables.band(figure.constitution).hit_die)


def save_dice(tables: Tables, figure: Figure, magic: bool) -> int:
    """The dice of a save. § Essenz → Hilft gegen Magie § Intuition → Hilft gegen nicht Magie"""
    if magic:
        return tables.band(figure.essence).save_magic
    return tables.band(figure.intuition).save_mundane


def items_per_load_point(tables: Tables, figure: Figure) -> int:
    """The items that make one load point. § Kraft → Wie viel du tragen kannst"""
    return tables.band(figure.might).items_per_load_point


def items_carried(tables: Tables, figure: Figure) -> int:
    """The number of items that count as load. What is sold in bundles counts by the bundle."""
    pieces = items_with_begun_lights(tables, figure)
    wares = sum(_as_items(tables, tables.wares[key], count) for key, count in pieces.items())
    return wares + len(figure.oddments) + sum([thing.count for thing in figure.things])


def _as_items(tables: Tables, ware: Ware, pieces: int) -> int:
    """Under the switch for that, something heavy is several items. § none: our ruling"""
    bundles = -(-pieces // bundle_of(ware))
    if ware.weight_kg and tables.rulings.weigh_load:
        return bundles * math.ceil(ware.weight_kg / tables.rulings.item_weight)
    return bundles


def load_points(tables: Tables, figure: Figure) -> int:
    return max(0, (items_carried(tables, figure) - 1) // items_per_load_point(tables, figure))


def movement(tables: Tables, figure: Figure) -> int:
    """The hexes of a full move, which load points reduce. § none: our ruling"""
    if figure.natural_movement is not None:
        return figure.natural_movement
    hexes = tables.rulings.movement
    return hexes[min(load_points(tables, figure), len(hexes) - 1)]


def worn_armour(tables: Tables, figure: Figure) -> int:
    """The part of the armour value that a weapon's size doubles or halves. § Waffenschaden"""
    return figure.natural_armour + (tables.armour[figure.armour].value if figure.armour else 0)


def takes_both_hands(tables: Tables, weapon: str | None) -> bool:
    return weapon is not None and tables.weapons[weapon].hands == 2


def shield_value(tables: Tables, figure: Figure) -> int:
    shield = figure.shield if figure.bears_shield(tables) else None
    return tables.shields[shield].value if shield else 0


def weapons_of(tables: Tables, figure: Figure) -> list[Weapon]:
    """The figure's weapons, the one in hand first."""
    owned = [tables.weapons[key] for key in figure.items if key in tables.weapons]
    return sorted(owned, key=lambda weapon: weapon.key != figure.weapon)


def equipped(tables: Tables, figure: Figure) -> Figure:
    """The figure with whatever it holds and wears added to its items."""
    in_use = (figure.weapon, figure.armour, figure.shield)
    lacking = {key: 1 for key in in_use if key in tables.wares and key not in figure.items}
    return evolve(figure, items={**figure.items, **lacking})


def xp_for(tables: Tables, level: int) -> int:
    """The total experience that a level takes. § Klassen und Stufen"""
    rulings = tables.rulings
    return 0 if level < 2 else int(rulings.second_level_xp * rulings.xp_factor ** (level - 2))


def level_at(tables: Tables, xp: int) -> int:
    level = 1
    while xp >= xp_for(tables, level + 1):
        level += 1
    return level


def skill_points(tables: Tables, figure: Figure) -> int:
    """All skill points, spent or not.

    § Verstand → Endscheidet wie viele Fähigkeitspunkte man bekommt.
    """
    row = class_of(tables, figure)
    of_class = row.skill_points + row.skill_points_per_level * (figure.level - 1) if row else 0
    of_wits = tables.band(figure.wits).skill_points
    return max(0, tables.rulings.base_skill_points + of_wits + of_class)


def skill_points_left(tables: Tables, figure: Figure) -> int:
    return skill_points(tables, figure) - sum(figure.skills.values())


def melee_weapon(tables: Tables, figure: Figure) -> str | None:
    """The weapon in hand, if it is one to strike with."""
    strikes = figure.weapon and tables.weapons[figure.weapon].category == "melee"
    return figure.weapon if strikes else None
