"""Whole characters that follow a profession's suggestions and break no rule of creation."""

from random import Random
from typing import Any

from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creation import (
    armed_with,
    money_left,
    suggested_skills,
)
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx, equipped, takes_both_hands
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.lore import FIELD_MAGIC, SHARD_MAGIC
from tischrunde.rulesets.kerr.rules.skills.learning import meets_min_iq
from tischrunde.rulesets.kerr.tables import Profession, Species, Tables, Weapon

EVEN_ODDS = 10
"""Armour is suggested only while it leaves this much DX."""
NAME_STARTS = ("Al", "Bor", "Dra", "Fen", "Gor", "Hal", "Is", "Ka", "Lu", "Mar", "Ru", "Tor", "Yl")
NAME_ENDS = ("ak", "dis", "go", "ja", "lin", "mo", "na", "rek", "sa", "un", "va", "wen")


def suggested(tables: Tables, species: Species, trade: Profession) -> Figure:
    """Without a name, and before its gear is paid for."""
    figure = _with_points(tables, species, trade)
    return _with_skills(tables, _with_gear(tables, figure, trade), trade)


def rolled_up(tables: Tables, rng: Random) -> Figure:
    species = [row for row in tables.species.values() if not row.retired]
    trades = [row for row in tables.professions.values() if not row.retired]
    trade = rng.choice(trades or list(tables.professions.values()))
    shares = {key: getattr(trade, key) + rng.randrange(2) for key in ("st", "dx", "iq")}
    figure = suggested(
        tables,
        rng.choice(species or list(tables.species.values())),
        trade.model_copy(update=shares),
    )
    name = rng.choice(NAME_STARTS) + rng.choice(NAME_ENDS)
    return evolve(figure, name=Name(name, name), money=money_left(tables, figure))


def first_school(tables: Tables) -> str | None:
    return next((row.key for row in tables.schools.values() if not row.retired), None)


def _on_sale(tables: Tables) -> list[Weapon]:
    return [row for row in tables.weapons.values() if not row.retired and row.price is not None]


def _with_points(tables: Tables, species: Species, trade: Profession) -> Figure:
    """First enough ST for some weapon, then each point to whatever is furthest from its share."""
    points = tables.rulings.creation_points
    lightest = min((weapon.min_st for weapon in _on_sale(tables)), default=0)
    spent = {"dx": 0, "st": min(points, max(0, lightest - species.st)), "iq": 0}
    while sum(spent.values()) < points:
        spent[max(spent, key=lambda key: getattr(trade, key) / (2 * spent[key] + 1))] += 1
    return Figure(
        name=Name("", ""),
        species=species.key,
        profession=trade.key,
        health=species.st + spent["st"],
        max_health=species.st + spent["st"],
        dx=species.dx + spent["dx"],
        iq=species.iq + spent["iq"],
        ma=species.ma,
    )


def _with_gear(tables: Tables, figure: Figure, trade: Profession) -> Figure:
    def sold(key: str) -> bool:
        return not tables.wares[key].retired and tables.wares[key].price is not None

    def affordable(wish: Figure) -> bool:
        return money_left(tables, wish) >= 0

    others = sorted(_on_sale(tables), key=lambda weapon: (weapon.missile, -weapon.min_st))
    for weapon in (*(tables.weapons[key] for key in trade.weapons if sold(key)), *others):
        items = armed_with(tables, [weapon.key])
        wish = equipped(tables, evolve(figure, weapon=weapon.key, items=items))
        able = figure.st >= weapon.min_st and meets_min_iq(figure, tables.skills[weapon.skill])
        if able and affordable(wish):
            figure = wish
            break
    shield = None if takes_both_hands(tables, figure.weapon) else trade.shield
    for where, key in (("shield", shield), ("armour", trade.armour)):
        if key and sold(key):
            worn: dict[str, Any] = {where: key}
            wish = equipped(tables, evolve(figure, **worn))
            if affordable(wish) and adjusted_dx(tables, wish) >= EVEN_ODDS:
                figure = wish
    for key in filter(sold, trade.goods):
        if affordable(wish := figure.holding(key, tables.goods[key].bundle)):
            figure = wish
    return figure


def _with_skills(tables: Tables, figure: Figure, trade: Profession) -> Figure:
    for_gear = (figure.weapon and tables.weapons[figure.weapon].skill, figure.shield and "shield")
    wanted = (tables.skills[key] for key in dict.fromkeys((*for_gear, *trade.skills)) if key)
    within = [row.key for row in wanted if meets_min_iq(figure, row) and not row.retired]
    # Shards are charged with spells, and only a field mage starts with any.
    if FIELD_MAGIC not in within[: suggested_skills(tables, figure)]:
        within = [key for key in within if key != SHARD_MAGIC]
    skills = tuple(within[: suggested_skills(tables, figure)])
    school = first_school(tables) if FIELD_MAGIC in skills else None
    return evolve(figure, skills=skills, school=school)
