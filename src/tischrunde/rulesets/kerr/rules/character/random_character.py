"""Whole characters that follow a profession's suggestions and break no rule of creation.

§ none: table tool
"""

from random import Random
from typing import Any

from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creation import (
    money_left,
    suggested_skills,
    weapons_with_ammunition,
)
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx, equipped, takes_both_hands
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import FIELD_MAGIC, SHARD_MAGIC
from tischrunde.rulesets.kerr.rules.skills.learning import meets_min_iq
from tischrunde.rulesets.kerr.tables import Profession, Species, Tables, Weapon

MIN_SUGGESTED_DX = 10
"""Armour is suggested only while it leaves this much DX."""
NAME_STARTS = ("Al", "Bor", "Dra", "Fen", "Gor", "Hal", "Is", "Ka", "Lu", "Mar", "Ru", "Tor", "Yl")
NAME_ENDS = ("ak", "dis", "go", "ja", "lin", "mo", "na", "rek", "sa", "un", "va", "wen")


def suggested_character(tables: Tables, species: Species, profession: Profession) -> Figure:
    """The character that a profession suggests, without a name and with its gear unpaid."""
    figure = _with_points(tables, species, profession)
    return _with_skills(tables, _with_gear(tables, figure, profession), profession)


def roll_character(tables: Tables, rng: Random) -> Figure:
    species = [row for row in tables.species.values() if not row.retired]
    professions = [row for row in tables.professions.values() if not row.retired]
    profession = rng.choice(professions or list(tables.professions.values()))
    shares = {key: getattr(profession, key) + rng.randrange(2) for key in ("st", "dx", "iq")}
    figure = suggested_character(
        tables,
        rng.choice(species or list(tables.species.values())),
        profession.model_copy(update=shares),
    )
    name = rng.choice(NAME_STARTS) + rng.choice(NAME_ENDS)
    return evolve(figure, name=Name(name, name), money=money_left(tables, figure))


def first_school(tables: Tables) -> str | None:
    return next((row.key for row in tables.schools.values() if not row.retired), None)


def _on_sale(tables: Tables) -> list[Weapon]:
    return [row for row in tables.weapons.values() if row.on_sale]


def _with_points(tables: Tables, species: Species, profession: Profession) -> Figure:
    """Spends enough on ST for some weapon, then each point on what is furthest from its share."""
    points = tables.rulings.creation_points
    lightest = min((weapon.min_st for weapon in _on_sale(tables)), default=0)
    spent = {"dx": 0, "st": min(points, max(0, lightest - species.st)), "iq": 0}
    while sum(spent.values()) < points:
        spent[max(spent, key=lambda key: getattr(profession, key) / (2 * spent[key] + 1))] += 1
    return Figure(
        name=Name("", ""),
        species=species.key,
        profession=profession.key,
        health=species.st + spent["st"],
        max_health=species.st + spent["st"],
        dx=species.dx + spent["dx"],
        iq=species.iq + spent["iq"],
        ma=species.ma,
    )


def _with_gear(tables: Tables, figure: Figure, profession: Profession) -> Figure:
    def sold(key: str) -> bool:
        return tables.wares[key].on_sale

    def affordable(candidate: Figure) -> bool:
        return money_left(tables, candidate) >= 0

    others = sorted(_on_sale(tables), key=lambda weapon: (weapon.missile, -weapon.min_st))
    for weapon in (*(tables.weapons[key] for key in profession.weapons if sold(key)), *others):
        items = weapons_with_ammunition(tables, [weapon.key])
        candidate = equipped(tables, evolve(figure, weapon=weapon.key, items=items))
        able = figure.st >= weapon.min_st and meets_min_iq(figure, tables.skills[weapon.skill])
        if able and affordable(candidate):
            figure = candidate
            break
    shield = None if takes_both_hands(tables, figure.weapon) else profession.shield
    for where, key in (("shield", shield), ("armour", profession.armour)):
        if key and sold(key):
            worn: dict[str, Any] = {where: key}
            candidate = equipped(tables, evolve(figure, **worn))
            if affordable(candidate) and adjusted_dx(tables, candidate) >= MIN_SUGGESTED_DX:
                figure = candidate
    for key in filter(sold, profession.goods):
        if affordable(candidate := figure.with_items(key, tables.goods[key].bundle)):
            figure = candidate
    return figure


def _with_skills(tables: Tables, figure: Figure, profession: Profession) -> Figure:
    for_gear = (figure.weapon and tables.weapons[figure.weapon].skill, figure.shield and "shield")
    wanted = (tables.skills[key] for key in dict.fromkeys((*for_gear, *profession.skills)) if key)
    within = [row.key for row in wanted if meets_min_iq(figure, row) and not row.retired]
    # Shards are charged with spells, and only a field mage starts with any.
    if FIELD_MAGIC not in within[: suggested_skills(tables, figure)]:
        within = [key for key in within if key != SHARD_MAGIC]
    skills = tuple(within[: suggested_skills(tables, figure)])
    school = first_school(tables) if FIELD_MAGIC in skills else None
    return evolve(figure, skills=skills, school=school)
