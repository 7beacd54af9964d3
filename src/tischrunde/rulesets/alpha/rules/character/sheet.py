"""An Alpha figure's derived values, as JSON data and as labelled rows. § none: table tool"""

from typing import Any

from tischrunde.i18n import Joined, Language, Localizable, Signed, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creation import warnings
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, CATEGORIES
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.saves import save_name
from tischrunde.rulesets.alpha.tables import RULES, Tables
from tischrunde.tabletop.figures.character_files import SheetRow, things_data, with_shared_rows
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.light import items_with_begun_lights


def sheet_data(tables: Tables, figure: Figure, language: Language) -> dict[str, Any]:
    """The values under their JSON keys. `name`, `things` and `warnings` depend on the language."""
    return {
        "rules": RULES,
        "name": language(figure.name),
        "class": figure.character_class,
        "xp": figure.xp,
        "level": figure.level,
        "next_level_xp": derived.xp_for(tables, figure.level + 1),
        **{attribute: getattr(figure, attribute) for attribute in ATTRIBUTES},
        "hit_points": figure.max_health,
        "current_hit_points": figure.health,
        "save_magic": derived.save_dice(tables, figure, magic=True),
        "save_mundane": derived.save_dice(tables, figure, magic=False),
        "items_per_load_point": derived.items_per_load_point(tables, figure),
        "load_points": derived.load_points(tables, figure),
        "movement": derived.movement(tables, figure),
        "reflex_die": tables.band(figure.reflexes).reflex_die,
        "hit_die": tables.band(figure.constitution).hit_die,
        "skill_points_modifier": tables.band(figure.wits).skill_points,
        "skill_points": derived.skill_points(tables, figure),
        "skills": dict(figure.skills),
        "bonuses": {category: derived.bonus(tables, figure, category) for category in CATEGORIES},
        "parry": derived.parry_value(tables, figure, out_of_turn=False),
        "parry_out_of_turn": derived.parry_value(tables, figure, out_of_turn=True),
        "weapon": figure.weapon,
        "armour": figure.armour,
        "shield": figure.shield,
        "items": dict(figure.items),
        "things": things_data(figure, language),
        "oddments": list(figure.oddments),
        "spells": [spell.key for spell in spells.known(tables, figure)],
        "money": figure.money,
        "warnings": [language(warning) for warning in warnings(tables, figure)],
    }


def attribute_effects(tables: Tables, figure: Figure) -> dict[Attribute, Localizable]:
    """What each attribute gives, by its table."""

    def save(magic: bool) -> Localizable:
        pool = tables.rulings.pool(derived.save_dice(tables, figure, magic))
        return Joined((save_name(magic), pool), " ")

    return {
        "essence": save(magic=True),
        "intuition": save(magic=False),
        "might": _(
            "Items per load point: {count}", count=derived.items_per_load_point(tables, figure)
        ),
        "reflexes": _("Reflex die {die}", die=derived.reflex_die(tables, figure)),
        "constitution": _("Hit die {die}", die=derived.hit_die(tables, figure)),
        "wits": _("Skill points {change}", change=Signed(tables.band(figure.wits).skill_points)),
    }


def sheet_rows(tables: Tables, figure: Figure) -> list[tuple[Localizable, Localizable]]:
    """Labels and values. What the figure does not have gets no row."""
    effects, following = attribute_effects(tables, figure), derived.xp_for(tables, figure.level + 1)
    bonuses = (
        _with_bonus(label, derived.bonus(tables, figure, key)) for key, label in CATEGORIES.items()
    )
    skills = (_with_bonus(tables.skills[key], points) for key, points in figure.skills.items())
    weapons = (count_text(row, figure.items[row.key]) for row in derived.weapons_of(tables, figure))
    hurt = Joined((figure.health, figure.max_health), " / ")
    rows: list[SheetRow] = [
        (_("Name"), figure.name),
        (_("Class"), derived.class_of(tables, figure)),
        (_("Level"), figure.level),
        (_("Experience"), _("{xp}, next level at {needed}", xp=figure.xp, needed=following)),
        (_("Hit points"), hurt if figure.health < figure.max_health else figure.max_health),
        *(
            (label, Joined((getattr(figure, key), " (", effects[key], ")"), ""))
            for key, label in ATTRIBUTES.items()
        ),
        (_("Combat bonuses"), Joined(bonuses)),
        (_("Parry value"), _parry(tables, figure)),
        (_("Load points"), derived.load_points(tables, figure)),
        (_("Movement"), derived.movement(tables, figure)),
        (_("Skills and their points"), Joined(skills) or None),
        (_("Skill points to spend"), max(0, derived.skill_points_left(tables, figure)) or None),
        (_("Spells"), Joined(spells.known(tables, figure)) or None),
        *_unusual_rows(figure),
        (_("Weapons"), Joined(weapons) or None),
        (_("Armour"), figure.armour and tables.armour[figure.armour]),
        (_("Shield"), figure.shield and tables.shields[figure.shield]),
        (_("Carried"), _carried(tables, figure) or None),
    ]
    return with_shared_rows(tables, figure, rows, warnings(tables, figure))


def _unusual_rows(figure: Figure) -> list[SheetRow]:
    """Values that no builder gives, shown so that a file cannot bring them in unseen."""
    attack, bonus = figure.natural_attack, figure.natural_bonus
    return [
        (_("Natural attack"), Joined((attack.name, attack.damage), " ") if attack else None),
        (_("Natural armour"), figure.natural_armour or None),
        (_("Added to all four bonuses"), Signed(bonus) if bonus else None),
        (_("Moves regardless of load"), figure.natural_movement),
    ]


def _with_bonus(label: Localizable, value: int) -> Localizable:
    return Joined((label, Signed(value)), " ")


def _parry(tables: Tables, figure: Figure) -> Localizable:
    return _(
        "{regular}, out of turn {quick}",
        regular=Signed(derived.parry_value(tables, figure, out_of_turn=False)),
        quick=Signed(derived.parry_value(tables, figure, out_of_turn=True)),
    )


def _carried(tables: Tables, figure: Figure) -> Joined:
    worn = (figure.armour, figure.shield)
    pieces = items_with_begun_lights(tables, figure)
    spare = {k: n - (k in worn) for k, n in pieces.items() if k not in tables.weapons}
    return Joined(count_text(tables.wares[k], n) for k, n in spare.items() if n)
