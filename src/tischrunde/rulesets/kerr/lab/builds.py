"""Every way to make a KERR melee fighter."""

from collections.abc import Iterator
from decimal import Decimal

from tischrunde.engine import evolve
from tischrunde.i18n import Joined
from tischrunde.lab.exact.builds import Build, Grid, affordable_gear
from tischrunde.rulesets.kerr.rules.character.creation import suggested_skills
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, equipped
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables

BUILD_RULINGS = ("rulings.starting_money", "rulings.starting_skills_per_iq", "weapons.club.price")


def starting_money(tables: Tables) -> Decimal:
    return tables.rulings.starting_money


def legal_builds(tables: Tables, budget: Decimal) -> Iterator[Build]:
    """Every build, with the skills for its weapon and shield as far as its IQ allows."""
    gear = list(
        affordable_gear(tables, [row for row in tables.weapons.values() if not row.missile], budget)
    )
    for bare in _bare_characters(tables) if gear else ():
        values = {"st": bare.st, "dx": bare.dx, "iq": bare.iq}
        person = Joined((bare.name, *(f"{key.upper()}\u00a0{n}" for key, n in values.items())))
        for weapon, armour, shield in gear:
            if not can_wield(tables, bare, weapon):
                continue
            wanted = (weapon.skill, "shield") if shield else (weapon.skill,)
            skills = tuple(key for key in wanted if tables.skills[key].min_iq <= bare.iq)
            figure = evolve(
                bare,
                skills=skills[: suggested_skills(tables, bare)],
                weapon=weapon.key,
                armour=armour and armour.key,
                shield=shield and shield.key,
            )
            keys: dict[str, str | int] = {"species": bare.species or "", **values}
            yield Build(equipped(tables, figure), person, keys, (weapon, armour, shield))


def _bare_characters(tables: Tables) -> Iterator[Figure]:
    points = tables.rulings.creation_points
    for species in (row for row in tables.species.values() if not row.retired):
        for iq in range(points + 1):
            for st in range(points - iq + 1):
                yield Figure(
                    name=species.name,
                    species=species.key,
                    health=species.st + st,
                    max_health=species.st + st,
                    dx=species.dx + points - iq - st,
                    iq=species.iq + iq,
                    ma=species.ma,
                )


def grids(tables: Tables) -> list[Grid]:
    return []
