"""A KERR figure's derived values, as JSON data and as labelled rows. § none: table tool"""

from collections.abc import Iterator
from typing import Any

from tischrunde.i18n import Joined, Language, Localizable, _, in_context
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import RULES, Tables
from tischrunde.tabletop.figures.character_files import SheetRow, things_data, with_shared_rows


def sheet_data(tables: Tables, figure: Figure, language: Language) -> dict[str, Any]:
    """The values under their JSON keys. `name`, `things` and `warnings` depend on the language."""
    return {
        "rules": RULES,
        "name": language(figure.name),
        "species": figure.species,
        "st": figure.st,
        "current_st": figure.health,
        "dx": figure.dx,
        "iq": figure.iq,
        "ma": figure.ma,
        "adj_dx": gear.adjusted_dx(tables, figure),
        "adj_ma": gear.adjusted_ma(tables, figure),
        "protection_front": gear.protection(tables, figure, from_behind=False),
        "protection_behind": gear.protection(tables, figure, from_behind=True),
        "can_swim": gear.can_swim(tables, figure),
        "skills": list(figure.skills),
        "school": figure.school,
        "material": figure.material,
        "weapons": [
            {"key": weapon.key, "damage": str(gear.weapon_damage(figure, weapon))}
            for weapon in gear.weapons_of(tables, figure)
        ],
        "weapon": figure.weapon,
        "armour": figure.armour,
        "shield": figure.shield,
        "shield_slung": figure.shield is not None and figure.shield_slung,
        "items": dict(figure.items),
        "things": things_data(figure, language),
        "money": figure.money,
        "warnings": [language(warning) for warning in warnings(tables, figure)],
    }


def sheet_rows(tables: Tables, figure: Figure) -> list[tuple[Localizable, Localizable]]:
    """Labels and values. What the figure does not have gets no row."""
    rows: list[SheetRow] = [
        (_("Name"), figure.name),
        (_("Species"), figure.species and tables.species[figure.species]),
        (_("Profession"), figure.profession and tables.professions[figure.profession]),
        ("ST", _strength(figure)),
        ("DX", figure.dx),
        ("IQ", figure.iq),
        ("adj. DX", _adjusted_dx(tables, figure)),
        ("adj. MA", gear.adjusted_ma(tables, figure)),
        (_("Protection"), _protection(tables, figure)),
        (_("Swimming"), _swimming(tables, figure)),
        (_("Skills"), Joined(tables.skills[key] for key in figure.skills) or None),
        (_("School of magic"), figure.school and tables.schools[figure.school]),
        *_unusual_rows(tables, figure),
        (_("Weapons"), Joined(_weapons(tables, figure)) or None),
        (_("Armour"), figure.armour and tables.armour[figure.armour]),
        (_("Shield"), _shield(tables, figure)),
        (_("Carried"), _carried(tables, figure) or None),
    ]
    return with_shared_rows(tables, figure, rows, warnings(tables, figure))


def _unusual_rows(tables: Tables, figure: Figure) -> list[SheetRow]:
    """Values that no builder gives, shown so that a file cannot bring them in unseen."""
    attack, spells = figure.natural_attack, tables.spells
    learning = (_with_details(tables.skills[key], wins) for key, wins in figure.learning.items())
    usual_ma = tables.species[figure.species].ma if figure.species else figure.ma
    return [
        (_("Learning"), Joined(learning) or None),
        (_("Spells"), Joined(spells[key] for key in figure.spells) or None),
        (_("Charged shards"), Joined(spells[key] for key in figure.shards) or None),
        (_("Natural attack"), _with_details(attack.name, attack.damage) if attack else None),
        (_("Natural protection"), figure.natural_protection or None),
        (_("Can fly"), _("yes") if figure.flies else None),
        (_("Damage of a dive"), figure.dive),
        (_("Made of"), tables.materials[figure.material] if figure.material != "organic" else None),
        (_("MA unlike the species’"), figure.ma if figure.ma != usual_ma else None),
        (_("Commands"), Joined(figure.tricks) or None),
    ]


def _strength(figure: Figure) -> Localizable:
    return figure.st if figure.health == figure.st else Joined((figure.health, figure.st), " / ")


def _adjusted_dx(tables: Tables, figure: Figure) -> Localizable:
    reasons = Joined(m.explained(tables) for m in gear.dx_modifiers(tables, figure))
    return _with_details(gear.adjusted_dx(tables, figure), reasons)


def _protection(tables: Tables, figure: Figure) -> Localizable:
    return _(
        "{front} from the front and sides, {behind} from behind",
        front=gear.protection(tables, figure, from_behind=False),
        behind=gear.protection(tables, figure, from_behind=True),
    )


def _swimming(tables: Tables, figure: Figure) -> Localizable:
    if gear.can_swim(tables, figure):
        return in_context("swimming", "possible")
    return in_context("swimming", "not in this armour")


def _weapons(tables: Tables, figure: Figure) -> Iterator[Localizable]:
    for weapon in gear.weapons_of(tables, figure):
        held = _("in hand") if weapon.key == figure.weapon else None
        details = Joined((gear.weapon_damage(figure, weapon), held))
        yield _with_details(_counted(weapon, figure.items[weapon.key]), details)


def _shield(tables: Tables, figure: Figure) -> Localizable | None:
    if figure.shield is None:
        return None
    where = _("on the back") if figure.shield_slung else _("on the arm")
    return _with_details(tables.shields[figure.shield], where)


def _carried(tables: Tables, figure: Figure) -> Joined:
    worn = (figure.armour, figure.shield)
    spare = {k: n - (k in worn) for k, n in figure.items.items() if k not in tables.weapons}
    return Joined(_counted(tables.wares[key], count) for key, count in spare.items() if count)


def _counted(ware: Localizable, count: int) -> Localizable:
    return ware if count == 1 else Joined((count, ware), " × ")


def _with_details(value: Localizable, details: Localizable) -> Localizable:
    return Joined((value, " (", details, ")"), "") if details else value
